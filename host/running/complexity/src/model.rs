//! The expected-value model of "The Theory and Design of Magic: The Gathering" (2009).

use std::f64::consts::LOG10_2;

const LARGEST: f64 = 1e6;
/// Sums of fractions that should be whole may fall short by this much.
const ROUNDING: f64 = 1e-9;

/// A simplified game in which each player holds the expected fraction of each kind of card.
///
/// ```
/// use hotcast_complexity::Model;
/// assert_eq!(Model::PAPER.run()?.rows.len(), 34);
/// assert_eq!(Model::PAPER.corrected().run()?.rows.len(), 28);
/// # Ok::<(), hotcast_complexity::OutOfRange>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Model {
    pub life: f64,
    /// Cards in the opening hand.
    pub hand: u32,
    pub lands: u32,
    pub creatures: u32,
    pub spells: u32,
    /// Cards drawn each turn but the first.
    pub draws: f64,
    /// C, of every creature and spell.
    pub cost: f64,
    /// T, of every creature.
    pub power: f64,
    /// b, the blocking coefficient.
    pub blocking: f64,
    /// The share of creatures that attack.
    pub attacking: f64,
    /// The share of lands that are tapped for mana.
    pub spending: f64,
    pub spell_damage: f64,
    /// How many different cards decks are built from.
    pub pool: u32,
    /// Where to give up if nobody has lost.
    pub max_turns: u32,
}

/// The active player at the end of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Row {
    pub turn: u32,
    side: Side,
    /// The count of lines of play so far, as a power of ten so that it can't overflow.
    pub log10_poss: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    /// Never empty.
    pub rows: Vec<Row>,
    /// False if nobody had lost at the limit on turns.
    pub ended: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Side {
    life: f64,
    hand_lands: f64,
    hand_creatures: f64,
    hand_spells: f64,
    untapped_creatures: f64,
    tapped_creatures: f64,
    lands: f64,
    tapped_lands: f64,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{name} must be from {least} to {most}, not {value}")]
pub struct OutOfRange {
    name: &'static str,
    value: f64,
    least: f64,
    most: f64,
}

impl Model {
    pub const MOST_TURNS: u32 = 100_000;

    pub const PAPER: Model = Model {
        life: 20.0,
        hand: 7,
        lands: 24,
        creatures: 20,
        spells: 16,
        draws: 1.0,
        cost: 3.0,
        power: 3.0,
        blocking: 0.5,
        attacking: 0.5,
        spending: 0.5,
        spell_damage: 0.5,
        pool: 17_118,
        max_turns: 500,
    };

    /// The same with spells that deal half their cost, as the paper's text assumes.
    pub fn corrected(self) -> Model {
        Model { spell_damage: self.cost / 2.0, ..self }
    }

    pub fn deck_size(&self) -> u32 {
        self.lands.saturating_add(self.creatures).saturating_add(self.spells)
    }

    /// Fails with the first parameter that is out of range.
    pub fn run(&self) -> Result<Estimate, OutOfRange> {
        self.check()?;
        let mut active = Side { life: self.life, ..Side::default() };
        self.draw(&mut active, self.hand.into());
        let (mut waiting, mut log10_poss, mut rows) = (active, 0.0, Vec::new());
        for turn in 1..=self.max_turns {
            if turn > 1 {
                self.draw(&mut active, self.draws);
            }
            log10_poss += self.play(&mut active, &mut waiting);
            rows.push(Row { turn, side: active, log10_poss });
            if active.life <= ROUNDING {
                return Ok(Estimate { rows, ended: true });
            }
            std::mem::swap(&mut active, &mut waiting);
        }
        Ok(Estimate { rows, ended: false })
    }

    fn check(&self) -> Result<(), OutOfRange> {
        let deck = f64::from(self.deck_size());
        let ranges = [
            ("life", self.life, 0.001, LARGEST),
            ("the sum of lands, creatures and spells", deck, 1.0, LARGEST),
            ("hand", self.hand.into(), 0.0, deck),
            ("draws", self.draws, 0.0, deck),
            ("cost", self.cost, 0.001, LARGEST),
            ("power", self.power, 0.0, LARGEST),
            ("blocking", self.blocking, 0.0, 1.0),
            ("attacking", self.attacking, 0.0, 1.0),
            ("spending", self.spending, 0.0, 1.0),
            ("spell-damage", self.spell_damage, 0.0, LARGEST),
            ("pool", self.pool.into(), deck, u32::MAX.into()),
            ("max-turns", self.max_turns.into(), 1.0, Model::MOST_TURNS.into()),
        ];
        match ranges.into_iter().find(|(_, value, least, most)| !(least..=most).contains(&value)) {
            Some((name, value, least, most)) => Err(OutOfRange { name, value, least, most }),
            None => Ok(()),
        }
    }

    fn draw(&self, side: &mut Side, cards: f64) {
        let expected = |kind: u32| cards * f64::from(kind) / f64::from(self.deck_size());
        side.hand_lands += expected(self.lands);
        side.hand_creatures += expected(self.creatures);
        side.hand_spells += expected(self.spells);
    }

    /// Plays a turn after its draw, and returns its number of choices as a power of ten.
    fn play(&self, active: &mut Side, other: &mut Side) -> f64 {
        let (creatures, blockers) = (active.creatures(), other.untapped_creatures);
        let attackers = self.attacking * creatures;
        // With the paper's figures the formula never kills more than attacked, but with others it can.
        let killed = (self.blocking * attackers * blockers / (attackers + 1.0)).min(attackers);
        (active.tapped_creatures, active.untapped_creatures) = (attackers - killed, creatures - attackers);
        other.untapped_creatures -= killed;
        other.life -= (attackers - killed) * self.power;

        if active.hand_lands >= 1.0 - ROUNDING {
            active.hand_lands = (active.hand_lands - 1.0).max(0.0);
            active.lands += 1.0;
        }

        let held = active.hand_creatures + active.hand_spells;
        let cast = held.min(self.spending * active.lands / self.cost);
        let share = if held > 0.0 { cast / held } else { 0.0 };
        active.untapped_creatures += share * active.hand_creatures;
        other.life -= share * active.hand_spells * self.spell_damage;
        active.hand_creatures *= 1.0 - share;
        active.hand_spells *= 1.0 - share;
        active.tapped_lands = (self.cost * cast).min(active.lands);

        (creatures + active.lands / self.cost) * LOG10_2 + blockers * (attackers + 1.0).log10()
    }
}

impl Side {
    fn creatures(&self) -> f64 {
        self.untapped_creatures + self.tapped_creatures
    }
}

impl Row {
    /// The paper's columns between `n` and `poss`.
    pub fn cells(&self) -> [(&'static str, f64); 11] {
        let side = &self.side;
        [
            ("L", side.life),
            ("H", side.hand_lands + side.hand_creatures + side.hand_spells),
            ("HL", side.hand_lands),
            ("HC", side.hand_creatures),
            ("HS", side.hand_spells),
            ("PC", side.creatures()),
            ("UPC", side.untapped_creatures),
            ("TPC", side.tapped_creatures),
            ("PL", side.lands),
            ("UPL", side.lands - side.tapped_lands),
            ("TPL", side.tapped_lands),
        ]
    }

    /// The count of lines of play, unless it is too large for a number.
    pub fn poss(&self) -> Option<f64> {
        Some(10f64.powf(self.log10_poss)).filter(|poss| poss.is_finite())
    }
}

impl Estimate {
    pub fn last(&self) -> Row {
        self.rows.last().copied().unwrap_or_default()
    }
}
