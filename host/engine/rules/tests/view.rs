//! Ability summaries, and what a player's view shows and hides.

use hotcast_plugin_api::magic::{
    AbilityKind, CostFlags, EffectFlags, EffectKind as Kind, EffectSummary, Intent, Lasting, MagicView,
    Status, TargetView, Timing, Use, Whom,
};
use hotcast_plugin_api::{RSlice, RVec};
use hotcast_rules::*;
use hotcast_script::{KeywordTable, parse_card};

const VIEWER: Player = Player(0);
const OTHER: Player = Player(1);
const BEAST: &str = "cost 1G\n  type Creature - Beast\n  size 2/3";
const FIELD: &str = "type Land\n  {T}: add_mana({G} or {W})";

fn spell(effect: &str) -> String {
    format!("cost G\n  type Instant\n  spell: {effect}")
}

/// A pool of cards named `Card 0`, `Card 1`..., with these script lines.
fn link(cards: &[&str]) -> (Pool, Vec<FaceId>) {
    let mut builder = PoolBuilder::new(&NoNatives);
    let faces = cards.iter().enumerate().map(|(index, lines)| {
        let card = parse_card(&format!("card Card {index}\n  {lines}\n"), &KeywordTable::new());
        builder.add(&card.expect("the script reads")).expect("the card links")
    });
    let faces = faces.collect();
    (builder.finish(), faces)
}

fn start<'p>(pool: &'p Pool, sides: [&[(FaceId, Zone)]; 2]) -> Game<'p> {
    let players = sides.map(|cards| {
        let cards = cards.iter().map(|&(face, zone)| Placement { face, zone, ..Placement::default() });
        Side { cards: cards.collect(), ..Side::default() }
    });
    let setup = Setup { shortcuts: [Shortcuts::NONE; 2], ..Setup::default() };
    Game::from_position(pool, &Position { players, start: Step::MAIN1 }, setup)
}

fn first_ability(lines: &str) -> hotcast_plugin_api::magic::AbilitySummary {
    let (pool, faces) = link(&[lines]);
    let game = start(&pool, [&[], &[]]);
    let view = game.view(None);
    view.summaries()[view.faces()[faces[0].0 as usize].abilities[0].0 as usize].clone()
}

fn effects(effect: &str) -> RVec<EffectSummary> {
    first_ability(&spell(effect)).effects
}

/// The use of the first ability of the first card in the viewer's hand.
fn use_from_hand(game: &Game) -> Use {
    let source = game.zone(VIEWER, Zone::HAND).next().expect("a card is in hand");
    let ability = game.pool().face(game.object(source).card).spell;
    Use { source, ability, controller: VIEWER, ..Use::default() }
}

fn reach(view: &View, usage: &Use) -> Vec<Entity> {
    let mut found = RVec::new();
    view.reach(usage, RSlice::EMPTY, 0, &mut found);
    found.into_vec()
}

#[test]
fn each_effect_is_summarised_with_its_kind_subject_and_intent() {
    let expected = [
        ("damage(target(any), 3)", Kind::DAMAGE, Whom::TARGET, Intent::HARMS, 3),
        ("destroy(each(creature))", Kind::DESTROY, Whom::EACH, Intent::HARMS, 1),
        ("give(target(creature), +2/+2)", Kind::BOOST, Whom::TARGET, Intent::HELPS, 2),
        ("give(target(creature), -2/-2)", Kind::BOOST, Whom::TARGET, Intent::HARMS, -2),
        ("give(target(creature), cant_block)", Kind::BOOST, Whom::TARGET, Intent::HARMS, 0),
        ("put(target(creature), hand)", Kind::MOVE, Whom::TARGET, Intent::HARMS, 1),
        ("put(target(card in(graveyard)), hand)", Kind::MOVE, Whom::TARGET, Intent::HELPS, 1),
        ("discard(opponent, 2)", Kind::DISCARD, Whom::OPPONENT, Intent::HARMS, 2),
        ("mill(target(player), 4)", Kind::MILL, Whom::TARGET, Intent::HARMS, 4),
        ("search(land, battlefield)", Kind::SEARCH, Whom::YOU, Intent::HELPS, 1),
        ("repeat(3, gain_life(you, 2))", Kind::GAIN_LIFE, Whom::YOU, Intent::HELPS, 6),
        (
            "sacrifice(choose(creature theirs, by: opponent))",
            Kind::SACRIFICE,
            Whom::THEIR_CHOICE,
            Intent::HARMS,
            1,
        ),
        (
            "shield(dealt_damage(target(any)), prevent, points: 3)",
            Kind::PREVENT,
            Whom::TARGET,
            Intent::HELPS,
            3,
        ),
    ];
    for (script, kind, whom, intent, amount) in expected {
        let found: Vec<_> =
            effects(script).iter().map(|it| (it.kind, it.whom, it.intent, it.amount)).collect();
        assert_eq!(found, [(kind, whom, intent, amount)], "{script}");
    }
}

