// An attack or block that is put together by clicking, in any order, and then sent whole.

import { recall, remember } from '../ui/storage.js';

/** @import { Assignment, Combat } from '../types.js' */

export class Declaration {
  /** @type {Map<string, string>} What each creature attacks or blocks. */
  plan = new Map();
  /** @type {Set<string>} The creatures that a click on the other side will aim. */
  aiming = new Set();
  /** @type {string[]} The pile that was last clicked, whose number can be set. */
  pile = [];
  /** Blockers that are aimed at a pile all take one attacker of it, instead of one each. */
  isGang = false;

  /** @param {string} kind @param {Combat} combat @param {string} key Tells this combat from any other. */
  constructor(kind, combat, key) {
    this.isAttack = kind === 'attack';
    this.key = key;
    this.declared = combat.declared;
    const able = combat.creatures.filter(({ targets }) => targets.length);
    this.targets = new Map(able.map(({ id, targets }) => [id, targets]));
    const draft = recall('declaration', { key: '', assignments: /** @type {Assignment[]} */ ([]) });
    const forced = able.filter(({ must }) => must).map(({ id, targets }) => ({ creature: id, target: targets[0] }));
    /** The player has begun to put it together. */
    this.isBegun = draft.key === key;
    this.#set(this.isBegun ? draft.assignments : forced);
  }

  assignments() {
    return [...this.plan].map(([creature, target]) => ({ creature, target }));
  }

  /** Blockers that have been picked, but not yet given an attacker. */
  unaimed() {
    return [...this.aiming].filter((id) => !this.plan.has(id));
  }

  /** @param {Assignment[]} assignments */
  adopt(assignments) {
    this.#set(assignments);
    this.#keep();
  }

  everyone() {
    const all = [...this.targets];
    this.adopt(all.map(([creature, targets]) => ({ creature, target: this.plan.get(creature) ?? targets[0] })));
  }

  /** @param {string[]} ids */
  picked(ids) {
    return ids.filter((id) => this.plan.has(id) || this.aiming.has(id));
  }

  /** @param {string[]} ids A pile. */
  roleOf(ids) {
    if (ids.some((id) => this.aiming.has(id))) return 'aiming';
    if (ids.some((id) => this.plan.has(id))) return 'chosen';
    if (this.targets.has(ids[0])) return 'ready';
    const pile = new Set(ids);
    return [...this.aiming].some((id) => this.targets.get(id)?.some((target) => pile.has(target))) ? 'target' : '';
  }

  /** A card is picked or put back, and a pile gives one more. @param {string[]} ids @param {boolean} isBack One fewer. */
  click(ids, isBack) {
    if (this.roleOf(ids) === 'target') return this.#aimAt(ids);
    const count = this.picked(ids).length;
    this.pile = ids.length > 1 ? ids : [];
    this.pick(ids, isBack || (ids.length === 1 && count) ? count - 1 : count + 1);
  }

  /** Makes it so many of a pile that fight. @param {string[]} ids @param {number} count */
  pick(ids, count) {
    const picked = this.picked(ids);
    const aimedFirst = picked.toSorted((a, b) => Number(this.aiming.has(a)) - Number(this.aiming.has(b)));
    for (const id of aimedFirst.slice(Math.max(0, count))) {
      this.plan.delete(id);
      this.aiming.delete(id);
    }
    const spare = ids.filter((id) => !this.plan.has(id) && !this.aiming.has(id));
    for (const id of spare.slice(0, Math.max(0, count - picked.length))) {
      const targets = this.targets.get(id) ?? [];
      if (this.isAttack || targets.length === 1) this.plan.set(id, targets[0]);
      if (targets.length > 1) this.aiming.add(id);
    }
    this.#keep();
  }

  /** For when it has been sent. */
  forget() {
    remember('declaration', null);
  }

  /** Each goes to the one of the pile that has the fewest against it. @param {string[]} ids */
  #aimAt(ids) {
    const load = new Map(ids.map((id) => [id, 0]));
    const loadOf = (/** @type {string} */ id) => load.get(id) ?? 0;
    for (const target of this.plan.values()) if (load.has(target)) load.set(target, loadOf(target) + 1);
    for (const creature of [...this.aiming]) {
      const [target] = (this.targets.get(creature) ?? [])
        .filter((id) => load.has(id))
        .sort((a, b) => loadOf(a) - loadOf(b));
      if (!target) continue;
      this.plan.set(creature, target);
      this.aiming.delete(creature);
      if (!this.isGang) load.set(target, loadOf(target) + 1);
    }
    this.#keep();
  }

  /** @param {Assignment[]} assignments */
  #set(assignments) {
    const possible = assignments.filter(({ creature, target }) => this.targets.get(creature)?.includes(target));
    this.plan = new Map(possible.map(({ creature, target }) => [creature, target]));
    this.aiming.clear();
  }

  #keep() {
    this.isBegun = true;
    remember('declaration', { key: this.key, assignments: this.assignments() });
  }
}
