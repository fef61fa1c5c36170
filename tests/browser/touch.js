// A finger, in either browser. Use it in place of Playwright's `tap`, which does nothing in Firefox.

import { BROWSER, internals } from "./browsers.js";

async function swipeInChromium(page, [first, ...rest]) {
  const device = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    device.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", first);
  for (const point of rest) await touch("touchMove", point);
  await touch("touchEnd");
  await device.detach();
}

async function swipeInFirefox(page, points) {
  const session = internals(page).delegate._session;
  const [first, ...rest] = points.map((point) => ({ type: "pointerMove", ...point }));
  const actions = [
    first,
    { type: "pointerDown", button: 0 },
    ...rest,
    { type: "pointerUp", button: 0 },
  ];
  await session.send("input.performActions", {
    context: session.sessionId,
    actions: [{ type: "pointer", id: "finger", parameters: { pointerType: "touch" }, actions }],
  });
}

/** Puts a finger down at the first point, moves it through the rest, and lifts it. */
export function swipe(page, ...points) {
  const rounded = points.map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) }));
  return (BROWSER === "firefox" ? swipeInFirefox : swipeInChromium)(page, rounded);
}

/** Taps the middle of an element, once it could be clicked. */
export async function tap(locator) {
  await locator.hover({ trial: true });
  const { x, y, width, height } = await locator.boundingBox();
  await swipe(locator.page(), { x: x + width / 2, y: y + height / 2 });
}
