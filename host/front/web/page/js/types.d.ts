// The requests and replies of the JSON API, for the type checker. The browser never loads this file.
// Made from the Rust types by `UPDATE_DOCS=1 cargo test -p hotcast-web --test types`.

export interface Deletes {
  'seats/{secret}': { reply: Done };
  'profiles/{name}': { reply: Done };
  'profiles/preview': { reply: Done };
  'jobs/{id}': { reply: Job<JsonValue> };
  'decks/{name}': { reply: Done };
  'decks/parse': { reply: Done };
  'workshop/cards/{name}': { reply: Done };
}

export interface Gets {
  'status': { reply: ServerStatus };
  'seats/{secret}': { reply: State };
  'replays': { reply: Replays };
  'profiles': { reply: Profiles };
  'matches': { reply: Matches };
  'jobs/{id}': { reply: Job<JsonValue> };
  'decks': { reply: Decks };
  'decks/{name}': { reply: Deck };
  'decks/parse': { reply: Deck };
  'cards': { reply: FoundCards };
  'cards/{name}': { reply: PoolCard };
  'plugins': { reply: Plugins };
  'pictures': { reply: Pictures };
}

export interface Posts {
  'tables': { body: TablePlan; reply: Secrets };
  'seats/{secret}': { body: Command; reply: State };
  'replays/open': { body: ReplayWanted; reply: ReplayOpened };
  'profiles': { body: ProfileToSave; reply: Saved };
  'profiles/preview': { body: PreviewWanted; reply: Profile };
  'matches': { body: MatchWanted; reply: Job<MatchResult> };
  'decks': { body: DeckUpload; reply: SavedDeck };
  'decks/parse': { body: DeckUpload; reply: Deck };
  'workshop/check': { body: Typed; reply: Check };
  'workshop/save': { body: Typed; reply: Check };
  'workshop/cases': { body: CasesWanted; reply: Job<CaseResults> };
  'pictures': { body: PicturesWanted; reply: Job<PictureTally> };
}

export type Allowed = { cancel: boolean, undo: boolean, hint: boolean, concede: boolean, reveal: boolean, carry_over: boolean, };

export type Assignment = { creature: string, target: string, };

export type Card = Face & { id: string, owner: number, controller: number };

export type CaseOutcome = { name: string, path: string, line: number, ok: boolean, message: string | null, };

export type CaseResults = { passed: number, failed: number, cases: Array<CaseOutcome>, };

export type CasesWanted = { "card": string } | { "plugin": string };

export type Check = { format: DraftFormat, cards: Array<CheckedCard>, diagnostics: Array<Diagnostic>, paths: Array<string>, 
/**
 * The user's cards and keywords that saving the text would change.
 */
replaced: Array<Replaced>, };

export type CheckedCard = { 
/**
 * Of the user's own script of that name, as it is now.
 */
version: Version | null, card: Face, 
/**
 * What was understood.
 */
script: string, playable: boolean, problem: string | null, };

export type Combat = { creatures: Array<Fighter>, declared: Array<Assignment>, };

export type Command = { "do": "choose", decision: number, option: number, } | { "do": "name", decision: number, card: string, } | { "do": "declare", decision: number, assignments: Array<Assignment>, } | { "do": "pass_turn", on?: boolean, } | { "do": "cancel" } | { "do": "undo" } | { "do": "hint" } | { "do": "concede" } | { "do": "settings" } & SettingsChange | { "do": "sideboard", main?: { [key in string]: number }, play_first?: boolean, } | { "do": "swap_ai", seat?: number, profile: string | Tweak, } | { "do": "move_now" } | { "do": "reveal", on?: boolean, } | { "do": "pace", paused?: boolean, delay?: number, } | { "do": "step" } | { "do": "seek", position: number, } | { "do": "carry_over" } | { "do": "retry" } | { "do": "save_case", name: string, } | { "do": "leave" };

export type Crash = { plugin: string | null, 
/**
 * The AI whose code it was.
 */
seat: number | null, text: string, backtrace: Array<string>, };

export type CurvePoint = { turn: number, step: string, win: number, };

