//! A game of Magic, and everything that can be done with one from outside.
//!
//! The modules below carry out the rules, and only they can reach its fields.

pub(crate) mod casting;
pub(crate) mod combat;
pub(crate) mod designations;
pub(crate) mod eval;
pub(crate) mod events;
pub(crate) mod faces;
pub(crate) mod flow;
pub(crate) mod layers;
pub(crate) mod mana;
pub(crate) mod resolve;
pub(crate) mod state;
pub(crate) mod text;
pub(crate) mod view;

use crate::prelude::*;
use crate::{Held, Playing, Pool};
use flow::{IllegalMove, Outcome, Shortcuts, Stops, limits};
use hotcast_model::{Cost, Ref};
use state::{NotAtPriority, Position, Remains, Setup};
use text::SeatLine;
use view::View;

/// At every decision, in mid-resolution too, it is data that can be cloned.
pub struct Game<'p> {
    pool: &'p Pool,
    shortcuts: PerPlayer<Shortcuts>,

    // The position.
    objects: state::Objects,
    players: PerPlayer<state::PlayerState>,
    battlefield: state::Battlefield,
    exile: Vec<Slot>,
    stack: Vec<resolve::StackItem>,
    phased_out: Vec<state::PhasedOut>,
    /// Tokens and copies that have left the battlefield or the stack (rule 704.5d).
    strays: Vec<Slot>,
    turn: flow::Turn,
    combat: combat::Combat,
    ongoing: Vec<resolve::Ongoing>,
    markers: Vec<designations::Marker>,
    /// Abilities that have triggered and aren't on the stack yet.
    triggered: Vec<events::Triggered>,
    /// What remains to be done, and the open decision.
    flow: flow::Flow,
    rng: state::Rng,
    clock: u32,

    // The past, as far as cards can ask about it.
    /// Objects as they last were before changing zones this turn.
    last_known: Vec<(Entity, Object)>,
    /// The choices of spells that left the stack this turn, for copies of them.
    departed_spells: Vec<(Entity, resolve::StackItem)>,
    /// This turn's events, of the kinds that some card asks about.
    history: Vec<Event>,
    /// For each of those, what dealt the damage or entered, as it was then. Empty if no card asks.
    history_objects: Vec<Option<(Entity, Object)>>,
    /// The history of each player's last turn, the latest one last. Empty if no card asks.
    last_turns: Vec<(Player, Vec<Event>)>,

    // Bookkeeping, which no rule reads.
    layers: layers::Layers,
    /// Slots whose token or ability has ceased to exist.
    free_slots: Vec<Slot>,
    log: Option<Box<text::Log>>,
}

clone_fields!(Game<'p>:
    markers, last_turns,
    pool, objects, free_slots, strays, last_known, departed_spells, phased_out, players, battlefield, exile,
    stack, turn, combat, ongoing, triggered, history, history_objects, layers, flow, shortcuts, rng, clock, log,
);

/// Starting a game.
impl<'p> Game<'p> {
    /// Shuffles, deals, and runs to the first decision (rule 103).
    pub fn new(pool: &'p Pool, decks: [&[FaceId]; PLAYERS], setup: Setup) -> Game<'p> {
        Game::from_decks(pool, decks, [&[]; PLAYERS], setup)
    }

    /// [`Game::new`] with cards outside the game. The first of a sideboard that can be its player's companion is.
    pub fn with_sideboards(
        pool: &'p Pool,
        decks: [&[FaceId]; PLAYERS],
        sideboards: [&[FaceId]; PLAYERS],
        setup: Setup,
    ) -> Game<'p> {
        Game::from_decks(pool, decks, sideboards, setup)
    }

    /// Sets up the position and runs to its first decision. The first player draws in their first
    /// turn, since the game is under way.
    pub fn from_position(pool: &'p Pool, position: &Position, setup: Setup) -> Game<'p> {
        Game::set_up(pool, position, setup, |_| {})
    }

    /// [`Game::from_position`] in a later turn, in which the active player may have played lands.
    /// `remains` has an entry for each placement, the first player's first.
    pub fn resume(
        pool: &'p Pool,
        position: &Position,
        remains: &[Remains],
        (turn, lands_played): (u32, i32),
        setup: Setup,
    ) -> Game<'p> {
        Game::from_remains(pool, position, remains, (turn, lands_played), setup)
    }

