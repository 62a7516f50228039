//! Cheap copies. A search saves the game at every node, into the buffers of an earlier copy.

use smallvec::{Array, SmallVec};

/// Implements `Clone` field by field. Unlike the derived one, its `clone_from` keeps the buffers.
macro_rules! clone_fields {
    ($type:ident $(<$life:lifetime>)?: $($field:ident),+ $(,)?) => {
        impl$(<$life>)? Clone for $type$(<$life>)? {
            fn clone(&self) -> Self {
                $type { $($field: Clone::clone(&self.$field)),+ }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(Clone::clone_from(&mut self.$field, &source.$field);)+
            }
        }
    };
}

pub(crate) use clone_fields;

/// Quicker than its `clone`, which can't tell that the items are plain data.
#[inline]
pub(crate) fn copy_of<A: Array<Item: Copy>>(items: &SmallVec<A>) -> SmallVec<A> {
    if items.is_empty() { SmallVec::new() } else { SmallVec::from_slice(items) }
}
