//! A decision and its options in words.

use super::Lens;
use crate::request::Assignment;
use crate::state::{Answer, Combat, Fighter, Question};
use hotcast_model::{Rules, Types};
use hotcast_plugin_api::RVec;
use hotcast_plugin_api::magic::MagicView;
use hotcast_rules::{Choice, ChoiceKind, Decision, DecisionKind, Entity, Player, Purpose, Zone};
use hotcast_wording::{capitalised, mode_texts, spaced, step_name, target_phrases};

/// `Combat` lists only as many creatures as keep their possible fights under this.
const MOST_PAIRS: usize = 100_000;

impl Lens<'_, '_> {
    /// The open decision, for the player who has to make it.
    pub fn question(&self, id: u64, decision: &Decision) -> Question {
        let game = &self.round.game;
        let answer = |(index, choice): (usize, &Choice)| {
            let object = game.object(choice.entity);
            let is_on_view = matches!(object.zone, Zone::BATTLEFIELD | Zone::STACK | Zone::NOWHERE)
                || (object.zone == Zone::HAND && object.owner == decision.player);
            let has_left = game.live(choice.entity).is_none() && !choice.entity.is_none();
            Answer {
                index,
                kind: choice.kind.name().into(),
                label: self.label(decision, choice),
                object: self.id(choice.entity),
                number: (choice.kind == ChoiceKind::NUMBER
                    && self.round.game.costs_offered().is_none()
                    && self.round.game.playing(choice).is_none())
                .then_some(choice.number),
                card: (!is_on_view || has_left).then(|| self.card(choice.entity)),
            }
        };
        let mut uses = RVec::new();
        game.view(Some(decision.player)).stack(&mut uses);
        let is_looking = decision.kind == DecisionKind::MAY
            || game.choices().iter().any(|choice| game.object(choice.entity).zone == Zone::LIBRARY);
        let libraries = [Player(0), Player(1)].into_iter().filter(|_| is_looking);
        let found = self.found(decision);
        let is_elsewhere = |card: &&Entity| {
            !matches!(game.object(**card).zone, Zone::BATTLEFIELD | Zone::STACK | Zone::LIBRARY)
        };
        let in_libraries = libraries.flat_map(|player| self.zone(player, Zone::LIBRARY));
        Question {
            id,
            kind: decision.kind.name().into(),
            prompt: self.prompt(decision),
            text: Some(self.round.wording.ability(decision.ability).to_owned())
                .filter(|text| !text.is_empty()),
            source: self.id(decision.source),
            subject: self.id(if let [only] = found[..] { only } else { decision.subject }),
            purpose: (decision.purpose != Purpose::OTHER).then(|| decision.purpose.name().into()),
            picked: decision.picked,
            min: decision.min,
            max: decision.max,
            lethal: (decision.kind == DecisionKind::DAMAGE).then_some(decision.index),
            options: game.choices().iter().enumerate().map(answer).collect(),
            casting: uses.last().filter(|usage| usage.item.is_none()).map(|usage| self.stack_item(usage)),
            combat: matches!(decision.kind, DecisionKind::ATTACK | DecisionKind::BLOCK)
                .then(|| self.combat(decision)),
            shown: found
                .iter()
                .filter(is_elsewhere)
                .map(|card| self.card(*card))
                .chain(in_libraries)
                .collect(),
            alike: game.alike_waiting(),
        }
    }

