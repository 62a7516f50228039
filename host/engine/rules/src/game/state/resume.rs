//! Starting from a written position that has tokens, copies or face-down cards, in any turn.

use super::{Memory, NOTHING};
use crate::prelude::*;
use crate::{Pool, Position, Setup};

/// What an object in mid-game has that a [`Placement`](crate::Placement) doesn't say.
#[derive(Clone, Copy, Debug)]
pub struct Remains {
    pub token: bool,
    pub face_down: bool,
    /// Who controls it before continuous effects.
    pub controller: Player,
    /// Its own face, or the one that it entered as a copy of.
    pub copied: FaceId,
    pub chosen_color: Colors,
    pub chosen_type: Symbol,
    pub solved: bool,
    pub prepared: bool,
    /// If it is face down: it was manifested or cloaked, and it has ward.
    pub manifested: bool,
    pub warded: bool,
}

impl<'p> Game<'p> {
    pub(crate) fn remains_of(&self, entity: Entity) -> Remains {
        let object = self.object(entity);
        Remains {
            token: object.is_token(),
            face_down: object.is_face_down(),
            controller: object.base_controller,
            copied: object.copied,
            chosen_color: object.memory().color,
            chosen_type: object.memory().creature_type,
            solved: object.is_solved(),
            prepared: object.is_prepared(),
            manifested: object.is_face_down() && object.stage().manifested,
            warded: object.is_face_down() && object.stage().warded,
        }
    }

    pub(crate) fn from_remains(
        pool: &'p Pool,
        position: &Position,
        remains: &[Remains],
        (turn, lands_played): (u32, i32),
        setup: Setup,
    ) -> Game<'p> {
        Game::set_up(pool, position, setup, |game| {
            game.turn.number = turn.saturating_sub(1);
            game.player_mut(setup.first).lands_played = lands_played;
            game.players.iter_mut().for_each(|player| player.turns_taken = (game.turn.number / 2) as i32);
            for (object, remains) in game.objects.edit_all()[NOTHING + 1..].iter_mut().zip(remains) {
                object.status.set(Status::TOKEN, remains.token);
                object.status.set(Status::FACE_DOWN, remains.face_down);
                (object.base_controller, object.copied) = (remains.controller, remains.copied);
                if remains.face_down {
                    object.known = (object.zone == Zone::BATTLEFIELD)
                        .then_some(remains.controller)
                        .into_iter()
                        .collect();
                }
                let (color, creature_type) = (remains.chosen_color, remains.chosen_type);
                object.remember(Memory { color, creature_type, ..Memory::default() });
                if remains.solved || remains.manifested || remains.warded {
                    let stage = &mut object.more_mut().stage;
                    (stage.solved, stage.manifested, stage.warded) =
                        (remains.solved, remains.manifested, remains.warded);
                }
                object.reset_traits(pool);
            }
            let prepared = (NOTHING as Slot + 1..).zip(remains).filter(|(_, remains)| remains.prepared);
            prepared.for_each(|(slot, _)| game.prepare(slot));
        })
    }
}