#[test]
fn branches_show_as_modes_and_flags() {
    let found =
        effects("modes(may(draw(you, 1)) or unless_paid({2}, counter(target(spell)))); gain_life(you, x)");
    let found: Vec<_> = found.iter().map(|effect| (effect.mode, effect.flags, effect.price)).collect();
    let with_x = EffectFlags::VARIABLE | EffectFlags::USES_X;
    assert_eq!(found, [(1, EffectFlags::OPTIONAL, 0), (2, EffectFlags::UNLESS_PAID, 2), (0, with_x, 0)]);
}

#[test]
fn costs_triggers_and_auras_are_summarised() {
    let cost = first_ability("type Artifact\n  {1}{R}, {T}, life(2), sacrifice(creature): draw(you, 1)").cost;
    assert_eq!((cost.mana.total, cost.mana.pips[3], cost.life, cost.sacrifices), (2, 1, 2, 1));
    assert_eq!(cost.flags, CostFlags::TAP_SELF);

    let trigger = first_ability(&format!("{BEAST}\n  when dies(self): give(target(creature), flying)"));
    assert_eq!((trigger.kind, trigger.timing), (AbilityKind::TRIGGERED, Timing::LEAVES));
    assert_eq!(trigger.effects[0].lasting, Lasting::THIS_TURN);

    let aura = first_ability(
        "cost W\n  type Enchantment - Aura\n  enchant(creature)\n  static attached: cant_attack",
    );
    assert_eq!((aura.kind, aura.effects[0].kind), (AbilityKind::ENCHANT, Kind::ATTACH));
    assert_eq!(aura.effects[0].intent, Intent::HARMS);
}

#[test]
fn a_forecast_follows_targets_protection_and_amounts() {
    let banish = spell("exile(target(creature)); gain_life(controller_of(it), toughness(it))");
    let (pool, faces) = link(&[&banish, BEAST, &format!("{BEAST}\n  protection(green)"), FIELD]);
    let theirs = [(faces[1], Zone::BATTLEFIELD), (faces[2], Zone::BATTLEFIELD)];
    let game = start(&pool, [&[(faces[0], Zone::HAND), (faces[3], Zone::BATTLEFIELD)], &theirs]);
    let (view, usage) = (game.view(Some(VIEWER)), use_from_hand(&game));
    let creatures: Vec<_> = game.zone(OTHER, Zone::BATTLEFIELD).collect();

    assert_eq!(reach(&view, &usage), [creatures[0]]);
    let targets = [TargetView { entity: creatures[0], ..TargetView::default() }];
    assert_eq!(view.forecast(&usage, targets[..].into(), 1, Entity::player(OTHER)).amount, 3);
    assert_eq!(view.prevented(usage.source, creatures[0], false), 0);
    assert_eq!(view.prevented(usage.source, creatures[1], false), EffectSummary::ALL);
    assert_eq!((view.mana(VIEWER).total, view.mana(VIEWER).most), (1, [1, 0, 0, 0, 1, 0]));
}

