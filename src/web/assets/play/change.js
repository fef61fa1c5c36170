// Applies what the server says has changed in a game.

/**
 * @typedef {{ set: unknown }
 *   | { fields: Record<string, Change | null> }
 *   | { splice: { at: number, remove: number, insert: unknown[] } }} Change
 */

/**
 * The value after a change. The old value is left as it is.
 * @param {any} value
 * @param {Change} change
 * @returns {any}
 */
export function changed(value, change) {
  if ("set" in change) return change.set;
  if ("splice" in change) {
    const { at, remove, insert } = change.splice;
    return value.slice(0, at).concat(insert, value.slice(at + remove));
  }
  const result = { ...value };
  for (const [name, inner] of Object.entries(change.fields)) {
    if (inner === null) delete result[name];
    else result[name] = changed(value[name], inner);
  }
  return result;
}
