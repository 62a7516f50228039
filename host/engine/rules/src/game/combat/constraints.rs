//! The rules that judge a declaration as a whole: it must break no restriction, and obey as many
//! requirements as any declaration could (rules 508.1d and 509.1c).

use crate::prelude::*;

/// How many partial declarations one search looks at. Past it, only what is already known to be
/// legal is offered.
const BUDGET: u32 = 20_000;

/// What a creature picks: an index among the opposing parties, or nothing.
type Pick = Option<usize>;

/// The rules that concern one attacker, blocker or defender.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(super) struct Party {
    must_fight: bool,
    not_alone: bool,
    must_be_blocked: bool,
    lures: bool,
    /// It can't be blocked except by this many or more.
    pub least_blockers: u32,
    /// It is the creature before it once more, picking another attacker to block.
    is_repeat: bool,
    one_blocker_at_most: bool,
}

impl Party {
    #[inline]
    pub fn of(object: &Object, blocking: bool) -> Party {
        let on_block = |rule| blocking && object.has_rule(rule);
        Party {
            must_fight: object.has_rule(if blocking { Rules::MUST_BLOCK } else { Rules::MUST_ATTACK }),
            not_alone: object.has_rule(if blocking {
                Rules::CANT_BLOCK_ALONE
            } else {
                Rules::CANT_ATTACK_ALONE
            }),
            must_be_blocked: on_block(Rules::MUST_BE_BLOCKED),
            lures: on_block(Rules::LURE),
            least_blockers: if blocking && object.has_keyword(Keywords::MENACE) { 2 } else { 1 },
            is_repeat: false,
            one_blocker_at_most: on_block(Rules::ONE_BLOCKER_AT_MOST),
        }
    }

    #[inline]
    pub fn excused_if(mut self, is_excused: bool) -> Party {
        self.must_fight &= !is_excused;
        self
    }

    pub fn repeated_if(self, is_repeat: bool) -> Party {
        if is_repeat { Party { is_repeat, ..Party::default() } } else { self }
    }

    /// How many more blockers it needs, now that it has these.
    fn lacks(&self, blockers: u32) -> usize {
        if blockers == 0 { 0 } else { self.least_blockers.saturating_sub(blockers) as usize }
    }

    pub fn constrains_itself(&self) -> bool {
        self.is_repeat || self.must_fight || self.not_alone
    }

    pub fn constrains_others(&self) -> bool {
        self.must_be_blocked || self.lures || self.least_blockers > 1 || self.one_blocker_at_most
    }
}

#[derive(Clone, Debug, Hash)]
pub(super) struct Constraints {
    /// Each creature, with the opposing parties that it could fight.
    own: Vec<(Party, Vec<usize>)>,
    opposing: Vec<Party>,
    /// Each requirement that one creature fight one opposing party.
    duties: Vec<(usize, usize)>,
    /// How many creatures may fight.
    most: usize,
    /// How many requirements must be obeyed.
    required: u32,
    /// A legal declaration that begins with the picks made so far.
    witness: Vec<Pick>,
}

/// A declaration being tried out.
struct Trial<'a> {
    rules: &'a Constraints,
    picks: Vec<Pick>,
    /// By opposing party, how many have picked it.
    fighters: Vec<u32>,
    budget: u32,
}

impl Constraints {
    pub fn new(
        own: Vec<(Party, Vec<usize>)>,
        opposing: Vec<Party>,
        duties: Vec<(usize, usize)>,
        most: usize,
    ) -> Constraints {
        let mut rules =
            Constraints { witness: vec![None; own.len()], own, opposing, duties, most, required: 0 };
        let most = Trial::new(&rules, &[]).promise().unwrap_or(0);
        for required in (1..=most).rev() {
            rules.required = required;
            if let Some(witness) = rules.completion(&[]) {
                return Constraints { witness, ..rules };
            }
        }
        Constraints { required: 0, ..rules }
    }

    /// Whether the next creature may pick this.
    pub fn allows(&self, picks: &[Pick], pick: Pick) -> bool {
        self.witness[picks.len()] == pick || self.completion(&[picks, &[pick]].concat()).is_some()
    }

    pub fn commit(&mut self, picks: &[Pick]) {
        if !self.witness.starts_with(picks) {
            self.witness = self.completion(picks).expect("only picks with a completion are offered");
        }
    }

    fn completion(&self, picks: &[Pick]) -> Option<Vec<Pick>> {
        let mut trial = Trial::new(self, picks);
        trial.complete().then_some(trial.picks)
    }

    /// The requirements that one creature obeys by itself with this pick.
    fn obeyed(&self, creature: usize, pick: Pick) -> u32 {
        pick.map_or(0, |other| {
            let duties = self.duties.iter().filter(|duty| **duty == (creature, other)).count() as u32;
            u32::from(self.own[creature].0.must_fight) + u32::from(self.opposing[other].lures) + duties
        })
    }
}

