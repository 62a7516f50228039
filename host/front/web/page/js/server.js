// The server's status, kept current so that views can follow reloads of cards and plugins.

import { follow, get } from './api.js';
import { plural } from './ui/format.js';
import { report, toast } from './ui/toast.js';

/** @import { ServerStatus } from './types.js' */

const reloads = new EventTarget();
/** @type {ServerStatus} */
let current;

export const status = () => current;

/** @param {() => unknown} listener @param {AbortSignal} signal */
export function onReload(listener, signal) {
  reloads.addEventListener('reload', listener, { signal });
}

export const reloadErrors = () => current.diagnostics.filter(({ severity }) => severity === 'error');

/** @param {ServerStatus} next */
function accept(next) {
  const isNew = next.generation !== current.generation;
  current = next;
  if (!isNew) return;
  const files = next.changed.map((file) => file.split(/[\\/]/).at(-1));
  if (files.length) toast(`Reloaded ${files.length > 2 ? plural(files.length, 'file') : files.join(' and ')}`);
  reloads.dispatchEvent(new Event('reload'));
}

/** @param {AbortSignal} signal */
export async function connect(signal) {
  current = await get('status');
  follow('status', () => current.generation, accept, signal).catch(report);
}
