// A real `hotcast serve` on loopback, with a data folder of its own.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { startScryfall } from './scryfall.js';

export const ROOT = join(import.meta.dirname, '..', '..');
export const BINARY = process.env.HOTCAST_BINARY ?? join(ROOT, 'target', 'release', 'hotcast');
/** Set HOTCAST_PAGE to a folder to test its files instead of those in the binary. */
const PAGE = process.env.HOTCAST_PAGE ? ['--page', process.env.HOTCAST_PAGE] : [];

export async function startServer(...flags) {
  const data = await mkdtemp(join(tmpdir(), 'hotcast-browser-'));
  await cp(join(import.meta.dirname, 'data'), data, { recursive: true });
  const scryfall = await startScryfall();
  const child = spawn(BINARY, ['serve', '--port', '0', '--json', '--scryfall', scryfall.origin, ...PAGE, ...flags], {
    env: { ...process.env, HOTCAST_DATA: data },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  process.on('exit', () => child.kill());
  const exit = once(child, 'exit');
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), exit]);
  if (typeof line !== 'string') throw new Error(`${BINARY} ended with status ${line}`);
  const { url, port } = JSON.parse(line);
  const origin = `http://127.0.0.1:${port}`;

  async function api(path, body, method = body ? 'POST' : 'GET') {
    const headers = { 'Content-Type': 'application/json' };
    const response = await fetch(`${origin}/api/${path}`, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  }

  async function stop() {
    child.kill();
    await exit;
    await rm(data, { recursive: true });
  }

  return { url, origin, data, scryfall, api, stop };
}
