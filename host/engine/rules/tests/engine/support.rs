//! Cards, decks and players for the tests.

use hotcast_model::{Card, Colors, Types};
use hotcast_rules::*;
use hotcast_script::{KeywordTable, ScriptFile};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub const P1: Player = Player(0);
pub const P2: Player = Player(1);

fn script_paths(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let expand = |path: PathBuf| if path.is_dir() { script_paths(&path) } else { vec![path] };
    paths
        .into_iter()
        .flat_map(expand)
        .filter(|path| path.extension().is_some_and(|end| end == "cards"))
        .collect()
}

pub fn compile(files: &[ScriptFile], keywords: &KeywordTable) -> Vec<Card> {
    files
        .iter()
        .flat_map(|file| file.cards().map(move |block| file.compile_card(block, keywords).card))
        .collect()
}

/// Of the generated cards, which are too many to compile, the tests take one in this many.
const GENERATED_STRIDE: usize = 12;

/// The bundled keywords, and bundled cards that need no plugin.
pub static BUNDLED: LazyLock<(KeywordTable, Vec<Card>)> = LazyLock::new(|| {
    let paths = script_paths(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../cards"));
    let files: Vec<_> = paths.iter().map(|path| ScriptFile::read(path).unwrap()).collect();
    let keywords = files.iter().flat_map(ScriptFile::keywords).map(Result::unwrap);
    let keywords: KeywordTable = keywords.map(|keyword| (keyword.key(), keyword)).collect();
    let (mut cards, mut linker) = (Vec::new(), PoolBuilder::new(&NoNatives));
    for file in &files {
        let is_generated = file.path().parent().is_some_and(|folder| folder.ends_with("today"));
        let blocks = file.cards().step_by(if is_generated { GENERATED_STRIDE } else { 1 });
        cards.extend(blocks.map(|block| file.compile_card(block, &keywords).card));
    }
    cards.retain(|card| linker.add(card).is_ok());
    (keywords, cards)
});

pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        ((self.0 >> 33) % bound as u64) as usize
    }

    pub fn pick(&mut self, game: &Game) -> Move {
        game.moves()[self.below(game.moves().len())]
    }

    pub fn play_out(&mut self, game: &mut Game) -> Outcome {
        while game.outcome().is_none() {
            game.apply(self.pick(game)).unwrap();
        }
        game.outcome().unwrap()
    }
}

/// Two two-colour decks of bundled cards, and their pool.
pub fn random_match(dice: &mut Dice) -> (Pool, [Vec<FaceId>; 2]) {
    let mut builder = PoolBuilder::new(&NoNatives);
    let decks = [(); 2].map(|()| {
        let basics = ["Plains", "Island", "Swamp", "Mountain", "Forest"];
        let picked = [dice.below(5), dice.below(5)];
        let colors: Colors = picked.iter().map(|color| Colors::from_bits_truncate(1 << color)).collect();
        let fits =
            |card: &&Card| colors.contains(card.front.colors()) && !card.front.types.contains(Types::BASIC);
        let spells: Vec<&Card> = BUNDLED.1.iter().filter(fits).collect();
        let land = |color: usize| BUNDLED.1.iter().find(|card| card.name() == basics[color]).unwrap();
        let mut deck: Vec<&Card> = (0..18).flat_map(|_| [spells[dice.below(spells.len())]; 2]).collect();
        deck.extend(picked.into_iter().flat_map(|color| [land(color); 12]));
        deck.into_iter().map(|card| builder.add(card).unwrap()).collect()
    });
    (builder.finish(), decks)
}

/// A pool of the cards in `script`, and a position with the named ones on p1's battlefield.
pub fn table(script: &str, battlefield: &[(&str, usize)]) -> (Pool, Position) {
    let script = format!("{script}\ncard Blank\n  type Land\n");
    let cards = compile(&[ScriptFile::split("test.cards", script)], &BUNDLED.0);
    let mut builder = PoolBuilder::new(&NoNatives);
    let mut place = |name: &str, zone, count| {
        let face = builder.add(cards.iter().find(|card| card.name() == name).unwrap()).unwrap();
        vec![Placement { face, zone, ..Placement::default() }; count]
    };
    let mut players = [(); 2].map(|()| Side { cards: place("Blank", Zone::LIBRARY, 10), ..Side::default() });
    players[0]
        .cards
        .extend(battlefield.iter().flat_map(|(name, count)| place(name, Zone::BATTLEFIELD, *count)));
    (builder.finish(), Position { players, start: Step::UNTAP })
}

/// Takes the first option of this kind, and says whether there was one.
pub fn take(game: &mut Game, kind: ChoiceKind) -> bool {
    let choice = game.choices().iter().find(|choice| choice.kind == kind).copied();
    choice.map(|choice| game.apply(choice.mv).unwrap()).is_some()
}
