/** Random numbers that depend only on a text, so that a card always gets the same picture. */
export class Dice {
  /** @param {string} text */
  constructor(text) {
    this.state = 2166136261;
    for (const letter of text) this.state = Math.imul(this.state ^ (letter.codePointAt(0) ?? 0), 16777619);
  }

  /** @param {number} low @param {number} high */
  between(low, high) {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    const share = ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
    return Math.floor((low + share * (high - low)) * 10) / 10;
  }

  /** @template T @param {T[]} options */
  pick(options) {
    return options[Math.floor(this.between(0, options.length))];
  }
}
