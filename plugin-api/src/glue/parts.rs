//! Native card parts, as they cross the ABI.

use super::guard::{Contained, guard_result};
use crate::Result;
use crate::abi::{Part, PartKind, RawPart, RawPart_TO};
use crate::magic::{Answer, Call, Change, Frame, Hook, MagicRef, NativeEffect, NativeStatic, Next};
use abi_stable::sabi_trait::TD_Opaque;
use abi_stable::std_types::{RResult, RString};

/// [`RawPart`] without the guards. Each kind of part answers only its own methods.
pub(crate) trait PartCode: Sized + Send + Sync + 'static {
    fn step(&self, _: &MagicRef, _: &Call, _: &mut Frame, _: Answer) -> Result<Next> {
        Err("it is not an effect".into())
    }

    fn test(&self, _: &MagicRef, _: &Call) -> Result<bool> {
        Err("it is not a condition".into())
    }

    fn amount(&self, _: &MagicRef, _: &Call) -> Result<i32> {
        Err("it is not an amount".into())
    }

    fn change(&self, _: &MagicRef, _: &Call) -> Result<Change> {
        Err("it is not a static ability".into())
    }

    fn into_part(self, name: &'static str, kind: PartKind) -> Part {
        Part {
            name: name.into(),
            kind,
            layer: Default::default(),
            mode: Default::default(),
            events: Default::default(),
            fragments: Default::default(),
            summary: Default::default(),
            code: RawPart_TO::from_value(Contained::new(self), TD_Opaque),
        }
    }
}

impl<C: PartCode> RawPart for Contained<C> {
    fn step(
        &self,
        game: &MagicRef<'_>,
        call: &Call<'_>,
        frame: &mut Frame,
        answer: Answer,
    ) -> RResult<Next, RString> {
        guard_result(|| C::step(self, game, call, frame, answer))
    }

    fn test(&self, game: &MagicRef<'_>, call: &Call<'_>) -> RResult<bool, RString> {
        guard_result(|| C::test(self, game, call))
    }

    fn amount(&self, game: &MagicRef<'_>, call: &Call<'_>) -> RResult<i32, RString> {
        guard_result(|| C::amount(self, game, call))
    }

    fn change(&self, game: &MagicRef<'_>, call: &Call<'_>) -> RResult<Change, RString> {
        guard_result(|| C::change(self, game, call))
    }
}

pub(crate) struct EffectCode<E>(pub E);

impl<E: NativeEffect> PartCode for EffectCode<E> {
    fn step(&self, game: &MagicRef, call: &Call, frame: &mut Frame, answer: Answer) -> Result<Next> {
        Ok(self.0.step(game, call, frame, answer))
    }
}

pub(crate) struct ConditionCode<F>(pub F);

impl<F: Fn(&MagicRef, &Call) -> bool + Send + Sync + 'static> PartCode for ConditionCode<F> {
    fn test(&self, game: &MagicRef, call: &Call) -> Result<bool> {
        Ok(self.0(game, call))
    }
}

pub(crate) struct AmountCode<F>(pub F);

impl<F: Fn(&MagicRef, &Call) -> i32 + Send + Sync + 'static> PartCode for AmountCode<F> {
    fn amount(&self, game: &MagicRef, call: &Call) -> Result<i32> {
        Ok(self.0(game, call))
    }
}

pub(crate) struct StaticCode<S>(pub S);

impl<S: NativeStatic> PartCode for StaticCode<S> {
    fn change(&self, game: &MagicRef, call: &Call) -> Result<Change> {
        Ok(self.0.change(game, call))
    }
}

pub(crate) struct HookCode<H>(pub H);

impl<H: Hook> PartCode for HookCode<H> {
    fn step(&self, game: &MagicRef, call: &Call, frame: &mut Frame, answer: Answer) -> Result<Next> {
        Ok(self.0.step(game, call, frame, answer))
    }

    fn test(&self, game: &MagicRef, call: &Call) -> Result<bool> {
        Ok(self.0.applies(game, call))
    }
}
