import { act, cast, play } from './player.js';

const SPELL = 'Muster Everything';

/** Opens a game, and casts a spell that gives each side 40 permanents of as many different names as it can. */
export async function crowdTheBoard(page, server, openTable) {
  const search = async (type, limit) => (await server.api(`cards?type=${type}&playable=true&limit=${limit}`)).cards;
  // Only activated abilities and plain keywords are sure to leave the board as it is.
  const isInert = (line) =>
    /^[{].*:|^((flying|vigilance|trample|lifelink|haste|reach|first strike)(, )?)+$/i.test(line);
  const isQuiet = ({ name, text, toughness = 1 }) => toughness > 0 && !name.includes('//') && text.every(isInert);
  const pools = await Promise.all([search('creature', 500), search('land', 200), search('artifact', 200)]);
  const [creatures, lands, artifacts] = pools.map((cards) => cards.filter(isQuiet).map(({ name }) => name));
  const names = new Set([...creatures.slice(0, 30), ...lands.slice(0, 10), ...artifacts.slice(0, 8), ...creatures]);
  const list = [...names]
    .slice(0, 50)
    .map((name) => `1 ${name}\n`)
    .join('');
  const seats = [
    { kind: 'person', deck: { name: 'Crowd', text: `${list}1 ${SPELL}` } },
    { kind: 'ai', profile: 'heuristic', deck: { name: 'Throng', text: list } },
  ];
  for (let seed = 1; ; seed++) {
    const request = { seats, seed, first: 0 };
    const [secret] = (await server.api('tables', request)).seats;
    const { hand } = (await server.api(`seats/${secret}`)).players[0];
    await server.api(`seats/${secret}`, undefined, 'DELETE');
    if (!hand.some(({ name }) => name === SPELL)) continue;
    await openTable(request);
    break;
  }
  await act(page, () => page.click('.prompt .primary'));
  await cast(page, SPELL);
  await play(page, async (kind) => kind === 'priority' && !(await page.$('.stacked')));
}
