// What the editor knows of Lua: its colours and its indentation.

/** A piece of a line, and its class. @typedef {[text: string, kind: string]} Token */

export const INDENT = "  ";

const KEYWORDS = new Set(
  "and break do else elseif end for function goto if in local not or repeat return then until while".split(
    " ",
  ),
);
const CONSTANTS = new Set(["nil", "true", "false"]);
const TOKEN =
  /--\[(=*)\[[^]*?(?:\]\1\]|$)|--.*|\[(=*)\[[^]*?(?:\]\2\]|$)|"(?:\\[^]|[^"\\\n])*"?|'(?:\\[^]|[^'\\\n])*'?|\d(?:[eEpP][+-]|\w|\.(?!\.))*|[A-Za-z_]\w*|[ \t]+|[^]/g;

/** @param {string} text */
function kindOf(text) {
  if (text.startsWith("--")) return "comment";
  if (/^(["']|\[=*\[)/.test(text)) return "string";
  if (/^\d/.test(text) || CONSTANTS.has(text)) return "number";
  return KEYWORDS.has(text) ? "keyword" : "";
}

/** The tokens of each line. Their texts add up to the source, whether it is valid or not. @param {string} source */
export function colouredLines(source) {
  /** @type {Token[][]} */
  const lines = [[]];
  for (const [text] of source.matchAll(TOKEN)) {
    const kind = kindOf(text);
    text.split("\n").forEach((part, at) => {
      if (at > 0) lines.push([]);
      const line = lines[lines.length - 1];
      const last = line.at(-1);
      if (last && !kind && !last[1]) last[0] += part;
      else if (part) line.push([part, kind]);
    });
  }
  return lines;
}

/** @param {string} line */
export function indentOf(line) {
  return line.slice(0, line.length - line.trimStart().length);
}

/** Whether the line after this one goes a level deeper. @param {string} line */
export function opensBlock(line) {
  let depth = 0;
  for (const [text] of line.matchAll(TOKEN)) {
    if (["function", "do", "then", "repeat", "{", "("].includes(text)) depth += 1;
    else if (["end", "until", "elseif", "}", ")"].includes(text)) depth = Math.max(0, depth - 1);
    else if (text === "else") depth = Math.max(1, depth);
  }
  return depth > 0;
}

/** Whether the line goes a level back from those before it. @param {string} line */
export function closesBlock(line) {
  return /^\s*((end|else|elseif|until)\b|[})])/.test(line);
}

/** The indentation that such a line should have. @param {string[]} before The lines above it. */
export function closingIndent(before) {
  const previous = before.findLast((line) => line.trim()) ?? "";
  const indent = indentOf(previous);
  return opensBlock(previous) ? indent : indent.replace(/(\t| {1,2})$/, "");
}
