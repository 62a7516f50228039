//! Choosing a name, a type, a colour, a number or one of several words.

use super::{Frame, Role, Then};
use crate::game::eval::{IT, SEEN};
use crate::game::flow::Offer;
use crate::pool::{Op, OptionsOp};
use crate::prelude::*;
use hotcast_model::{Amount, ChoiceCondition, ChoiceEffect, Filter, subtypes};
use std::collections::BTreeSet;

const CARD_TYPES: [(Symbol, Types); 9] = [
    (Symbol::of("artifact"), Types::ARTIFACT),
    (Symbol::of("battle"), Types::BATTLE),
    (Symbol::of("creature"), Types::CREATURE),
    (Symbol::of("enchantment"), Types::ENCHANTMENT),
    (Symbol::of("instant"), Types::INSTANT),
    (Symbol::of("kindred"), Types::KINDRED),
    (Symbol::of("land"), Types::LAND),
    (Symbol::of("planeswalker"), Types::PLANESWALKER),
    (Symbol::of("sorcery"), Types::SORCERY),
];

impl Game<'_> {
    pub(super) fn choose_value(
        &mut self,
        frame: &mut Frame,
        effect: &ChoiceEffect,
        answer: Option<Choice>,
    ) -> Then {
        match (effect, answer) {
            (ChoiceEffect::Name { filter }, _) => self.choose_name(frame, filter, answer),
            (ChoiceEffect::Color { colors }, _) => self.choose_color(frame, *colors, answer),
            (ChoiceEffect::Colors, _) => self.choose_colors(frame, answer),
            (ChoiceEffect::Type { .. }, Some(choice)) => {
                frame.scope.memory.creature_type = Symbol(choice.number as u32);
                self.keep_choice(frame, &choice)
            }
            (ChoiceEffect::Type { among }, None) => {
                let types = CARD_TYPES.iter().filter(|(_, kind)| among.types.contains(*kind));
                let words =
                    types.map(|(word, _)| *word).chain(among.subtypes.iter().map(|name| name.symbol()));
                self.ask_word(frame, frame.scope.controller, words)
            }
            (ChoiceEffect::Word { .. }, Some(choice)) => {
                frame.scope.memory.name = Symbol(choice.number as u32);
                self.keep_choice(frame, &choice)
            }
            (ChoiceEffect::Word { words }, None) => {
                self.ask_word(frame, frame.scope.controller, words.iter().map(|word| word.symbol()))
            }
            (ChoiceEffect::Roll { sides, count }, _) => self.roll_dice(&mut frame.scope, sides, count),
            (ChoiceEffect::Flip { count, until_lost, uncalled }, _) => {
                let count = (!until_lost).then(|| self.quantity(count, &frame.scope));
                self.flip_coins(&mut frame.scope, count, !uncalled)
            }
        }
    }

    pub(crate) fn holds_for_choice(&self, condition: &ChoiceCondition, scope: &Scope) -> bool {
        let ChoiceCondition::Chose { word } = condition;
        scope.memory.name == word.symbol()
    }

    /// Whether it has the card type or subtype that was chosen.
    pub(crate) fn has_chosen_type(&self, object: &Object, scope: &Scope) -> bool {
        let chosen = scope.memory.creature_type;
        chosen != Symbol::NONE
            && (object.has_subtype(self.pool, chosen)
                || CARD_TYPES.iter().any(|(word, kind)| *word == chosen && object.is(*kind)))
    }

    pub(crate) fn ask_word(
        &mut self,
        frame: &Frame,
        player: Player,
        words: impl IntoIterator<Item = Symbol>,
    ) -> Then {
        let (mut choices, mut listed) = (self.blank_choices(), BTreeSet::new());
        let words = words.into_iter().filter(|word| listed.insert(*word));
        words.for_each(|word| choices.value(ChoiceKind::OPTION, word.0 as i32));
        if choices.is_empty() {
            return Then::Next;
        }
        Then::Ask(
            Decision { index: frame.pc as i32, ..frame.decision(DecisionKind::OPTION, player) },
            choices,
        )
    }

    /// Keeps the number of the option taken, from 1.
    pub(super) fn choose_option(
        &mut self,
        frame: &mut Frame,
        options: &OptionsOp,
        answer: Option<Choice>,
    ) -> Then {
        frame.scope.unbind(options.slot);
        let Some(player) = self.players_in(&options.by, &frame.scope).next() else { return Then::Next };
        let Some(choice) = answer else { return self.ask_word(frame, player, options.words.iter().copied()) };
        let scope = &mut frame.scope;
        let index = options.words.iter().position(|word| word.0 == choice.number as u32).unwrap_or(0);
        self.note(|game| {
            let option = game.option_text(&choice, Some((options, &*scope)));
            format!("{} chooses {option}", game.label(Entity::player(player)))
        });
        scope.add(options.slot, Entity::NONE, index as i32 + 1);
        for (pile, slot) in options.piles.into_iter().flatten().enumerate() {
            let objects: Entities = scope.bound(slot).collect();
            scope.bind(if pile == index { IT } else { SEEN }, objects);
        }
        Then::Next
    }

    /// An option of the open decision in words.
    pub(crate) fn word_option(&self, choice: &Choice) -> String {
        let asking = self.flow.tasks.last().and_then(|task| {
            let Task::Run(frame) = task else { return None };
            let Op::Options(options) = self.pool.ability(frame.ability).program.get(frame.pc)? else {
                return None;
            };
            Some((options, &frame.scope))
        });
        self.option_text(choice, asking)
    }

    fn option_text(&self, choice: &Choice, asking: Option<(&OptionsOp, &Scope)>) -> String {
        let word = Symbol(choice.number as u32);
        let card_type =
            CARD_TYPES.iter().find(|(known, _)| *known == word).map(|(_, kind)| kind.words().collect());
        let text =
            card_type.unwrap_or_else(|| self.pool.name_of(word).unwrap_or("the other").replace('_', " "));
        let pile = asking.and_then(|(options, scope)| {
            let slot = *options.piles?.get(options.words.iter().position(|known| *known == word)?)?;
            let label = |object| match self.object(object).known == PlayerSet::ALL {
                true => self.label(object),
                false => "a face-down card".to_owned(),
            };
            Some(scope.bound(slot).map(label).collect::<Vec<_>>().join(", "))
        });
        match pile {
            Some(pile) => format!("the {text} ({})", if pile.is_empty() { "empty" } else { &pile }),
            None => text,
        }
    }

    /// Logs the choice, and has the source remember it if that is entering or has just entered.
    fn keep_choice(&mut self, frame: &Frame, choice: &Choice) -> Then {
        let scope = &frame.scope;
        self.note(|game| {
            format!("{} chooses {}", game.label(Entity::player(scope.controller)), game.describe(choice))
        });
        let arrival = if frame.role == Role::Plain { scope.event.result } else { scope.event.subject };
        if scope.event.to == Zone::BATTLEFIELD && arrival == scope.source && self.live(arrival).is_some() {
            self.edit(arrival.slot, |object| object.remember(scope.memory));
            if frame.role == Role::Plain {
                self.touch(Reads::all());
                self.refresh_layers();
            }
        }
        Then::Next
    }

    pub(super) fn choose_color(&mut self, frame: &mut Frame, colors: Colors, answer: Option<Choice>) -> Then {
        if let Some(choice) = answer {
            frame.scope.memory.color = Colors::from_bits_truncate(choice.number as u8);
            return self.keep_choice(frame, &choice);
        }
        if colors.is_empty() {
            return Then::Next;
        }
        let mut choices = self.blank_choices();
        colors.iter().for_each(|color| choices.value(ChoiceKind::COLOR, color.bits().into()));
        Then::Ask(frame.decision(DecisionKind::COLOR, frame.scope.controller), choices)
    }

    /// Asks for one colour after another.
    fn choose_colors(&mut self, frame: &mut Frame, answer: Option<Choice>) -> Then {
        let chosen = &mut frame.scope.memory.color;
        match answer {
            None => *chosen = Colors::empty(),
            Some(choice) if choice.kind == ChoiceKind::COLOR => {
                *chosen |= Colors::from_bits_truncate(choice.number as u8)
            }
            Some(done) => {
                let all = Choice { kind: ChoiceKind::COLOR, number: chosen.bits().into(), ..done };
                return self.keep_choice(frame, &all);
            }
        }
        let mut choices = self.blank_choices();
        (Colors::all() - *chosen)
            .iter()
            .for_each(|color| choices.value(ChoiceKind::COLOR, color.bits().into()));
        if answer.is_some() {
            choices.plain(ChoiceKind::DONE);
        }
        Then::Ask(frame.decision(DecisionKind::COLOR, frame.scope.controller), choices)
    }

    pub(super) fn choose_number(
        &mut self,
        frame: &mut Frame,
        [low, high]: [&Amount; 2],
        answer: Option<Choice>,
    ) -> Then {
        if let Some(choice) = answer {
            frame.scope.memory.number = choice.number;
            return self.keep_choice(frame, &choice);
        }
        let (min, mut choices) = (self.amount(low, &frame.scope), self.blank_choices());
        let max = self.amount(high, &frame.scope).max(min);
        choices.numbers(min, max);
        Then::Ask(
            Decision { min, max, ..frame.decision(DecisionKind::NUMBER, frame.scope.controller) },
            choices,
        )
    }

    pub(super) fn choose_creature_type(&mut self, frame: &mut Frame, answer: Option<Choice>) -> Then {
        if let Some(choice) = answer {
            frame.scope.memory.creature_type = Symbol(choice.number as u32);
            return self.keep_choice(frame, &choice);
        }
        let (player, mut choices) = (frame.scope.controller, self.blank_choices());
        // The types that no card of the match has or names are all alike.
        let in_play = &self.pool.creature_types;
        let others =
            subtypes::creature_types().map(|name| Symbol::of(&name)).filter(|it| !in_play.contains(it));
        let others = others.take(if self.shortcuts[player].merge_alike { 1 } else { usize::MAX });
        let types = in_play.iter().copied().chain(others);
        types.for_each(|symbol| choices.value(ChoiceKind::CREATURE_TYPE, symbol.0 as i32));
        Then::Ask(frame.decision(DecisionKind::CREATURE_TYPE, player), choices)
    }

    /// Lists only the names that the player knows to be in the game: others' cards that they see, and then
    /// their own. Any other can be given with [`Game::naming`].
    pub(super) fn choose_name(&mut self, frame: &mut Frame, filter: &Filter, answer: Option<Choice>) -> Then {
        let (pool, player) = (self.pool, frame.scope.controller);
        let faces = (0..).map(FaceId).zip(pool.faces());
        // A split card has only its halves' names (rule 201.4b).
        let fits = |face: FaceId| {
            let card = Object::new(pool, face, player, Zone::NOWHERE);
            !pool.face(face).name.contains(" // ")
                && self.object_fits(filter, Entity::NONE, &card, &frame.scope)
        };
        let known = |own: bool| -> BTreeSet<Symbol> {
            let is_known = |it: &&Object| (it.owner == player) == own && (own || it.is_known_to(player));
            let cards = self
                .objects
                .iter()
                .filter(|it| !it.has_status(Status::TOKEN | Status::PLAYER | Status::ABILITY));
            let cards: BTreeSet<u32> = cards.filter(is_known).map(|it| it.card.0).collect();
            let named = faces.clone().filter(|(id, _)| cards.contains(&pool.card_of(*id).0) && fits(*id));
            named.map(|(_, face)| face.name_id).filter(|name| *name != Symbol::NONE).collect()
        };
        let (theirs, own) = (known(false), known(true));
        if let Some(choice) = answer {
            let name = Symbol(choice.number as u32);
            let is_legal = faces.filter(|(_, face)| face.name_id == name).any(|(id, _)| fits(id));
            frame.scope.memory.name = if is_legal { name } else { Symbol::NONE };
            // That the log can spell an unlisted name would show that the card is in the game.
            let spelt = if theirs.contains(&name) || own.contains(&name) { name } else { Symbol::NONE };
            return self.keep_choice(frame, &Choice { number: spelt.0 as i32, ..choice });
        }
        let mut choices = self.blank_choices();
        let names = theirs.iter().chain([&Symbol::NONE]).chain(own.difference(&theirs));
        names.for_each(|name| choices.value(ChoiceKind::CARD_NAME, name.0 as i32));
        Then::Ask(frame.decision(DecisionKind::CARD_NAME, player), choices)
    }

    pub(crate) fn choice_of_name(&self, name: Symbol) -> Option<Choice> {
        self.decision().filter(|decision| decision.kind == DecisionKind::CARD_NAME)?;
        let other = self.choices().iter().find(|choice| choice.number as u32 == Symbol::NONE.0)?;
        let mv = Move(other.mv.0 & !u64::from(u32::MAX) | u64::from(name.0));
        Some(Choice { mv, number: name.0 as i32, ..*other })
    }

    /// The choice that a move stands for, if it gives a card name that isn't listed.
    pub(crate) fn unlisted_choice(&self, mv: Move) -> Option<Choice> {
        self.naming(Symbol(mv.0 as u32)).filter(|choice| choice.mv == mv)
    }
}
