/**
 * A name to offer for something new, numbered if it is taken. The server has the last word.
 * @param {{ name: string, title: string }[]} known
 * @param {string} wanted
 */
export function freeName(known, wanted) {
  const spellings = known.flatMap(({ name, title }) => [title, name, name.replace(/[-_]/g, ' ')]);
  const taken = new Set(spellings.map((name) => name.toLowerCase()));
  let name = wanted;
  for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${wanted} ${copy}`;
  return name;
}
