import { recall, remember } from '../ui/storage.js';

/** @import { Assignment, Combat } from '../types.js' */

/** An attack or block that is put together by clicking, in any order, and then sent whole. */
export class Declaration {
  /** @type {Map<string, string>} What each creature attacks or blocks. */
  plan = new Map();
  /** @type {string | null} The creature that a click on the other side will aim. */
  aiming = null;

  /** @param {string} kind @param {Combat} combat @param {string} key Tells this decision from any other. */
  constructor(kind, combat, key) {
    this.isAttack = kind === 'attack';
    this.key = key;
    this.declared = combat.declared;
    this.targets = new Map(combat.creatures.map(({ id, targets }) => [id, targets]));
    const draft = recall('declaration', { key: '', assignments: /** @type {Assignment[]} */ ([]) });
    const forced = combat.creatures.filter(({ must, targets }) => must && targets.length);
    this.adopt(
      draft.key === key ? draft.assignments : forced.map(({ id, targets }) => ({ creature: id, target: targets[0] })),
    );
  }

  assignments() {
    return [...this.plan].map(([creature, target]) => ({ creature, target }));
  }

  /** @param {Assignment[]} assignments */
  adopt(assignments) {
    const possible = assignments.filter(({ creature }) => this.targets.has(creature));
    this.plan = new Map(possible.map(({ creature, target }) => [creature, target]));
    this.aiming = null;
    this.#keep();
  }

  everyone() {
    const able = [...this.targets].filter(([, targets]) => targets.length);
    this.adopt(able.map(([creature, targets]) => ({ creature, target: this.plan.get(creature) ?? targets[0] })));
  }

  /** @param {string} id */
  roleOf(id) {
    if (id === this.aiming) return 'aiming';
    if (this.plan.has(id)) return 'chosen';
    if (this.aiming && this.targets.get(this.aiming)?.includes(id)) return 'target';
    return this.targets.get(id)?.length ? 'ready' : '';
  }

  /** @param {string} id */
  click(id) {
    const [role, targets] = [this.roleOf(id), this.targets.get(id) ?? []];
    if (role === 'target' && this.aiming) this.plan.set(this.aiming, id);
    else if (role !== 'ready') this.plan.delete(id);
    else if (this.isAttack || targets.length === 1) this.plan.set(id, targets[0]);
    this.aiming = role === 'ready' && targets.length > 1 ? id : null;
    this.#keep();
  }

  #keep() {
    remember('declaration', { key: this.key, assignments: this.assignments() });
  }
}
