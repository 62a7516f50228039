//! Numbers and amounts: "three", "X", "twice the number of Elves you control", "4 or less".

use super::build::{ONE, plus, times, uses};
use super::measures::{greater, minus};
use super::parser::{Parser, require};
use hotcast_model::{Amount, CastAmount, Comparison, CounterKind, QueryAmount, Ref, Stat};

pub const NUMERALS: [&str; 21] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];

fn digits(word: &str) -> Option<i32> {
    word.bytes().all(|byte| byte.is_ascii_digit()).then(|| word.parse().ok())?
}

pub fn stat_of(stat: Stat, of: Ref) -> Amount {
    match stat {
        Stat::Power => Amount::Power { of },
        Stat::Toughness => Amount::Toughness { of },
        Stat::ManaValue => Amount::ManaValue { of },
        Stat::Life => Amount::Life { of },
    }
}

impl Parser<'_> {
    pub fn numeral(&mut self) -> Option<i32> {
        self.take(|word| {
            let tens =
                || Some(["thirty", "forty", "fifty"].iter().position(|it| *it == word)? as i32 * 10 + 30);
            digits(word)
                .or_else(tens)
                .or_else(|| Some(NUMERALS.iter().position(|name| *name == word)? as i32))
        })
    }

    fn x(&self) -> Amount {
        self.said.scope.x.clone().unwrap_or(Amount::X)
    }

    /// A numeral or X.
    pub fn number(&mut self) -> Option<Amount> {
        if self.eat("x") { Some(self.x()) } else { self.numeral().map(Amount::Number) }
    }

    /// What stands before a noun: "a", "three", "that many", "twice X".
    pub fn count(&mut self) -> Option<Amount> {
        if self.eat("a|an") {
            return Some(ONE);
        }
        if self.eat("twice") {
            return Some(times(Amount::Number(2), self.attempt(Self::count)?));
        }
        if let Some(factor) = self.attempt(|p| p.numeral().filter(|_| p.peek("times x"))) {
            self.skip(2);
            return Some(times(Amount::Number(factor), self.x()));
        }
        if self.eat("2ˣ") {
            return Some(
                QueryAmount::Raised { base: Box::new(Amount::Number(2)), exponent: Box::new(self.x()) }
                    .into(),
            );
        }
        let count =
            if self.eat("that many|much") { self.said.scope.that_much.clone()? } else { self.number()? };
        Some(match self.after("plus", Self::number) {
            Some(more) => plus(count, more),
            None => count,
        })
    }

    /// `+1/-X` if `signed`, and otherwise `2/2`.
    pub fn size(&mut self, signed: bool) -> Option<(Amount, Amount)> {
        let x = self.x();
        let half = |text: &str| {
            let unsigned = text.strip_prefix(['+', '-']);
            require(unsigned.is_some() == signed)?;
            let number = unsigned.unwrap_or(text);
            let amount = if number == "x" { x.clone() } else { Amount::Number(digits(number)?) };
            Some(if text.starts_with('-') { amount.negated() } else { amount })
        };
        self.take(|word| word.split_once('/').and_then(|(power, toughness)| half(power).zip(half(toughness))))
    }

    /// "+1/+1 counter", "charge counters"
    pub fn counter_kind(&mut self) -> Option<CounterKind> {
        // These do something by the rules (122.1b-i) that the engine doesn't carry out.
        const ACTIVE: [&str; 4] = ["rad", "decayed", "exalted", "hone"];
        const GRAMMAR: [&str; 14] = [
            "a",
            "an",
            "and",
            "or",
            "more",
            "that",
            "those",
            "the",
            "all",
            "of",
            "each",
            "many",
            "no",
            "additional",
        ];
        if let Some(word) = self
            .lookup(&[("first strike counter+", "first_strike"), ("double strike counter+", "double_strike")])
        {
            return Some(CounterKind::new(word));
        }
        let word = self.word();
        require(matches!(self.ahead(1), "counter" | "counters"))?;
        let kind = CounterKind::new(word);
        let is_size =
            kind.size_change().is_some() && word.split('/').all(|half| half.starts_with(['+', '-']));
        let is_plain = word.bytes().all(|byte| byte.is_ascii_lowercase())
            && !(ACTIVE.contains(&word)
                || GRAMMAR.contains(&word)
                || NUMERALS.contains(&word)
                || word == "x")
            && hotcast_model::Keywords::from_word(word).is_none_or(|it| CounterKind::KEYWORDS.contains(it));
        require(is_size || is_plain)?;
        self.skip(2);
        Some(kind)
    }

    /// What follows "equal to" or "where X is".
    pub fn amount(&mut self) -> Option<Amount> {
        let mut amount = self.sum()?;
        let rival = self.after("or", |p| {
            p.sum().zip(p.lookup(&[(", whichever is greater", true), (", whichever is less", false)]))
        });
        if let Some((second, is_greater)) = rival {
            let (first, second) = (Box::new(amount), Box::new(second));
            amount = if is_greater { Amount::Max { first, second } } else { Amount::Min { first, second } };
        }
        // How many targets there are, and what they share, is settled then anyway (rule 601.2d).
        if self.said.targets.iter_mut().any(|target| uses(target, &Amount::X)) {
            _ = self.eat("as you cast ~") || self.eat("as you activate this ability");
        }
        Some(amount)
    }

    fn sum(&mut self) -> Option<Amount> {
        let first = self.aside(Self::term)?;
        if let Some(second) = self.after("plus", Self::sum) {
            return Some(plus(first, second));
        }
        let second = |p: &mut Self| p.aside(Self::term);
        Some(match self.after("minus", second).or_else(|| self.after("in excess of", second)) {
            Some(second) => minus(first, second),
            None => first,
        })
    }

    pub fn term(&mut self) -> Option<Amount> {
        if let Some(factor) =
            self.attempt(|p| if p.eat("twice") { Some(2) } else { p.numeral().filter(|_| p.eat("times")) })
        {
            return Some(times(Amount::Number(factor), self.attempt(Self::term)?));
        }
        if self.eat("half") {
            let of = self.attempt(Self::term)?;
            return self.rounded(of);
        }
        self.first_of(&[
            |p| p.after("the total? number of", Self::tally),
            |p| {
                let of = p.possessor(false).filter(|_| p.eat("base power"))?;
                Some(hotcast_model::QueryAmount::BasePower { of }.into())
            },
            Self::number,
            Self::derived_amount,
            Self::extreme,
            |p| p.need("your|their starting life total").map(|()| QueryAmount::StartingLife.into()),
            |p| {
                p.need("the difference")
                    .and_then(|()| p.said.scope.that_much.clone())
                    .filter(|it| matches!(it, Amount::Minus(..)))
            },
            |p| {
                let on = p.possessor(false)?;
                p.need("loyalty").map(|()| Amount::Counters { kind: CounterKind::new("loyalty"), on })
            },
            Self::rank,
            Self::casting_amount,
            |p| p.need("the chosen number").map(|()| Amount::ChosenNumber),
            |p| {
                p.after("your devotion to", Self::colors)
                    .filter(|colors| !colors.is_empty())
                    .map(|colors| Amount::Devotion { colors })
            },
            Self::outcome,
            Self::past_total,
            Self::own_amount,
            Self::amount_of_former_card,
            |p| {
                let of = p.players_possessive()?;
                p.need("life total?").map(|()| Amount::Life { of })
            },
            |p| {
                let of = p.possessor(false)?;
                Some(stat_of(p.stat()?, of))
            },
            |p| {
                let stat = p.after("the", Self::stat)?;
                let of = p.after("of", Self::known_object)?;
                if of == Ref::That && p.has_just_said("dies", 40) {
                    p.eat("that died");
                }
                Some(stat_of(stat, of))
            },
        ])
    }

    /// Half of an amount, with the words that say which way it is rounded.
    pub fn rounded(&mut self, of: Amount) -> Option<Amount> {
        let up = self.lookup(&[(",? rounded up", true), (",? rounded down", false)])?;
        Some(Amount::Half { of: Box::new(of), up })
    }

    /// "the greatest power among creatures you control", "the total power of..."
    fn extreme(&mut self) -> Option<Amount> {
        if let Some((_, extreme)) = self.after("the", Self::extreme_among) {
            return Some(extreme);
        }
        let stat = self.after("the total", Self::stat)?;
        self.need("of")?;
        if let Some(known) = self.attempt(|p| p.definite().filter(|known| known.sort.plural)) {
            return Some(stat_of(stat, self.said.known(&known).filter(|known| *known != Ref::Seen)?));
        }
        Some(stat_of(stat, Ref::each(self.noun()?.located()?)))
    }

    /// "the life lost this way"
    fn outcome(&mut self) -> Option<Amount> {
        if self.eat("that much|many|damage|number") {
            return self.said.scope.that_much.clone();
        }
        let done = self.lookup(&[
            ("the amount? of? life lost this way", "lost"),
            ("the amount? of? damage dealt this way", "dealt"),
            ("the amount? of? damage prevented this way", "prevented"),
        ])?;
        (self.said.scope.last_done == done).then_some(Amount::AmountDone)
    }

    /// "for each Elf you control"
    pub fn for_each(&mut self) -> Option<Amount> {
        self.after("for each", |p| {
            let first = p.aside(Self::tally)?;
            Some(match p.after("and for? each", |p| p.aside(Self::tally)) {
                Some(second) => plus(first, second),
                None => first,
            })
        })
    }

    /// `amount`, times what a following "for each" counts.
    pub fn scaled(&mut self, amount: Amount) -> Amount {
        match self.for_each() {
            Some(each) => times(amount, each),
            None => amount,
        }
    }

    /// What is counted, after "the number of" or "for each".
    pub fn tally(&mut self) -> Option<Amount> {
        if let Some(amount) = self.first_of(&[Self::tally_this_way, Self::past_tally]) {
            return Some(amount);
        }
        if self.eat("time+ it|~ was kicked") {
            return Some(Amount::Casting(CastAmount::TimesKicked));
        }
        if let Some(amount) = self.first_of(&[Self::casting_tally, Self::derived_tally]) {
            return Some(amount);
        }
        if self.eat("basic land type+ among") {
            return Some(Amount::BasicLandTypes { among: self.noun()?.located()? });
        }
        if let Some(amount) = self.first_of(&[Self::tally_of_values, Self::tally_of_players]) {
            return Some(amount);
        }
        if self.eat("counter+ on") {
            return Some(Amount::AllCounters { on: self.known_object()? });
        }
        if let Some(kind) = self.counter_kind() {
            let on = self.after("on", Self::known_object).or_else(|| self.after("on", Self::permanents));
            let on = on.or_else(|| self.some_player().filter(|_| self.eat("has|have")))?;
            return Some(Amount::Counters { kind, on });
        }
        let noun = self.noun_for(true)?;
        // `seen` forgets the cards that have moved.
        let mut filter = noun.located()?;
        require(!uses(&mut filter, &Ref::Seen) || !self.said.mentions.iter().any(|mention| mention.moved))?;
        let count = self.variety(filter);
        Some(if self.eat("beyond the first") { greater(minus(count, ONE), Amount::Number(0)) } else { count })
    }

    /// What follows a characteristic: "3 or less", "greater than this creature's power", "X".
    pub fn comparison(&mut self) -> Option<(Comparison, Amount)> {
        let relation = self.lookup(&[
            ("less than or equal to", Comparison::AtMost),
            ("greater than or equal to", Comparison::AtLeast),
            ("equal to or less than", Comparison::AtMost),
            ("equal to or greater than", Comparison::AtLeast),
            ("less than", Comparison::Less),
            ("greater than", Comparison::Greater),
            ("equal to", Comparison::Equal),
        ]);
        if let Some(relation) = relation {
            let amount = self.attempt(Self::amount).or_else(|| {
                // A half that isn't rounded: this way round, the comparison comes out the same.
                let of = Box::new(self.after("half", Self::term).filter(|_| relation != Comparison::Equal)?);
                Some(Amount::Half { of, up: matches!(relation, Comparison::Less | Comparison::AtLeast) })
            });
            return Some((relation, amount?));
        }
        if let Some(margin) = self.after("at least", |p| p.number().filter(|_| p.eat("greater than"))) {
            return Some((Comparison::AtLeast, plus(self.amount()?, margin)));
        }
        if let Some(number) = self.after("exactly", Self::number) {
            return Some((Comparison::Equal, number));
        }
        let number = self.number()?;
        Some((self.or_beyond().unwrap_or(Comparison::Equal), number))
    }

    fn or_beyond(&mut self) -> Option<Comparison> {
        self.lookup(&[("or more|greater|higher", Comparison::AtLeast), ("or less|fewer", Comparison::AtMost)])
    }

    /// How many there must be: "a", "no", "three or more", "exactly two".
    pub fn bound(&mut self) -> Option<(Comparison, Amount)> {
        if self.eat("a|an|any") {
            return Some((Comparison::AtLeast, ONE));
        }
        if self.eat("no") {
            return Some((Comparison::Equal, Amount::Number(0)));
        }
        let leading = self.lookup(&[
            ("at least", Comparison::AtLeast),
            ("exactly", Comparison::Equal),
            ("fewer|less than", Comparison::Less),
            ("more than", Comparison::Greater),
        ]);
        let number = self.number()?;
        Some((leading.or_else(|| self.or_beyond())?, number))
    }
}
