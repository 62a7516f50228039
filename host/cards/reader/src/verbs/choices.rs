//! Choosing objects, names, types and options.

use crate::build::{gains, give, held_by, substitute, such_that};
use crate::discourse::{Mention, Sort};
use crate::nouns::Head;
use crate::objects::Quantity;
use crate::parser::{Parser, require};
use hotcast_model::{
    Ability, Amount, ChoiceCondition, ChoiceEffect, Colors, Compound, Effect, Filter, KeywordName, Modes,
    Name, QueryFact, Ref, TypeList, Types, Zone, subtypes,
};

/// The player's choice among instructions, each with what it is called.
pub fn either(who: Ref, options: impl IntoIterator<Item = (String, Effect)>) -> Effect {
    let (called, options) = options.into_iter().map(|(word, option)| (Name::new(&word), option)).unzip();
    Compound::Either { options: Modes(options), who, called }.into()
}

/// The filter that goes with whichever word was chosen.
fn by_word(kinds: [(&str, Filter); 2]) -> Filter {
    let chose = |word| such_that(ChoiceCondition::Chose { word: Name::new(word) }.into());
    Filter::either(kinds.map(|(word, kind)| Filter::all([kind, chose(word)])))
}

impl Parser<'_> {
    /// "choose a color", "choose target creature", "choose a nonland card from it"
    pub(super) fn choose(&mut self) -> Option<Effect> {
        self.need("choose+")?;
        if let Some(effect) = self.attempt(Self::value_to_choose) {
            self.said.note(&effect, None);
            if matches!(effect, Effect::ChooseNumber { .. }) {
                self.said.scope.that_much = Some(Amount::ChosenNumber);
            }
            let who = self.actor();
            require(!matches!(who, Ref::EachPlayer | Ref::Opponent))?;
            return Some(if who == Ref::You { effect } else { Effect::By { who, effect: Box::new(effect) } });
        }
        let deeds = self.said.scope.deeds;
        let mut picks = self.list("and", Self::pick)?;
        // Several targets can be spoken of one by one, but of several choices only the last is `it`.
        let is_target = |pick: &Effect| matches!(pick, Effect::Pick { what: Ref::Targeted(_) });
        require(picks.len() == 1 || picks.iter().all(is_target))?;
        if picks.len() > 1 {
            self.said.scope.deeds = deeds;
            let targets = picks
                .iter()
                .filter_map(|pick| if let Effect::Pick { what } = pick { Some(what.clone()) } else { None });
            let sorts: Vec<Sort> = targets
                .clone()
                .map(|what| Some(self.said.find(|it| it.reference == what)?.sort))
                .collect::<Option<_>>()?;
            if sorts.iter().all(|sort| sort.object && sort.zone == sorts[0].zone) {
                let types = sorts.iter().map(|sort| sort.types).collect();
                self.said.introduce(Ref::Both(targets.collect()), Sort { plural: true, types, ..sorts[0] });
                // "That creature" and "it" could be either.
                let rival = self.said.introduce(Ref::It, Sort { plural: false, types, ..sorts[0] });
                self.said.repeat(Mention { is_rival: true, ..rival });
            }
            return Some(Effect::sequence(picks));
        }
        picks.pop()
    }

    fn pick(&mut self) -> Option<Effect> {
        if self.peek("target player|opponent") {
            return self.only_you().and_then(|()| self.player()).map(|what| Effect::Pick { what });
        }
        let chosen = self.object()?;
        require(
            matches!(chosen.reference, Ref::Choose { .. })
                || (matches!(chosen.reference, Ref::Targeted(_)) && self.actor() == Ref::You),
        )?;
        self.done(Effect::Pick { what: chosen.reference })
    }

    fn value_to_choose(&mut self) -> Option<Effect> {
        let among =
            |types| Some(ChoiceEffect::Type { among: TypeList { types, subtypes: Vec::new() } }.into());
        if self.eat("a color") {
            let Some(other) = self.after("other than", Self::color) else { return Some(Effect::ChooseColor) };
            return Some(ChoiceEffect::Color { colors: Colors::all() - other }.into());
        }
        if let Some(words) =
            self.lookup(&[("odd or even", ["odd", "even"]), ("land or nonland", ["land", "nonland"])])
        {
            return Some(ChoiceEffect::Word { words: words.map(Name::new).into() }.into());
        }
        if let Some(names) =
            self.attempt(|p| p.list("or", Self::subtype).filter(|names| names.len() > 1 && p.peek(".")))
        {
            let subtypes = names.into_iter().map(|(name, _)| name).collect();
            return Some(ChoiceEffect::Type { among: TypeList { types: Types::empty(), subtypes } }.into());
        }
        if self.eat("a creature type") {
            return Some(Effect::ChooseCreatureType);
        }
        if self.eat("a basic land type") {
            let names =
                subtypes::BASIC_LAND_TYPES.into_iter().map(|kind| subtypes::known_name(kind).map(Name::new));
            let among = TypeList { types: Types::empty(), subtypes: names.collect::<Option<_>>()? };
            return Some(ChoiceEffect::Type { among }.into());
        }
        if let Some(all) = self.lookup(&[
            ("a card type", Types::all() - Types::SUPERTYPES),
            ("a permanent type", Types::PERMANENT),
        ]) {
            let others = self.after("other than", |p| p.list("or|and", Self::card_type)).unwrap_or_default();
            return among(others.into_iter().fold(all, |all, (other, _)| all - other));
        }
        if self.eat("a number between") {
            let (low, high) = (self.numeral()?, self.after("and", Self::numeral)?);
            return Some(Effect::ChooseNumber { low: Amount::Number(low), high: Amount::Number(high) });
        }
        if let Some(types) = self.attempt(|p| p.list("or", Self::card_type).filter(|types| types.len() > 1)) {
            return among(types.into_iter().map(|(kind, _)| kind).collect());
        }
        if let Some(colors) = self.attempt(|p| p.list("or", Self::color).filter(|colors| colors.len() > 1)) {
            return Some(ChoiceEffect::Color { colors: colors.into_iter().collect() }.into());
        }
        let filter = self.kind_of_name()?;
        let other = self.after("other than", Self::kind_of_name).map_or(Filter::Anything, Filter::negated);
        let filter = match Filter::all([filter, other]) {
            Filter::Anything => Filter::Card,
            filter => filter,
        };
        Some(ChoiceEffect::Name { filter }.into())
    }

    /// "mana value of the chosen quality", which is odd or even.
    pub fn chosen_parity(&mut self) -> Option<Filter> {
        let stat =
            self.stat().filter(|_| self.eat("of the chosen quality") || self.eat("of that quality"))?;
        Some(by_word([
            ("odd", QueryFact::Odd { stat: stat.clone() }.into()),
            ("even", QueryFact::Even { stat }.into()),
        ]))
    }

    /// "of the chosen kind", which is land or nonland.
    pub fn chosen_kind(&mut self) -> Option<Filter> {
        require(self.eat("of the chosen kind") && self.has_said("land or nonland"))?;
        let land = Filter::Type(Types::LAND);
        Some(by_word([("land", land.clone()), ("nonland", land.negated())]))
    }

    /// "chooses an artifact, a creature, and a land from among the permanents they control"
    pub(super) fn choose_one_of_each(&mut self) -> Option<Effect> {
        let who = self.actor();
        require(matches!(who, Ref::EachPlayer | Ref::Opponent) && self.eat("chooses"))?;
        let among = |p: &mut Self| p.after("from among the?", |p| p.noun_for(true)?.located());
        let early = among(self);
        let kinds = self
            .list("and", |p| Some(p.after("a|an", Self::card_type)?.0))
            .filter(|kinds| kinds.len() > 1)?;
        let mut all = early.or_else(|| among(self))?;
        let own = if who == Ref::Opponent {
            Filter::Opponents
        } else {
            Filter::ControlledBy { who: Ref::Affected }
        };
        require(substitute(&mut all, &own, &Filter::Theirs))?;
        let name = Name::new("chosen_permanents");
        let chosen = Ref::The { name: name.clone() };
        // One permanent may be chosen for several of the kinds.
        let pick = |kind| {
            let choice =
                Quantity::ONE.choose(Filter::all([Filter::Type(kind), all.clone()]), Ref::Item, false);
            Effect::Let { name: name.clone(), what: Ref::Both(vec![chosen.clone(), choice]) }
        };
        let effect = Box::new(Effect::sequence(kinds.into_iter().map(pick)));
        substitute(&mut all, &Filter::Theirs, &held_by(who.clone()));
        self.said.scope.left_over =
            Some((Zone::BATTLEFIELD, Ref::each(Filter::all([all, Filter::Is(chosen).negated()]))));
        Some(Effect::ForEach { what: who, effect })
    }

    /// "a nonland card name"
    fn kind_of_name(&mut self) -> Option<Filter> {
        let noun = self.after("a|an|any", Self::noun)?;
        (noun.head == Head::Card && noun.sort.zone == Zone::NOWHERE && self.eat("name"))
            .then_some(noun.filter)
    }

    /// "gains your choice of flying or haste until end of turn"
    pub(super) fn gain_either(&mut self, subject: &Mention) -> Option<Effect> {
        let to = self.on_battlefield(subject).filter(|to| !matches!(to, Ref::Choose { .. }))?;
        let keywords = self.after("gain+ your choice of", |p| p.list("or", Self::keyword_name))?;
        let until = self.lasting()?;
        let option = |keyword| {
            let KeywordName::Builtin(keyword) = keyword else { return None };
            Some((
                keyword.words().collect(),
                give(to.clone(), vec![gains(Ability::Builtin(keyword))], until.clone()),
            ))
        };
        self.done(either(Ref::You, keywords.into_iter().map(option).collect::<Option<Vec<_>>>()?))
    }

    /// The process is all that the ability has said.
    pub(super) fn repeat_process(&mut self) -> Option<Effect> {
        let is_optional = self.previous_word() == "may";
        self.need("repeat+ this process")?;
        require(self.spell.is_empty() && self.peek(if is_optional { "any number of times" } else { "." }))?;
        self.eat("any number of times");
        require(self.ahead(1).is_empty() || self.peek(". activate"))?;
        Some(Compound::Again.into())
    }
}