    fn combat(&self, decision: &Decision) -> Combat {
        let (game, is_attack) = (&self.round.game, decision.kind == DecisionKind::ATTACK);
        let (view, defender) = (game.view(Some(decision.player)), game.defending_player());
        let walkers =
            game.zone(defender, Zone::BATTLEFIELD).filter(|it| game.object(*it).is(Types::PLANESWALKER));
        let opposing: Vec<Entity> = match is_attack {
            true => std::iter::once(Entity::player(defender)).chain(walkers).collect(),
            false => game.attackers().collect(),
        };
        let fighter = |creature: &Entity| {
            let can_fight = |other: &&Entity| match is_attack {
                true => view.can_attack(*creature, **other),
                false => view.can_block(*creature, **other),
            };
            let duty = if is_attack { Rules::MUST_ATTACK } else { Rules::MUST_BLOCK };
            Fighter {
                id: self.ids.of(*creature),
                targets: opposing.iter().filter(can_fight).map(|other| self.ids.of(*other)).collect(),
                must: game.object(*creature).traits.rules.contains(duty),
            }
        };
        Combat {
            creatures: game
                .undeclared()
                .iter()
                .take(MOST_PAIRS / opposing.len().max(1))
                .map(fighter)
                .collect(),
            declared: game.declared().map(|pair| self.assignment(pair)).collect(),
        }
    }

    pub fn assignment(&self, (creature, target): (Entity, Entity)) -> Assignment {
        Assignment { creature: self.ids.of(creature), target: self.ids.of(target) }
    }

    fn prompt(&self, decision: &Decision) -> String {
        let (source, subject) =
            (self.name(decision.source), self.detailed(decision.subject, decision.player));
        let has_source = !decision.source.is_none() && decision.source.as_player().is_none();
        let about = |text: &str| if has_source { format!("{source}: {text}") } else { capitalised(text) };
        let written = self.round.wording.written(decision.ability);
        let progress = match (decision.min, decision.max) {
            (_, ..=1) => String::new(),
            (_, i32::MAX) if decision.picked == 0 => " (any number)".into(),
            (_, i32::MAX) => format!(" ({} so far)", decision.picked),
            (min, max) => {
                format!(" ({} of {}{max})", decision.picked + 1, if min < max { "up to " } else { "" })
            }
        };
        match decision.kind {
            DecisionKind::PRIORITY => self.priority_prompt(decision.player),
            DecisionKind::MULLIGAN if decision.picked == 0 => "Keep this hand?".into(),
            DecisionKind::MULLIGAN => format!("Keep this hand, and put {} on the bottom?", decision.picked),
            DecisionKind::MODE => about(&format!("choose a mode{progress}")),
            DecisionKind::CARD_NAME => about("choose a card name, or type any other"),
            DecisionKind::OPTION => about("choose one"),
            DecisionKind::X => about("choose X"),
            DecisionKind::KICKER => {
                about(&format!("pay the optional cost? {}", self.round.wording.ability(decision.ability)))
            }
            DecisionKind::OBJECT if self.round.game.is_splicing() => about("splice a card onto it?"),
            DecisionKind::NUMBER if self.round.game.costs_offered().is_some() => about("choose a cost"),
            DecisionKind::NUMBER
                if self.round.game.choices().iter().any(|it| self.round.game.playing(it).is_some()) =>
            {
                about("choose how to play it")
            }
            DecisionKind::TARGET => {
                let phrases = written.map(|(it, face)| target_phrases(it, face));
                let phrase = phrases.and_then(|phrases| phrases.into_iter().nth(decision.index as usize));
                about(&format!("choose {}{progress}", phrase.as_deref().unwrap_or("a target")))
            }
            DecisionKind::DIVIDE => about(&format!("how much for {subject}?")),
            DecisionKind::COST => about(&format!("to pay, choose {}{progress}", purpose(decision.purpose))),
            DecisionKind::OBJECT
                if matches!(
                    written,
                    Some((
                        hotcast_model::Ability::Spell(hotcast_model::Effect::Faces(
                            hotcast_model::FaceEffect::MergeWith { .. }
                        )),
                        _
                    ))
                ) =>
            {
                about("choose which goes on top")
            }
            DecisionKind::OBJECT => about(&format!("choose {}{progress}", purpose(decision.purpose))),
            DecisionKind::SEARCH => about(&format!("search for a card{progress}")),
            DecisionKind::MAY | DecisionKind::PAY => about(&format!("{}?", self.offer(decision))),
            DecisionKind::MANA => about("choose the mana to add"),
            DecisionKind::ATTACK => format!("Attack with {subject}?"),
            DecisionKind::BLOCK => format!("Block with {subject}?"),
            DecisionKind::DAMAGE => about(&format!(
                "assign damage to {subject}; {} is lethal, {} is left",
                decision.index, decision.max
            )),
            DecisionKind::ORDER_TRIGGERS => "Choose the trigger that resolves first".into(),
            DecisionKind::ORDER_REPLACEMENTS => format!("Choose the effect that applies first to {subject}"),
            DecisionKind::ORDER_CARDS => about("choose the card that goes nearest to the top"),
            DecisionKind::LEGEND => "Choose the legend that stays".into(),
            kind => about(&format!("choose a {}", spaced(kind.name()))),
        }
    }

