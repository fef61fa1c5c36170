import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  SIDEWAYS,
  assertFitsTheScreen,
  assertInView,
  button,
  cell,
  doubleClick,
  folder,
  holdRequests,
  middle,
  open,
  posted,
  press,
  sees,
} from "./support.js";
import { swipe, tap } from "./touch.js";

const GRID = "--game words --letters tea,nsd,oig --double-letter b2 --double-word a1";
const LIST = { "list.txt": "tea\nsit\ntsg\nsea\nzoo\n" };

async function centres(page, path) {
  const boxes = await Promise.all(
    path.split(" ").map((name) => cell(page, name).locator(".face").boundingBox()),
  );
  return boxes.map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2, width }));
}

async function click(page, path) {
  for (const name of path.split(" ")) await cell(page, name).click();
}

function waves(page) {
  return page.evaluate(() => [...new Set(window.waves.splice(0))]);
}

test("words are dragged and clicked, with sounds, up to the last one", async (t) => {
  const server = await folder(t, LIST).serve(`${GRID} --word-list list.txt --seconds 5999`);
  const page = await open(t, server.url);
  await sees(page, ".clock", /9\d:\d\d/);
  await page.getByRole("gridcell", { name: "S, worth 1, double letter" }).waitFor();

  // A diagonal that is a quarter of a tile off its line.
  const [first, , last] = await centres(page, "a1 b2 c3");
  await page.mouse.move(first.x + first.width / 4, first.y);
  await page.mouse.down();
  await page.mouse.move(last.x + last.width / 4, last.y, { steps: 12 });
  await sees(page, ".ribbon b", /^TSG$/);
  assert.equal(await page.locator(".lit").count(), 3);
  await page.mouse.up();
  await sees(page, ".ribbon.accepted", "+12 points");
  assert.deepEqual(await waves(page), ["sine"]);

  await click(page, "a3 b3 b3");
  await sees(page, ".ribbon.rejected", '"oi" is not in the word list');
  assert.deepEqual(await waves(page), ["triangle"]);

  await page.reload();
  await sees(page, ".score", "12");
  await press(page, "Mute");
  await click(page, "a1 b1 c1");
  await page.keyboard.press("Enter");
  await sees(page, ".score", "18");
  assert.deepEqual(await waves(page), []);

  await click(page, "b2 b1 c1 c1");
  await sees(page, ".status", "You found 3 out of 3 words");
});

test("a finger drags a word, and an early end keeps the time that was left", async (t) => {
  const server = await folder(t, LIST).serve(`random ${GRID} --word-list list.txt --seconds 5999`);
  const page = await open(t, server.url, PHONE);
  await sees(page, ".clock", /9\d:5[0-8]/);
  await page.getByRole("link", { name: "New game" }).click();
  await page.getByRole("link", { name: "You against random" }).click();
  await sees(page, ".card", "0 words found");
  await swipe(page, ...(await centres(page, "a1 c1")));
  await sees(page, ".score", "6");

  const release = await holdRequests(page);
  await doubleClick(page, "End the round");
  await release();
  await sees(page, ".status", "You found 1 out of 3 words");
  assert.deepEqual(await posted(page), ["stop", "advance"]);
  assert.equal(await page.locator(".alert").count(), 0);
  const left = await page.locator(".clock").textContent();
  assert.ok("90:00" < left && left < "99:59", left);
  await page.reload();
  await sees(page, ".clock", left);

  const all = page.locator(".card", { hasText: "All 3 words" });
  assert.deepEqual(await all.locator(".word").allTextContents(), ["sea4", "tea6", "tsg12"]);
  await tap(all.getByRole("button", { name: "sea" }));
  assert.deepEqual(await page.locator(".lit .letter").allTextContents(), ["E", "A", "S"]);
  await assertFitsTheScreen(page);
});

