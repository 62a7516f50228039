// Games that go on while nobody looks.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { page, press, server, visit } from '../fixture.js';

test('a watched game that ends unseen is in the lobby with its result until it is closed', async () => {
  const ai = { kind: 'ai', profile: 'heuristic', deck: 'plain-red' };
  const { watcher } = await server.api('tables', { seats: [ai, ai], seed: 1, paused: true });
  await visit(`seat/${watcher}`);
  await page.waitForSelector('.table');
  await visit('replays');
  let end = await server.api(`seats/${watcher}`, { do: 'pace', paused: false });
  while (end.status !== 'over') end = await server.api(`seats/${watcher}?after=${end.revision}`);

  await visit('');
  const entry = page.getByRole('listitem').filter({ hasText: 'Finished' });
  assert.ok((await entry.textContent()).includes(end.result.text));
  await press('Close this table', entry);
  await entry.waitFor({ state: 'detached' });
  await assert.rejects(server.api(`seats/${watcher}`), /no such seat/);
});