    fn priority_prompt(&self, player: Player) -> String {
        let game = &self.round.game;
        if let Some(top) = game.stack().next_back() {
            return format!("Respond to {}, or let it resolve", self.name(top));
        }
        let whose = match game.active() == player {
            true => "Your".to_owned(),
            false => format!("{}'s", self.name(Entity::player(game.active()))),
        };
        match self.mana(player).trim() {
            "" => format!("{whose} {}", step_name(game.step())),
            mana => format!("{whose} {}: passing loses {mana}", step_name(game.step())),
        }
    }

    /// A label, after its question unless it makes sense alone.
    pub fn deed(&self, decision: &Decision, choice: &Choice) -> String {
        let label = self.label(decision, choice);
        match decision.kind {
            DecisionKind::PRIORITY | DecisionKind::MULLIGAN => label,
            DecisionKind::ATTACK | DecisionKind::BLOCK => {
                format!("{label} with {}", self.name(decision.subject))
            }
            _ => format!("{} — {label}", self.prompt(decision)),
        }
    }

    pub fn label(&self, decision: &Decision, choice: &Choice) -> String {
        let (game, wording) = (&self.round.game, &self.round.wording);
        let (name, ability) = (self.name(choice.entity), wording.ability(choice.ability));
        let playing = game.playing(choice);
        let object = game.object(playing.as_ref().map_or(choice.entity, |it| it.card));
        let from = match object.zone {
            Zone::OUTSIDE => " from outside the game".to_owned(),
            Zone::GRAVEYARD | Zone::EXILE | Zone::LIBRARY => format!(" from {}", object.zone.name()),
            _ => String::new(),
        };
        let detailed = || self.detailed(choice.entity, decision.player);
        let fixed = match (choice.kind, decision.kind) {
            (ChoiceKind::PASS, _) => "Pass",
            (ChoiceKind::DONE, DecisionKind::SEARCH) if decision.picked == 0 => "Find nothing",
            (ChoiceKind::YES, DecisionKind::MULLIGAN) => "Mulligan",
            (ChoiceKind::NO, DecisionKind::MULLIGAN) => "Keep",
            (ChoiceKind::YES, DecisionKind::PAY) => "Pay",
            (ChoiceKind::NO, DecisionKind::PAY) => "Don't pay",
            (ChoiceKind::NO, DecisionKind::ATTACK) => "Don't attack",
            (ChoiceKind::NO, DecisionKind::BLOCK) => "Don't block",
            (ChoiceKind::NUMBER, DecisionKind::KICKER) if choice.number == 0 => "Don't pay",
            (ChoiceKind::NUMBER, DecisionKind::KICKER) if decision.max == 1 => "Pay",
            _ => "",
        };
        match (choice.kind, decision.kind) {
            _ if !fixed.is_empty() => fixed.to_owned(),
            (ChoiceKind::PLAY_LAND | ChoiceKind::CAST | ChoiceKind::NUMBER, _)
                if let Some(playing) = playing =>
            {
                let (card, face) = (wording.card(playing.face), &game.pool().face(playing.face).written);
                let (name, terms) = (&card.name, hotcast_wording::terms_text(&playing.terms, face));
                match (playing.is_alternative, playing.ability) {
                    _ if face.types.contains(hotcast_model::Types::LAND) => format!("Play {name}{from}"),
                    (false, _) => format!("Cast {name}{from} {}{terms}", card.cost),
                    (true, None)
                        if matches!(
                            game.pool().face(playing.face).sides.role,
                            hotcast_rules::Role::Prototype | hotcast_rules::Role::Fused
                        ) =>
                    {
                        format!("Cast {name}{from} {}{terms}", card.cost)
                    }
                    (true, None) => format!("Cast {name}{from}{terms}"),
                    (true, Some(cost)) => format!("Cast {name}{from}: {}", wording.ability(cost)),
                }
            }
            (ChoiceKind::NUMBER, _)
                if let Some(cost) =
                    game.costs_offered().and_then(|costs| costs.get(choice.number as usize)) =>
            {
                capitalised(&hotcast_wording::payment_text(
                    cost,
                    &game.pool().face(game.object(decision.source).card).written,
                ))
            }
            (ChoiceKind::ACTIVATE, _) if let Some(door) = game.pool().door_unlocked_by(choice.ability) => {
                format!("Unlock {} {}", wording.card(door).name, wording.card(door).cost)
            }
            (ChoiceKind::CAST_FACE_DOWN, _) => format!("Cast {name} face down {{3}}"),
            (ChoiceKind::ACTIVATE | ChoiceKind::MANA | ChoiceKind::ABILITY, _) => {
                format!("{} — {ability}", capitalised(&name))
            }
            (ChoiceKind::TURN_FACE_UP, _) => {
                format!("Turn {} face up: {ability}", wording.card(object.card).name)
            }
            (ChoiceKind::ENTITY, DecisionKind::ATTACK) => format!("Attack {}", detailed()),
            (ChoiceKind::ENTITY, DecisionKind::BLOCK) => format!("Block {}", detailed()),
            (ChoiceKind::ENTITY, _) => detailed(),
            (ChoiceKind::NUMBER, DecisionKind::MODE) => {
                let modes =
                    wording.written(decision.ability).map(|(ability, face)| mode_texts(ability, face));
                let text = modes.and_then(|modes| modes.into_iter().nth(choice.number as usize));
                text.unwrap_or_else(|| format!("Mode {}", choice.number + 1))
            }
            (ChoiceKind::NUMBER, DecisionKind::KICKER) => format!("Pay {} ×", choice.number),
            _ => capitalised(&game.describe(choice)),
        }
    }

