// Back and Forward return to a view as it was left: its choices, its length and its scrolling.

/** @typedef {import("../common/frame.js").Page} Page */

const MOST_KEPT = 20;

/** By the name in an entry of the browser's history, the oldest first. @type {Map<string, Page>} */
const kept = new Map();
let count = 0;

history.scrollRestoration = "manual";

/** Notes the place in a view, and gives a function that returns to it. @param {HTMLElement} view */
function bookmark(view) {
  const [top, focus] = [scrollY, document.activeElement];
  const scrollers = [...view.querySelectorAll(".scroller")].map(
    (it) => /** @type {const} */ ([it, it.scrollLeft, it.scrollTop]),
  );
  return () => {
    if (focus instanceof HTMLElement && view.contains(focus)) focus.focus({ preventScroll: true });
    for (const [scroller, x, y] of scrollers) scroller.scrollTo(x, y);
    scrollTo(0, top);
  };
}

/**
 * The view that this entry of the history had, or else a new one.
 * @param {() => Page} make
 * @param {AbortSignal} leaving
 */
export function remembered(make, leaving) {
  const earlier = kept.get(history.state);
  // The history outlives a reload, and the views do not.
  const name = earlier ? history.state : `${performance.timeOrigin} ${(count += 1)}`;
  const page = earlier ?? make();
  history.replaceState(name, "");
  kept.delete(name);
  kept.set(name, page);
  if (kept.size > MOST_KEPT) kept.delete([...kept.keys()][0]);
  leaving.addEventListener("abort", () => (page.onshown = bookmark(page.element)));
  return page;
}
