// Compares two texts line by line.

/** A line of either, by its index there. One that both have has both. @typedef {{ old?: number, now?: number }} Step */

/** Past this many pairs of lines, the changed stretch is shown as replaced whole. */
const MOST_PAIRS = 16_000_000;

/** The steps of a longest common subsequence. @param {string[]} old @param {string[]} now */
export function diff(old, now) {
  let [head, tail] = [0, 0];
  const shortest = Math.min(old.length, now.length);
  while (head < shortest && old[head] === now[head]) head += 1;
  while (head + tail < shortest && old.at(-1 - tail) === now.at(-1 - tail)) tail += 1;
  const [rows, columns] = [old.length - head - tail, now.length - head - tail];
  const isSearched = rows * columns <= MOST_PAIRS;
  const isSame = (/** @type {number} */ i, /** @type {number} */ j) =>
    isSearched && old[head + i] === now[head + j];

  // For each pair of places, how many lines the rests have in common.
  const common = new Uint16Array(isSearched ? (rows + 1) * (columns + 1) : 0);
  const at = (/** @type {number} */ i, /** @type {number} */ j) => i * (columns + 1) + j;
  for (let i = rows - 1; i >= 0 && isSearched; i--)
    for (let j = columns - 1; j >= 0; j--)
      common[at(i, j)] = isSame(i, j)
        ? common[at(i + 1, j + 1)] + 1
        : Math.max(common[at(i + 1, j)], common[at(i, j + 1)]);

  /** @type {Step[]} */
  const steps = Array.from({ length: head }, (_, line) => ({ old: line, now: line }));
  for (let [i, j] = [0, 0]; i < rows || j < columns;) {
    if (i < rows && j < columns && isSame(i, j)) steps.push({ old: head + i++, now: head + j++ });
    else if (
      i < rows &&
      (j === columns || !isSearched || common[at(i + 1, j)] >= common[at(i, j + 1)])
    )
      steps.push({ old: head + i++ });
    else steps.push({ now: head + j++ });
  }
  for (let left = tail; left > 0; left--)
    steps.push({ old: old.length - left, now: now.length - left });
  return steps;
}
