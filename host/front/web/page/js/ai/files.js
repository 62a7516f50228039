// Saving, renaming and deleting the user's profiles.

import { at, post, remove } from '../api.js';
import { askName, confirmThen } from '../ui/dialog.js';
import { h } from '../ui/dom.js';
import { freeName } from '../ui/names.js';
import { toast } from '../ui/toast.js';

/** @import { Profile, ProfileToSave, Tweak } from '../types.js' */

/** @param {Profile} profile */
export const profileTitle = ({ title, cheats }) => (cheats ? `${title} (cheats)` : title);

/** @param {ProfileToSave} wanted @returns {Promise<string>} The name that it was saved under. */
async function save(wanted) {
  const saved = await post('profiles', wanted);
  toast(`Saved ${saved.path}`);
  return saved.name;
}

/** @param {Tweak} profile @param {Profile[]} known @param {(name: string) => unknown} then */
export function saveAsNew(profile, known, then) {
  const base = known.find(({ name }) => name === profile.base);
  const offered = freeName(known, base?.own ? base.title : `My ${profile.base}`);
  const description = `${profile.base}, tweaked at the table`;
  askName('Save as a profile', offered, async (name) => then(await save({ name, profile, description })));
}

/** @param {Tweak} profile @param {Profile} own @param {(name: string) => unknown} then */
export function saveOver(profile, own, then) {
  const replaces = { name: own.name, version: own.version ?? '' };
  askName(`Save or rename “${own.title}”`, own.title, async (name) => then(await save({ name, profile, replaces })));
}

/** @param {Profile} own @param {() => unknown} then */
export function deleteProfile({ name, title, version }, then) {
  const text = h('p', '', `The file of “${title}” will be deleted, and this seat goes back to the default profile.`);
  confirmThen('Delete the profile?', text, 'Delete', async () => {
    await remove(at('profiles/{name}', name, { version: version ?? '' }));
    toast(`Deleted ${title}`);
    await then();
  });
}
