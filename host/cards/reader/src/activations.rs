//! Activated abilities, with the limits on when they are activated and spells are cast.

use super::build::{ONE, THIS, YOU, at_least, both, not, this_turn};
use super::discourse::Sort;
use super::parser::{Parser, require};
use hotcast_model::{
    Ability, Activated, Amount, Condition, Cost, CostPart, Filter, Happening, Ref, Step, Zone,
};

/// The keywords that mark an activated ability, and that other cards ask about.
pub const KINDS: [&str; 3] = ["exhaust", "boast", "power_up"];

/// The steps in which a player can have priority, in order.
const STEPS: [Step; 12] = [
    Step::UPKEEP,
    Step::DRAW,
    Step::MAIN1,
    Step::BEGIN_COMBAT,
    Step::ATTACKERS,
    Step::BLOCKERS,
    Step::FIRST_STRIKE_DAMAGE,
    Step::COMBAT_DAMAGE,
    Step::END_COMBAT,
    Step::MAIN2,
    Step::END,
    Step::CLEANUP,
];

/// The parts of a turn, as places in [`STEPS`]: where each begins, and where what follows it does.
const PERIODS: &[(&str, (usize, usize))] = &[
    ("upkeep step?", (0, 1)),
    ("draw step", (1, 2)),
    ("declare attackers step", (4, 5)),
    ("attackers are declared", (4, 4)),
    ("declare blockers step", (5, 6)),
    ("blockers are declared", (5, 5)),
    ("combat damage step", (6, 8)),
    ("end of combat step", (8, 9)),
    ("combat", (3, 9)),
    ("end step", (10, 11)),
    ("turn", (0, 12)),
];

/// When something may be done: in a run of steps, in your turns or in others' or in any.
#[derive(Clone, Copy)]
struct Window {
    steps: (usize, usize),
    is_yours: Option<bool>,
}