    /// Moves the game onto a pool that [extends](crate::PoolBuilder::extending) its own, and gives every
    /// card and copy with the first face of a pair the second. The position is otherwise the same.
    ///
    /// What is already under way keeps its old text: abilities, instants and sorceries on the stack,
    /// effects that have begun, and tokens that aren't copies.
    pub fn revise(&mut self, pool: &'p Pool, edits: &[(FaceId, FaceId)]) -> Result<(), NotAtPriority> {
        self.swap_faces(pool, edits)
    }
}

/// Playing it.
impl<'p> Game<'p> {
    /// The question that the game has stopped at; `None` once it is over.
    #[inline]
    pub fn decision(&self) -> Option<&Decision> {
        self.flow.waiting.then_some(&self.flow.decision)
    }

    #[inline]
    pub fn choices(&self) -> &[Choice] {
        if self.flow.waiting { &self.flow.choices } else { &[] }
    }

    /// The move of each of the [choices](Self::choices), in the same order.
    #[inline]
    pub fn moves(&self) -> &[Move] {
        if self.flow.waiting { &self.flow.moves } else { &[] }
    }

    /// Takes an option, and runs on to the next decision or the end of the game.
    pub fn apply(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.answer(mv)
    }

    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.flow.outcome
    }

    pub fn error(&self) -> Option<&str> {
        self.flow.error.get().map(String::as_str)
    }

    /// The first limit that kept a legal option from a player, which a result should mention.
    pub fn curtailed(&self) -> Option<limits::Curtailed> {
        self.flow.curtailed.get().copied()
    }

    /// How many casts and activations were begun, couldn't be completed, and were taken back.
    pub fn dead_ends(&self) -> u32 {
        self.flow.dead_end_count
    }

    /// Whether the decision is part of an action that the player took with priority.
    pub fn is_casting(&self) -> bool {
        self.draft().is_some_and(|draft| draft.origin.is_some())
    }
}

/// Each seat's shortcuts.
impl<'p> Game<'p> {
    pub fn shortcuts(&self, player: Player) -> Shortcuts {
        self.shortcuts[player]
    }

    /// Changes a seat's policy. If that seat is being asked, the question is asked again under it.
    pub fn set_shortcuts(&mut self, player: Player, shortcuts: Shortcuts) {
        self.change_shortcuts(player, shortcuts)
    }

    /// Whether a seat with these stops is offered priority at this point.
    pub fn is_stop(&self, player: Player, stops: Stops) -> bool {
        self.stops_here(player, stops)
    }

    /// Has the active player asked at their first priority of each first main phase, whatever their
    /// shortcuts and even if they can only pass. Rollouts can then be compared at the same moment.
    pub fn pause_each_turn(&mut self, pauses: bool) {
        self.flow.pauses = pauses;
    }

    /// Lists these first among this combat's blockers, once they are declared. The order has no
    /// meaning in the rules; it is only the order of the questions about damage.
    pub fn prefer_blocker_order(&mut self, blockers: &[Entity]) {
        self.combat.preferred_order = blockers.to_vec();
    }
}

/// What a player may know.
impl<'p> Game<'p> {
    pub fn view(&self, viewer: Option<Player>) -> View<'_, 'p> {
        View { game: self, viewer }
    }

    /// A playable copy in which what `viewer` doesn't know is dealt again from `seed`: the other
    /// hand, face-down cards, the order of the libraries, and all future randomness.
    pub fn sample(&self, viewer: Player, seed: u64) -> Game<'p> {
        let mut sample = self.clone();
        sample.redeal(viewer, seed);
        sample
    }

    /// Turns this game into a [sample](Self::sample) of itself.
    pub fn redeal(&mut self, viewer: Player, seed: u64) {
        self.deal_unknown_cards(viewer, seed)
    }

    /// A hash of what `viewer` knows of the position, or with no viewer of all of it. How the
    /// position came about doesn't count: timestamps, the turn's history and the generator.
    pub fn hash(&self, viewer: Option<Player>) -> u64 {
        self.position_hash(viewer)
    }
}

