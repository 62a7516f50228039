// A table whose plugin crashes.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { page, press, server as usualServer } from '../fixture.js';
import { BINARY, ROOT, startServer } from '../server.js';

// `cargo test` builds it.
const ROGUE = [dirname(BINARY), join(ROOT, 'target', 'debug')]
  .map((folder) => join(folder, 'deps', 'libfixture_rogue.so'))
  .find(existsSync);

test('a crashed AI is named, and the game goes on with another', async (context) => {
  assert.ok(ROGUE, 'run `cargo test` first, which builds the rogue plugin');
  const server = await startServer('--plugins', ROGUE);
  context.after(server.stop);
  const { generation } = await server.api('status');
  await mkdir(join(server.data, 'profiles'), { recursive: true });
  await writeFile(join(server.data, 'profiles', 'unlucky.toml'), "strategy = 'unlucky'\nsettings.mishap = 'overflow'");
  await server.api(`status?after=${generation}`);
  const hand = [{ card: 'Forest', count: 2 }];
  const { seats } = await server.api('tables', {
    seats: [{ kind: 'person' }, { kind: 'ai', profile: 'unlucky' }],
    seed: 1,
    position: { turn: 3, players: [{ library: hand }, { hand, library: hand }] },
  });
  await page.goto(`${server.origin}/#/seat/${seats[0]}`);
  await press('Pass turn');

  const fault = page.locator('.fault');
  await fault.getByText('it overflowed its stack').waitFor();
  await fault.getByText('Backtrace').click();
  assert.match(await fault.textContent(), /Plugin rogue, strategy unlucky.*rogue\+0x/s);
  await fault.getByLabel('Another AI').selectOption('heuristic');
  await fault.waitFor({ state: 'detached' });
  await page.getByText('Computer plays Forest').first().waitFor();
  // Before its server stops, which the page would report.
  await page.goto(usualServer.origin);
});
