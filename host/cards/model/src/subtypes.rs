//! The subtypes that the rules list (rule 205.3). A set may bring others.

use crate::{Symbol, Types};
use std::collections::HashMap;
use std::sync::LazyLock;

const ARTIFACT: &str = "\
    Attraction Blood Bobblehead Book Clue Contraption Equipment Food Fortification Gold Incubator Infinity \
    Junk Lander Map Mutagen Powerstone Spacecraft Stone Treasure Vehicle Vibranium";

const ENCHANTMENT: &str = "\
    Aura Background Cartouche Case Class Curse Plan Role Room Rune Saga Shard Shrine";

const LAND: &str = "\
    Cave Desert Forest Gate Island Lair Locus Mine Mountain Plains Planet Power-Plant Sphere Swamp Tower \
    Town Urza's";

const PLANESWALKER: &str = "\
    Ajani Aminatou Angrath Arlinn Ashiok Bahamut Basri Bolas Calix Chandra Comet Dack Dakkon Daretti \
    Davriel Dellian Dihada Domri Dovin Ellywick Elminster Elspeth Estrid Freyalise Garruk Gideon Grist Guff \
    Huatli Jace Jared Jaya Jeska Kaito Karn Kasmina Kaya Kiora Koth Liliana Lolth Lukka Minsc \
    Mordenkainen Nahiri Narset Niko Nissa Nixilis Oko Quintorius Ral Rowan Saheeli Samut Sarkhan Serra \
    Sivitri Sorin Szat Tamiyo Tasha Teferi Teyo Tezzeret Tibalt Tyvar Ugin Urza Venser Vivien Vraska \
    Vronos Will Windgrace Wrenn Xenagos Yanggu Yanling Zariel";

const BATTLE: &str = "Siege";

const SPELL: &str = "\
    Adventure Arcane Lesson Omen Trap";

const CREATURE: &str = "\
    Advisor Aetherborn Alien Ally Angel Antelope Ape Archer Archon Armadillo Army Artificer Assassin \
    Assembly-Worker Astartes Atog Aurochs Avatar Azra Badger Balloon Barbarian Bard Basilisk Bat Bear \
    Beast Beaver Beeble Beholder Berserker Bird Blinkmoth Boar Bringer Brushwagg Camarid Camel Capybara \
    Caribou Carrier Cat Centaur Child Chimera Citizen Cleric Clown Cockatrice Construct Coward Coyote \
    Crab Crocodile C'tan Custodes Cyberman Cyclops Dalek Dauthi Demigod Demon Deserter Detective Devil \
    Dinosaur Djinn Doctor Dog Dragon Drake Dreadnought Drix Drone Druid Dryad Dwarf Echidna Efreet Egg \
    Elder Eldrazi Elemental Elephant Elf Elk Employee Eye Faerie Ferret Fish Flagbearer Fox Fractal Frog \
    Fungus Gamer Gargoyle Germ Giant Gith Glimmer Gnoll Gnome Goat Goblin God Golem Gorgon Graveborn \
    Gremlin Griffin Guest Hag Halfling Hamster Harpy Hedgehog Hellion Hero Hippo Hippogriff Homarid \
    Homunculus Horror Horse Human Hydra Hyena Illusion Imp Incarnation Inkling Inquisitor Insect Jackal \
    Jellyfish Juggernaut Kavu Kirin Kithkin Knight Kobold Kor Kraken Llama Lamia Lammasu Leech Leviathan \
    Lhurgoyf Licid Lizard Lobster Manticore Masticore Mercenary Merfolk Metathran Minion Minotaur Mite \
    Mole Monger Mongoose Monk Monkey Moogle Moonfolk Mount Mouse Mutant Myr Mystic Nautilus Necron \
    Nephilim Nightmare Nightstalker Ninja Noble Noggle Nomad Nymph Octopus Ogre Ooze Orb Orc Orgg Otter \
    Ouphe Ox Oyster Pangolin Peasant Pegasus Pentavite Performer Pest Phelddagrif Phoenix Phyrexian \
    Pilot Pincher Pirate Plant Porcupine Possum Praetor Primarch Prism Processor Qu Rabbit Raccoon \
    Ranger Rat Rebel Reflection Rhino Rigger Robot Rogue Sable Salamander Samurai Sand Saproling Satyr \
    Scarecrow Scientist Scion Scorpion Scout Sculpture Seal Serf Serpent Servo Shade Shaman Shapeshifter \
    Shark Sheep Siren Skeleton Skunk Slith Sliver Sloth Slug Snail Snake Soldier Soltari Spawn Specter \
    Spellshaper Sphinx Spider Spike Spirit Splinter Sponge Squid Squirrel Starfish Surrakar Survivor \
    Symbiote Synth Tentacle Tetravite Thalakos Thopter Thrull Tiefling Toy Treefolk Trilobite \
    Triskelavite Troll Turtle Tyranid Unicorn Vampire Varmint Vedalken Villain Volver Wall Walrus \
    Warlock Warrior Weasel Weird Werewolf Whale Wizard Wolf Wolverine Wombat Worm Wraith Wurm Yeti \
    Zombie Zubera Time_Lord \
    Bison Eternal Gamma Giraffe Inhuman Kangaroo Kree Lemur Platypus Skrull Sorcerer Spy Utrom";

