//! A new set's cards, rarities, stubs, to-do list and first case, made from rules text.

mod stubs;

use crate::import::{Import, Imported};
use crate::scaffold::Scaffold;
use hotcast_import::card_data::{Missing, PrintedCard, Rarity, rank_missing};
use hotcast_loader::plugins::MANIFEST;
use hotcast_model::{Ability, Card, Types};
use hotcast_registry::{Rank, Registry};
use hotcast_script::VERSION;
use hotcast_text::Diagnostic;
use std::collections::BTreeMap;
use stubs::Stub;

/// What became of the cards of a spoiler.
pub struct SetFromText {
    pub cards: Vec<Imported>,
    /// The cards left out because they are playable already, and a script here would only get in the way.
    pub reprints: Vec<String>,
    /// The heading of each word that is left to define.
    pub stubs: Vec<String>,
    pub missing: Vec<Missing>,
}

impl Scaffold {
    /// Puts these cards in place of the sample ones.
    pub fn import(
        &mut self,
        printed: &[PrintedCard],
        registry: &Registry,
    ) -> Result<SetFromText, Diagnostic> {
        let read = Imported::read_all(printed, registry.keywords());
        let (reprints, new): (Vec<_>, Vec<_>) =
            read.into_iter().zip(printed).partition(|(read, _)| self.is_provided(&read.card, registry));
        let (mut cards, texts): (Vec<_>, Vec<_>) = new.into_iter().unzip();
        let unread = cards.iter().zip(&texts).filter(|(read, _)| !read.card.todo.is_empty());
        let (stubs, with_stubs) =
            stubs::find(&unread.map(|(_, text)| *text).collect::<Vec<_>>(), registry.keywords());
        // Those that the stubs are enough for.
        let mut freed = 0;
        for (read, printed) in cards.iter_mut().zip(texts).filter(|(read, _)| !read.card.todo.is_empty()) {
            let left = printed.compile(&with_stubs).todo;
            if left != read.card.todo && printed.has_readable_fields() {
                read.keep_as_text(printed);
                freed += usize::from(left.is_empty());
            }
        }
        let import = Import::plan(cards, &self.folder.join("cards"), &self.name, false)?;
        let cards = || import.cards.iter().map(|imported| &imported.card);
        let missing = rank_missing(cards().map(|card| (card.name(), &card.todo[..])));

        self.files.retain(|path, _| !path.starts_with("cards/") && !path.starts_with("cases/"));
        let playable = cards().filter(|card| card.todo.is_empty());
        let case = playable.clone().find_map(creature_case).or_else(|| playable.map(hand_case).next());
        self.files.extend(case.map(|case| (format!("cases/{}.toml", self.name), case)));
        self.files.extend((!stubs.is_empty()).then(|| (self.words_file(), words_script(&stubs))));
        self.files.extend(
            (!missing.is_empty()).then(|| ("TODO.md".into(), self.to_do_list(&stubs, freed, &missing))),
        );
        self.files.entry(MANIFEST.to_owned()).or_default().push_str(&rarities(printed));
        self.files
            .extend(import.files.into_iter().map(|(path, text)| (format!("cards/{}", path.display()), text)));
        Ok(SetFromText {
            cards: import.cards,
            reprints: reprints.into_iter().map(|(_, card)| card.name.clone()).collect(),
            stubs: stubs.iter().map(Stub::heading).collect(),
            missing,
        })
    }

    /// Where a set's stubs are, within its folder.
    pub fn words_file(&self) -> String {
        format!("cards/{}-words.cards", self.name)
    }

    /// A to-do would override a bundled card, and two plugins' scripts would clash.
    fn is_provided(&self, card: &Card, registry: &Registry) -> bool {
        let known = registry.find_card(card.name()).filter(|known| known.is_playable());
        known.is_some_and(|known| match known.source().rank {
            // A designer's own card may happen to have a real one's name.
            Rank::Bundled => {
                !card.todo.is_empty()
                    && (&known.card().front.cost, known.card().front.size)
                        == (&card.front.cost, card.front.size)
            }
            Rank::Plugin => known.source().plugin.as_ref() != Some(&self.name),
            Rank::Imported | Rank::User => false,
        })
    }

    fn to_do_list(&self, stubs: &[Stub], freed: usize, missing: &[Missing]) -> String {
        let mut list = "# To do\n\nThis is how the set stood when it was made. `hotcast check cards` gives the list as it is now.\n".to_owned();
        if !stubs.is_empty() {
            let file = self.words_file();
            list += &format!(
                "\n## Words to define\n\nTheir stubs are in `{file}`. Cards that need nothing else: {freed}.\n\n"
            );
            list.extend(stubs.iter().map(|stub| format!("- `{}`\n", stub.heading())));
        }
        list += "\n## What isn't understood\n\n| Cards | Blocked by this alone | Cause | Example |\n|---|---|---|---|\n";
        let cell = |text: &str| hotcast_text::single_spaced(text).replace('|', "\\|").replace('<', "\\<");
        list.extend(missing.iter().map(|Missing { what, cards, alone, example, todo, .. }| {
            format!("| {cards} | {alone} | {} | {}: {} |\n", cell(what), cell(example), cell(todo))
        }));
        list
    }
}

fn words_script(stubs: &[Stub]) -> String {
    let advice = "# The words that this set introduces. Put each one's meaning in place of its `todo`, and save:\n\
                  # the cards that wait for it are `text` lines, which are then read again.\n";
    stubs.iter().fold(format!("{advice}version {VERSION}\n"), |script, stub| script + "\n" + &stub.script())
}

/// The manifest's table, which lists the reprints too.
fn rarities(cards: &[PrintedCard]) -> String {
    let mut lists: BTreeMap<Rarity, String> = BTreeMap::new();
    for (rarity, card) in cards.iter().filter_map(|card| Some((card.rarity?, card))) {
        *lists.entry(rarity).or_default() += &format!("  {},\n", toml::Value::String(card.name.clone()));
    }
    let lists: String =
        lists.iter().map(|(rarity, list)| format!("{} = [\n{list}]\n", rarity.name())).collect();
    if lists.is_empty() { lists } else { format!("\n[rarities]\n{lists}") }
}

fn case(title: String, zone: &str, card: &Card, expect: &str) -> String {
    let [title, name] = [title, card.name().to_owned()].map(toml::Value::String);
    format!(
        "[[case]]\nname = {title}\np1.{zone} = [{{ card = {name}, as = \"it\" }}]\nsteps = [\n  {{ expect = {{ {expect} }} }},\n]\n"
    )
}

/// For a creature whose abilities can't change its size.
fn creature_case(card: &Card) -> Option<String> {
    let face = &card.front;
    let (power, toughness) = face.size.filter(|(_, toughness)| *toughness > 0)?;
    let is_plain =
        face.abilities.iter().all(|ability| matches!(ability, Ability::Builtin(_) | Ability::Activated(_)));
    let expect = format!("card = \"it\", pt = \"{power}/{toughness}\"");
    (is_plain && face.types.contains(Types::CREATURE))
        .then(|| case(format!("{} is a {power}/{toughness}", face.name), "battlefield", card, &expect))
}

fn hand_case(card: &Card) -> String {
    case(format!("{} can be put in a game", card.name()), "hand", card, "p1.hand = 1")
}