test("the Game menu reads a word list, reads it again, and exits", async (t) => {
  const here = folder(t, { ...LIST, "photo.png": "\0\0\0\x01\x02PNG\0\x03" });
  const page = await open(t, (await here.serve(GRID)).url);
  const menu = async (item) => {
    await page.locator("summary").click();
    await press(page, item);
  };
  const chooseFile = async (name) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), menu("Choose a file…")]);
    await chooser.setFiles(here.path(name));
  };
  await chooseFile("list.txt");
  await sees(page, ".ribbon", "Read list.txt: 5 words");
  await chooseFile("photo.png");
  await sees(page, ".alert", "Cannot use the word list photo.png");
  assert.doesNotMatch(await page.locator(".ribbon").textContent(), /Read/);
  const [alert, clock] = await Promise.all(
    [".alert", ".clock"].map((it) => page.locator(it).boundingBox()),
  );
  assert.ok(alert.y + alert.height <= clock.y, "the error covers the game");
  // It grows, so that a browser that kept the old size would lose the last word.
  here.write("list.txt", `ten${"\r\n".repeat(40)}DIG\r\n`);
  // Firefox reads an edited file again by itself.
  page.once("filechooser", (chooser) => chooser.setFiles(here.path("list.txt")));
  await menu("Reload the current list");
  await sees(page, ".ribbon", "Read list.txt: 2 words");
  await press(page, "End the round");
  await sees(page, ".status", "You found 0 out of 2 words");
  await menu("New");
  await sees(page, ".card", "0 words found");
  await menu("Exit");
  await sees(page, "h1", "New game");
});

test("people take turns on a phone, each with the grid in view and unseen", async (t) => {
  const match =
    'Match(game: "words", letters: ["tea", "nsd", "oig"], seconds: 5999, roster: ["human", "strategist", "human"])';
  const server = await folder(t, { "m.ron": match }).serve("m.ron");
  const page = await open(t, server.url, { ...PHONE, viewport: { width: 320, height: 520 } });
  await sees(page, ".status", "Player 1 is next");
  assert.equal(await page.locator(".letter").count(), 0);
  const release = await holdRequests(page);
  await doubleClick(page, "Start my round");
  await release();
  await sees(page, ".card", "0 words found");
  await click(page, "a1 b1 c1 c1");
  await sees(page, "[aria-live]", "TEA");
  await tap(button(page, "End the round"));
  await sees(page, ".status", "Player 3 is next");
  assert.doesNotMatch(await page.locator("body").textContent(), /tea/i);

  await tap(button(page, "Start my round"));
  await sees(page, ".card", "0 words found");
  await assertInView(page, ".clock", ".letters");
  await button(page, "End the round").scrollIntoViewIfNeeded();
  await page.setViewportSize(SIDEWAYS);
  await page.waitForFunction(() => innerWidth > innerHeight && scrollY === 0);
  await assertInView(page, ".clock", ".letters", ".ribbon");
  await assertFitsTheScreen(page);

  await doubleClick(page, "End the round", () => sees(page, ".status", "strategist wins"));
  await sees(page, "h2", "Player 1 found 1");
  await sees(page, "button.primary + .card", /^All/);
  const actions = ["begin", { path: ["a1", "b1", "c1"] }, "stop", "advance", "begin", "stop"];
  assert.deepEqual(await posted(page), actions);
  assert.equal(await page.locator(".alert").count(), 0);
});

test("taps that go on as the time runs out start no other round", async (t) => {
  const match = 'Match(game: "words", size: 3, seconds: 1, roster: ["human", "human"])';
  const page = await open(t, (await folder(t, { "m.ron": match }).serve("m.ron")).url, PHONE);
  await sees(page, ".status", "Player 1 is next");
  const [tiles, start] = [
    await centres(page, "a1 b1 b2 b3"),
    await middle(button(page, "Start my round")),
  ];
  await (
    await holdRequests(page)
  )();
  await swipe(page, start);
  const pause = page.locator(".status", { hasText: /Time is up.*Player 2 is next/ });
  const tapping = pause.waitFor().then(() => true);
  while (!(await Promise.race([tapping, false]))) await swipe(page, tiles[2]);
  for (const tile of tiles) await swipe(page, tile);
  await sees(page, ".clock", "00:01");
  assert.equal((await posted(page)).filter((action) => action === "begin").length, 1);

  await tap(button(page, "Start my round"));
  await sees(page, ".status.final", "Time is up");
});

test("on a phone, the notes on a list that was just read are one tap away", async (t) => {
  const here = folder(t, { "list.txt": "tea\nsit\nR2D2\n" });
  const page = await open(t, (await here.serve(GRID)).url, PHONE);
  await page.locator("[type=file]").setInputFiles(here.path("list.txt"));
  await tap(button(page, "Show the notes"));
  await sees(page, "#notes", /^Notes.*list\.txt/);
  await assertInView(page, "#notes .warning");
});
