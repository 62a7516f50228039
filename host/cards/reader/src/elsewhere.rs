//! Static abilities that work outside the battlefield, or on what is outside it.

use super::build::{may, not, static_ability, when};
use super::discourse::Sort;
use super::lines::is_sound;
use super::parser::{Parser, require};
use hotcast_model::{
    Ability, BoardAbility, Condition, Duration, Effect, Filter, Happening, Modification, Modifications, Name,
    Ref, Step, TypeList, Types, Zone, subtypes,
};

impl Parser<'_> {
    pub fn static_elsewhere(&mut self) -> Option<Vec<Ability>> {
        require(!self.said.is_quoted)?;
        let mut ability = self.first_of(&[
            Self::opening_entry,
            Self::opening_reveal,
            Self::mulligan_action,
            Self::in_every_zone,
            Self::every_color,
            Self::own_casting_ban,
            Self::own_destination,
        ])?;
        require(self.said.targets.is_empty() && is_sound(&mut ability, false))?;
        Some(vec![ability])
    }

    /// Rule 103.6a.
    fn opening_entry(&mut self) -> Option<Ability> {
        self.need("if ~ is in your opening hand")?;
        // Before the first turn, the starting player is the active one.
        let condition = self.eat("and you are not the starting player").then(|| not(Condition::YourTurn));
        self.need(", you may begin the game with it|~ on the battlefield")?;
        let mut entry = Effect::put(Ref::This, Zone::BATTLEFIELD);
        if let Effect::Put { counter, .. } = &mut entry {
            *counter = self.after("with a|an", |p| p.counter_kind().filter(|_| p.eat("on it")));
        }
        self.full_stop()?;
        let mut steps = vec![entry];
        if self.eat("if you do ,") {
            self.sentences(&mut steps)?;
        }
        let offer = may(Ref::You, Effect::sequence(steps));
        let effect = match condition {
            Some(condition) => when(condition, offer),
            None => offer,
        };
        Some(BoardAbility::OpeningHand { effect: effect.into() }.into())
    }

    /// Rule 103.6b.
    fn opening_reveal(&mut self) -> Option<Ability> {
        self.need("you may reveal ~ from your opening hand . if you do ,")?;
        let moment = self.lookup(&[
            ("at the beginning of the first upkeep ,", (Step::UPKEEP, Filter::Anything)),
            ("at the beginning of your first upkeep ,", (Step::UPKEEP, super::build::YOU)),
            ("at the beginning of your first main phase of the game ,", (Step::MAIN1, super::build::YOU)),
        ]);
        let mut steps = Vec::new();
        let (step, of) = match moment {
            Some(moment) => self.sentences(&mut steps).map(|()| moment)?,
            None => {
                steps.push(self.clauses()?);
                self.need("at the beginning of your first upkeep .")
                    .map(|()| (Step::UPKEEP, super::build::YOU))?
            }
        };
        let later = Effect::Later {
            event: Happening::Beginning { step, of },
            effect: Effect::sequence(steps).into(),
            until: Duration::Forever,
            repeating: false,
        };
        let effect = may(Ref::You, Effect::sequence([Effect::Reveal { what: Ref::This }, later]));
        Some(BoardAbility::OpeningHand { effect: effect.into() }.into())
    }

    fn mulligan_action(&mut self) -> Option<Ability> {
        self.need("any time you could mulligan and ~ is in your hand ,")?;
        let mut steps = Vec::new();
        self.sentences(&mut steps)?;
        Some(BoardAbility::BeforeMulligan { effect: Effect::sequence(steps).into() }.into())
    }

    /// What a card is outside the battlefield, or by an ability that defines its types (rule 604.3).
    fn in_every_zone(&mut self) -> Option<Ability> {
        let (changes, except) = if self.eat("~ is every nonbasic land type") {
            let all = subtypes::land_types().map(|name| Name::new(&name));
            let subtypes = all.filter(|name| !subtypes::BASIC_LAND_TYPES.contains(&name.symbol())).collect();
            (vec![Modification::AddTypes { types: TypeList { types: Types::empty(), subtypes } }], None)
        } else if let Some(body) = self.after("~ is also a|an", Self::body) {
            require(body.size.is_none() && body.colors.is_none() && body.types.types.is_empty())?;
            (vec![Modification::AddTypes { types: body.types }], None)
        } else {
            self.need("as long as ~ is not on the battlefield , it|~")?;
            (self.predicates(self.said.this)?, Some(Zone::BATTLEFIELD))
        };
        self.full_stop()?;
        Some(BoardAbility::InEveryZone { changes: Modifications(changes), except }.into())
    }

    fn every_color(&mut self) -> Option<Ability> {
        self.need("all cards that are not on the battlefield , spells , and permanents")?;
        let changes = self.predicates(Sort::object(Types::empty(), Zone::BATTLEFIELD))?;
        let is_color = |it: &Modification| {
            matches!(it, Modification::SetColors { .. } | Modification::ChosenColor { .. })
        };
        require(changes.iter().all(is_color) && self.said.this.zone == Zone::BATTLEFIELD)?;
        self.full_stop()?;
        let places = [Zone::LIBRARY, Zone::HAND, Zone::GRAVEYARD, Zone::EXILE]
            .map(|zone| Filter::all([Filter::Card, Filter::In { zone }]));
        let everything = Filter::either(places.into_iter().chain([Filter::Spell, Filter::Permanent]));
        Some(static_ability(Ref::each(everything), changes, None))
    }

    /// "You can't cast this spell unless an opponent lost life this turn."
    fn own_casting_ban(&mut self) -> Option<Ability> {
        self.need("you can't cast ~")?;
        let condition = if self.eat("during your first , second , or third turns of the game") {
            let is_late = super::build::at_least(hotcast_model::Amount::TurnsTaken { by: Ref::You }, 4);
            Condition::Either(vec![not(Condition::YourTurn), is_late])
        } else {
            self.after("unless", Self::condition).or_else(|| self.after("if", Self::condition).map(not))?
        };
        self.full_stop().map(|()| Ability::CastOnlyIf { condition })
    }

    /// An instant's or a sorcery's replacement of its own move "from anywhere".
    fn own_destination(&mut self) -> Option<Ability> {
        require(self.is_spell_card() && self.peek("if ~ would be put into a graveyard from anywhere"))?;
        let ability = self.replacement()?.pop();
        self.full_stop().and(ability)
    }
}
