//! The verbs of instructions, by family. Each rule starts at its verb; a player's verb has its
//! subject in [`Scope::actor`](super::discourse::Scope::actor).

mod alterations;
mod cards;
mod choices;
mod continuous;
mod counters;
mod creation;
mod damage;
mod faces;
mod library;
mod mana;
mod permanents;
mod piles;
mod places;
mod players;
mod prevention;
mod searching;
mod spells;
mod turns;
mod zones;

pub use choices::either;
pub use prevention::as_permanent;

use super::discourse::Mention;
use super::parser::{Parser, Rule, require};
use hotcast_model::{Effect, Ref, Zone};

impl<'a> Parser<'a> {
    pub fn actor(&self) -> Ref {
        self.said.scope.actor.clone()
    }

    /// Only the controller of the ability can be told to do this.
    fn only_you(&self) -> Option<()> {
        require(self.said.scope.actor == Ref::You)
    }

    /// Notes what the instruction does, and returns it.
    fn done(&mut self, effect: Effect) -> Option<Effect> {
        self.said.record(&effect);
        Some(effect)
    }

    pub fn player_verb(&mut self) -> Option<Effect> {
        if let Some(effect) = self.first_of(&[Self::clash, Self::manifest]).or_else(|| self.defined_verb()) {
            return Some(effect);
        }
        let word = self.word();
        let stem = word.strip_suffix('s').unwrap_or(word);
        let rules: &[Rule<'a, Effect>] = match stem {
            "proliferate" => &[Self::proliferate],
            "add" => &[Self::add_mana],
            "attach" => &[Self::attach],
            "cast" => &[Self::cast_free],
            "choose" => &[Self::another_counter, Self::choose_player, Self::choose_one_of_each, Self::choose],
            "change" => &[Self::change_target, Self::resize],
            "exchange" => &[Self::exchange],
            "move" => &[Self::move_counters],
            "repeat" => &[Self::repeat_process],
            "separate" => &[Self::separate],
            "copy" | "copie" => &[Self::copy_spell],
            "counter" => &[Self::counter],
            "create" => &[Self::create],
            "destroy" | "sacrifice" | "regenerate" => &[Self::act_on_permanents],
            "discard" => &[Self::discard],
            "distribute" => &[Self::distribute_counters],
            "double" => &[Self::double, Self::double_size],
            "draw" | "mill" => &[Self::draw_or_mill, Self::draw_up_to],
            "exile" => &[Self::meld, Self::reveal_until, Self::exile],
            "roll" => &[Self::roll],
            "face" => &[Self::villainous_choice],
            "unattach" => &[Self::unattach],
            "flip" => &[Self::flip_coins, Self::turn_over],
            "take" | "win" => &[Self::game_action],
            "transform" | "convert" => &[Self::turn_over],
            "turn" => &[Self::turn_up_or_down],
            "gain" => &[
                Self::change_life,
                Self::gain_control,
                Self::take_spell,
                Self::control_player,
                Self::rule_for_player,
            ],
            "look" => &[Self::look, Self::peek_at],
            "lose" => &[Self::lose_counters, Self::change_life, Self::game_action],
            "prevent" => &[Self::prevent],
            "put" => &[Self::put_counters, Self::create, Self::put, Self::put_counters_on_cards],
            "remove" => &[Self::remove_counters, Self::exile, Self::remove_from_combat],
            "return" => &[Self::put],
            "reveal" => &[Self::reveal_until, Self::reveal],
            "scry" | "scrie" | "surveil" => &[Self::scry],
            "search" | "searche" => &[Self::search, Self::search_for],
            "shuffle" => &[Self::shuffle],
            "switch" => &[Self::switch_size],
            "tap" | "untap" => &[Self::tap_or_untap, Self::act_on_permanents],
            "can't" | "play" | "have" | "ha" => &[Self::rule_for_player, Self::lasting_player_rule],
            "control" => &[Self::control_player],
            "end" => &[Self::end_the_turn],
            "skip" => &[Self::skip_next],
            _ => &[],
        };
        self.first_of(rules)
    }

    /// The subject of a clause about objects.
    pub fn subject_object(&mut self) -> Option<Mention> {
        if self.peek("it also? deals") {
            return self.need("it").and_then(|()| self.source_of_damage());
        }
        if self.eat("it") {
            // As a subject, "it" is the subject of the trigger, not its second party.
            return self.it(|mention| !mention.is_rival && mention.sort.zone != Zone::STACK);
        }
        self.several(Self::object)
    }

    pub fn object_does(&mut self, subject: &Mention) -> Option<Effect> {
        self.eat("also|then");
        let rules = [
            Self::deal_damage,
            Self::fight,
            Self::stay_tapped,
            Self::enter,
            Self::defined_deed,
            Self::become_prepared,
            Self::gain_either,
            Self::change,
        ];
        rules.into_iter().find_map(|rule| self.attempt(|p| rule(p, subject)))
    }

    /// Clauses whose subject is neither a player nor what they act on.
    pub fn impersonal(&mut self) -> Option<Effect> {
        self.first_of(&[Self::set_life, Self::rule_this_turn, Self::extra_combat, Self::redirect])
    }
}
