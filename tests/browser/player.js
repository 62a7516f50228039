// Plays by looking at the page and clicking, as a person does. It never calls the API.

import assert from 'node:assert/strict';

const MOST_DECISIONS = 600;

/** Waits for a decision other than `answered`, or for the end of the game, which has the kind `over`. */
export async function nextDecision(page, answered = null) {
  const found = await page.waitForFunction((previous) => {
    const error = document.querySelector('.toast.error');
    if (error) return { error: error.textContent };
    if (document.querySelector('.ending:not([hidden])')) return { kind: 'over' };
    const { kind, decision } = document.querySelector('.prompt')?.dataset ?? {};
    return kind && decision !== previous && { kind, id: decision };
  }, answered);
  const decision = await found.jsonValue();
  assert.equal(decision.error, undefined);
  return decision;
}

/** Runs in the page. Where the first element that matches any of the selectors can be clicked, once it is laid out. */
async function pointOn(selectors) {
  const find = () => selectors.map((selector) => document.querySelector(selector)).find(Boolean);
  if (!find()) return null;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const element = find();
  if (!element.matches('.held')) element.scrollIntoView({ block: 'nearest' });
  const { x, y, width, height } = element.getBoundingClientRect();
  // Cards in a full hand overlap, and show their left edge.
  const point = element.matches('.held') ? [x + 8, y + 30] : [x + width / 2, y + height / 2];
  if (!element.contains(document.elementFromPoint(...point))) throw new Error(`${element.outerHTML} is covered`);
  return point;
}

/** Clicks the first element that matches, if there is one. It takes a fraction of the time of `page.click`. */
async function clickAny(page, ...selectors) {
  const point = await page.evaluate(pointOn, selectors);
  if (point) await page.mouse.click(...point);
  return point !== null;
}

const has = (page, selector) => page.evaluate((wanted) => document.querySelector(wanted) !== null, selector);

async function confirm(page) {
  assert.ok(await clickAny(page, '.prompt .primary:enabled'), 'there is no bright button');
  await clickAny(page, '[data-key="Pass anyway"]');
}

const ANSWERS = {
  mulligan: confirm,
  async priority(page) {
    const canPlay = await has(page, '.table:not(:has(.stacked)) .phases.near [aria-current] [title*="main"]');
    if (canPlay && (await clickAny(page, '.held[data-role="playable"]'))) await clickAny(page, '.menu button');
    else await confirm(page);
  },
  async attack(page) {
    await clickAny(page, '.permanent[data-role="ready"]');
    await clickAny(page, '[data-key="All attack"]:enabled');
    await confirm(page);
  },
  async block(page) {
    await clickAny(page, '.permanent[data-role="ready"]');
    await clickAny(page, '.permanent[data-role="target"]');
    await confirm(page);
  },
};

/** Where the controls of any other decision can be, the more active answers first. */
const CONTROLS = [
  '.tray [data-option]',
  '.far .piece[data-role="target"]',
  '.held[data-role="target"]',
  '.piece[data-role="target"]',
  '.prompt [data-answer="yes"]',
  '.prompt .primary',
  '.prompt [data-option]:last-child',
];

async function answer(page, kind) {
  if (kind in ANSWERS) return ANSWERS[kind](page);
  assert.ok(await clickAny(page, ...CONTROLS), `the page offers no control for a ${kind} decision`);
}

/**
 * Plays until the game is over or `isEnough(kind, answered)` says to leave a decision open.
 * Returns the kinds of decision whose answers the server took.
 */
export async function play(page, isEnough = () => false) {
  const answered = new Set();
  let decision = await nextDecision(page);
  for (let count = 0; decision.kind !== 'over' && !(await isEnough(decision.kind, answered)); count++) {
    assert.ok(count < MOST_DECISIONS, 'the game never ends');
    const { kind, id } = decision;
    await answer(page, kind);
    decision = await nextDecision(page, id);
    answered.add(kind);
  }
  return answered;
}

export const playUntil = (page, wanted) => play(page, (kind) => kind === wanted);

/** Does something that answers the open decision, and gives the kind of the next. */
export async function act(page, action) {
  const { id } = await nextDecision(page);
  await action();
  return (await nextDecision(page, id)).kind;
}

/** The first card of that name among `.held`, `.permanent` or `.stacked` ones. */
export const piece = (page, where, name) => page.locator(where).filter({ hasText: name }).first();

export const cast = (page, name) => act(page, () => piece(page, '.held', name).click({ position: { x: 8, y: 30 } }));

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}
