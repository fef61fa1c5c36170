// Finds the tiles to light while a word is typed. The server judges the word itself.

/** A grid of one letter has more paths than could be tried between two keys. */
const MOST_TRIES = 5000;

/**
 * The path that spells as much of the start of `text` as any does.
 * @param {string} text
 * @param {Api.Face[]} faces
 * @param {number[][]} neighbours By tile, those that may follow it.
 */
export function typedPath(text, faces, neighbours) {
  let best = { path: /** @type {number[]} */ ([]), left: Infinity };
  let tries = 0;
  const extend = (/** @type {number[]} */ path, /** @type {string} */ rest) => {
    if (rest.length < best.left) best = { path, left: rest.length };
    for (const tile of path.length > 0 ? neighbours[path[path.length - 1]] : faces.keys()) {
      if (best.left === 0 || (tries += 1) > MOST_TRIES) return;
      const start = [faces[tile].letter, faces[tile].capital].find((it) => rest.startsWith(it));
      if (start && !path.includes(tile)) extend([...path, tile], rest.slice(start.length));
    }
  };
  extend([], text.normalize());
  return best.path;
}
