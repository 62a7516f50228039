//! All the objects of a game. A search copies a game over a close relative of it at every node, so
//! edits are marked, and a copy passes over the objects that the two still share.

use super::Object;
use std::cell::Cell;
use std::ops::{Deref, Index, IndexMut};
use std::slice::SliceIndex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Objects whose slots differ by a multiple of this share a mark.
const STRIPES: usize = 128;

pub(crate) struct Objects {
    list: Vec<Object>,
    /// The edition in which each stripe was last edited. Where two games' marks agree, so do their objects.
    marks: [u64; STRIPES],
    /// No other game has a mark of this edition: being copied begins a new one.
    edition: AtomicU64,
}

/// A number that is never given twice. Each thread takes a block of them, so that threads don't contend.
#[inline]
fn new_edition() -> u64 {
    const BLOCK: u64 = 1 << 16;
    static UNTAKEN: AtomicU64 = AtomicU64::new(0);
    thread_local!(static NEXT: Cell<u64> = const { Cell::new(0) });
    let edition = match NEXT.get() {
        next if next.is_multiple_of(BLOCK) => UNTAKEN.fetch_add(BLOCK, Relaxed),
        next => next,
    };
    NEXT.set(edition + 1);
    edition
}

impl Objects {
    pub fn with_capacity(capacity: usize) -> Objects {
        let edition = new_edition();
        Objects { list: Vec::with_capacity(capacity), marks: [edition; STRIPES], edition: edition.into() }
    }

    #[inline]
    fn mark(&mut self, slot: usize) {
        self.marks[slot % STRIPES] = *self.edition.get_mut();
    }

    #[inline]
    pub fn push(&mut self, object: Object) {
        self.mark(self.list.len());
        self.list.push(object);
    }

    /// The list, to change in any way.
    pub fn edit_all(&mut self) -> &mut Vec<Object> {
        self.marks = [*self.edition.get_mut(); STRIPES];
        &mut self.list
    }
}

impl Clone for Objects {
    fn clone(&self) -> Objects {
        self.edition.store(new_edition(), Relaxed);
        Objects { list: self.list.clone(), marks: self.marks, edition: new_edition().into() }
    }

    fn clone_from(&mut self, source: &Objects) {
        const AT_ONCE: usize = 8;
        source.edition.store(new_edition(), Relaxed);
        self.list.truncate(source.list.len());
        let (own, theirs) = (self.marks.as_chunks_mut::<AT_ONCE>().0, source.marks.as_chunks::<AT_ONCE>().0);
        for (chunk, (own, theirs)) in own.iter_mut().zip(theirs).enumerate() {
            if own.iter().zip(theirs).fold(0, |differ, (own, theirs)| differ | own ^ theirs) == 0 {
                continue;
            }
            let mut stale =
                (0..AT_ONCE).fold(0u32, |stale, it| stale | u32::from(own[it] != theirs[it]) << it);
            *own = *theirs;
            while stale != 0 {
                let mut slot = chunk * AT_ONCE + stale.trailing_zeros() as usize;
                while let Some(object) = self.list.get_mut(slot) {
                    object.clone_from(&source.list[slot]);
                    slot += STRIPES;
                }
                stale &= stale - 1;
            }
        }
        self.list.extend_from_slice(&source.list[self.list.len()..]);
    }
}

impl Deref for Objects {
    type Target = [Object];

    #[inline]
    fn deref(&self) -> &[Object] {
        &self.list
    }
}

impl<I: SliceIndex<[Object]>> Index<I> for Objects {
    type Output = I::Output;

    #[inline]
    fn index(&self, index: I) -> &I::Output {
        &self.list[index]
    }
}

impl IndexMut<usize> for Objects {
    #[inline]
    fn index_mut(&mut self, slot: usize) -> &mut Object {
        self.mark(slot);
        &mut self.list[slot]
    }
}
