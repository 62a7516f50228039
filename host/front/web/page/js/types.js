// The shapes of the JSON API (docs/api.md), for the type checker. The browser never loads this file.

/**
 * @typedef {{
 *   name: string, cost: string, mana_value: number, colors: string[], type_line: string, types: string[],
 *   text: string[], keywords?: string[], produces?: string[], power?: number, toughness?: number,
 *   printed_size?: string, loyalty?: number, playable?: boolean, damage?: number,
 *   counters?: Record<string, number>, tapped?: boolean, token?: boolean, face_down?: boolean, blocked?: boolean,
 *   sick?: boolean, attached_to?: string, attacking?: string, blocking?: string, hidden_face?: Face,
 * }} Face
 * @typedef {Face & { id: string, owner: number, controller: number }} Card
 * @typedef {{ count: number, card: Face }} Entry
 * @typedef {{
 *   id: string, name: string, kind: string, profile: string | null, deck: string, life: number, poison: number,
 *   mana: string, hand_size: number, library_size: number, hand: Card[], library: Card[], battlefield: Card[],
 *   graveyard: Card[], exile: Card[],
 * }} Player
 * @typedef {{
 *   card: Face, targets: { id: string, share: number | null }[], x: number | null, kicked: number, modes: string[],
 * }} Announcement
 * @typedef {Announcement & { id: string, kind: string, controller: number, source: string | null, text: string }} StackItem
 * @typedef {{
 *   index: number, kind: string, label: string, object: string | null, number: number | null, card: Card | null,
 * }} Option
 * @typedef {{ creature: string, target: string }} Assignment
 * @typedef {{ creatures: { id: string, targets: string[], must: boolean }[], declared: Assignment[] }} Combat
 * @typedef {{
 *   id: number, kind: string, prompt: string, text: string | null, source: string | null, subject: string | null,
 *   purpose: string | null, picked: number, min: number, max: number, lethal: number | null, options: Option[],
 *   casting: Announcement | null, combat: Combat | null, shown: Card[],
 * }} Decision
 * @typedef {{
 *   stops: { own_turn: string[], other_turn: string[], own_spell: boolean, other_spell: boolean },
 *   full_control: boolean, mana_abilities: boolean, auto_order: boolean,
 * }} Settings
 * @typedef {{ n: number, turn: number, step: string, kind: string, text: string }} LogLine
 * @typedef {{ key: string, type: string, value: unknown, editable: boolean }} Setting
 * @typedef {{
 *   base: string, strategy?: string, evaluator?: string, settings?: Record<string, unknown>,
 *   evaluator_settings?: Record<string, unknown>,
 * }} Tweak
 * @typedef {{
 *   name: string, label: string, description: string, strategy: string, evaluator: string | null, cheats: boolean,
 *   own: boolean, tweak: Tweak, settings: Setting[], evaluator_settings: Setting[],
 * }} Profile
 * @typedef {{ profiles: Profile[], strategies: string[], evaluators: string[] }} Profiles
 * @typedef {{
 *   turn: number, choice: string, plan: string | null, score: number | null, depth: number, nodes: number,
 *   lines: { score: number, moves: string[] }[],
 * }} Thought
 * @typedef {{ seat: number, profile: Profile, millis: number | null, thought: Thought | null }} Mind
 * @typedef {{ turn: number, step: string, win: number }} CurvePoint
 * @typedef {{ main: Entry[], sideboard: Entry[], least: number, ready: boolean, chooses_first: boolean }} Sideboarding
 * @typedef {{
 *   position: number, length: number, turns: { turn: number, position: number }[], action: string | null,
 *   fault: string | null,
 * }} ReplayPosition
 * @typedef {{
 *   revision: number, seat: number | null, mode: string, status: string, marks: string[],
 *   match: { best_of: number, game: number, wins: number[], winner: number | null },
 *   turn: number, step: string, active: number, waiting_for: number | null, players: Player[], stack: StackItem[],
 *   decision: Decision | null, can: Record<string, boolean>, settings: Settings | null, passing: boolean,
 *   paused: boolean, delay: number, log: LogLine[],
 *   hint: { thinking: boolean, options?: number[], assignments?: Assignment[], text?: string } | null,
 *   result: { winner: number | null, text: string, replay: string | null } | null,
 *   sideboarding: Sideboarding | null, replay: ReplayPosition | null,
 *   ai: {
 *     thinking: boolean, revealed: boolean, evaluator: string | null, curve: CurvePoint[],
 *     terms: { name: string, score: number }[], minds: Mind[],
 *   },
 *   changed_cards: string[], notice: string | null,
 * }} State
 * @typedef {{ path: string, line: number, severity: string, message: string }} Diagnostic
 * @typedef {{
 *   name: string, own: boolean, colors: string[], size: number, sideboard_size: number, playable: boolean,
 *   face: string | null,
 * }} DeckSummary
 * @typedef {{
 *   name: string, playable: boolean, text: string, main: Entry[], sideboard: Entry[], missing: string[],
 *   diagnostics: Diagnostic[],
 * }} Deck
 * @typedef {{ card: Face | null, script: string, playable: boolean, problem: string | null }} CheckedCard
 * @typedef {CheckedCard & { source: string, own: boolean, diagnostics: Diagnostic[] }} PoolCard
 * @typedef {{ format: string, cards: CheckedCard[], diagnostics: Diagnostic[], paths?: string[] }} Check
 * @typedef {{ passed: number, failed: number, cases: { name: string, path: string, ok: boolean, message: string }[] }} CaseResults
 * @typedef {{
 *   name: string, version: string, description: string, path: string | null, provides: Record<string, string[]>,
 *   case_files: number,
 * }} Plugin
 * @typedef {{
 *   version: string, generation: number, changed: string[], diagnostics: Diagnostic[], cards: number,
 *   rules: string[], skins: string[], data_folder: string,
 * }} Status
 */

/**
 * @template Result
 * @typedef {{
 *   id: string, status: string, done: number, total: number, result: Result | null, error: string | null,
 * }} Job
 */

/** @typedef {(root: HTMLElement, argument: string, signal: AbortSignal) => Promise<void>} View */

export {};
