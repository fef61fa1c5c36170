// Lets the keyboard move about a board, which is one stop for the Tab key.

/** @type {Record<string, [across: number, down: number]>} */
const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-99, 0],
  End: [99, 0],
};

/**
 * @param {SVGElement} picture
 * @param {SVGElement[]} cells
 * @param {number} width
 * @param {string[]} keys Those that choose the cell under the cursor.
 * @param {(cell: number) => void} choose
 */
export function addCursor(picture, cells, width, keys, choose) {
  let at = 0;
  const within = (/** @type {number} */ line, /** @type {number} */ count) =>
    Math.max(0, Math.min(count - 1, line));
  const moveTo = (/** @type {number} */ cell) => {
    cells[at].setAttribute("tabindex", "-1");
    cells[(at = cell)].setAttribute("tabindex", "0");
  };
  cells.forEach((element, cell) => {
    element.setAttribute("tabindex", cell === at ? "0" : "-1");
    element.addEventListener("pointerdown", () => moveTo(cell));
    element.addEventListener("focus", () => moveTo(cell));
  });
  picture.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in STEPS) {
      const [across, down] = STEPS[event.key];
      cells[
        within(Math.floor(at / width) + down, cells.length / width) * width +
          within((at % width) + across, width)
      ].focus();
    } else if (keys.includes(event.key)) choose(at);
    else return;
    event.preventDefault();
  });
}
