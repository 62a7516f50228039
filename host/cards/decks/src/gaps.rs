//! What blank lines mean in a list that marks no sideboard.
//!
//! MTGO and Arena put only a blank line before the sideboard, but people also use blank lines to group
//! cards. Each break is one reading and so is the whole list; sizes and lands tell which is meant.

use crate::builder::Builder;
use hotcast_text::Severity;

const LIMITED_SIZE: u32 = 40;
const CONSTRUCTED_SIZE: u32 = 60;
const SIDEBOARD_SIZE: u32 = 15;
/// The most copies on one line of an ordinary sideboard.
const PLAYSET: u32 = 4;
/// How much of an ordinary deck is lands, in hundredths.
const LAND_SHARE: std::ops::RangeInclusive<u32> = 30..=50;

/// Card lines with no blank line between them.
pub struct Group {
    pub line: u32,
    /// The blank lines before it.
    pub gap: u32,
    pub lines: u32,
}

#[derive(Clone, Copy, Default)]
struct Pile {
    cards: u32,
    lands: u32,
}

impl Pile {
    fn has_usual_lands(self) -> bool {
        LAND_SHARE.contains(&(100 * self.lands / self.cards.max(1)))
    }
}

#[derive(Clone, Copy)]
struct Reading {
    main: Pile,
    side: Pile,
    /// Where the sideboard begins, or 0 if there is none.
    line: u32,
    /// The break there is the only one, or wider than the others.
    stands_out: bool,
}

impl Reading {
    /// Whether the break only parts the lands from the spells.
    fn parts_lands_from_spells(self) -> bool {
        let Reading { main, side, .. } = self;
        let is_split = |lands: Pile, spells: Pile| lands.lands == lands.cards && spells.lands == 0;
        (is_split(main, side) || is_split(side, main)) && 3 * side.cards >= main.cards
    }

    fn has_usual_sideboard(self) -> bool {
        self.main.cards >= CONSTRUCTED_SIZE && (1..=SIDEBOARD_SIZE).contains(&self.side.cards)
    }

    fn describe(self) -> String {
        match (self.main.cards, self.side.cards) {
            (main, 0) => format!("one deck of {main} cards"),
            (main, side) => format!("{main} cards and a sideboard of {side} from line {}", self.line),
        }
    }
}

/// What speaks for a reading, the strongest first. Each narrows the choice, unless no reading has it.
const SIGNS: [fn(Reading) -> bool; 5] = [
    |it| it.main.cards == CONSTRUCTED_SIZE && it.side.cards <= SIDEBOARD_SIZE,
    Reading::has_usual_sideboard,
    |it| it.main.has_usual_lands(),
    |it| it.line == 0 || !it.parts_lands_from_spells() && (it.main.lands > 0 || it.side.lands == 0),
    |it| [LIMITED_SIZE, CONSTRUCTED_SIZE].contains(&it.main.cards) || it.side.cards == SIDEBOARD_SIZE,
];

/// Moves the sideboard out of the main deck, or reports that the list could mean two things.
pub fn find_sideboard(groups: &[Group], builder: &mut Builder) {
    if groups.len() < 2 {
        return;
    }
    let (whole, breaks) = readings(groups, builder);
    let marked = breaks.iter().copied().find(|reading| reading.stands_out);
    let chosen = match likeliest(whole, &breaks, marked, is_double_spaced(groups))[..] {
        [only] => only,
        [first, second, ..] => {
            let message = format!(
                "the blank lines leave it unclear whether this is {} or {}; put `Sideboard` above the sideboard, \
                 or take out the blank lines if there is none",
                first.describe(),
                second.describe()
            );
            return builder.error(first.line, message);
        }
        [] => whole,
    };
    if chosen.line > 0 {
        builder.begin_sideboard_at(chosen.line);
    }
    if chosen.line > 0 && !chosen.has_usual_sideboard() {
        let message =
            format!("this is read as {}; put `Deck` above that line if it is not", chosen.describe());
        builder.report(Severity::Warning, chosen.line, message);
    } else if let Some(other) = marked.filter(|other| chosen.line == 0 && other.side.cards <= SIDEBOARD_SIZE)
    {
        let message =
            format!("this is read as {}; put `Sideboard` above this line if it is not", chosen.describe());
        builder.report(Severity::Warning, other.line, message);
    }
}

fn likeliest(
    whole: Reading,
    breaks: &[Reading],
    marked: Option<Reading>,
    is_double_spaced: bool,
) -> Vec<Reading> {
    if whole.main.cards < LIMITED_SIZE {
        // No size of deck is a guide, so the list is taken as MTGO would have written it.
        let sideboard = marked.filter(|it| it.side.cards <= SIDEBOARD_SIZE && !it.parts_lands_from_spells());
        return vec![sideboard.unwrap_or(whole)];
    }
    let is_exact = |it: &Reading| [LIMITED_SIZE, CONSTRUCTED_SIZE].contains(&it.main.cards);
    // Where every line has a blank one after it, a break says nothing, and the sizes must say it all.
    let is_possible = |it: &Reading| match is_double_spaced {
        true => is_exact(it) && (PLAYSET + 1..=SIDEBOARD_SIZE).contains(&it.side.cards),
        false => it.main.cards >= LIMITED_SIZE && (it.side.cards <= SIDEBOARD_SIZE || it.stands_out),
    };
    let mut readings: Vec<Reading> = breaks.iter().copied().filter(is_possible).chain([whole]).collect();
    // A drafted deck and the rest of its pool may happen to make sixty.
    let drafted = marked.filter(|it| it.main.cards == LIMITED_SIZE && it.main.has_usual_lands());
    if let Some(drafted) =
        drafted.filter(|_| whole.main.cards == CONSTRUCTED_SIZE && !whole.main.has_usual_lands())
    {
        return vec![drafted, whole];
    }
    for sign in SIGNS {
        if readings.iter().copied().any(sign) {
            readings.retain(|reading| sign(*reading));
        }
    }
    readings
}

fn is_double_spaced(groups: &[Group]) -> bool {
    groups.len() > 2
        && groups.iter().all(|group| group.lines == 1)
        && groups[1..].iter().all(|group| group.gap == groups[1].gap)
}

/// The list as one deck, and with the sideboard beginning at each break.
fn readings(groups: &[Group], builder: &Builder) -> (Reading, Vec<Reading>) {
    let (mut entries, mut total) = (builder.main_entries().peekable(), Pile::default());
    let mut before = Vec::new();
    for end in groups[1..].iter().map(|group| group.line).chain([u32::MAX]) {
        while let Some(entry) = entries.next_if(|entry| entry.line < end) {
            total.cards += entry.count;
            total.lands += if entry.known && builder.names.is_land(&entry.name) { entry.count } else { 0 };
        }
        before.push(total);
    }
    let widest = groups[1..].iter().map(|group| group.gap).max();
    let is_widest = |group: &Group| Some(group.gap) == widest;
    let has_one_widest = groups[1..].iter().filter(|group| is_widest(group)).count() == 1;
    let breaks = groups[1..].iter().zip(before).map(|(group, main)| Reading {
        main,
        side: Pile { cards: total.cards - main.cards, lands: total.lands - main.lands },
        line: group.line,
        stands_out: has_one_widest && is_widest(group),
    });
    let breaks = breaks.filter(|reading| reading.main.cards > 0 && reading.side.cards > 0).collect();
    (Reading { main: total, side: Pile::default(), line: 0, stands_out: false }, breaks)
}
