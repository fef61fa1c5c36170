// Looks at what is really painted. Tests assert on the colours of regions, never on stored images.

import { PNG } from "pngjs";
import { BROWSER, internals } from "./browsers.js";

/** How far apart two colours' channels may be for them to count as the same. */
const TOLERANCE = 24;

function alike(one, other) {
  return one.every((channel, index) => Math.abs(channel - other[index]) <= TOLERANCE);
}

async function capture(page) {
  if (BROWSER !== "firefox") return page.screenshot({ animations: "disabled" });
  // There Playwright's own screenshot adds a style sheet, which the page's policy logs as an error.
  await page.evaluate(() => document.getAnimations().forEach((animation) => animation.finish()));
  const session = internals(page).delegate._session;
  const request = { context: session.sessionId };
  const { data } = await session.send("browsingContext.captureScreenshot", request);
  return Buffer.from(data, "base64");
}

/**
 * A picture of the viewport. A region is a box as `boundingBox` gives it, or else the whole
 * picture; what lies outside the viewport is left out. A colour is [red, green, blue].
 */
export async function screenshot(page) {
  const { width, height, data } = PNG.sync.read(await capture(page));
  const at = (x, y) => {
    const start = 4 * (Math.floor(y) * width + Math.floor(x));
    return [data[start], data[start + 1], data[start + 2]];
  };
  const shareWhere = (holds, region = { x: 0, y: 0, width, height }) => {
    const right = Math.min(width, region.x + region.width);
    const bottom = Math.min(height, region.y + region.height);
    let [matching, all] = [0, 0];
    for (let y = Math.max(0, Math.ceil(region.y)); y < bottom; y += 1) {
      for (let x = Math.max(0, Math.ceil(region.x)); x < right; x += 1) {
        all += 1;
        if (holds(x, y)) matching += 1;
      }
    }
    if (all === 0) throw new Error(`${JSON.stringify(region)} is not in view`);
    return matching / all;
  };
  return {
    /** The colour of one pixel. */
    at,
    /** The share of a region, from 0 to 1, that has this colour. */
    share: (colour, region) => shareWhere((x, y) => alike(at(x, y), colour), region),
    /** The share of a region, from 0 to 1, that looks different in another picture. */
    changed: (other, region) => shareWhere((x, y) => !alike(at(x, y), other.at(x, y)), region),
  };
}

/** The colour that a CSS value, such as "var(--accent)", has in the page's present theme. */
export function colour(page, value) {
  return page.evaluate((value) => {
    const probe = document.body.appendChild(document.createElement("i"));
    probe.style.color = value;
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    canvas.fillStyle = getComputedStyle(probe).color;
    probe.remove();
    canvas.fillRect(0, 0, 1, 1);
    return [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  }, value);
}

/** A box with a margin added on every side. A negative margin shrinks it. */
export function grown({ x, y, width, height }, margin) {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}