/// The whole truth, hidden cards too.
impl<'p> Game<'p> {
    #[inline]
    pub fn pool(&self) -> &'p Pool {
        self.pool
    }

    /// The number of the turn, from 1, extra turns included.
    pub fn turn(&self) -> u32 {
        self.turn.number
    }

    pub fn step(&self) -> Step {
        self.turn.step
    }

    pub fn active(&self) -> Player {
        self.turn.active
    }

    pub fn life(&self, player: Player) -> i32 {
        self.player(player).life
    }

    /// How much of each [`ManaType`] is in the player's pool.
    pub fn mana_pool(&self, player: Player) -> [i32; 6] {
        self.mana_by_type(player)
    }

    /// The player's objects in a zone: by controller on the battlefield and the stack, and otherwise
    /// by owner. A library and the stack come from the top, the rest in order of arrival.
    pub fn zone(&self, player: Player, zone: Zone) -> impl Iterator<Item = Entity> + use<> {
        self.objects_in(player, zone)
    }

    /// The spells and abilities on the stack, from the bottom.
    pub fn stack(&self) -> impl DoubleEndedIterator<Item = Entity> + ExactSizeIterator {
        self.stack.iter().map(|item| self.entity(item.slot))
    }

    /// The permanents that are phased out, which no zone lists.
    pub fn phased_out(&self) -> impl Iterator<Item = Entity> {
        self.phased_out.iter().map(|away| self.entity(away.slot))
    }

    /// The object, if it hasn't changed zones since it was `entity`.
    #[inline]
    pub fn live(&self, entity: Entity) -> Option<&Object> {
        self.objects.get(entity.slot as usize).filter(|object| object.generation == entity.generation)
    }

    /// The object as it is, or as it last was (rule 608.2h). A card that left a hidden zone unseen
    /// answers as it is now, and anything forgotten or made up is a blank.
    #[inline]
    pub fn object(&self, entity: Entity) -> &Object {
        self.live(entity).unwrap_or_else(|| self.departed(entity))
    }

    /// How many players, cards, tokens and abilities there are.
    pub fn object_count(&self) -> usize {
        self.objects.len() - self.free_slots.len()
    }

    /// Its current name: empty if it is face down, a player or an ability.
    pub fn name(&self, entity: Entity) -> &'p str {
        &self.pool.face(self.object(entity).traits.face).name
    }

    /// The tag that its [`Placement`](crate::Placement) gave the card, or 0.
    pub fn tag_of(&self, entity: Entity) -> u16 {
        self.object(entity).tag & !Object::FROM_OUTSIDE
    }

    pub fn counters(&self, entity: Entity, kind: Symbol) -> i32 {
        self.object(entity).counters(kind)
    }

    pub fn has_subtype(&self, entity: Entity, subtype: Symbol) -> bool {
        self.object(entity).has_subtype(self.pool, subtype)
    }

    /// Its abilities, printed ones first, apart from built-in keywords and those of the rules.
    pub fn abilities(&self, entity: Entity) -> impl Iterator<Item = AbilityId> {
        self.object(entity).abilities(self.pool).filter(|(_, ability)| !ability.intrinsic).map(|(id, _)| id)
    }

    /// Its abilities as script lines, built-in keywords too, with a chosen colour filled in.
    pub fn ability_texts(&self, entity: Entity) -> Vec<String> {
        self.ability_scripts(entity)
    }

    /// For an ability on the stack its source, and for anything else itself.
    pub fn source_of(&self, entity: Entity) -> Entity {
        self.stack_item(entity).map_or(entity, |item| item.scope.source)
    }

    /// The targets of a spell or ability on the stack.
    pub fn targets_of(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.stack_item(entity).into_iter().flat_map(|item| item.scope.targets())
    }

    pub fn remains(&self, entity: Entity) -> Remains {
        self.remains_of(entity)
    }

    /// What it is as printed, and then each effect that applies to it, in the order of the layers.
    pub fn layer_steps(&self, entity: Entity) -> Vec<crate::LayerStep> {
        self.explain_layers(entity)
    }

    /// Whether the cached characteristics and actions are what working them all out afresh gives.
    pub fn cache_is_fresh(&self) -> bool {
        self.layers_are_fresh()
    }
}