/// The basic land types, in the order of their colours (rule 305.6).
pub const BASIC_LAND_TYPES: [Symbol; 5] = [
    Symbol::of("Plains"),
    Symbol::of("Island"),
    Symbol::of("Swamp"),
    Symbol::of("Mountain"),
    Symbol::of("Forest"),
];
pub const AURA: Symbol = Symbol::of("Aura");
pub const EQUIPMENT: Symbol = Symbol::of("Equipment");

const CREATURE_AND_KINDRED: Types = Types::CREATURE.union(Types::KINDRED);

static KNOWN: LazyLock<HashMap<Symbol, (String, Types)>> = LazyLock::new(|| {
    let lists = [
        (ARTIFACT, Types::ARTIFACT),
        (ENCHANTMENT, Types::ENCHANTMENT),
        (LAND, Types::LAND),
        (BATTLE, Types::BATTLE),
        (PLANESWALKER, Types::PLANESWALKER),
        (SPELL, Types::INSTANT | Types::SORCERY),
        (CREATURE, CREATURE_AND_KINDRED),
    ];
    let entries = lists.into_iter().flat_map(|(list, types)| names(list).map(move |name| (name, types)));
    entries.map(|(name, types)| (Symbol::of(&name), (name, types))).collect()
});

fn names(list: &'static str) -> impl Iterator<Item = String> {
    list.split_whitespace().map(|name| name.replace('_', " "))
}

/// Every creature type in the rules.
pub fn creature_types() -> impl Iterator<Item = String> {
    names(CREATURE)
}

/// Every land type in the rules.
pub fn land_types() -> impl Iterator<Item = String> {
    names(LAND)
}

/// The subtype as the rules spell it, if they list it.
pub fn known_name(subtype: Symbol) -> Option<&'static str> {
    KNOWN.get(&subtype).map(|(name, _)| name.as_str())
}

/// The card types that `subtype` belongs to. One that the rules don't list is a creature type.
pub fn card_types_of(subtype: Symbol) -> Types {
    KNOWN.get(&subtype).map_or(CREATURE_AND_KINDRED, |(_, types)| *types)
}

/// What an unlisted subtype was probably meant to be: a listed one, or a type or colour, which
/// scripts write in lower case.
pub fn probable_slip(word: &str) -> Option<String> {
    if known_name(Symbol::of(word)).is_some() {
        return None;
    }
    let listed = [CREATURE, LAND, ARTIFACT, ENCHANTMENT, SPELL, PLANESWALKER].into_iter().flat_map(names);
    let candidates = Types::all().words().chain(crate::Colors::all().words()).chain(listed);
    let lower_case = word.to_lowercase();
    crate::closest(word, candidates)
        .filter(|meant| strsim::osa_distance(&lower_case, &meant.to_lowercase()) <= 1)
}