export type Decision = { id: number, kind: string, prompt: string, text: string | null, source: string | null, subject: string | null, purpose: string | null, picked: number, min: number, max: number, lethal: number | null, options: Array<Option>, casting: StackItem | null, combat: Combat | null, shown: Array<Card>, 
/**
 * How many more uses of the ability that asks are waiting to ask in their turn.
 */
alike: number, };

export type Deck = { name: string, playable: boolean, plays_partly: boolean, text: string, 
/**
 * The list as it is written.
 */
source: string, 
/**
 * `None` for a list that was only sent to be read.
 */
file: StoredDeck | null, main: Array<Entry>, sideboard: Array<Entry>, missing: Array<string>, diagnostics: Array<Diagnostic>, 
/**
 * Those that say that the list holds more than `main` and `sideboard`, or may mean something else.
 */
list_faults: Array<Diagnostic>, };

export type DeckCards = { main: Array<[number, string]>, sideboard: Array<[number, string]>, };

export type DeckPlan = string | { name?: string, text: string, };

export type DeckSummary = { name: string, 
/**
 * Its name as it was typed.
 */
title: string, version: Version, own: boolean, colors: Array<string>, size: number, sideboard_size: number, playable: boolean, 
/**
 * It isn't playable, but can be played without its cards' unread lines.
 */
plays_partly: boolean, 
/**
 * The first reason why it can't be played.
 */
problem: string | null, face: string | null, };

export type DeckUpload = { name?: string, text?: string, base64?: string, 
/**
 * The cards that the list should be changed to hold. All else in it stays.
 */
cards?: DeckCards, replaces?: Replaces, };

export type Decks = { decks: Array<DeckSummary>, };

export type Designation = { 
/**
 * "The monarch", "Speed 2", "Emblem"
 */
name: string, 
/**
 * The abilities that it brings.
 */
text: Array<string>, };

export type Diagnostic = { path: string, line: number, column: number, severity: "note" | "warning" | "error", message: string, };

export type Done = Record<symbol, never>;

export type DraftFormat = "script" | "rules_text";

export type Entry = { count: number, card: Face, };

export type ErrorReply = { error: string, };

export type Face = { name: string, cost: string, mana_value: number, colors: Array<string>, type_line: string, types: Array<string>, text: Array<string>, id?: string, subtypes?: Array<string>, keywords?: Array<string>, produces?: Array<string>, power?: number, toughness?: number, printed_size?: string, loyalty?: number, owner?: number, controller?: number, damage?: number, counters?: { [key in string]: number }, tapped?: boolean, sick?: boolean, token?: boolean, face_down?: boolean, blocked?: boolean, attached_to?: string, attacking?: string, blocking?: string, designations?: Array<string>, layout?: string, other_faces?: Array<Face>, defense?: number, chapters?: number, level?: number, solved?: boolean, prepared?: boolean, hidden_face?: Face, playable?: boolean, };

export type Fighter = { id: string, targets: Array<string>, must: boolean, };

export type Finish = { replay: string | null, 
/**
 * The cards that played without their unread lines. Before the end, they would give away a deck.
 */
partial: Array<string>, winner: number | null, conceded: boolean, text: string, };

export type FoundCards = { total: number, cards: Array<Face>, };

export type Hint = { thinking: boolean, options: Array<number>, assignments: Array<Assignment>, text: string, };

export type Holdings = { life?: number, poison?: number, 
/**
 * The player's other counters.
 */
counters?: { [key in string]: number }, 
/**
 * Designations by name with their ranks, and emblems by script with their number. The first player has the game's.
 */
designations?: { [key in string]: number }, battlefield?: Array<Placed>, hand?: Array<Placed>, graveyard?: Array<Placed>, exile?: Array<Placed>, library?: Array<Placed>, };

export type Job<R> = { id: string, kind: JobKind, status: JobStatus, done: number, total: number, result: R | null, error: string | null, };

export type JobKind = "match" | "cases" | "pictures";

export type JobStatus = "running" | "done" | "stopped" | "failed";

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type LogLine = { n: number, turn: number, step: string, kind: string, text: string, };

