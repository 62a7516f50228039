import { svg } from './dom.js';

/** Filled shapes on a 24 by 24 grid. @type {Record<string, string>} */
export const SOLID = {
  W: 'M12 7.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM12 0l2 6h-4zM12 24l-2-6h4zM0 12l6-2v4zM24 12l-6 2v-4zM3.5 3.5l5.7 2.8-2.9 2.9zM20.5 20.5l-5.7-2.8 2.9-2.9zM20.5 3.5l-2.8 5.7-2.9-2.9zM3.5 20.5l2.8-5.7 2.9 2.9z',
  U: 'M12 1c2 5 7.5 9 7.5 14.5a7.5 7.5 0 0 1-15 0C4.5 10 10 6 12 1z',
  B: 'M12 2C6.5 2 3 5.5 3 10.5c0 3 1.5 5 4 6V22h2.5v-3h1.2v3h2.6v-3h1.2v3H17v-5.5c2.5-1 4-3 4-6C21 5.5 17.5 2 12 2zM8.2 8.5a2.4 2.4 0 1 1 0 4.8 2.4 2.4 0 0 1 0-4.8zm7.6 0a2.4 2.4 0 1 1 0 4.8 2.4 2.4 0 0 1 0-4.8z',
  R: 'M13 0c1 6 7.5 8.5 7.5 15a8.5 8.5 0 0 1-17 0c0-3 1.5-5 3-7 .5 2 1 3 2.5 3.5C8.5 7 10 3 13 0zm-1 13c-1 2-3 3-3 5.2a3 3 0 0 0 6 0c0-2.2-2-3.2-3-5.2z',
  G: 'M12 0l6 8h-3l5.5 6H17l5 5h-8v5h-4v-5H2l5-5H3.5L9 8H6z',
  C: 'M12 1c2 5 6 9 11 11-5 2-9 6-11 11-2-5-6-9-11-11 5-2 9-6 11-11zm0 6.5L7.5 12l4.5 4.5 4.5-4.5z',
  T: 'M3 21c-1-9 3-14 11-14V2l9 8-9 8v-5c-4 0-6 2-5 8z',
  Q: 'M21 3c1 9-3 14-11 14v5l-9-8 9-8v5c4 0 6-2 5-8z',
  flying: 'M23 2C12 3 4 9 1 22c3-3 6-4 10-4l-2-2c4 0 6-1 8-3l-3-1c4-1 6-2 7-4h-3c2-1 4-3 5-6z',
  reach: 'M12 1l8 9h-5.5v13h-5V10H4z',
  first_strike: 'M22 2l-1 6-9.5 9.5 2.5 2.5-2 2-3-3-4 4-4-4 4-4-3-3 2-2 2.5 2.5L16 3z',
  double_strike: 'M7 0l3 4v11h2v3H9v6H5v-6H2v-3h2V4zM18 0l3 4v11h2v3h-3v6h-4v-6h-3v-3h2V4z',
  lifelink: 'M12 22C5 16 1 12.5 1 8a5.7 5.7 0 0 1 11-2 5.7 5.7 0 0 1 11 2c0 4.5-4 8-11 14z',
  trample: 'M3 1l9 6 9-6v6l-9 6-9-6zM3 11l9 6 9-6v6l-9 6-9-6z',
  vigilance: 'M0 12c3-5 7-8 12-8s9 3 12 8c-3 5-7 8-12 8s-9-3-12-8zm12-4.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9z',
  haste: 'M15 0L3 14h7l-2 10L21 9h-8z',
  defender: 'M3 2h4v3h3V2h4v3h3V2h4v8l-2 2v10h-5v-6h-4v6H5V12l-2-2z',
  shield: 'M12 1l10 3v7c0 6-4 10-10 12C6 21 2 17 2 11V4z',
  indestructible: 'M6 2h12l6 7-12 14L0 9z',
  hexproof: 'M12 0l10.5 6v12L12 24 1.5 18V6zm0 5L6 8.5v7l6 3.5 6-3.5v-7z',
  evasion: 'M14 1a11 11 0 1 0 9 15A9.5 9.5 0 0 1 14 1z',
  menace: 'M1 3h22v4l-4 15-3-13H8L5 22 1 7z',
  hand: 'M9 2h11v16H9zM7 5v15l6 .1L4.5 23 0 7z',
  library: 'M12 1l11 5.5L12 12 1 6.5zM1 12l3-1.5 8 4 8-4 3 1.5-11 5.5zM1 17.5L4 16l8 4 8-4 3 1.5L12 23z',
  graveyard: 'M5 20V9a7 7 0 0 1 14 0v11h3v3H2v-3zm6-14v3H8v2h3v6h2v-6h3V9h-3V6z',
  person: 'M12 2a5 5 0 1 0 0 10 5 5 0 0 0 0-10zM2 23c0-6 4-9 10-9s10 3 10 9z',
  machine: 'M11 1h2v4h8v16H3V5h8zM8 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4zm8 0a2 2 0 1 0 0 4 2 2 0 0 0 0-4zm-8 6.5V18h8v-1.5z',
  play: 'M6 3l15 9-15 9z',
  pause: 'M5 3h5v18H5zM14 3h5v18h-5z',
};

/** Stroked shapes on the same grid. @type {Record<string, string>} */
const OUTLINE = {
  S: 'M12 2v20M3.3 7l17.4 10M3.3 17L20.7 7',
  P: 'M12 1v22M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12z',
  exile: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM6 18L18 6',
  sick: 'M3 11h9l-9 10h9M14 3h7l-7 8h7',
  link: 'M10 14l4-4M8 11l-3 3a3.5 3.5 0 0 0 5 5l3-3M16 13l3-3a3.5 3.5 0 0 0-5-5l-3 3',
  undo: 'M8 4L3 9l5 5M3 9h11a6 6 0 0 1 0 12h-4',
  hint: 'M9 18h6M10 22h4M9 15c0-2-3-3-3-7a6 6 0 0 1 12 0c0 4-3 5-3 7z',
  flag: 'M5 22V3M5 4h14l-3 4.5 3 4.5H5',
  menu: 'M4 6h16M4 12h16M4 18h16',
  more: 'M5 12h.1M12 12h.1M19 12h.1',
  close: 'M5 5l14 14M19 5L5 19',
  check: 'M4 13l5 5L20 6',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
  edit: 'M4 20l1-5L16 4l4 4L9 19zM14 6l4 4',
  upload: 'M12 16V4M7 9l5-5 5 5M4 16v4h16v-4',
  previous: 'M15 5l-7 7 7 7',
  next: 'M9 5l7 7-7 7',
  first: 'M18 5l-7 7 7 7M6 5v14',
  last: 'M6 5l7 7-7 7M18 5v14',
  swap: 'M4 8h15l-4-4M20 16H5l4 4',
};

/** @param {string} name */
export const hasIcon = (name) => name in SOLID || name in OUTLINE;

/** A decorative icon in the colour of the text around it. @param {string} name */
export function icon(name) {
  const isSolid = name in SOLID;
  return svg(
    'svg',
    { class: isSolid ? 'icon' : 'icon outline', viewBox: '0 0 24 24', 'aria-hidden': true },
    svg('path', { d: isSolid ? SOLID[name] : OUTLINE[name] }),
  );
}
