// The menu: skin, motion and pictures.

import { get, path, post } from './api.js';
import { refit } from './card/fit.js';
import { refreshPictures } from './card/pictures.js';
import { chosenDecks } from './lobby/setup.js';
import { button, field, segmented, select, toggle } from './ui/controls.js';
import { openDialog } from './ui/dialog.js';
import { h } from './ui/dom.js';
import { capital, plural } from './ui/format.js';
import { showJob } from './ui/reports.js';
import { recall, remember } from './ui/storage.js';
import { report } from './ui/toast.js';

/** @import { PictureJob } from './card/pictures.js' */

const skinLink = h('link', { rel: 'stylesheet', onload: refit });
document.fonts.addEventListener('loadingdone', refit);
const chosenSkin = () => recall('skin', matchMedia('(prefers-contrast: more)').matches ? 'high-contrast' : 'dark');

export function applySkin() {
  skinLink.href = path`/skins/${chosenSkin()}.css`;
  if (!skinLink.isConnected) document.head.append(skinLink);
  document.documentElement.classList.toggle('still', !recall('motion', true));
}

/** @param {string} key @param {() => void} apply */
const keep = (key, apply) => (/** @type {unknown} */ value) => {
  remember(key, value);
  apply();
};

/** @param {NonNullable<PictureJob['result']>} result */
function describeDownload({ fetched, cached, missing, failed }) {
  return [
    h('p', '', `${plural(fetched, 'picture')} downloaded, ${cached} already here, ${missing.length} not found.`),
    failed.length > 0 && h('p', 'problem warning', `${failed.length} failed. Download again to retry them.`),
  ];
}

/** @param {() => void} redraw @param {AbortSignal} signal */
async function picturesSection(redraw, signal) {
  const { cached, job } = await refreshPictures();
  const [output, count] = [h('div', 'column'), h('p', 'muted', `${plural(cached.length, 'picture')} in the cache.`)];
  /** @type {{ quality: 'low' | 'high', isAll: boolean }} */
  const wanted = { quality: 'low', isAll: false };
  const watch = async (/** @type {PictureJob} */ running) => {
    await showJob(output, running, describeDownload, signal);
    count.textContent = `${plural((await refreshPictures()).cached.length, 'picture')} in the cache.`;
    redraw();
  };
  if (job?.status === 'running') watch(job).catch(report);
  const start = async () =>
    watch(await post('pictures', { quality: wanted.quality, decks: wanted.isAll ? undefined : chosenDecks() }));
  return h(
    'section',
    'column',
    h('h3', '', 'Pictures'),
    h(
      'p',
      'muted',
      'Cards are drawn from their own data. You can also download their pictures from Scryfall; a stopped download carries on where it left off.',
    ),
    h(
      'div',
      'row wrap',
      segmented(
        'Quality',
        [
          ['low', 'Low quality'],
          ['high', 'High quality'],
        ],
        wanted.quality,
        (value) => (wanted.quality = value === 'high' ? value : 'low'),
      ),
      select(
        'Cards',
        [
          ['decks', 'The chosen decks'],
          ['all', 'Every card'],
        ],
        'decks',
        (value) => (wanted.isAll = value === 'all'),
      ),
      button('Download', start),
    ),
    output,
    h(
      'div',
      'row spread',
      toggle('Show downloaded pictures', recall('pictures', true), keep('pictures', redraw)),
      count,
    ),
  );
}

/** @param {() => void} redraw Draws the current view again. */
export async function openSettings(redraw) {
  const lifetime = new AbortController();
  const { skins, version, cards, data_folder } = await get('status');
  const names = skins.map((skin) => /** @type {[string, string]} */ ([skin, capital(skin.replaceAll('-', ' '))]));
  const dialog = openDialog(
    'Menu',
    h('section', 'column', h('h3', '', 'Skin'), segmented('Skin', names, chosenSkin(), keep('skin', applySkin))),
    toggle('Animate cards', recall('motion', true), keep('motion', applySkin)),
    await picturesSection(redraw, lifetime.signal),
    field(
      `Hotcast ${version}, with ${plural(cards, 'card')}. Your decks, cards and skins are in`,
      h('code', '', data_folder),
    ),
  );
  dialog.addEventListener('close', () => lifetime.abort());
}
