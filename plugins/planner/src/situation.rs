//! The facts that a goal is chosen from: who is winning the race, and what the cards at hand can do.

use hotcast_plugin_api::prelude::*;

/// The clock of a side that isn't getting any damage through.
pub const NEVER: i32 = 99;

const EVASION: Keywords = Keywords::FLYING
    .union(Keywords::FEAR)
    .union(Keywords::INTIMIDATE)
    .union(Keywords::SHADOW)
    .union(Keywords::HORSEMANSHIP);

pub struct Situation {
    pub me: Player,
    pub is_my_turn: bool,
    /// Attackers or blockers are being declared, or are about to deal their damage.
    pub is_in_combat: bool,
    /// How many of my attacks would win, and how many of the opponent's.
    pub my_clock: i32,
    pub their_clock: i32,
    /// The best that I hold or control, if I can use it by my next turn.
    pub sweeper: Option<Sweeper>,
    /// What I could do in the opponent's turn, if I don't tap it or its mana in mine.
    pub answers: Vec<Answer>,
}

/// A card that kills many creatures at once, mine too.
#[derive(Clone, Copy)]
pub struct Sweeper {
    pub card: Entity,
    /// The size of their creatures that it would kill, less that of mine.
    pub gain: i32,
}

#[derive(Clone, Copy)]
pub struct Answer {
    pub mana: u32,
    /// It is an ability that taps its permanent, rather than a spell.
    pub taps: bool,
}

impl Situation {
    pub fn read(view: &MagicRef, me: Player) -> Situation {
        let them = Player(1 - me.0);
        let (mut mine, mut theirs, mut hand) = (RVec::new(), RVec::new(), RVec::new());
        let lands = view.forces(me, &mut mine);
        view.forces(them, &mut theirs);
        view.zone(me, Zone::HAND, &mut hand);
        let has_land = hand.iter().any(|card| card.types.contains(Types::LAND));
        let is_my_turn = view.turn().active == me;
        let drops =
            u32::from(has_land) + u32::from(has_land && is_my_turn && view.player(me).lands_played == 0);
        let has_prey = theirs.iter().any(|it| it.types.contains(Types::CREATURE));
        let (mut sweepers, mut answers) = (Vec::new(), Vec::new());
        for card in hand.iter().chain(&mine) {
            for (usage, ability, mana) in uses(view, card) {
                if let Some(spare) = (lands + drops).checked_sub(mana) {
                    let gain = sweep(view, &Use { x: spare as i32, ..usage }, ability);
                    sweepers.extend(gain.map(|gain| Sweeper { card: card.entity, gain }));
                }
                if mana <= lands && is_answer(card, ability) && (has_prey || card.zone == Zone::HAND) {
                    answers.push(Answer { mana, taps: card.zone == Zone::BATTLEFIELD });
                }
            }
        }
        Situation {
            me,
            is_my_turn,
            is_in_combat: matches!(view.turn().step, Step::ATTACKERS | Step::BLOCKERS),
            my_clock: clock(&mine, &theirs, view.player(them).life),
            their_clock: clock(&theirs, &mine, view.player(me).life),
            sweeper: sweepers.into_iter().max_by_key(|sweeper| sweeper.gain),
            answers,
        }
    }
}

/// The ways to use a card where it is, each with the mana that it takes.
fn uses<'v>(view: &'v MagicRef, card: &ObjectView) -> impl Iterator<Item = (Use, &'v AbilitySummary, u32)> {
    let (card, summaries) = (*card, view.summaries().as_slice());
    let face = view.faces().as_slice().get(card.face.0 as usize);
    let abilities =
        face.into_iter().flat_map(|face| face.abilities.iter().map(move |&id| (id, face.cost.total)));
    abilities.filter_map(move |(id, casting)| {
        let ability = summaries.get(id.0 as usize)?;
        let mana = match (card.zone, ability.kind) {
            (Zone::HAND, AbilityKind::SPELL) => casting,
            (Zone::HAND, AbilityKind::TRIGGERED) if ability.timing.contains(Timing::ENTERS) => casting,
            (zone, AbilityKind::ACTIVATED) if zone == ability.zone => ability.cost.mana.total,
            _ => return None,
        };
        Some((
            Use { source: card.entity, ability: id, controller: card.controller, ..Use::default() },
            ability,
            mana,
        ))
    })
}

