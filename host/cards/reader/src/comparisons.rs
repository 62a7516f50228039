//! Conditions that compare things with each other, or say how all or several of them are.

use super::amounts::stat_of;
use super::build::{ONE, at_least, held_by, in_zone_of, not, plus};
use super::conditions::bounded;
use super::discourse::Sort;
use super::history::{all_of, any_of, exactly};
use super::measures::{greater, minus};
use super::nouns::{Head, Noun};
use super::parser::{Parser, require};
use hotcast_model::syntax::{Context, Node, Term};
use hotcast_model::{
    Amount, CastAmount, Colors, Comparison, Condition, CounterKind, Filter, Name, PastAmount, QueryAmount,
    QueryCondition, QueryFact, Ref, Stat, Types, Zone,
};

pub fn hand_size(who: Ref) -> Amount {
    Amount::Count { filter: Filter::all([Filter::Card, in_zone_of(Zone::HAND, who)]) }
}

pub fn for_any(of: Ref, condition: Condition) -> Condition {
    QueryCondition::ForAny { of, condition: Box::new(condition) }.into()
}

fn parity(amount: Amount, is_odd: bool) -> Condition {
    exactly(PastAmount::Remainder { of: Box::new(amount), by: 2 }.into(), is_odd.into())
}

fn each_color() -> impl Iterator<Item = Colors> {
    ["white", "blue", "black", "red", "green"].into_iter().filter_map(Colors::from_word)
}

fn is_most_common(color: Colors) -> Option<Condition> {
    let count = |color| Amount::Count { filter: Filter::all([Filter::Color(color), Filter::Permanent]) };
    let rival = each_color().filter(|other| *other != color).map(count).reduce(greater)?;
    Some(Condition::Compare(count(color), Comparison::AtLeast, rival))
}

/// What "the difference" is, once the condition is known to hold.
pub fn difference(condition: &Condition) -> Option<Amount> {
    let (left, comparison, right) = match condition.clone() {
        Condition::Compare(left, comparison, right) => (left, comparison, right),
        Condition::Is { what, filter: Filter::Compare(stat, comparison, right) } => {
            (stat_of(stat, what), comparison, *right)
        }
        _ => return None,
    };
    match comparison {
        Comparison::Greater => Some(minus(left, right)),
        Comparison::Less => Some(minus(right, left)),
        _ => None,
    }
}

