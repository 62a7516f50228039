//! Rules that are said of players, of spells, or of the game as a whole: "can't cast", "can't enter".

use super::build::{gains, held_by, substitute};
use super::discourse::Sort;
use super::nouns::Head;
use super::parser::{Parser, require};
use super::predicates::rule_changes;
use hotcast_model::{
    Ability, Amount, BoardAbility, BoardRule, CastRule, Filter, Keywords, Modification, Ref, Rules, Types,
    Zone,
};

/// Who has which changes.
pub type Standing = Vec<(Ref, Vec<Modification>)>;

const PLAYER_RULES: &[(&str, Rules)] = &[
    ("can't lose the game or win the game", Rules::CANT_LOSE.union(Rules::CANT_WIN)),
    ("has|have no maximum hand size", Rules::NO_MAXIMUM_HAND_SIZE),
    ("can't gain life", Rules::CANT_GAIN_LIFE),
    ("can't lose the game", Rules::CANT_LOSE),
    ("can't win the game", Rules::CANT_WIN),
];

pub fn one(who: Ref, change: impl Into<Modification>) -> Option<Standing> {
    Some(vec![(who, vec![change.into()])])
}

/// Whether a player can have the ability.
fn suits_a_player(ability: &Ability) -> bool {
    matches!(
        ability,
        Ability::Builtin(Keywords::HEXPROOF | Keywords::SHROUD)
            | Ability::Protection { .. }
            | Ability::Board(BoardAbility::HexproofFrom { .. })
    )
}

