// Numbers and lists as people read them.

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

/** @param {number} number */
export function grouped(number) {
  return NUMBERS.format(number);
}

/**
 * "1 game", "2,000 games".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string[]} items */
export function listed(items) {
  return new Intl.ListFormat("en-GB").format(items);
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * One of the host's messages, as a sentence.
 * @param {string} text
 */
export function sentence(text) {
  const startsWithWord = /^[a-z]+ /.test(text);
  return (startsWithWord ? capitalised(text) : text).replace(/([^.?!])$/, "$1.");
}
