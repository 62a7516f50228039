//! The one table of names: a macro that declares a category of the script language.

/// Declares an enum whose variants are script words. A field with `= default` is optional.
/// `says` gives a word's English, as a [`Saying`](crate::syntax::Saying) describes. Each variant under
/// `families` holds more words of the category, which are declared with their subject.
/// Variants under `special` have their own syntax, given by the type's `Special` impl.
macro_rules! vocabulary {
    (
        $(#[doc = $enum_doc:literal])*
        pub enum $category:ident($label:literal) {
            $(
                $(#[doc = $doc:literal])*
                $name:literal $variant:ident $({ $($field:ident: $kind:ty $(= $default:expr)?),* $(,)? })? $(says $saying:literal)?,
            )*
        }
        $(families { $($family:ident($family_kind:ty),)* })?
        $(special {
            $($(#[doc = $special_doc:literal])* $special:ident($($part:ident: $part_kind:ty),*),)*
        })?
    ) => {
        $(#[doc = $enum_doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub enum $category {
            $($(#[doc = $doc])* $variant $({ $($field: $kind),* })?,)*
            $($($family($family_kind),)*)?
            $($($(#[doc = $special_doc])* $special($($part_kind),*),)*)?
        }

        impl $category {
            const WORDS: &[&str] = &[$($name),*];

            /// Reads a term that is in this category's own words or forms.
            pub(crate) fn try_read(
                term: &$crate::syntax::Term,
                context: &$crate::syntax::Context,
            ) -> Option<$crate::syntax::Read<Self>> {
                use $crate::syntax::*;
                if let Some(read) = <Self as Special>::read_first(term, context) {
                    return Some(read);
                }
                if let Shape::Word(word, given) = &term.shape {
                    match word.as_str() {
                        $($name => {
                            let parameters = [$($((stringify!($field), <$kind as Node>::IS_FLAG)),*)?];
                            return Some(Arguments::new(term, word, given, &parameters).and_then(|_arguments| {
                                Ok(Self::$variant $({ $($field: _arguments.take::<$kind>(
                                    stringify!($field),
                                    vocabulary!(@default $($default)?),
                                    context,
                                )?),* })?)
                            }));
                        })*
                        _ => {}
                    }
                }
                $($(if let Some(read) = <$family_kind>::try_read(term, context) {
                    return Some(read.map(Self::$family));
                })*)?
                <Self as Special>::read_special(term, context)
            }

            pub(crate) fn known_words(context: &$crate::syntax::Context) -> Vec<String> {
                let mut words = <Self as $crate::syntax::Special>::special_words(context);
                words.extend(Self::WORDS.iter().map(|word| word.to_string()));
                $($(words.extend(<$family_kind>::known_words(context));)*)?
                words
            }
        }

        impl $crate::syntax::Node for $category {
            fn read(term: &$crate::syntax::Term, context: &$crate::syntax::Context) -> $crate::syntax::Read<Self> {
                Self::try_read(term, context).unwrap_or_else(|| {
                    Err(term.error(match &term.shape {
                        $crate::syntax::Shape::Word(word, _) => format!(
                            "unknown {} `{word}`{}",
                            $label,
                            $crate::did_you_mean(word, Self::known_words(context)),
                        ),
                        _ => format!("`{term}` is not a valid {}", $label),
                    }))
                })
            }

            fn write(&self) -> $crate::syntax::Term {
                use $crate::syntax::*;
                if let Some(term) = Special::write_special(self) {
                    return term;
                }
                match self {
                    $(Self::$variant $({ $($field),* })? => {
                        #[allow(unused_mut)]
                        let mut arguments = Vec::new();
                        $($(Arguments::put::<$kind>(
                            &mut arguments,
                            stringify!($field),
                            $field,
                            vocabulary!(@default $($default)?),
                        );)*)?
                        Shape::Word($name.to_owned(), arguments).into()
                    })*
                    $($(Self::$family(word) => word.write(),)*)?
                    $($(Self::$special(..) => unreachable!("every special form writes itself"),)*)?
                }
            }

            fn walk_children(&mut self, _visitor: &mut $crate::syntax::Visitor) {
                match self {
                    $(Self::$variant $({ $($field),* })? => {
                        $($($crate::syntax::Node::walk($field, _visitor);)*)?
                    })*
                    $($(Self::$family(word) => $crate::syntax::Node::walk(word, _visitor),)*)?
                    $($(Self::$special($($part),*) => { $($part.walk(_visitor);)* })*)?
                }
            }
        }

        impl $crate::syntax::Vocabulary for $category {
            const CATEGORY: &'static str = $label;

            fn entries() -> Vec<$crate::syntax::Entry> {
                #[allow(unused_mut)]
                let mut entries = vec![$($crate::syntax::Entry {
                    name: $name,
                    description: concat!($($doc),*).trim().to_owned(),
                    parameters: vec![$($($crate::syntax::Parameter {
                        name: stringify!($field),
                        kind: stringify!($kind),
                        default: vocabulary!(@default $($default)?)
                            .map(|value: $kind| $crate::syntax::Node::write(&value).to_string()),
                    }),*)?],
                }),*];
                $($(entries.extend(<$family_kind>::entries());)*)?
                entries
            }

            fn saying(&self) -> Option<$crate::syntax::Saying<'_>> {
                match self {
                    $(Self::$variant $({ $($field),* })? => {
                        let parts = vec![$($((stringify!($field), $field as &dyn std::any::Any)),*)?];
                        vocabulary!(@default $($saying)?).map(|pattern| $crate::syntax::Saying { pattern, parts })
                    })*
                    $($(Self::$family(word) => word.saying(),)*)?
                    $($(Self::$special(..) => None,)*)?
                }
            }
        }

        $($(impl From<$family_kind> for $category {
            fn from(word: $family_kind) -> Self {
                Self::$family(word)
            }
        })*)?

        impl std::fmt::Display for $category {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                $crate::syntax::Node::write(self).fmt(f)
            }
        }
    };
    (@default) => { None };
    (@default $default:expr) => { Some($default) };
}

pub(crate) use vocabulary;