impl Parser<'_> {
    pub fn activated(&mut self) -> Option<Vec<Ability>> {
        require(self.rest_of_sentence().any(|word| word == ":"))?;
        let kind = ["exhaust", "boast", "power-up", "forecast"]
            .into_iter()
            .find(|kind| self.word() == *kind && self.ahead(1) == "—");
        self.skip(if kind.is_some() { 2 } else { 0 });
        let mut cost = self.cost()?;
        if let Some(other) = self.after("or", |p| p.cost().filter(|_| p.previous_word() == "{t}")) {
            cost = either_way(cost, other)?;
        }
        self.need(":")?;
        let effect = self.ability_effect(super::costs::has_x(&mut cost))?;
        let zone = self.said.scope.works_from.unwrap_or(self.said.this.zone);
        require(zone != Zone::STACK)?;
        let mut ability = Activated { zone, ..Activated::new(cost, effect) };
        while self.attempt(|p| p.activation_rule(&mut ability)).is_some() {
            self.full_stop()?;
        }
        let can_pay = super::costs::cards_milled(&ability.cost).map(super::costs::can_mill);
        ability.condition = super::build::both(ability.condition, can_pay);
        ability.kind = kind
            .filter(|kind| *kind != "forecast")
            .map(|kind| hotcast_model::Name::new(&kind.replace('-', "_")));
        // A limit may say where the card is.
        ability.zone = self.said.scope.works_from.unwrap_or(zone);
        match kind {
            // Rule 702.142a.
            Some("boast") => {
                let attacks = Happening::Attacks { what: THIS, whom: Filter::Anything, alone: false };
                ability.condition = both(ability.condition, Some(at_least(this_turn(attacks), 1)));
                ability.once_each_turn = true;
            }
            // Rule 702.57b.
            Some("forecast") => {
                require(zone == Zone::HAND)?;
                ability.condition =
                    both(ability.condition, Window { steps: (0, 1), is_yours: Some(true) }.condition());
                ability.once_each_turn = true;
            }
            Some("power-up") => {
                let is_new = Condition::Is { what: Ref::This, filter: Filter::EnteredThisTurn };
                let by = Cost(vec![CostPart::ManaCostOf { of: Ref::This }]);
                ability
                    .cost
                    .0
                    .push(CostPart::Reduced { by, times: super::prices::only_if(Some(is_new), ONE) });
                ability.once = true;
            }
            // Rule 702.177a.
            kind => ability.once |= kind.is_some(),
        }
        Some(vec![Ability::Activated(ability)])
    }

    /// A sentence after the instructions, about activating the ability.
    fn activation_rule(&mut self, ability: &mut Activated) -> Option<()> {
        if self.eat("any player may activate this ability") {
            require(ability.condition.is_none() && ability.zone == Zone::BATTLEFIELD)?;
            ability.condition = Some(Condition::AnyPlayer);
            if self.eat("but") {
                self.activation_limit(ability)?;
            }
            return require(self.peek(".") && self.ahead(1) != "activate");
        }
        if let Some(part) = self.attempt(Self::rule_about_cost) {
            ability.cost.0.push(part);
            return Some(());
        }
        if self.eat("spend only") {
            return self.color_of_x(&mut ability.cost);
        }
        self.need("activate")?;
        self.list("and", |p| p.activation_limit(ability)).map(drop)
    }

    /// A sentence that a part of the cost can stand for.
    pub fn rule_about_cost(&mut self) -> Option<CostPart> {
        if self.eat("this ability") {
            return self.own_price_change("activate");
        }
        if self.eat("x can't be 0") {
            return Some(CostPart::LeastX { least: 1 });
        }
        if let Some(most) = self.after("activate no more times each turn than", |p| p.aside(Self::amount)) {
            return Some(CostPart::UsesEachTurn { most });
        }
        require(self.eat("activate no more than") || self.eat("activate only"))?;
        let most = if self.eat("twice") { 2 } else { self.numeral().filter(|_| self.eat("times"))? };
        self.need("each turn").map(|()| CostPart::UsesEachTurn { most: Amount::Number(most) })
    }

    fn activation_limit(&mut self, ability: &mut Activated) -> Option<()> {
        self.need("only")?;
        if self.eat("as a sorcery") {
            ability.as_sorcery = true;
        } else if self.eat("once each turn") {
            ability.once_each_turn = true;
        } else if self.eat("as an instant") {
            ability.as_instant = true;
        } else if self.eat("once") {
            ability.once = true;
        } else {
            let targets = self.said.targets.len();
            let is_anyones = ability.condition == Some(Condition::AnyPlayer);
            let condition = if is_anyones { self.window(true)?.condition()? } else { self.timing()? };
            require(self.said.targets.len() == targets)?;
            ability.condition = both(ability.condition.take(), Some(condition));
        }
        Some(())
    }

    /// What follows "only": "during your upkeep", "if you control a Swamp".
    pub fn timing(&mut self) -> Option<Condition> {
        if self.eat("if you have been attacked this step") {
            return Some(at_least(
                this_turn(Happening::ThisCombat {
                    event: Box::new(Happening::Attacks { what: Filter::Anything, whom: YOU, alone: false }),
                }),
                1,
            ));
        }
        if self.eat("if") {
            return self.condition();
        }
        let windows = self.list("or", |p| p.window(false)?.condition())?;
        if windows.len() == 1 { windows.into_iter().next() } else { Some(Condition::Either(windows)) }
    }

    /// "during combat on your turn before blockers are declared". "Their" step is the activator's if `is_anyones`.
    fn window(&mut self, is_anyones: bool) -> Option<Window> {
        let mut window = self.narrowed(Window { steps: (0, STEPS.len()), is_yours: None }, is_anyones)?;
        while let Some(less) = self.after(",?", |p| p.narrowed(window, is_anyones)) {
            window = less;
        }
        Some(window)
    }

    fn narrowed(
        &mut self,
        Window { steps: (first, end), is_yours }: Window,
        is_anyones: bool,
    ) -> Option<Window> {
        let relation = ["during", "on", "before", "after"].into_iter().find(|word| self.eat(word))?;
        let whose = if self.eat("their") {
            Some(if is_anyones { true } else { is_yours.filter(|is_yours| !is_yours)? })
        } else {
            self.lookup(&[("your", Some(true)), ("an|each opponent 's", Some(false)), ("the|any", None)])
                .flatten()
        };
        require(!(is_anyones && self.previous_word() == "your"))?;
        let (start, after) = self.lookup(PERIODS)?;
        let steps = match relation {
            "before" => (first, end.min(start)),
            "after" => (first.max(after), end),
            _ => (first.max(start), end.min(after)),
        };
        require(steps.0 < steps.1)?;
        Some(Window { steps, is_yours: whose.or(is_yours) })
    }

    /// "Reveal this card from your hand", which makes the ability work from there.
    pub fn reveal_itself(&mut self) -> Option<CostPart> {
        self.need("reveal ~ from your hand")?;
        self.said.scope.works_from = Some(Zone::HAND);
        self.said.introduce(Ref::This, Sort { zone: Zone::HAND, ..self.said.this });
        Some(CostPart::Reveal { what: THIS, count: ONE })
    }
}

impl Window {
    fn condition(self) -> Option<Condition> {
        let turn = self
            .is_yours
            .map(|is_yours| if is_yours { Condition::YourTurn } else { not(Condition::YourTurn) });
        let during = |step: &Step| Condition::During { step: *step };
        let steps = match &STEPS[self.steps.0..self.steps.1] {
            all if all.len() == STEPS.len() => None,
            [step] => Some(during(step)),
            steps => Some(Condition::Either(steps.iter().map(during).collect())),
        };
        both(turn, steps)
    }
}

/// "{3}, {T} or {R}, {T}"
fn either_way(Cost(first): Cost, Cost(second): Cost) -> Option<Cost> {
    let ([own @ CostPart::Mana(_), tap], [other @ CostPart::Mana(_), same]) = (&first[..], &second[..])
    else {
        return None;
    };
    let ways = [own, other].map(|mana| Cost(vec![mana.clone()]));
    (tap == same).then(|| Cost(vec![CostPart::Either(ways.into()), tap.clone()]))
}