impl<'a> Trial<'a> {
    fn new(rules: &'a Constraints, picks: &[Pick]) -> Self {
        let mut trial =
            Trial { rules, picks: Vec::new(), fighters: vec![0; rules.opposing.len()], budget: BUDGET };
        picks.iter().for_each(|pick| trial.push(*pick));
        trial
    }

    fn push(&mut self, pick: Pick) {
        pick.into_iter().for_each(|other| self.fighters[other] += 1);
        self.picks.push(pick);
    }

    fn pop(&mut self) {
        self.picks.pop().flatten().into_iter().for_each(|other| self.fighters[other] -= 1);
    }

    fn fighting(&self) -> impl Iterator<Item = &Party> {
        let parties = self.rules.own.iter().map(|(party, _)| party).zip(&self.picks);
        parties.filter(|(party, pick)| pick.is_some() && !party.is_repeat).map(|(party, _)| party)
    }

    fn is_lonely(&self) -> bool {
        let mut fighting = self.fighting();
        matches!((fighting.next(), fighting.next()), (Some(only), None) if only.not_alone)
    }

    /// Whether the latest pick is a further block by a creature that has stopped, or has picked that already.
    fn is_stutter(&self) -> bool {
        let Some((last @ Some(_), earlier)) = self.picks.split_last() else { return false };
        let own = (0..earlier.len()).rev().take_while(|index| self.rules.own[index + 1].0.is_repeat);
        own.map(|index| earlier[index]).any(|pick| pick.is_none() || pick == *last)
    }

    /// The most requirements that a completion could obey, or `None` if none can be legal.
    fn promise(&self) -> Option<u32> {
        let (rules, made) = (self.rules, self.picks.len());
        let rest = &rules.own[made..];
        if self.is_stutter() || (made > rules.most && self.fighting().count() > rules.most) {
            return None;
        }
        let can_add = |other: usize, count: usize| {
            let able = rest.iter().filter(|(_, options)| options.binary_search(&other).is_ok());
            able.take(count).count() == count
        };
        let (mut promise, mut owed, mut wanting) = (0, 0, 0);
        for (other, (party, fighters)) in rules.opposing.iter().zip(&self.fighters).enumerate() {
            let lacking = party.lacks(*fighters);
            if (party.one_blocker_at_most && *fighters > 1) || !can_add(other, lacking) {
                return None;
            }
            owed += lacking;
            promise += u32::from(party.must_be_blocked && *fighters > 0);
            wanting += usize::from(party.must_be_blocked && *fighters == 0 && can_add(other, 1));
        }
        if owed > rest.len() || (rest.is_empty() && self.is_lonely()) {
            return None;
        }
        let best = |creature: usize| {
            rules.own[creature].1.iter().map(|other| rules.obeyed(creature, Some(*other))).max()
        };
        promise +=
            self.picks.iter().enumerate().map(|(creature, pick)| rules.obeyed(creature, *pick)).sum::<u32>();
        promise += (made..rules.own.len()).filter_map(best).sum::<u32>();
        Some(promise + wanting.min(rest.len() - owed) as u32)
    }

    /// The next creature's picks that could help, the least promising first.
    fn candidates(&self) -> Vec<Pick> {
        let (rules, creature) = (self.rules, self.picks.len());
        let company_matters = rules.own.iter().any(|(party, _)| party.not_alone);
        let urgency = |pick: &Pick| match *pick {
            None => 1,
            Some(other) => {
                let (party, fighters) = (&rules.opposing[other], self.fighters[other]);
                let is_needed = party.lacks(fighters) > 0 || (party.must_be_blocked && fighters == 0);
                2 * (rules.obeyed(creature, *pick) + 2 * u32::from(is_needed))
            }
        };
        let could_help = |pick: &Pick| {
            urgency(pick) > 0
                || company_matters
                || pick.is_some_and(|other| rules.opposing[other].least_blockers > 1 && rules.required > 0)
        };
        let mut picks: Vec<Pick> =
            rules.own[creature].1.iter().rev().copied().map(Some).chain([None]).filter(could_help).collect();
        picks.sort_by_key(urgency);
        picks
    }

    /// Depth-first search, with its own stack since there may be thousands of creatures.
    fn complete(&mut self) -> bool {
        let mut untried: Vec<Vec<Pick>> = Vec::new();
        loop {
            if self.promise().is_some_and(|promise| promise >= self.rules.required) {
                if self.picks.len() == self.rules.own.len() {
                    return true;
                }
                untried.push(self.candidates());
            } else if untried.is_empty() || self.budget == 0 {
                return false;
            } else {
                self.budget -= 1;
                self.pop();
            }
            loop {
                match untried.last_mut().map(Vec::pop) {
                    Some(Some(pick)) => break self.push(pick),
                    _ if untried.len() <= 1 => return false,
                    _ => {
                        untried.pop();
                        self.pop();
                    }
                }
            }
        }
    }
}