    /// A name with what tells the object from others like it: `Grizzly Bears (yours, 2/2, tapped)`.
    fn detailed(&self, entity: Entity, viewer: Player) -> String {
        let (object, name) = (self.round.game.object(entity), self.name(entity));
        if !matches!(object.zone, Zone::BATTLEFIELD | Zone::GRAVEYARD | Zone::STACK) {
            return name;
        }
        let is_permanent = object.zone == Zone::BATTLEFIELD;
        let whose = format!("{}'s", self.round.names[object.controller.index()]);
        let details = [
            Some(if object.controller == viewer { "yours".to_owned() } else { whose }),
            (!is_permanent).then(|| object.zone.name().to_owned()),
            (is_permanent && object.is(Types::CREATURE))
                .then(|| format!("{}/{}", object.traits.power, object.traits.toughness)),
            (object.damage > 0).then(|| format!("{} damage", object.damage)),
            (object.is_tapped() && !object.is_attacking()).then(|| "tapped".to_owned()),
        ];
        format!("{name} ({})", details.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

fn purpose(purpose: Purpose) -> String {
    let verb = match purpose {
        Purpose::OTHER => return "one".into(),
        Purpose::TO_HAND => "put into a hand",
        Purpose::TO_BATTLEFIELD => "put onto the battlefield",
        Purpose::TO_GRAVEYARD => "put into the graveyard",
        Purpose::TO_TOP => "put on top of the library",
        Purpose::TO_BOTTOM => "put on the bottom of the library",
        _ => purpose.name(),
    };
    format!("what to {verb}")
}