impl Parser<'_> {
    pub fn comparing_condition(&mut self) -> Option<Condition> {
        self.first_of(&[
            Self::state_of_players,
            Self::leadership,
            Self::state_of_known,
            Self::greater_than_known,
            Self::state_of_several,
            Self::all_are,
            Self::named_permanents,
            |p| {
                let amount = p.amount().filter(|_| p.eat("is"))?;
                Some(parity(amount, p.lookup(&[("odd", true), ("even", false)])?))
            },
        ])
    }

    /// "you have two or more opponents", "an opponent's life total is ...", "a library has twenty or fewer cards in it"
    fn state_of_players(&mut self) -> Option<Condition> {
        if let Some(bound) = self.after("you have", Self::bound) {
            let opponents = Amount::Count { filter: Filter::Is(Ref::Opponent) };
            let amount = self
                .lookup(&[("opponent+", opponents), ("unspent mana", PastAmount::AllUnspentMana.into())])?;
            return Some(Condition::Compare(amount, bound.0, bound.1));
        }
        let held = |zone, (comparison, bound): (Comparison, Amount)| {
            let filter = Filter::all([Filter::Card, in_zone_of(zone, Ref::Affected)]);
            for_any(Ref::EachPlayer, Condition::Compare(Amount::Count { filter }, comparison, bound))
        };
        if let Some(bound) = self.after("a library has", Self::bound) {
            return self.need("cards in it").map(|()| held(Zone::LIBRARY, bound));
        }
        if let Some(bound) = self.after("there are", Self::bound) {
            return self.need("cards in a single graveyard").map(|()| held(Zone::GRAVEYARD, bound));
        }
        if let Some(bound) = self.after("you are attacking", Self::bound) {
            let attacked = self.lookup(&[(
                "opponents|players",
                super::measures::under_attack(Filter::Player, Filter::Yours),
            )])?;
            return Some(bounded(attacked, bound));
        }
        if self.eat("there is no") {
            let term = Term::call("designated", [Term::word(self.word())]);
            let filter = Filter::read(&term, &Context::new(self.keywords)).ok()?;
            self.skip(1);
            return Some(not(Condition::Exists { filter: Filter::all([Filter::Player, filter]) }));
        }
        let who = if self.eat("a player") { Ref::EachPlayer } else { self.some_player()? };
        let is_any = matches!(self.word_back(2), "a" | "an");
        if is_any && self.eat("'s life total is") {
            let (comparison, bound) = self.comparison()?;
            return Some(for_any(
                who,
                Condition::Compare(Amount::Life { of: Ref::Affected }, comparison, bound),
            ));
        }
        require(is_any || !matches!(who, Ref::Opponent | Ref::EachPlayer))?;
        if self.eat("control+") {
            return Some(Condition::Is { what: self.known_object()?, filter: held_by(who) });
        }
        if self.eat("don't|doesn't control") {
            return (!is_any)
                .then_some(not(Condition::Is { what: self.known_object()?, filter: held_by(who) }));
        }
        self.need("is|are")?;
        let is_denied = self.eat("not");
        let filter = self.lookup(&[
            ("poisoned", Filter::WithCounter { kind: CounterKind::new("poison") }),
            ("you", super::build::YOU),
            ("your|an opponent", Filter::Is(Ref::Opponent)),
            ("the defending player", Filter::Is(Ref::DefendingPlayer)),
        ])?;
        Some(Condition::Is { what: who, filter: if is_denied { filter.negated() } else { filter } })
    }

    /// "you control the creature with the greatest power or tied for the greatest power"
    fn leadership(&mut self) -> Option<Condition> {
        if let Some(color) = self.color() {
            self.need("is the most common color among all permanents or is tied for most common")?;
            return is_most_common(color);
        }
        self.need("you control")?;
        let is_each = self.lookup(&[("the|a|an", false), ("each", true)])?;
        let kind = Filter::Type(self.card_type()?.0);
        self.eat("on the battlefield");
        let stat = self.after("with the greatest", Self::stat)?;
        let most = Amount::Greatest { stat: stat.clone(), among: kind.clone() };
        let leaders = Filter::all([kind, Filter::Compare(stat.clone(), Comparison::AtLeast, Box::new(most))]);
        let held = |whose| Condition::Exists { filter: Filter::all([leaders.clone(), whose]) };
        if is_each {
            return Some(not(held(Filter::Opponents)));
        }
        (self.after("or tied for the? greatest", Self::stat)? == stat).then(|| held(Filter::Yours))
    }

    /// "it is suspended", "it's attacking a battle", "it has an odd number of counters on it"
    fn state_of_known(&mut self) -> Option<Condition> {
        let known = self.definite().filter(|known| !known.sort.plural)?;
        let what = self.said.known(&known)?;
        let is = |filter| Condition::Is { what: what.clone(), filter };
        if what == Ref::This && self.peek("is exiled|suspended") {
            return self.own_exile(known.sort);
        }
        if what == Ref::This && self.eat("is in your graveyard with") {
            self.works_from(Zone::GRAVEYARD, known.sort)?;
            let (bound, filter) = (self.bound()?, self.noun().filter(|noun| noun.head == Head::Card)?.filter);
            let directly = self.eat("directly");
            self.need("above it")?;
            let above = bounded(PastAmount::CardsAbove { of: Ref::This, filter, directly }.into(), bound);
            return Some(Condition::All(vec![is(Filter::In { zone: Zone::GRAVEYARD }), above]));
        }
        if let Some(is_odd) = self.lookup(&[("has an odd", true), ("has an even", false)]) {
            return self
                .need("number of counters on it")
                .map(|()| parity(Amount::AllCounters { on: what }, is_odd));
        }
        if self.eat("has the chosen name") {
            return Some(is(Filter::ChosenName));
        }
        if self.eat("was cast this turn") {
            let filter = Filter::all([hotcast_model::CastFact::WasCast.into(), Filter::EnteredThisTurn]);
            return (known.sort.zone == Zone::BATTLEFIELD).then(|| is(filter));
        }
        if what == Ref::This && self.eat("is the only") {
            let others = Filter::all([
                Filter::Other,
                self.noun().filter(|it| it.sort.zone == Zone::GRAVEYARD)?.located()?,
            ]);
            self.works_from(Zone::GRAVEYARD, known.sort)?;
            let is_there = is(Filter::In { zone: Zone::GRAVEYARD });
            return Some(Condition::All(vec![is_there, not(Condition::Exists { filter: others })]));
        }
        if self.eat("was kicked twice") {
            return (what == Ref::This).then(|| at_least(CastAmount::TimesKicked.into(), 2));
        }
        if self.eat(
            "shares a color with the most common color among all permanents or a color tied for most common",
        ) {
            let shares = |color| Some(Condition::All(vec![is(Filter::Color(color)), is_most_common(color)?]));
            return each_color().map(shares).collect::<Option<_>>().map(Condition::Either);
        }
        if let Some(stat) = self.after("has the least", Self::stat) {
            require(self.after("or is tied for least", Self::stat)? == stat)?;
            let among = self.after("among", Self::noun)?.located()?;
            let least = QueryAmount::Least { stat: stat.clone(), among };
            return Some(is(Filter::Compare(stat, Comparison::AtMost, Box::new(least.into()))));
        }
        if self.eat("target+") {
            require(known.sort.zone == Zone::STACK && what != Ref::This)?;
            self.step_back(1);
            return self.predicate_of_relative().map(is);
        }
        self.need("is|was")?;
        if let Some(bound) = self.after("enchanted by", Self::bound) {
            let kind = self.noun()?.located()?;
            let filter = Filter::all([kind, Filter::AttachedTo { filter: Box::new(Filter::Is(what)) }]);
            return Some(bounded(Amount::Count { filter }, bound));
        }
        if self.eat("blocking or blocked by") {
            let rivals = Filter::all([self.indefinite()?.located()?, Filter::InCombatWith { what }]);
            return Some(Condition::Exists { filter: rivals });
        }
        if let Some(defender) = self.after("attacking", |p| Some(p.aside(Self::participant)?.0)) {
            return Some(is(QueryFact::AttackingAt { defender: Box::new(defender) }.into()));
        }
        if self.eat("all colors") {
            return Some(is(Filter::all(each_color().map(Filter::Color))));
        }
        if let Some((Amount::Number(power), Amount::Number(toughness))) = self.size(false) {
            let has =
                |stat, number| Filter::Compare(stat, Comparison::Equal, Box::new(Amount::Number(number)));
            return Some(is(Filter::all([has(Stat::Power, power), has(Stat::Toughness, toughness)])));
        }
        self.need("face down").map(|()| is(Filter::FaceDown))
    }

    /// Makes the ability one that works from the zone where its text says that its card is.
    pub fn works_from(&mut self, zone: Zone, sort: Sort) -> Option<()> {
        let earlier = self.said.scope.works_from.replace(zone);
        require(
            earlier.is_none_or(|it| it == zone)
                && [Zone::BATTLEFIELD, Zone::STACK, zone].contains(&sort.zone),
        )?;
        self.said.introduce(Ref::This, Sort { zone, ..sort });
        Some(())
    }

    /// "is suspended" (rule 702.62b), "is exiled with an egg counter on it"
    fn own_exile(&mut self, sort: Sort) -> Option<Condition> {
        let state = if self.eat("is suspended") {
            let suspend = Filter::With { keyword: hotcast_model::KeywordName::new("suspend") };
            Filter::all([suspend, Filter::WithCounter { kind: CounterKind::new("time") }])
        } else {
            self.need("is exiled")?;
            self.after("with", Self::qualities).unwrap_or(Filter::Anything)
        };
        self.works_from(Zone::EXILE, sort)?;
        Some(Condition::Is {
            what: Ref::This,
            filter: Filter::all([Filter::In { zone: Zone::EXILE }, state]),
        })
    }

    /// "it has greater power or toughness than this creature", "its power is greater than this creature's"
    fn greater_than_known(&mut self) -> Option<Condition> {
        let comparisons = [("greater", Comparison::Greater), ("less|lesser", Comparison::Less)];
        if let Some(stat) = self.after("no other creature has greater", Self::stat) {
            let known = self.it(|_| true)?;
            let most = Amount::Greatest { stat: stat.clone(), among: Filter::Type(Types::CREATURE) };
            return Some(Condition::Compare(
                stat_of(stat, self.said.known(&known)?),
                Comparison::AtLeast,
                most,
            ));
        }
        if let Some((own, stat)) = self.attempt(|p| p.possessor(false).zip(p.stat())) {
            let comparison = self.after("is|was", |p| p.lookup(&comparisons)).filter(|_| self.eat("than"))?;
            if let Some(other) = self.after("each other creature 's", Self::stat) {
                let rivals = Filter::all([
                    Filter::Type(Types::CREATURE),
                    Filter::Is(own.clone()).negated(),
                    Filter::Compare(other, Comparison::AtLeast, Box::new(stat_of(stat, own))),
                ]);
                return (comparison == Comparison::Greater)
                    .then(|| not(Condition::Exists { filter: rivals }));
            }
            let rival = self.aside(Self::known_object).filter(|_| self.eat("'s") && self.peek(",|."))?;
            return Some(Condition::Compare(stat_of(stat.clone(), own), comparison, stat_of(stat, rival)));
        }
        let own = self.known_object().filter(|_| self.eat("has|had"))?;
        let comparison = self.lookup(&comparisons)?;
        let stats = self.list("or", Self::stat)?;
        let rival = self.after("than", |p| p.aside(Self::known_object))?;
        let compare = |stat: Stat| {
            Condition::Compare(stat_of(stat.clone(), own.clone()), comparison, stat_of(stat, rival.clone()))
        };
        Some(any_of(stats.into_iter().map(compare).collect()))
    }

    /// "two or more Equipment are attached to it", "a creature has a -1/-1 counter on it"
    fn state_of_several(&mut self) -> Option<Condition> {
        let subjects = self.list("and", |p| match p.attempt(Self::indefinite) {
            Some(noun) => Some(((Comparison::AtLeast, ONE), noun)),
            None => p.attempt(Self::part_of_group).or_else(|| p.bound().zip(p.noun())),
        })?;
        let tests = self.once_for_each(subjects, |p, (bound, mut noun)| {
            if p.eat("has|have") {
                noun.narrow(p.qualities()?);
            } else {
                p.need("is|are")?;
                let left = p.rest().len();
                if p.peek("attached|blocking|attacking|in|on|exiled") {
                    p.qualify(&mut noun);
                } else {
                    noun.narrow(p.adjective()?);
                }
                require(p.rest().len() < left)?;
            }
            Some(bounded(Amount::Count { filter: noun.located()? }, bound))
        })?;
        Some(all_of(tests))
    }

    /// "two or more of those creatures", "any of them"
    fn part_of_group(&mut self) -> Option<((Comparison, Amount), Noun)> {
        let bound = self.bound().filter(|_| self.eat("of"))?;
        let known =
            self.definite().filter(|known| known.sort.plural && known.sort.zone == Zone::BATTLEFIELD)?;
        let filter = Filter::Is(self.said.handle(&known)?);
        Some((bound, Noun { filter, head: Head::Permanent, sort: known.sort }))
    }

    /// "all nonland permanents you control are white"
    fn all_are(&mut self) -> Option<Condition> {
        let all = self.after("all", Self::noun).filter(|_| self.eat("are"))?.located()?;
        let kind = self.attempt(|p| p.noun().filter(|noun| noun.sort.plural)).map(|noun| noun.filter);
        let kind = kind.or_else(|| self.complement())?;
        Some(not(Condition::Exists { filter: Filter::all([all, kind.negated()]) }))
    }

    /// "you control creatures named Mine Worker and Tower Worker"
    fn named_permanents(&mut self) -> Option<Condition> {
        let types = self.after("you control", Self::card_type).filter(|(_, plural)| *plural)?.0;
        let names =
            self.after("named", |p| p.list("and", Self::proper_name)).filter(|names| names.len() > 1)?;
        let held = |name: String| Condition::Exists {
            filter: Filter::all([
                Filter::Type(types),
                Filter::Named { name: Name::new(&name) },
                Filter::Yours,
            ]),
        };
        Some(Condition::All(names.into_iter().map(held).collect()))
    }

    /// "at least four more", before a noun and "than": by how much one must be ahead.
    pub fn lead(&mut self) -> Option<impl Fn(Amount, Amount) -> Condition + use<>> {
        let margin = self.after("at least", |p| p.number().filter(|_| p.eat("more")));
        let comparison = match margin {
            Some(_) => Comparison::AtLeast,
            None => self.lookup(&[("more", Comparison::Greater), ("less|fewer", Comparison::Less)])?,
        };
        Some(move |own, rival| {
            Condition::Compare(own, comparison, margin.clone().into_iter().fold(rival, plus))
        })
    }
}