/// Combat.
impl<'p> Game<'p> {
    #[inline]
    pub fn defending_player(&self) -> Player {
        Self::next_player(self.turn.active)
    }

    pub fn attackers(&self) -> impl Iterator<Item = Entity> {
        self.combat.attackers.iter().map(|slot| self.entity(*slot))
    }

    /// The creatures blocking `attacker`, in the order in which it assigns damage to them.
    pub fn blockers(&self, attacker: Entity) -> impl Iterator<Item = Entity> {
        self.blockers_of(attacker)
    }

    /// What a creature attacks or blocks.
    pub fn combat_partner(&self, entity: Entity) -> Option<Entity> {
        self.live(entity).filter(|object| object.has_status(Status::IN_COMBAT)).map(|object| object.partner)
    }

    /// The creatures picked so far in the declaration being made, each with what it attacks or blocks.
    pub fn declared(&self) -> impl Iterator<Item = (Entity, Entity)> {
        self.declared_so_far()
    }

    /// The creatures still to be asked about in the declaration being made, the current one first.
    pub fn undeclared(&self) -> &[Entity] {
        self.still_to_declare()
    }

    /// Whether the creature could attack `defender` if it were untapped and not summoning sick.
    pub fn could_attack(&self, creature: Entity, defender: Entity) -> bool {
        self.is_able_to_attack(creature, defender)
    }

    /// Whether `blocker` could block `attacker` if it were untapped and that were attacking.
    pub fn could_block(&self, blocker: Entity, attacker: Entity) -> bool {
        self.is_able_to_block(blocker, attacker)
    }
}

/// Words for people.
impl<'p> Game<'p> {
    /// How an object or player is called in text: `p1`, `Forest`, `Soldier token`.
    pub fn label(&self, entity: Entity) -> String {
        self.label_of(entity)
    }

    /// The pending decision, or an empty string once the game is over.
    pub fn question(&self) -> String {
        self.word_question()
    }

    pub fn describe(&self, choice: &Choice) -> String {
        self.word_choice(choice)
    }

    /// The readable log, if the game was set up to keep one.
    pub fn log(&self) -> &[String] {
        self.log.as_ref().map_or(&[], |log| &log.lines)
    }

    /// From now on, keeps a log for each seat in place of [`Game::log`], or else none at all.
    pub fn keep_seat_log(&mut self, keep: bool) {
        self.begin_seat_log(keep)
    }

    /// The seats' lines since this was last called.
    pub fn take_seat_log(&mut self) -> Vec<SeatLine> {
        self.drain_seat_log()
    }
}

/// What lies behind a decision, an option or an object, for those who show it to a person.
impl<'p> Game<'p> {
    /// How the option of the open decision would play a card, if it would.
    pub fn playing(&self, choice: &Choice) -> Option<Playing<'p>> {
        self.how_played(choice)
    }

    /// The costs that the open decision is between, in the order of their numbers.
    pub fn costs_offered(&self) -> Option<&'p [Cost]> {
        self.offered_costs()
    }

    /// Whether the open decision is which card to splice.
    pub fn is_splicing(&self) -> bool {
        self.asks_for_splice()
    }

    /// What a player or a permanent has, or for no entity the game.
    pub fn held_by(&self, holder: Entity) -> impl Iterator<Item = Held<'p>> {
        self.designations_of(holder)
    }

    /// The rank with which it has the designation, or last had it; 0 if it doesn't.
    pub fn rank(&self, holder: Entity, name: Symbol) -> i32 {
        self.rank_of(holder, name)
    }

    /// If a card name is being asked for, the choice that gives this one, whether it is listed or not.
    pub fn naming(&self, name: Symbol) -> Option<Choice> {
        self.choice_of_name(name)
    }

    /// What the resolving effect that asks means by `it`, `seen` or `that`.
    pub fn referents(&self, pronoun: &Ref) -> Vec<Entity> {
        self.find_pronoun(pronoun)
    }

    /// Which of its ability's options and payments is on offer, from 0, and how many that has.
    pub fn open_offer(&self) -> Option<(usize, usize)> {
        self.place_of_offer()
    }

    /// How many more uses of the ability that asks are waiting to be put on the stack, or to resolve.
    pub fn alike_waiting(&self) -> usize {
        self.count_alike_waiting()
    }
}
