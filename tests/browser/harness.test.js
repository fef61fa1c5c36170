// The other tests trust that each browser really is touched, themed and photographed.

import assert from "node:assert/strict";
import { test } from "node:test";
import { colour, screenshot } from "./pixels.js";
import { PHONE, open } from "./support.js";
import { tap } from "./touch.js";

const PAGE = `data:text/html,<meta name="viewport" content="width=device-width">
  <body style="margin: 0; color-scheme: light dark">
  <p style="margin: 0; width: 100px; height: 100px; background: light-dark(red, blue)"
     onpointerup="this.title = event.pointerType" onclick="this.textContent = this.title">`;

test("a dark phone is dark, and a tap is a touch and a click", async (t) => {
  const page = await open(t, PAGE, { ...PHONE, colorScheme: "dark" });
  const [picture, square] = [await screenshot(page), page.locator("p")];
  assert.equal(picture.share([0, 0, 255], await square.boundingBox()), 1);
  assert.equal(picture.share(await colour(page, "blue")), (100 * 100) / (375 * 700));
  await tap(square);
  await page.getByText("touch").waitFor();
  assert.ok(picture.changed(await screenshot(page)) > 0);
});