impl Parser<'_> {
    /// A clause whose subject is not just the permanents that it changes.
    pub fn standing_rule(&mut self) -> Option<Standing> {
        self.first_of(&[
            Self::rarer_standing_rule,
            Self::activation_ban,
            Self::entry_ban,
            Self::counter_ban,
            Self::rule_for_spells,
            Self::rule_for_graveyards,
            Self::combat_limit,
            Self::combat_price,
            Self::hand_size,
            Self::shared_protection,
            Self::rule_for_players,
            |p| p.rule_for_objects().map(|rule| vec![rule]),
        ])
    }

    pub fn players(&mut self) -> Option<Ref> {
        self.lookup(&[
            ("players", Ref::EachPlayer),
            ("other players", Ref::Opponent),
            ("opponents", Ref::Opponent),
        ])
        .or_else(|| self.player())
    }

    fn rule_for_players(&mut self) -> Option<Standing> {
        if let Some(who) = self.lookup(&[
            ("play with the top card of your library revealed", Ref::You),
            ("players play with the top card of their libraries revealed", Ref::EachPlayer),
        ]) {
            return one(who, BoardRule::ShowsTopCard);
        }
        if self.eat("spells and abilities your opponents control can't cause their controller to search their library") {
            return one(Ref::Opponent, hotcast_model::SearchRule::CantSearch { own: true });
        }
        if let Some(kind) = self.after("each player who has cast", Self::indefinite) {
            let again = self.after("this turn can't cast additional", Self::noun)?;
            require(kind.head == Head::Spell && again.filter == kind.filter)?;
            return one(
                Ref::EachPlayer,
                BoardRule::CastLimit { count: Amount::Number(1), spell: kind.anywhere() },
            );
        }
        let who = self.players()?;
        let mut parts = vec![(who.clone(), self.player_rule()?)];
        if matches!(parts[0].1[..], [Modification::Casting(CastRule::CantCast { .. })])
            && let Some(sources) = self.after("or activate abilities of", Self::noun)
        {
            require(sources.head == Head::Permanent)?;
            let theirs = Ref::each(Filter::all([sources.located()?, held_by(who)]));
            parts.push((theirs, rule_changes(Rules::CANT_ACTIVATE)));
        }
        Some(parts)
    }

    /// What is said of a player in a continuous effect.
    pub fn player_rule(&mut self) -> Option<Vec<Modification>> {
        let mut changes = self.one_player_rule()?;
        changes.extend(self.after("and", Self::one_player_rule).into_iter().flatten());
        if matches!(changes[..], [Modification::Board(BoardRule::DrawLimit { count: Amount::Number(0) })])
            && self.eat("or gain life")
        {
            changes.push(Modification::Rule(Rules::CANT_GAIN_LIFE));
        }
        Some(changes)
    }

    fn one_player_rule(&mut self) -> Option<Vec<Modification>> {
        let plain = self.lookup(&[
            ("can't play lands", BoardRule::CantPlayLands),
            ("can't lose life", BoardRule::CantLoseLife),
            (
                "can't become the monarch",
                BoardRule::CantBecome { designation: hotcast_model::Name::new("monarch") },
            ),
            ("don't|doesn't lose the game for having 0 or less life", BoardRule::SurvivesWithoutLife),
        ]);
        if let Some(rule) = plain {
            return Some(vec![rule.into()]);
        }
        if let Some(count) = self.after("can't untap more than", Self::number) {
            let what = self
                .noun()
                .filter(|noun| noun.head == Head::Permanent && self.eat("during your|their untap step+"))?
                .filter;
            return Some(vec![BoardRule::UntapLimit { count, what }.into()]);
        }
        if let Some(rules) = self.lookup(PLAYER_RULES) {
            return Some(rule_changes(rules));
        }
        if self.eat("has|have|gain+") {
            return self.protections();
        }
        let change = if let Some(count) = self.after("can't cast more than", Self::number) {
            let spell =
                self.noun().filter(|noun| noun.head == Head::Spell && self.eat("each turn"))?.anywhere();
            BoardRule::CastLimit { count, spell }.into()
        } else if self.eat("can't cast|play") {
            let noun = self.noun().filter(|noun| noun.head == Head::Spell && noun.sort.plural)?;
            let origin = self.attempt(Self::cast_origin);
            CastRule::CantCast { spell: Filter::all([noun.filter].into_iter().chain(origin)) }.into()
        } else if let Some(count) = self.after("can't draw more than", Self::number) {
            self.need("card+ each turn").map(|()| BoardRule::DrawLimit { count })?.into()
        } else if self.eat("can't search libraries") {
            hotcast_model::SearchRule::CantSearch { own: false }.into()
        } else if self.eat("can't draw cards") {
            BoardRule::DrawLimit { count: Amount::Number(0) }.into()
        } else if self.eat("can't get") {
            let kind = if self.eat("counters") { None } else { Some(self.counter_kind()?) };
            BoardRule::CantGetCounters { kind }.into()
        } else if self.eat("can't activate abilities that are not mana abilities") {
            CastRule::CantActivateAbilities { source: Filter::Anything }.into()
        } else {
            let count = self.after("may play", Self::count)?;
            self.need("additional land+ on each of your|their turns")?;
            CastRule::ExtraLands { count }.into()
        };
        Some(vec![change])
    }

    fn protections(&mut self) -> Option<Vec<Modification>> {
        let abilities =
            self.granted(Sort::PLAYER).filter(|abilities| abilities.iter().all(suits_a_player))?;
        Some(abilities.into_iter().map(gains).collect())
    }

    /// "You and permanents you control gain hexproof"
    fn shared_protection(&mut self) -> Option<Standing> {
        let others = self.after("you and|,", |p| {
            let mut all = p.list("and", |p| p.aside(Self::plain_subject))?;
            all.extend(p.after(", and", |p| p.aside(Self::plain_subject)));
            Some(all)
        })?;
        let changes = self.after("have|gain", Self::protections)?;
        Some(vec![(Ref::Both([Ref::You].into_iter().chain(others).collect()), changes)])
    }

    /// Permanents, whatever follows them.
    pub fn plain_subject(&mut self) -> Option<Ref> {
        let mention = self.object()?;
        self.on_battlefield(&mention).filter(|it| !matches!(it, Ref::Choose { .. }))
    }

    /// "Activated abilities of artifacts can't be activated"
    fn activation_ban(&mut self) -> Option<Standing> {
        const BUT_MANA: &str = "unless they are mana abilities";
        let named = |p: &mut Self| p.noun().filter(|noun| noun.head == Head::Source);
        if let Some(sources) = self.after("activated abilities of", named) {
            self.need("can't be activated")?;
            let source = sources.filter;
            let mut parts = one(Ref::EachPlayer, CastRule::CantActivateAbilities { source: source.clone() })?;
            if !self.eat(BUT_MANA) {
                // These are the zones in which mana abilities work.
                let places = [Zone::BATTLEFIELD, Zone::HAND]
                    .map(|zone| Filter::all([source.clone(), Filter::In { zone }]));
                parts.push((Ref::each(Filter::either(places)), rule_changes(Rules::CANT_ACTIVATE)));
            }
            return Some(parts);
        }
        let sources = self
            .after("activated abilities of", Self::plain_subject)
            .or_else(|| self.attempt(|p| p.possessor(false).filter(|_| p.eat("activated abilities"))))?;
        self.need("can't be activated")?;
        if !self.eat(BUT_MANA) {
            return Some(vec![(sources, rule_changes(Rules::CANT_ACTIVATE))]);
        }
        let source = Filter::all([super::build::filter_of(sources)?, Filter::In { zone: Zone::BATTLEFIELD }]);
        one(Ref::EachPlayer, CastRule::CantActivateAbilities { source })
    }

    /// "Creature cards in graveyards and libraries can't enter the battlefield"
    fn entry_ban(&mut self) -> Option<Standing> {
        let mut cards = self.noun().filter(|noun| noun.head == Head::Card && noun.sort.plural)?.located()?;
        if self.eat("and libraries") {
            let [graveyard, library] = [Zone::GRAVEYARD, Zone::LIBRARY].map(|zone| Filter::In { zone });
            require(substitute(&mut cards, &graveyard, &Filter::either([graveyard.clone(), library])))?;
        }
        self.need("can't enter")?;
        one(Ref::You, BoardRule::CantEnter { cards })
    }

    /// "Counters can't be put on artifacts"
    fn counter_ban(&mut self) -> Option<Standing> {
        let kind = if self.eat("counters") { None } else { Some(self.counter_kind()?) };
        one(self.after("can't be put on", Self::plain_subject)?, BoardRule::CantGetCounters { kind })
    }

    /// "Creature spells you control can't be countered"
    fn rule_for_spells(&mut self) -> Option<Standing> {
        let affected = match self.attempt(Self::stack_objects) {
            Some(filter) => filter,
            None => self.noun().filter(|noun| noun.head == Head::Spell && noun.sort.plural)?.located()?,
        };
        self.need("can't be countered")?;
        one(Ref::each(affected), BoardRule::CantBeCountered)
    }

    fn rule_for_graveyards(&mut self) -> Option<Standing> {
        let cards = self.noun().filter(|noun| noun.sort.zone == Zone::GRAVEYARD && noun.sort.plural)?;
        let change = self.lookup(&[
            ("lose all abilities", Modification::LosesAllAbilities),
            (
                "can't be the targets of spells or abilities",
                Modification::CantBeTargetedBy { source: Filter::Anything },
            ),
        ])?;
        one(Ref::each(cards.located()?), change)
    }

    fn combat_limit(&mut self) -> Option<Standing> {
        let count = self.after("no more than", Self::number)?;
        let attack = self.lookup(&[
            ("creature+ can attack each combat", true),
            ("creature+ can block each combat", false),
        ])?;
        one(
            Ref::You,
            if attack { BoardRule::MostAttackers { count } } else { BoardRule::MostBlockers { count } },
        )
    }

    /// "Creatures can't attack you unless their controller pays {2} for each ..."
    pub fn combat_price(&mut self) -> Option<Standing> {
        let walkers = Ref::each(Filter::all([Filter::Type(Types::PLANESWALKER), Filter::Yours]));
        let who = self.lookup(&[
            (
                "creatures can't attack you or planeswalkers you control",
                Ref::Both(vec![Ref::You, walkers.clone()]),
            ),
            ("creatures can't attack you", Ref::You),
            ("creatures can't attack planeswalkers you control", walkers.clone()),
        ])?;
        let each = if who == walkers {
            "for each creature they control that is attacking a planeswalker you control"
        } else {
            "for each creature they control that is attacking you"
        };
        let amount = self.after("unless their controller pays", Self::generic_mana)?;
        require(self.eat("for each of those creatures") || self.eat(each))?;
        one(who, Modification::AttackTax { amount })
    }

    /// "Your maximum hand size is increased by two"
    fn hand_size(&mut self) -> Option<Standing> {
        let who = self.players_possessive()?;
        self.need("maximum hand size is")?;
        let rule = match self.lookup(&[("increased by", true), ("reduced by", false)]) {
            Some(true) => BoardRule::HandSizeChange { by: self.number()? },
            Some(false) => BoardRule::HandSizeChange { by: self.number()?.negated() },
            None => BoardRule::MaxHandSize {
                size: self.number().or_else(|| self.after("equal to", Self::amount))?,
            },
        };
        one(who, rule)
    }

    /// Rules for combat that don't have the affected objects as their subject.
    pub fn rule_for_objects(&mut self) -> Option<(Ref, Vec<Modification>)> {
        if self.eat("all creatures able to block") {
            let attacker = self.permanents()?;
            let attacker = match self.after("or", Self::permanents) {
                Some(second) => Ref::Both(vec![attacker, second]),
                None => attacker,
            };
            return self.need("do so").map(|()| (attacker, rule_changes(Rules::LURE)));
        }
        let mut blocker = self.noun().filter(|noun| noun.sort.plural)?.located()?;
        self.need("can't block")?;
        let about_self = super::build::uses(&mut blocker, &Ref::This) && self.eat("it");
        let attackers = if about_self { Ref::This } else { self.permanents()? };
        Some((attackers, vec![Modification::CantBeBlockedBy { blocker }]))
    }
}
