import { h } from './dom.js';

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** `first_strike` as "First strike". @param {string} name */
export const words = (name) => capital(name.replaceAll('_', ' '));

/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** @param {number} share */
export const percent = (share) => `${Math.round(share * 100)}%`;

/** A deck that is named like a file, `white-weenie`, as "White Weenie". @param {string} name */
export const deckTitle = (name) => (/^[a-z]+(-[a-z]+)*$/.test(name) ? name.split('-').map(capital).join(' ') : name);

/** Text in which backticks mark code. @param {string} text */
export const withCode = (text) =>
  text.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? h('code', '', piece) : piece));
