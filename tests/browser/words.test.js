import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, assertFitsTheScreen, cell, folder, open, press, sees } from "./support.js";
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
  const page = await open(t, (await folder(t, LIST).serve(`${GRID} --word-list list.txt`)).url);
  await sees(page, ".clock", /02:00|01:5/);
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

test("a finger drags a word, and the clock runs out", async (t) => {
  const server = await folder(t, LIST).serve(`${GRID} --word-list list.txt --seconds 8`);
  const page = await open(t, server.url, PHONE);
  await sees(page, ".clock", "00:0");
  await swipe(page, ...(await centres(page, "a1 c1")));
  await sees(page, ".status", /You found 1 out of 3 words.*Time is up/);
  await sees(page, ".clock", "00:00");
  assert.deepEqual(await page.locator(".word").allTextContents(), [
    "tea6",
    "sea4",
    "tea6",
    "tsg12",
  ]);
  await tap(page.getByRole("button", { name: "sea" }));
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
  await chooseFile("photo.png");
  await sees(page, ".alert", "Cannot use the word list photo.png");
  await chooseFile("list.txt");
  await sees(page, ".ribbon", "Read list.txt: 5 words");
  here.write("list.txt", "ten\r\nDIG\r\n");
  await menu("Read the present one again");
  await sees(page, ".ribbon", "Read list.txt: 2 words");
  await press(page, "End the round");
  await sees(page, ".status", "You found 0 out of 2 words");
  await menu("New");
  await sees(page, ".card", "0 words found");
  await menu("Exit");
  await sees(page, "h1", "New game");
});

test("people take turns at one grid, unseen by each other", async (t) => {
  const match =
    'Match(game: "words", letters: ["te", "as"], roster: ["human", "strategist", "human"])';
  const page = await open(t, (await folder(t, { "m.ron": match }).serve("m.ron")).url);
  await sees(page, ".status", "Player 1 is next");
  assert.equal(await page.locator(".letter").count(), 0);
  await press(page, "Start my round");
  await sees(page, ".card", "0 words found");
  await click(page, "a1 b1 a2 a2");
  await sees(page, ".word", "tea");
  await press(page, "End the round");
  await press(page, "Start my round");
  await sees(page, ".card", "0 words found");
  await press(page, "End the round");
  await sees(page, ".status", "strategist wins");
  await sees(page, "h2", "Player 1 found 1");
});
