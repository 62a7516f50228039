//! Random games in which nearly every card has several sides or turns face down.

use crate::properties::assert_conserved;
use crate::support::*;
use hotcast_rules::*;
use hotcast_script::ScriptFile;

const CARDS: &str = "
card Mire // Shade
  layout modal
  type Land - Swamp
  face Shade
  cost 1
  type Creature - Shade
  size 1/1
  {1}: transform(self)
card Up // Down
  layout split
  cost 1
  type Instant
  fuse
  spell: put(target(nonland permanent), hand)
  face Down
  cost 1
  type Instant
  fuse
  spell: exile(target(creature)); put(it, battlefield)
card Dig // Bury
  layout split
  cost 1
  type Sorcery
  spell: manifest_dread
  face Bury
  cost 1
  type Sorcery
  aftermath
  spell: cloak(top(1))
card Hall // Cellar
  layout room
  cost 1
  type Enchantment - Room
  when does(self, unlock_this_door): manifest(choose(card in(hand) yours))
  face Cellar
  cost 2
  type Enchantment - Room
  static each(creature yours): +1/+0
card Masked Rat
  cost 2
  type Creature - Rat
  size 2/1
  disguise({1})
card Hooded Rat
  cost 2
  type Creature - Rat
  size 1/2
  megamorph({1})
card Graft
  cost 2
  type Creature - Beast
  size 3/3
  mutate({1}), trample
card Blessing
  cost 2
  type Enchantment Creature - Spirit
  size 1/1
  bestow({1})
  static attached: +1/+1
card Left Rat
  layout meld
  cost 1
  type Creature - Rat
  size 1/1
  when beginning(end, of: you) if exists(named(\"Right Rat\") yours owned_by(you)) and is(self, owned_by(you)):
    exile(self and choose(named(\"Right Rat\") yours owned_by(you))); meld(it)
  face Both Rats
  type Creature - Rat
  size 4/4
card Right Rat
  layout meld
  cost 1
  type Creature - Rat
  size 1/1
card Scribe // Spark
  layout prepare
  cost 1
  type Creature - Wizard
  size 1/1
  when attacks(self) or enters(self): prepare(self)
  face Spark
  cost 1
  type Instant
  spell: damage(target(any), 2)
card Giant // Echo
  layout adventure
  cost 3
  type Artifact Creature - Giant
  size 4/4
  prototype({1}, 1, 1)
  face Echo
  cost 1
  type Sorcery - Adventure
  spell: create_copy(target(nonland permanent))
card Tale // Teller
  layout transform
  cost 1
  type Enchantment - Saga
  chapter(1 and 2, draw(you, 1))
  chapter(3, exile(self); put_transformed(it))
  face Teller
  type Creature - Spirit
  size 2/2
card Raid // Raider
  layout transform
  cost 1
  type Battle - Siege
  defense 2
  face Raider
  type Creature - Orc
  size 3/3
card Tanner // Howler
  layout transform
  cost 1
  type Creature - Human
  size 1/1
  daybound, disturb({1})
  face Howler
  type Creature - Werewolf
  size 3/3
  nightbound
";

#[test]
fn cards_are_conserved_caches_are_fresh_and_nothing_hidden_shows() {
    let cards = compile(&[ScriptFile::split("faces.cards", CARDS)], &BUNDLED.0);
    let mut builder = PoolBuilder::new(&NoNatives);
    let faces: Vec<FaceId> = cards.iter().map(|card| builder.add(card).unwrap()).collect();
    let deck = [faces.repeat(2), vec![faces[0]; 14]].concat();
    let (pool, decks) = (builder.finish(), [deck.clone(), deck]);
    let mut log = String::new();
    for seed in 0..40 {
        let dice = &mut Dice(seed);
        let mut game =
            Game::new(&pool, [&decks[0], &decks[1]], Setup { seed, log: true, ..Setup::default() });
        while let Some(decision) = game.decision().copied() {
            let story =
                || format!("seed {seed}:\n{}", game.log()[game.log().len().saturating_sub(12)..].join("\n"));
            assert_conserved(&game, &decks);
            assert!(game.cache_is_fresh() && game.dead_ends() == 0, "{}", story());
            let (viewer, other_deal) = (decision.player, game.sample(decision.player, dice.0));
            assert_eq!(game.choices(), other_deal.choices(), "{}", story());
            assert_eq!(game.hash(Some(viewer)), other_deal.hash(Some(viewer)), "{}", story());
            assert_eq!(
                game.sample(viewer, 5).hash(None),
                other_deal.sample(viewer, 5).hash(None),
                "{}",
                story()
            );
            game.apply(if decision.kind == DecisionKind::MULLIGAN {
                game.moves()[0]
            } else {
                dice.pick(&game)
            })
            .unwrap();
        }
        assert!(
            matches!(game.outcome(), Some(Outcome::Win(_) | Outcome::Draw)),
            "seed {seed}: {:?}",
            game.error()
        );
        log += &game.log().join("\n");
    }
    for sign in
        ["transforms into", "mutates", "unlocks", "Both Rats", "casts Raider", "turned face up", "of Spark"]
    {
        assert!(log.contains(sign), "no game has `{sign}`");
    }
}