export type MatchResult = { profiles: [string, string], games: number, wins: [number, number], draws: number, unfinished: number, errors: number, score: number, interval: [number, number], 
/**
 * The games that `score` counts.
 */
scored: number, overrides: Array<string>, partial: Array<string>, 
/**
 * What must be said wherever the score is shown.
 */
notices: Array<string>, };

export type MatchWanted = { a: string | Tweak, b: string | Tweak, decks?: Array<DeckPlan>, games?: number, seed?: number, 
/**
 * Lets a card play without its unread lines.
 */
partial?: boolean, };

export type Matches = { 
/**
 * Oldest first.
 */
matches: Array<Job<MatchResult>>, };

export type Mind = { seat: number, profile: Profile, millis: number | null, thought: Thought | null, };

export type Mode = "game" | "test" | "replay";

export type Option = { index: number, kind: string, label: string, object: string | null, number: number | null, card: Card | null, };

export type Panel = { thinking: boolean, revealed: boolean, evaluator: string | null, curve: Array<CurvePoint>, terms: Array<Term>, minds: Array<Mind>, };

export type PictureTally = { fetched: number, cached: number, missing: Array<string>, failed: Array<string>, };

export type Pictures = { cached: Array<string>, job: Job<PictureTally> | null, };

export type PicturesWanted = { quality: "low" | "high", decks?: Array<DeckPlan>, };

export type Placed = { card: string, count?: number | null, token?: boolean, 
/**
 * Tells tokens of one name apart.
 */
size?: [number, number] | null, copy_of?: string | null, 
/**
 * Which side of the card is up, unless it is the usual one.
 */
side?: string | null, level?: number | null, solved?: boolean, prepared?: boolean, face_down?: boolean, manifested?: boolean, warded?: boolean, controller?: number | null, tapped?: boolean, sick?: boolean, damage?: number, counters?: { [key in string]: number }, designations?: { [key in string]: number }, 
/**
 * A number other than 0 that `attached_to` can name.
 */
tag?: number, attached_to?: number | null, chosen_color?: string | null, chosen_type?: string | null, };

export type Player = { id: string, name: string, kind: SeatKind, profile: string | null, deck: string, life: number, poison: number, 
/**
 * Its other counters, such as energy.
 */
counters: { [key in string]: number }, 
/**
 * What the player is and has, emblems too, and then what the game is.
 */
designations: Array<Designation>, mana: string, hand_size: number, library_size: number, hand: Array<Card>, library: Array<Card>, battlefield: Array<Card>, graveyard: Array<Card>, exile: Array<Card>, };

export type Plugin = { name: string, version: string, description: string, path: string | null, provides: { [key in string]: Array<string> }, case_files: number, };

export type Plugins = { plugins: Array<Plugin>, diagnostics: Array<Diagnostic>, };

export type PoolCard = { card: Face, script: string, source: string, own: boolean, 
/**
 * What saving or removing the user's own script must name.
 */
version: Version | null, 
/**
 * How many scripts of this name the user has. `script` is the one in force.
 */
definitions: number, 
/**
 * Its file has an error, so games get an earlier version.
 */
stale: boolean, playable: boolean, problem: string | null, diagnostics: Array<Diagnostic>, };

export type PositionPlan = { turn?: number, active?: number, step?: string, lands_played?: number, players?: [Holdings, Holdings], };

export type PreviewWanted = { profile: string | Tweak, };

export type Profile = { name: string, 
/**
 * Its name as it was typed.
 */
title: string, 
/**
 * Of its file. A tweaked profile has none.
 */
version: Version | null, label: string, description: string, strategy: string, evaluator: string | null, cheats: boolean, own: boolean, tweak: Tweak, settings: Array<Setting>, evaluator_settings: Array<Setting>, };

export type ProfileToSave = { name: string, profile: string | Tweak, description?: string, replaces?: Replaces, };

export type Profiles = { profiles: Array<Profile>, strategies: Array<string>, evaluators: Array<string>, };

export type Replaced = { name: string, version: Version, };

export type Replaces = { name: string, version: Version, };

export type ReplayOpened = { watcher: string, };

export type ReplayPosition = { position: number, length: number, turns: Array<TurnStart>, action: string | null, fault: string | null, };

