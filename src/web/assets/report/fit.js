// Makes text smaller until all of it is in view.

/** Past this the text could not be read, and its box scrolls. */
const SMALLEST = 0.4;
const STEP = 0.94;

/** Lowers a box's `--scale` until nothing overflows it. @param {HTMLElement} box */
export function shrink(box) {
  const overflows = () => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
  let scale = Number(box.style.getPropertyValue("--scale") || 1);
  while (scale > SMALLEST && overflows()) box.style.setProperty("--scale", String((scale *= STEP)));
}

/** The same, from its full size. @param {HTMLElement} box */
export function fit(box) {
  box.style.removeProperty("--scale");
  shrink(box);
}
