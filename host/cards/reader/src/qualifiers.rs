//! What follows a noun: "you control", "with flying", "from your graveyard".

use super::build::{THIS, held_by, not, such_that};
use super::discourse::Sort;
use super::nouns::{Head, Noun};
use super::parser::{Parser, require};
use hotcast_model::{
    Amount, Aspect, CastFact, ChoiceEffect, Colors, Comparison, Condition, Effect, Filter, Name, QueryFact,
    QueryRef, Ref, Types, Zone,
};

impl Parser<'_> {
    pub fn qualify(&mut self, noun: &mut Noun) {
        loop {
            if self.qualify_by_results(noun) {
            } else if noun.head == Head::Card
                && noun.sort.zone == Zone::NOWHERE
                && let Some((zone, filter)) = self.attempt(Self::whereabouts)
            {
                noun.sort.zone = zone;
                noun.narrow(filter);
            } else if noun.head == Head::Permanent
                && (self.eat("on the battlefield")
                    || (self.has_just_said("exile", 16) || self.has_just_said("return", 8))
                        && self.eat("from the battlefield"))
            {
            } else if self.peek("with|named|that|from|cast|except|,|of|whose")
                && let Some(filter) = self.attempt(|p| p.qualifier_for(noun))
            {
                noun.narrow(filter);
            } else if noun.sort.plural && self.peek("each with") {
                self.skip(1);
            } else if let Some(filter) = self.qualifier() {
                noun.narrow(filter);
            } else {
                return;
            }
        }
    }

    fn qualifier(&mut self) -> Option<Filter> {
        self.first_of(&[
            Self::allegiance,
            Self::having,
            |p| p.after("that", Self::predicate_of_relative),
            Self::relation,
            Self::casting_quality,
            Self::reduced_relative,
        ])
    }

    /// The qualifiers whose meaning depends on the noun.
    fn qualifier_for(&mut self, noun: &Noun) -> Option<Filter> {
        if self.eat("named") {
            return self.names(noun.sort.plural);
        }
        if self.eat(",? except for") {
            let spared = |p: &mut Self| match p.eat("~") {
                true => Some(THIS),
                false => p.noun().filter(|kind| kind.sort.plural).map(|kind| kind.filter),
            };
            return self.list("and", spared).map(|kinds| Filter::either(kinds).negated());
        }
        if noun.head == Head::Spell && self.has_just_said("target", 3) && self.eat("cast") {
            return self.origin_of_spell();
        }
        if noun.head == Head::Spell && self.eat("that was not cast") {
            let was_cast = match self.eat("from its owner 's hand") {
                true => CastFact::CastFrom { zone: Zone::HAND },
                false => CastFact::WasCast,
            };
            return (!self.peek("from|this")).then(|| Filter::from(was_cast).negated());
        }
        if noun.sort.zone == Zone::STACK && noun.head == Head::Source && self.eat("from") {
            let source = self.indefinite().filter(|it| it.head == Head::Source)?;
            let what = QueryRef::SourceOf { of: Box::new(Ref::Affected) }.into();
            return Some(such_that(Condition::Is { what, filter: source.filter }));
        }
        if noun.sort.zone == Zone::GRAVEYARD && self.eat("that was|were") {
            return self.burial();
        }
        if self.eat("whose") {
            return self.whose();
        }
        self.attempt(Self::of_kind).or_else(|| self.extreme_of_its_kind(noun))
    }

    /// "of that type", where one has been chosen.
    fn of_kind(&mut self) -> Option<Filter> {
        let has_chosen = |is_color: bool| {
            let chosen = self.said.done().find_map(|(_, deed)| match deed.effect {
                Effect::ChooseColor | Effect::Choosing(ChoiceEffect::Color { .. }) => Some(true),
                Effect::ChooseCreatureType | Effect::Choosing(ChoiceEffect::Type { .. }) => Some(false),
                _ => None,
            });
            chosen == Some(is_color)
        };
        let (color, kind) = (has_chosen(true), has_chosen(false));
        if color && (self.eat("of that color") || self.eat("of the color of your choice")) {
            return Some(Filter::ChosenColor);
        }
        let is_said = self.eat("of that creature? type") || self.eat("of the creature type of your choice");
        (kind && is_said).then_some(Filter::ChosenType)
    }

    /// "you control", "an opponent owns", "you don't control"
    fn allegiance(&mut self) -> Option<Filter> {
        if self.eat("you don't control") {
            return Some(Filter::Opponents);
        }
        if self.eat("you don't own") {
            return Some(Filter::OwnedBy { who: Ref::Opponent });
        }
        if self.eat("you control but don't own") {
            return Some(Filter::all([Filter::Yours, Filter::OwnedBy { who: Ref::Opponent }]));
        }
        let mine = Filter::OwnedBy { who: Ref::You };
        if self.eat("you own but don't control") || self.eat("you own that your opponents control") {
            return Some(Filter::all([mine, Filter::Opponents]));
        }
        if self.eat("you neither own nor control") {
            return Some(Filter::all([Filter::OwnedBy { who: Ref::Opponent }, Filter::Opponents]));
        }
        if self.eat("you own or control") {
            return Some(Filter::either([mine, Filter::Yours]));
        }
        if let Some(owns) = self.lookup(&[("controlled by", false), ("owned by", true)]) {
            let who = self.some_player().filter(|_| !self.peek("or|'s"))?;
            return Some(if owns { Filter::OwnedBy { who } } else { held_by(who) });
        }
        if self.eat("you already control") {
            return Some(Filter::Yours);
        }
        if self.peek("that one|your|you") {
            self.skip(1);
        }
        let who = self.some_player()?;
        if self.eat("both? own and control") {
            return Some(Filter::all([Filter::OwnedBy { who: who.clone() }, held_by(who)]));
        }
        if self.eat("own+") {
            return Some(Filter::OwnedBy { who });
        }
        self.need("control+")?;
        Some(held_by(who))
    }

    /// What follows "that": "was dealt damage this turn", "shares a color with it".
    pub fn predicate_of_relative(&mut self) -> Option<Filter> {
        if let Some(past) = self.attempt(Self::past_relative) {
            return Some(past);
        }
        if self.eat("is|are one or more colors") {
            return Some(Filter::Colorless.negated());
        }
        if self.eat("is|are") {
            let kind = |p: &mut Self| match p.eat("have") {
                true => p.qualities(),
                false => p.attempt(|p| p.plain_cards()),
            };
            if let Some(kinds) = self.attempt(|p| p.list("or|and/or", kind).filter(|kinds| kinds.len() > 2)) {
                return Some(Filter::either(kinds));
            }
            let first = self.complement()?;
            let second = self.after("or that", Self::predicate_of_relative).or_else(|| {
                require(self.peek("or is|are|could") && self.has_just_said("that", 5))?;
                self.after("or", Self::predicate_of_relative)
            });
            return Some(Filter::either([first].into_iter().chain(second)));
        }
        if self.eat("each? has|have") {
            return self.qualities();
        }
        if self.eat("could produce") {
            return Some(CastFact::CouldProduce { mana: self.mana()? }.into());
        }
        if self.eat("doesn't|don't have") {
            return self.qualities().map(Filter::negated);
        }
        if self.eat("target+ only") {
            let targeting = |filter| Filter::Targeting { filter: Box::new(filter) };
            if self.eat("a single") {
                let (kind, _) = self.aside(Self::targetable)?;
                let all = Filter::Is(QueryRef::TargetsOf { of: Box::new(Ref::Affected) }.into());
                let is_one =
                    Condition::Compare(Amount::Count { filter: all }, Comparison::Equal, super::build::ONE);
                // "That creature" would be its target, which has no name.
                require(
                    !self.rest().windows(2).any(|pair| pair[0].text == "that" && pair[1].text != "spell"),
                )?;
                return Some(Filter::all([targeting(kind), such_that(is_one)]));
            }
            let (only, _) =
                self.aside(Self::participant).filter(|(only, _)| matches!(only, Filter::Is(_)))?;
            let others = Filter::all([
                Filter::Is(QueryRef::TargetsOf { of: Box::new(Ref::Affected) }.into()),
                only.clone().negated(),
            ]);
            return Some(Filter::all([
                targeting(only),
                such_that(not(Condition::Exists { filter: others })),
            ]));
        }
        if self.eat("target+") {
            let any = self.aside(|p| p.list("or", |p| p.participant().map(|(filter, _)| filter)))?;
            return Some(Filter::Targeting { filter: Box::new(Filter::either(any)) });
        }
        if let Some(shares) = self.lookup(&[("share+", true), ("doesn't|don't share", false)]) {
            self.lookup(&[("a", ()), ("at least one", ()), ("one or more", ())])?;
            let aspect = self.aspect().filter(|_| self.eat("with"))?;
            let with = self.compared_with()?;
            // "That permanent" isn't the card that was just looked at.
            require(with != Ref::Seen || self.previous_word() == "card")?;
            let filter = match aspect {
                Aspect::Color => Filter::SharesColor { with },
                Aspect::CreatureType => Filter::SharesCreatureType { with },
                aspect => QueryFact::Shares { aspect, with }.into(),
            };
            return Some(if shares { filter } else { filter.negated() });
        }
        None
    }

    /// What follows "is", other than a noun or an adjective: "attached to a creature", "exactly two colors".
    pub fn circumstance_of(&mut self) -> Option<Filter> {
        if let Some((comparison, count)) = self.attempt(|p| p.bound().filter(|_| p.eat("colors"))) {
            let colors = super::sets::distinct(Aspect::Color, Ref::Affected);
            return Some(such_that(Condition::Compare(colors, comparison, count)));
        }
        if self.eat("all colors") {
            return Some(Filter::all(Colors::all().iter().map(Filter::Color)));
        }
        if self.eat("the chosen color") {
            return Some(Filter::ChosenColor);
        }
        if self.eat("the chosen type") {
            return Some(Filter::ChosenType);
        }
        require(self.peek("attached|of|attacking|blocking|enchanted|named"))?;
        self.relation()
    }

    fn relation(&mut self) -> Option<Filter> {
        if self.eat("attacking alone") {
            let attackers = Amount::Count { filter: Filter::Attacking };
            let is_one = Condition::Compare(attackers, Comparison::Equal, super::build::ONE);
            return Some(Filter::all([Filter::Attacking, such_that(is_one)]));
        }
        if self.eat("attacking the same player or planeswalker") {
            let of = Box::new(self.only_object()?);
            return Some(
                QueryFact::AttackingAt { defender: Box::new(Filter::Is(QueryRef::DefenderOf { of }.into())) }
                    .into(),
            );
        }
        if self.eat("drawn this turn") {
            return Some(QueryFact::DrawnThisTurn.into());
        }
        if self.eat("tapped this turn to pay for its abilities") {
            return Some(QueryFact::TappedFor { what: self.only_object()? }.into());
        }
        if self.eat("attacking") {
            return Some(QueryFact::AttackingAt { defender: Box::new(self.defender()?) }.into());
        }
        if self.eat("enchanted by") {
            let (aura, _) = self.aside(Self::participant)?;
            return Some(Filter::Bearing { filter: Box::new(aura) });
        }
        if self.eat("~ is blocking") {
            return Some(Filter::all([Filter::Attacking, Filter::InCombatWith { what: Ref::This }]));
        }
        if self.eat("not named") {
            return Some(Filter::Named { name: Name::new(&self.proper_name()?) }.negated());
        }
        if self.eat("other than a? basic land card+") {
            return Some(Filter::all([Filter::Type(Types::BASIC), Filter::Type(Types::LAND)]).negated());
        }
        if self.eat("it is blocking") {
            let blocker = self.aside(|p| p.it(|_| true))?;
            return Some(Filter::all([
                Filter::Attacking,
                Filter::InCombatWith { what: self.said.known(&blocker)? },
            ]));
        }
        if self.eat("of the chosen color") {
            return Some(Filter::ChosenColor);
        }
        if self.eat("of the chosen creature? type") {
            return Some(Filter::ChosenType);
        }
        if self.eat("other than ~") {
            // In a granted ability the card's name means the granting card (rule 201.5a).
            self.step_back(1);
            let is_granter = self.said.is_quoted && self.rest().first()?.is_name;
            self.skip(1);
            let granter = || Filter::Is(hotcast_model::BoardRef::Granter.into()).negated();
            return Some(if is_granter { granter() } else { Filter::Other });
        }
        if self.eat("other than") {
            let kinds =
                self.attempt(|p| p.noun().filter(|kind| kind.sort.plural && kind.head == Head::Permanent));
            let spared =
                kinds.map(|kind| kind.filter).or_else(|| self.aside(Self::known_object).map(Filter::Is));
            return spared.map(Filter::negated);
        }
        if self.eat("named") {
            return self.names(false);
        }
        if self.eat("attached to") || self.eat("enchanting") {
            let (filter, _) = self.aside(Self::participant)?;
            return Some(Filter::AttachedTo { filter: Box::new(filter) });
        }
        let roles = [
            ("blocking or blocked by", Filter::Anything),
            ("blocking", Filter::Blocking),
            ("blocked by", Filter::Attacking),
        ];
        let role = self.lookup(&roles)?;
        Some(Filter::all([role, Filter::InCombatWith { what: self.aside(Self::known_object)? }]))
    }

    /// What follows "attacking": "you", "your opponents and/or planeswalkers they control".
    fn defender(&mut self) -> Option<Filter> {
        let who = if self.eat("a player") { Ref::EachPlayer } else { self.some_player()? };
        // "That player" would be the one that each is attacking.
        let is_several = matches!(who, Ref::EachPlayer | Ref::Opponent);
        require(!(self.peek("'s") || is_several && self.sentence_has("that player")))?;
        let walkers = Filter::all([Filter::Type(Types::PLANESWALKER), held_by(who.clone())]);
        let their = if who == Ref::You { "you" } else { "they" };
        let or_walkers = self.eat(&format!("or|and/or a? planeswalker+ {their} control")).then_some(walkers);
        Some(Filter::either([super::build::filter_of(who)?].into_iter().chain(or_walkers)))
    }

    /// Reads a phrase that a later "it" won't mean, as "this creature" in "creature blocking this creature".
    pub fn aside<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (before, targets) = (self.said.mentions.len(), self.said.targets.len());
        let value = rule(self)?;
        let stays = |reference: &Ref, sort: Sort| {
            !sort.object || matches!(reference, Ref::Targeted(index) if *index as usize >= targets)
        };
        let made = self.said.mentions.split_off(before);
        self.said.mentions.extend(made.into_iter().filter(|mention| stays(&mention.reference, mention.sort)));
        Some(value)
    }
}
