import { button, guarded } from './controls.js';
import { h } from './dom.js';
import { icon } from './icons.js';

/** A request is at most 1 MB, and base64 adds a third. */
const MOST_BYTES = 740_000;

/** The bytes go to the server undecoded, since it knows the encodings that people save in. @param {File} file */
async function base64(file) {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is too large: the limit is ${MOST_BYTES / 1000} KB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

/** @param {string} label @param {(file: { name: string, base64: string }) => unknown} onFile */
export function uploadButton(label, onFile) {
  const input = h('input', { type: 'file', hidden: true });
  const read = async () => {
    const file = input.files?.[0];
    input.value = '';
    if (file) await onFile({ name: file.name.replace(/\.[^.]*$/, ''), base64: await base64(file) });
  };
  input.addEventListener('change', guarded(read));
  return h(
    'span',
    '',
    button([icon('upload'), label], () => input.click()),
    input,
  );
}

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