export type ReplaySummary = { name: string, players: [string, string], decks: [string, string], result: string, turns: number, };

export type ReplayWanted = { name?: string, text?: string, base64?: string, };

export type Replays = { replays: Array<ReplaySummary>, };

export type Saved = { name: string, path: string, version: Version, 
/**
 * Where the replaced file is kept, if the new one couldn't hold all that was in it.
 */
backup: string | null, };

export type SavedDeck = { 
/**
 * The first reason why it can't be played.
 */
problem: string | null, name: string, path: string, version: Version, 
/**
 * Where the replaced file is kept, if the new one couldn't hold all that was in it.
 */
backup: string | null, };

export type Score = { best_of: number, game: number, wins: [number, number], winner: number | null, };

export type SeatKind = "person" | "bot" | "ai";

export type SeatPlan = { kind?: SeatKind, name?: string, deck?: DeckPlan, profile?: string | Tweak, settings?: SettingsChange, };

export type Secrets = { seats: [string | null, string | null], watcher: string | null, };

export type ServerStatus = { version: string, generation: number, changed: Array<string>, diagnostics: Array<Diagnostic>, cards: number, rules: Array<string>, skins: Array<string>, data_folder: string | null, };

export type Setting = { key: string, type: string, value: JsonValue, editable: boolean, 
/**
 * Whether a change of strategy keeps it.
 */
budget: boolean, };

export type Settings = { stops: StopNames, full_control: boolean, mana_abilities: boolean, auto_order: boolean, 
/**
 * Against a person or bot too, be asked only when there is something to choose. They can tell.
 */
quick_stops: boolean, };

export type SettingsChange = { stops?: StopsChange, full_control?: boolean, mana_abilities?: boolean, auto_order?: boolean, quick_stops?: boolean, };

export type Sideboarding = { main: Array<Entry>, sideboard: Array<Entry>, least: number, ready: boolean, chooses_first: boolean, };

export type StackItem = { id: string | null, kind: string, controller: number, card: Face, source: string | null, text: string, targets: Array<Target>, x: number | null, kicked: number, modes: Array<string>, };

export type State = { revision: number, seat: number | null, mode: Mode, status: Status, marks: Array<string>, match: Score, turn: number, step: string, active: number, waiting_for: number | null, players: [Player, Player], stack: Array<StackItem>, decision: Decision | null, can: Allowed, settings: Settings, passing: boolean, paused: boolean, delay: number, log: Array<LogLine>, hint: Hint | null, result: Finish | null, sideboarding: Sideboarding | null, replay: ReplayPosition | null, ai: Panel, changed_cards: Array<string>, notice: string | null, fault: Crash | null, };

export type Status = "playing" | "sideboarding" | "over";

export type StopNames = { own_turn: Array<string>, other_turn: Array<string>, own_spell: boolean, other_spell: boolean, };

export type StopsChange = { own_turn?: Array<string>, other_turn?: Array<string>, own_spell?: boolean, other_spell?: boolean, };

export type StoredDeck = { name: string, own: boolean, version: Version, };

export type TablePlan = { seats?: [SeatPlan, SeatPlan], best_of?: number, seed?: number, first?: number, rules?: Array<string>, delay?: number, paused?: boolean, 
/**
 * Lets a card play without its unread lines.
 */
partial?: boolean, test?: TestPlan, position?: PositionPlan, };

export type Target = { id: string, label: string, share: number | null, };

export type Term = { name: string, score: number, };

export type TestPlan = { card: string, };

export type Thought = { turn: number, choice: string, plan: string, score: number | null, depth: number, nodes: number, lines: Array<WeighedLine>, };

export type TurnStart = { turn: number, position: number, };

export type Tweak = { base: string, strategy?: string | null, evaluator?: string | null, settings?: { [key in string]: JsonValue }, evaluator_settings?: { [key in string]: JsonValue }, };

export type Typed = { text: string, format?: DraftFormat, 
/**
 * Only a save reads it.
 */
replaces?: Versions | null, };

export type Version = string;

export type Versions = Version | Array<Version>;

export type WeighedLine = { score: number, moves: Array<string>, };
