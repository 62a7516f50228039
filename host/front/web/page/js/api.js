import { recall, remember } from './ui/storage.js';

/** @import { Deletes, Gets, Job, Posts } from './types.js' */

const RETRY_MILLISECONDS = 1500;
const JOB_MILLISECONDS = 300;

export class Refusal extends Error {
  /** @param {string} message @param {number} status 0 if the server didn't answer. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** Takes the token out of the address that the server printed, so that it isn't bookmarked or shown. */
export function adoptToken() {
  const match = /[#?&]token=([^&]+)/.exec(location.hash);
  if (!match) return;
  remember('token', decodeURIComponent(match[1]));
  history.replaceState(null, '', location.pathname + location.hash.replace(match[0], ''));
}

export const token = () => recall('token', '');

/** Builds a path, escaping each interpolated part. @param {TemplateStringsArray} fixed @param {...(string | number)} parts */
export const path = (fixed, ...parts) => String.raw(fixed, ...parts.map(encodeURIComponent));

/**
 * An address of the API. To the type checker it stays the route that it was made from.
 * @template {keyof Gets | keyof Posts | keyof Deletes} Route
 * @param {Route} route
 * @param {string} part What stands for the route's `{part}`.
 * @param {Record<string, string>} [query]
 */
export function at(route, part, query) {
  const address = route.replace(/\{\w+\}/, encodeURIComponent(part));
  return /** @type {Route} */ (query ? `${address}?${new URLSearchParams(query)}` : address);
}

/** @param {string} method @param {string} address @param {unknown} [body] @param {AbortSignal} [signal] */
async function exchange(method, address, body, signal) {
  const headers = new Headers(body === undefined ? {} : { 'Content-Type': 'application/json' });
  if (token()) headers.set('Authorization', `Bearer ${token()}`);
  const response = await send(address, { method, headers, signal, body: JSON.stringify(body) });
  if (response.ok) return response;
  const answer = await response.json().catch(() => null);
  signal?.throwIfAborted();
  throw new Refusal(answer?.error ?? `The server answered ${response.status}.`, response.status);
}

/**
 * @param {string} method
 * @param {string} address
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>} The JSON answer, whose type `get`, `post` and `remove` know.
 */
async function request(method, address, body, signal) {
  const answer = await (await exchange(method, address, body, signal)).json().catch(() => null);
  signal?.throwIfAborted();
  if (answer === null) throw new Refusal('The server’s answer was cut short.', 0);
  return answer;
}

/** The answer's own bytes, since parsing JSON would round a 64-bit seed. @param {string} address */
export const getFile = async (address) => (await exchange('GET', address)).blob();

/** @param {string} address @param {RequestInit} options */
async function send(address, options) {
  try {
    return await fetch(`/api/${address}`, options);
  } catch (error) {
    throw options.signal?.aborted ? error : new Refusal('The server can’t be reached.', 0);
  }
}

/**
 * @template {keyof Gets} Route
 * @param {Route} address @param {AbortSignal} [signal]
 * @returns {Promise<Gets[Route]['reply']>}
 */
export const get = (address, signal) => request('GET', address, undefined, signal);
/**
 * @template {keyof Posts} Route
 * @param {Route} address @param {Posts[Route]['body']} body @param {AbortSignal} [signal]
 * @returns {Promise<Posts[Route]['reply']>}
 */
export const post = (address, body, signal) => request('POST', address, body, signal);

/**
 * @template {keyof Deletes} Route
 * @param {Route} address
 * @returns {Promise<Deletes[Route]['reply']>}
 */
export const remove = (address) => request('DELETE', address);

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {() => void} listener @param {AbortSignal} [signal] */
const onVisibilityChange = (listener, signal) =>
  document.addEventListener('visibilitychange', listener, { once: true, signal });

/**
 * Long-polls until `signal` aborts or the server refuses. A hidden tab lets go of its connection, because a
 * browser allows only six to one server.
 * @template {keyof Gets} Route
 * @param {Route} address
 * @param {() => number} after
 * @param {(answer: Gets[Route]['reply']) => void} onAnswer
 * @param {AbortSignal} signal
 */
export async function follow(address, after, onAnswer, signal) {
  let isLost = false;
  while (!signal.aborted) {
    if (document.hidden) await new Promise((resolve) => onVisibilityChange(() => resolve(null)));
    const attempt = new AbortController();
    onVisibilityChange(() => attempt.abort(), attempt.signal);
    try {
      // A server that was restarted counts from the beginning again.
      const next = isLost ? address : `${address}?after=${after()}`;
      onAnswer(await request('GET', next, undefined, AbortSignal.any([signal, attempt.signal])));
      isLost = false;
    } catch (error) {
      if (signal.aborted || attempt.signal.aborted) continue;
      if (!(error instanceof Refusal) || [401, 403, 404].includes(error.status)) throw error;
      isLost = true;
      await sleep(RETRY_MILLISECONDS);
    } finally {
      attempt.abort();
      document.body.classList.toggle('offline', isLost);
    }
  }
}

/**
 * Reports a job's progress until it ends.
 * @template Result
 * @param {Job<Result>} job
 * @param {(job: Job<Result>) => void} onProgress
 * @param {AbortSignal} signal
 */
export async function watchJob(job, onProgress, signal) {
  onProgress(job);
  while (job.status === 'running') {
    await sleep(JOB_MILLISECONDS);
    job = /** @type {Job<Result>} */ (await get(at('jobs/{id}', job.id), signal));
    onProgress(job);
  }
}
