// Makes a double click or a double tap on a button one action. Its second half is dropped if the
// first has made the button go away, so that something else lies under the pointer, or if the
// button has the attribute `data-once`.

/** The longest gap within a double press, in milliseconds. */
const GAP = 500;
/** How far the pointer may move between the two, in pixels. */
const MOUSE_REACH = 5;
const FINGER_REACH = 24;

export function ignoreSecondClicks() {
  /** @type {{ control: Element | null, x: number, y: number, time: number }} */
  let latest = { control: null, x: 0, y: 0, time: 0 };
  let [isSpent, isSecondTap] = [false, false];

  /** @param {PointerEvent} event */
  const press = (event) => {
    const { clientX: x, clientY: y, target, timeStamp: time } = event;
    const { control } = latest;
    const isMouse = event.pointerType === "mouse";
    const isNear = Math.hypot(x - latest.x, y - latest.y) <= (isMouse ? MOUSE_REACH : FINGER_REACH);
    isSpent = control !== null && (control.matches("[data-once]") || !control.checkVisibility());
    const isSecond = isSpent && isNear && time - latest.time < GAP;
    isSecondTap = isSecond && !isMouse;
    if (isSecond) event.stopPropagation();
    const pressed = target instanceof Element ? target.closest("button, a") : null;
    latest = { control: isSecond ? control : pressed, x, y, time };
  };
  /** A mouse's clicks are counted by the system, with the user's own setting. @param {MouseEvent} event */
  const click = (event) => {
    if (event.detail === 0 || !(isSecondTap || (isSpent && event.detail > 1))) return;
    event.stopPropagation();
    event.preventDefault();
  };
  /** @param {KeyboardEvent} event */
  const hold = (event) => {
    const isOnce = event.target instanceof Element && event.target.matches("[data-once]");
    if (isOnce && event.repeat && event.key === "Enter") event.preventDefault();
  };
  addEventListener("pointerdown", press, { capture: true });
  addEventListener("click", click, { capture: true });
  addEventListener("keydown", hold, { capture: true });
}