#[test]
fn hidden_cards_change_nothing_that_a_view_answers() {
    let probes = [
        "damage(opponent, count(creature in(hand) opponents))",
        "damage(opponent, power(top(1)))",
        "damage(opponent, count(creature in(library)))",
        "exile(each(creature in(hand) opponents))",
        "exile(choose(creature in(library)))",
        "if(exists(land in(hand) opponents), draw(you, 1))",
        "gain_life(you, power(self))",
    ];
    for probe in probes {
        let (pool, faces) = link(&[&spell(probe), BEAST, FIELD]);
        let answers = [faces[1], faces[2]].map(|secret| {
            let mine = [(faces[0], Zone::HAND), (secret, Zone::LIBRARY)];
            let game = start(&pool, [&mine, &[(secret, Zone::HAND), (secret, Zone::LIBRARY)]]);
            let (view, usage) = (game.view(Some(VIEWER)), use_from_hand(&game));
            let card = game.zone(OTHER, Zone::HAND).next().expect("a card is in hand");
            let mut zones = RVec::new();
            for (player, zone) in [(OTHER, Zone::HAND), (OTHER, Zone::LIBRARY), (VIEWER, Zone::LIBRARY)] {
                view.zone(player, zone, &mut zones);
            }
            assert!(zones.is_empty());
            let mut abilities = RVec::new();
            view.abilities(card, &mut abilities);
            let forecasts =
                [usage, Use { source: card, ..usage }].map(|it| view.forecast(&it, RSlice::EMPTY, 0, card));
            let read =
                (view.object(card), view.name(card).to_owned(), view.has_subtype(card, Symbol::of("Beast")));
            (read, abilities, forecasts, reach(&view, &usage))
        });
        assert_eq!(answers[0], answers[1], "{probe}");
    }
}

#[test]
fn the_size_of_a_hidden_hand_is_public() {
    let (pool, faces) = link(&[&spell("damage(opponent, count(in(hand) opponents))"), BEAST]);
    let game = start(&pool, [&[(faces[0], Zone::HAND)], &[(faces[1], Zone::HAND); 5]]);
    let forecast = game.view(Some(VIEWER)).forecast(&use_from_hand(&game), RSlice::EMPTY, 0, Entity::NONE);
    assert_eq!(forecast.amount, 5);
}

#[test]
fn another_players_decision_is_hidden() {
    let (pool, faces) = link(&[FIELD]);
    let game = start(&pool, [&[(faces[0], Zone::HAND)], &[]]);
    assert_eq!(game.view(Some(VIEWER)).choices().len(), 2);
    assert!(game.view(Some(OTHER)).choices().is_empty() && game.view(Some(OTHER)).decision().is_none());
}

#[test]
fn what_does_not_exist_gets_an_empty_answer() {
    let (pool, faces) = link(&[&spell("damage(target(any), 1)")]);
    let game = start(&pool, [&[(faces[0], Zone::HAND)], &[]]);
    let (view, usage, nobody) = (game.view(Some(VIEWER)), use_from_hand(&game), Player(200));
    for entity in [Entity::NONE, Entity::player(nobody), Entity { slot: 3, generation: 999 }] {
        assert!(view.object(entity).status.contains(Status::GONE) && view.name(entity).is_empty());
        assert_eq!(view.prevented(entity, entity, true), 0);
        assert!(!view.can_attack(entity, entity) && !view.can_block(entity, entity));
        assert_eq!(reach(&view, &Use { source: entity, item: entity, ..usage }).len(), 2);
    }
    for made_up in [Use { controller: nobody, ..usage }, Use { ability: AbilityId(9999), ..usage }] {
        let mut payers = RVec::new();
        view.payers(&made_up, &mut payers);
        assert!(payers.is_empty() && reach(&view, &made_up).is_empty());
        assert!(!view.forecast(&made_up, RSlice::EMPTY, 0, Entity::NONE).happens);
    }
    let mut objects = RVec::new();
    view.zone(nobody, Zone::HAND, &mut objects);
    view.zone(VIEWER, Zone(99), &mut objects);
    assert!(objects.is_empty());
    assert_eq!((view.player(nobody).life, view.mana(nobody).total), (0, 0));
}
