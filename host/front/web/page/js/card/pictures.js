// Downloaded pictures. The page asks only for those that the server has already cached.

import { get, path, token } from '../api.js';
import { h } from '../ui/dom.js';
import { recall } from '../ui/storage.js';

/** @import { Face, Job, PictureTally } from '../types.js' */
/** @typedef {Job<PictureTally>} PictureJob */

/** @type {Set<string>} */
let cached = new Set();

export async function refreshPictures() {
  const answer = await get('pictures');
  cached = new Set(answer.cached);
  return answer;
}

/** @param {Face} face */
export function picture(face) {
  if (face.token || face.face_down || !cached.has(face.name) || !recall('pictures', true)) return null;
  const src = path`/api/pictures/${face.name}` + (token() ? path`?token=${token()}` : '');
  const image = h('img', { class: 'picture', alt: '', loading: 'lazy', src, onerror: () => image.remove() });
  return image;
}
