// Starts Chromium, or with HOTCAST_BROWSER=firefox the system's Firefox, cut off from the network.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, firefox } from 'playwright-core';

const CHROMIUM_OFFLINE = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

const FIREFOX_OFFLINE = {
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'app.normandy.enabled': false,
  'browser.region.update.enabled': false,
  'browser.region.network.url': '',
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
};

function find(program, variable) {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, program));
  const path = process.env[variable] ?? onPath.find((file) => existsSync(file));
  if (!path) throw new Error(`${program} is not on PATH; install it, or set ${variable}`);
  return path;
}

const LAUNCHERS = {
  chromium: (options) =>
    chromium.launch({ ...options, executablePath: find('chromium', 'CHROMIUM'), args: CHROMIUM_OFFLINE }),
  // This channel drives an unpatched Firefox, over WebDriver BiDi. From 1.65, playwright-core sends a command that
  // Firefox ESR lacks, which is why its version is pinned.
  firefox: (options) =>
    firefox.launch({
      ...options,
      channel: 'moz-firefox',
      executablePath: find('firefox-esr', 'FIREFOX'),
      // The panel of downloads would take the keyboard.
      firefoxUserPrefs: { ...FIREFOX_OFFLINE, 'ui.prefersReducedMotion': 1, 'browser.download.alwaysOpenPanel': false },
    }),
};

export function startBrowser(options = {}) {
  const name = process.env.HOTCAST_BROWSER ?? 'chromium';
  if (!(name in LAUNCHERS)) throw new Error(`HOTCAST_BROWSER is chromium or firefox, not ${name}`);
  return LAUNCHERS[name](options);
}

/**
 * Runs in the page. The table ignores an answer that comes too soon after its question, so a second passes whenever
 * it looks at the clock, unless a test has set `heldTime`.
 */
function takeOverClock() {
  let time = 0;
  performance.now = () => window.heldTime ?? (time += 1000);
}

/** A page without animations. `faults` collects its exceptions and breaches of the Content-Security-Policy. */
export async function openPage(browser, options = {}) {
  // Firefox can't be told of reduced motion page by page, and has it as a preference.
  const motion = browser.browserType() === firefox ? {} : { reducedMotion: 'reduce' };
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...motion, ...options });
  page.setDefaultTimeout(30_000);
  await page.bringToFront();
  await page.addInitScript(takeOverClock);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('console', (message) => {
    const isRefusal = message.text().startsWith('Failed to load resource');
    if (message.type() === 'error' && !isRefusal) faults.push(message.text());
  });
  return { page, faults };
}
