//! Coins, dice and clashes (rules 705, 706 and 701.30).

use super::branches::{holder_of, last_step, open_branch};
use super::build::{ONE, YOU, append, at_least, branch, not, plus, when};
use super::discourse::Sort;
use super::parser::{Parser, require};
use super::verbs::either;
use hotcast_model::syntax::{Context, Node, Term};
use hotcast_model::{ActionUse, Amount, ChoiceEffect, Comparison, Condition, Effect, Name, Ref};

const RESULT: &str = "result";
const OTHER_RESULT: &str = "other_result";
const WINNER: &str = "winner_of_the_clash";

fn value(name: &str) -> Amount {
    Amount::Value { name: Name::new(name) }
}

fn keep(name: &str, amount: Amount) -> Effect {
    Effect::LetAmount { name: Name::new(name), amount }
}

fn minus(first: Amount, second: Amount) -> Amount {
    Amount::Minus(Box::new(first), Box::new(second))
}

fn is_flip(step: &Effect) -> bool {
    matches!(step, Effect::FlipCoin)
        || matches!(step, Effect::By { effect, .. } if **effect == Effect::FlipCoin)
}

impl Parser<'_> {
    /// "roll a d20 and add its mana value", "roll two six-sided dice"
    pub fn roll(&mut self) -> Option<Effect> {
        require(self.actor() == Ref::You)?;
        let count = self.after("roll", Self::count)?;
        let sides = self.take(|word| word.strip_prefix('d')?.parse().ok()).or_else(|| {
            let sides = self.take(|word| {
                super::amounts::NUMERALS.iter().position(|it| word.strip_suffix("-sided") == Some(it))
            })?;
            self.need("die|dice").map(|()| sides as i32)
        })?;
        let (total, highest) = (Amount::AmountDone, Amount::ChosenNumber);
        let result = if count == ONE {
            let modifier = self.after("and add", Self::amount).map(|more| plus(total.clone(), more));
            let modifier = modifier
                .or_else(|| self.after("and subtract", Self::amount).map(|less| minus(total.clone(), less)));
            keep(RESULT, modifier.unwrap_or(total))
        } else if count == Amount::Number(2) && self.eat("and ignore the lower roll") {
            keep(RESULT, highest)
        } else if count == Amount::Number(2) && self.eat("and choose one result") {
            let both = [highest.clone(), minus(total, highest)];
            let taking = |word: &str, taken: usize| {
                let pair = [keep(RESULT, both[taken].clone()), keep(OTHER_RESULT, both[1 - taken].clone())];
                (word.to_owned(), Effect::sequence(pair))
            };
            either(Ref::You, [taking("higher", 0), taking("lower", 1)])
        } else {
            require(self.rest().windows(2).any(|pair| pair[0].text == "those" && pair[1].text == "results"))?;
            keep(RESULT, total)
        };
        let roll = Effect::from(ChoiceEffect::Roll { sides: Amount::Number(sides), count });
        self.said.record(&roll);
        // After "if the result is ...", that is nearer than the event's amount.
        let is_tested = self.will_say("much")
            && self.rest().windows(2).any(|pair| pair[0].text == "result" && pair[1].text == "is");
        self.said.scope.that_much.take_if(|_| is_tested);
        self.said.scope.that_much.get_or_insert(value(RESULT));
        Some(Effect::sequence([roll, result]))
    }

    fn has_rolled(&self) -> bool {
        self.said.done().any(|(_, deed)| matches!(deed.effect, Effect::Choosing(ChoiceEffect::Roll { .. })))
    }

    /// An amount that the ability has itself come up with.
    pub fn own_amount(&mut self) -> Option<Amount> {
        if self.has_said("each player") && self.eat("the total amount of mana paid this way") {
            return self.has_said("any amount of mana").then(super::voting::mana_paid);
        }
        require(self.has_rolled())?;
        if self.eat("the other result") {
            return self.has_said("choose one result").then(|| value(OTHER_RESULT));
        }
        (self.eat("the|that result") || self.eat("the total of those results")).then(|| value(RESULT))
    }

    /// The rows after a roll, each of which has been given a bullet (rule 706.3).
    pub fn results_table(&mut self, steps: &mut [Effect]) -> Option<Effect> {
        require(self.peek("•") && self.has_rolled())?;
        let is_roll = |step: &Effect| matches!(step, Effect::Choosing(ChoiceEffect::Roll { .. }));
        let is_sure = |step: &Effect| matches!(step, Effect::Sequence(own) if own.iter().any(is_roll));
        require(steps.iter().any(is_sure))?;
        let mut rows = Vec::new();
        while self.eat("•") {
            let range = self.range().filter(|_| self.take(|word| require(word == "|")).is_some())?;
            let (mentions, scope, mut own) = (self.said.mentions.len(), self.said.scope.clone(), Vec::new());
            self.said.scope.branch = None;
            self.label();
            self.sentences(&mut own)?;
            self.said.mentions.truncate(mentions);
            let row = std::mem::replace(&mut self.said.scope, scope);
            self.said.scope.works_from = row.works_from;
            rows.push((range, Effect::sequence(own)));
        }
        self.said.scope.binding += 1;
        Some(rows.into_iter().rev().fold(Effect::Nothing, |others, (range, row)| branch(range, row, others)))
    }

    /// "1—9", "20", "15+", "9 or less"
    fn range(&mut self) -> Option<Condition> {
        let at_most = |most| Condition::Compare(value(RESULT), Comparison::AtMost, Amount::Number(most));
        if let Some(least) = self.take(|word| word.strip_suffix('+')?.parse().ok()) {
            return Some(at_least(value(RESULT), least));
        }
        let joined = self.take(|word| {
            word.split_once('-').and_then(|(low, high)| low.parse().ok().zip(high.parse().ok()))
        });
        let (least, most) = match joined {
            Some(range) => range,
            None => {
                let least = self.numeral()?;
                if self.eat("or less") {
                    return Some(at_most(least));
                }
                let next = self.after("or", Self::numeral).filter(|next| *next - 1 == least);
                (least, next.or_else(|| self.after("—", Self::numeral)).unwrap_or(least))
            }
        };
        Some(match least == most {
            true => Condition::Compare(value(RESULT), Comparison::Equal, Amount::Number(least)),
            false => Condition::All(vec![at_least(value(RESULT), least), at_most(most)]),
        })
    }

    /// "flip a coin", "flip three coins", "flip a coin until you lose a flip"
    pub fn flip_coins(&mut self) -> Option<Effect> {
        let count = self.after("flip+", Self::count).filter(|_| self.eat("coin+"))?;
        let (who, until_lost) = (self.actor(), count == ONE && self.eat("until you lose a flip"));
        let uncalled = self.will_say("heads|tails");
        if count == ONE && !until_lost && !uncalled {
            require(!matches!(who, Ref::EachPlayer | Ref::Opponent | Ref::Both(_) | Ref::Each { .. }))?;
            self.said.record(&Effect::FlipCoin);
            let effect = Box::new(Effect::FlipCoin);
            return Some(if who == Ref::You { *effect } else { Effect::By { who, effect } });
        }
        require(who == Ref::You)?;
        let flips = Effect::from(ChoiceEffect::Flip { count, until_lost, uncalled });
        self.said.record(&flips);
        Some(flips)
    }

    /// How many of the coins were won or came up heads, or else how many weren't.
    fn coins(&mut self, are_good: bool) -> Option<Amount> {
        let (deed, count, until_lost, uncalled) =
            self.said.done().find_map(|(index, deed)| match &deed.effect {
                Effect::Choosing(ChoiceEffect::Flip { count, until_lost, uncalled }) => {
                    Some((index, count.clone(), *until_lost, *uncalled))
                }
                _ => None,
            })?;
        let good =
            self.amount_done_by(deed, if uncalled { "number of heads" } else { "number of flips won" });
        let is_fixed = !until_lost && matches!(count, Amount::Number(_) | Amount::X | Amount::ChosenNumber);
        if are_good { Some(good) } else { is_fixed.then(|| minus(count, good)) }
    }

    fn side(&mut self) -> Option<Amount> {
        let is_heads = self.lookup(&[("come+|came up heads", true), ("come+|came up tails", false)])?;
        self.coins(is_heads)
    }

    /// "flip you win", "coins that came up heads"
    pub fn tally_of_coins(&mut self) -> Option<Amount> {
        match self.lookup(&[("flip+ you win|won", true), ("flip+ you lose|lost", false)]) {
            Some(won) => self.coins(won),
            None => self.after("coin+ that", Self::side),
        }
    }

    /// "the coin comes up heads", "you win" a clash.
    pub fn lucky_condition(&mut self) -> Option<Condition> {
        if self.peek("you win ,") && self.has_said("clash with") {
            self.skip(2);
            return Some(Condition::Is { what: Ref::The { name: Name::new(WINNER) }, filter: YOU });
        }
        if let Some(won) = self.after("you win|won", |p| p.number().filter(|_| p.eat("flips this way"))) {
            return Some(Condition::Compare(self.coins(true)?, Comparison::AtLeast, won));
        }
        let least = self.lookup(&[("the coin", 1), ("it", 1), ("both coins", 2)])?;
        Some(at_least(self.side()?, least))
    }

    /// "If you win the flip, ...", "When you lose the flip, ..."
    pub fn after_flip(&mut self, last: &mut Effect) -> Option<()> {
        let is_trigger = self.lookup(&[("if", false), ("when", true)])?;
        self.lookup(&[("you|they", ()), ("that|the player", ())])?;
        let won = self.lookup(&[("win+ the flip ,", true), ("lose+ the flip ,", false)])?;
        let outcome = |won| if won { Condition::Did } else { not(Condition::Did) };
        let read: super::parser::Rule<Effect> =
            if is_trigger { Self::reflexive_trigger } else { Self::statement };
        let holder = holder_of(last, is_flip)?;
        if is_flip(last_step(holder)) {
            let start = (self.said.mentions.len(), self.said.scope.binding);
            self.said.scope.before_branch = self.said.scope.deeds;
            let mut effect = when(outcome(won), read(self)?);
            self.said.scope.branch = open_branch(&mut effect).map(|_| start);
            append(holder, effect);
            return Some(());
        }
        let Effect::If { condition, otherwise, .. } = last_step(holder) else { return None };
        require(*condition == outcome(!won) && **otherwise == Effect::Nothing)?;
        **otherwise = self.other_branch(true, read)?;
        Some(())
    }

    /// "clash with an opponent"
    pub fn clash(&mut self) -> Option<Effect> {
        require(self.actor() == Ref::You && self.eat("clash with"))?;
        let mut rival = if self.eat("an opponent") { Ref::an_opponent() } else { self.player()? };
        let mut steps = Vec::new();
        if rival == Ref::an_opponent()
            && self.will_say("player")
            && !self.said.mentions.iter().any(|it| it.sort.player)
            && !self.will_say("target")
        {
            let name = Name::new("chosen_opponent");
            steps.push(Effect::Let { name: name.clone(), what: rival });
            rival = self.said.introduce(Ref::The { name }, Sort::PLAYER).reference;
        }
        let mut usage =
            ActionUse::read(&Term::call("clash", [rival.write()]), &Context::new(self.keywords))?.ok()?;
        // `complete` gives it its body.
        *usage.body = Effect::Nothing;
        steps.push(Effect::Action(usage));
        steps.extend(self.will_say("win").then(|| Effect::Let { name: Name::new(WINNER), what: Ref::It }));
        self.said.record(&Effect::Nothing);
        self.said.scope.seen = None;
        Some(Effect::sequence(steps))
    }
}
