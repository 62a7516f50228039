//! Keyword actions that are shorthand for a few plain instructions (rule 701).

use crate::build::{ONE, branch, controller_of, give, may, not, subtype, such_that, when};
use crate::discourse::{Mention, Sort};
use crate::objects::Quantity;
use crate::parser::{Parser, require};
use hotcast_model::{
    Amount, Colors, Comparison, Condition, CounterKind, Duration, Effect, Filter, Modification, Name, Pick,
    Ref, Stat, Token, TypeList, Types, Zone,
};

const CREATURE: Filter = Filter::Type(Types::CREATURE);
const LAND: Filter = Filter::Type(Types::LAND);

fn strengthen(on: Ref, count: Amount) -> Effect {
    Effect::AddCounters { on, kind: CounterKind::new("+1/+1"), count }
}

impl Parser<'_> {
    pub(super) fn shorthand(&mut self) -> Option<Effect> {
        self.only_you()?;
        let effect =
            self.first_of(&[Self::adapt, Self::amass, Self::bolster, Self::populate, Self::support, |p| {
                p.need("proliferate").map(|()| Effect::Proliferate)
            }])?;
        self.said.record(&Effect::Nothing);
        Some(effect)
    }

    /// Rule 701.46.
    fn adapt(&mut self) -> Option<Effect> {
        let count = self.after("adapt", Self::number)?;
        let filter = Filter::WithCounter { kind: CounterKind::new("+1/+1") };
        Some(when(not(Condition::Is { what: Ref::This, filter }), strengthen(Ref::This, count)))
    }

    /// Rule 701.47.
    fn amass(&mut self) -> Option<Effect> {
        let (kind, _) = self.after("amass", Self::subtype)?;
        let count = self.number()?;
        let army = Filter::all([subtype("Army"), CREATURE, Filter::Yours]);
        let types = TypeList { types: Types::CREATURE, subtypes: vec![kind.clone(), Name::new("Army")] };
        let token = Token { size: Some((0, 0)), colors: Colors::BLACK, types, ..Token::default() };
        let create = Effect::Create {
            token: token.into(),
            count: ONE,
            who: Ref::You,
            tapped: false,
            attacking: false,
        };
        let lacks_kind = not(Condition::Is { what: Ref::It, filter: Filter::Subtype(kind.clone()) });
        let also = Modification::AddTypes { types: TypeList { subtypes: vec![kind], ..TypeList::default() } };
        Some(Effect::sequence([
            when(not(Condition::Exists { filter: army.clone() }), create),
            strengthen(Ref::choose(army), count),
            when(lacks_kind, give(Ref::It, vec![also], Duration::Forever)),
        ]))
    }

    /// Rule 701.39.
    fn bolster(&mut self) -> Option<Effect> {
        let count = self.after("bolster", Self::number)?;
        let frailer = Filter::Compare(
            Stat::Toughness,
            Comparison::Less,
            Box::new(Amount::Toughness { of: Ref::Affected }),
        );
        let frailest =
            such_that(not(Condition::Exists { filter: Filter::all([CREATURE, Filter::Yours, frailer]) }));
        Some(strengthen(Ref::choose(Filter::all([CREATURE, Filter::Yours, frailest])), count))
    }

    /// Rule 701.36.
    fn populate(&mut self) -> Option<Effect> {
        self.need("populate")?;
        let of = Ref::choose(Filter::all([CREATURE, Filter::Token, Filter::Yours]));
        Some(Effect::CreateCopy { of, count: ONE, except: None })
    }

    /// Rule 701.41.
    fn support(&mut self) -> Option<Effect> {
        let count = self.after("support", Self::number)?;
        let filter = if self.is_spell_card() { CREATURE } else { Filter::all([Filter::Other, CREATURE]) };
        let quantity = Quantity { count, pick: Pick::UpTo, other: false };
        let targets =
            self.declare(&quantity, filter, Sort::object(Types::CREATURE, Zone::BATTLEFIELD), None)?;
        Some(strengthen(targets.reference, ONE))
    }

    /// "explores" (rule 701.44) and "connives" (rule 701.50).
    pub(super) fn creature_shorthand(&mut self, subject: &Mention) -> Option<Effect> {
        let explores = self.lookup(&[("explores", true), ("connives", false)])?;
        let creature = self.on_battlefield(subject).filter(|_| !subject.sort.plural)?;
        // With "up to one target" there may be no creature, and then nothing is done.
        require(
            matches!(creature, Ref::This | Ref::That | Ref::Attached | Ref::Targeted(_))
                && !self.said.is_variable(&creature),
        )?;
        let who = if creature == Ref::This { Ref::You } else { controller_of(creature.clone()) };
        let is = |what, filter| Condition::Is { what, filter };
        let steps = if explores {
            let reveal =
                Effect::Reveal { what: Ref::Top { count: Box::new(ONE), of: Box::new(who.clone()) } };
            let may_bury =
                when(is(Ref::Seen, Filter::Card), may(who, Effect::put(Ref::Seen, Zone::GRAVEYARD)));
            let grow = Effect::sequence([strengthen(creature, ONE), may_bury]);
            vec![reveal, branch(is(Ref::Seen, LAND), Effect::put(Ref::Seen, Zone::HAND), grow)]
        } else {
            let draw = Effect::Draw { who: who.clone(), count: ONE };
            vec![
                draw,
                Effect::Discard { who, count: ONE, random: false },
                when(is(Ref::It, LAND.negated()), strengthen(creature, ONE)),
            ]
        };
        self.said.record(&Effect::Nothing);
        self.said.scope.seen = None;
        Some(Effect::sequence(steps))
    }
}