/// What the ability would gain now, if it sweeps away creatures on both sides.
fn sweep(view: &MagicRef, usage: &Use, ability: &AbilitySummary) -> Option<i32> {
    let (index, effect) = ability.effects.iter().enumerate().find(|(_, effect)| {
        let kills = matches!(effect.kind, EffectKind::DESTROY | EffectKind::DAMAGE | EffectKind::SACRIFICE)
            || effect.kind == EffectKind::MOVE && effect.intent == Intent::HARMS
            || effect.kind == EffectKind::BOOST && effect.toughness < 0;
        kills && effect.whom == Whom::EACH && effect.aimed_at.contains(Types::CREATURE)
    })?;
    let mut reached = RVec::new();
    view.reach(usage, (&[][..]).into(), index as u32, &mut reached);
    let dies = |creature: &ObjectView| {
        let forecast = || view.forecast(usage, (&[][..]).into(), index as u32, creature.entity);
        match effect.kind {
            EffectKind::DAMAGE => forecast().amount >= creature.toughness,
            EffectKind::BOOST => forecast().toughness.saturating_add(creature.toughness) <= 0,
            _ => true,
        }
    };
    let creatures =
        reached.iter().map(|&entity| view.object(entity)).filter(|it| it.types.contains(Types::CREATURE));
    let gains = creatures.filter(dies).map(|creature| {
        let size = 2 + creature.power.clamp(0, 20) + creature.toughness.clamp(0, 20);
        if creature.controller == usage.controller { -size } else { size }
    });
    Some(gains.sum())
}

/// Whether it is best used in the opponent's turn: a counterspell, or a tap ability that stops or
/// kills an attacker.
fn is_answer(card: &ObjectView, ability: &AbilitySummary) -> bool {
    let has = |test: &dyn Fn(&EffectSummary) -> bool| ability.effects.iter().any(test);
    if card.zone == Zone::HAND {
        return card.types.contains(Types::INSTANT) && has(&|effect| effect.kind == EffectKind::COUNTER);
    }
    let hinders = |effect: &EffectSummary| {
        let is_aimed = effect.whom == Whom::TARGET && effect.aimed_at.contains(Types::CREATURE);
        is_aimed && effect.intent == Intent::HARMS || effect.kind == EffectKind::PREVENT
    };
    ability.cost.flags.contains(CostFlags::TAP_SELF)
        && !ability.timing.contains(Timing::AS_SORCERY)
        && !card.status.contains(Status::TAPPED)
        && has(&hinders)
}

/// How many attacks it takes, if each defender stops one of the biggest attackers that it can reach.
fn clock(attacking: &[ObjectView], defending: &[ObjectView], life: i32) -> i32 {
    let creatures = |side: &[ObjectView], barred: Rules| -> Vec<ObjectView> {
        side.iter()
            .filter(|it| it.types.contains(Types::CREATURE) && !it.rules.intersects(barred))
            .copied()
            .collect()
    };
    let (mut attackers, mut blockers) =
        (creatures(attacking, Rules::CANT_ATTACK), creatures(defending, Rules::CANT_BLOCK));
    attackers.retain(|it| it.power > 0 && !it.keywords.contains(Keywords::DEFENDER));
    attackers.sort_by_key(|it| -it.power);
    let mut damage = 0i32;
    for attacker in &attackers {
        let stops = |blocker: &ObjectView| {
            let reach =
                if blocker.keywords.contains(Keywords::REACH) { Keywords::FLYING } else { Keywords::empty() };
            (blocker.keywords | reach).contains(attacker.keywords & EVASION)
        };
        match blockers.iter().rposition(stops).filter(|_| !attacker.rules.contains(Rules::UNBLOCKABLE)) {
            Some(blocker) => _ = blockers.swap_remove(blocker),
            None => damage = damage.saturating_add(attacker.power),
        }
    }
    if damage == 0 { NEVER } else { ((life.max(1) - 1) / damage + 1).min(NEVER) }
}
