import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, assertFitsTheScreen, cell, folder, open, press, sees } from "./support.js";
import { tap } from "./touch.js";

const FIRST_FREE = "function move(game) return game.moves[1] end";

async function choose(page, ...options) {
  for (const name of options) await page.getByRole("radio", { name }).check();
}

/** Plays these cells, each when it may be played. */
async function play(page, moves) {
  for (const name of moves.split(" ")) {
    await page.locator(`.playable[data-cell="${name}"]`).click();
    await page.locator(`[data-cell="${name}"]:not(.playable)`).waitFor();
  }
}

function cells(page, selector) {
  return page.locator(selector).evaluateAll((all) => all.map((it) => it.dataset.cell).join(" "));
}

test("a person beats their own script, and the record survives the server", async (t) => {
  const here = folder(t, { "players/mine.lua": FIRST_FREE });
  const server = await here.serve();
  const page = await open(t, server.url);
  await page.getByLabel("Seat 2", { exact: true }).selectOption("script/mine");
  await press(page, "Start the game");
  await play(page, "b2 a3");
  await page.locator('.last[data-cell="b1"]').waitFor();

  await cell(page, "a1").click();
  await sees(page, ".status", "a1 is already taken");
  await press(page, "Hint");
  await sees(page, ".status", /Try c1: it wins/);
  assert.equal(await cells(page, ".hint"), "c1");

  await press(page, "Undo");
  await page.locator('.playable[data-cell="b1"]').waitFor();
  await page.reload();
  await sees(page, ".status", "Your turn");
  assert.deepEqual(await page.locator(".step b").allTextContents(), ["b2", "a1"]);

  await play(page, "a3 c1");
  await sees(page, ".status", "You win");
  assert.equal(await cells(page, ".winning"), "c1 b2 a3");
  await press(page, "Restart");
  await sees(page, ".log", "No move yet");
  await press(page, "Resign");
  await sees(page, ".status", /mine wins.*You resign/);

  await server.stop();
  const later = await open(t, (await here.serve()).url);
  await sees(later, "td", "You against mine");
  assert.deepEqual(await later.locator("td.figure").allTextContents(), ["1", "0", "1"]);
});

test("two people draw by keyboard alone, with pieces of their own", async (t) => {
  const page = await open(t, (await folder(t).serve()).url);
  await choose(page, "People at one screen");
  await page.getByLabel("Piece of seat 1").fill("<");
  await page.getByLabel("In a row").fill("4");
  await page.keyboard.press("Enter");
  await sees(page, ".warning", "4 in a row does not fit on a 3x3 board. Ask for 3 or fewer");
  await page.getByLabel("In a row").fill("");
  await page.keyboard.press("Enter");
  await sees(page, ".status", "Player 1 to play");
  await page.keyboard.press("Tab");
  for (const way of [
    "",
    "Right",
    "Right",
    "Down Left",
    "Left",
    "Right Right",
    "Down Left",
    "Left",
    "Right Right",
  ]) {
    for (const arrow of way.split(" ").filter(Boolean)) await page.keyboard.press(`Arrow${arrow}`);
    await page.keyboard.press("Enter");
  }
  await sees(page, ".status", "It is a draw");
  await page.getByRole("gridcell", { name: "c3, <, last" }).waitFor();
  await sees(page, "[aria-live]", "Player 1 plays c3. It is a draw");
});

test("Ultimate is played to its end on a phone", async (t) => {
  const match = 'Match(game: "ultimate", roster: ["human", "strategist"], seed: 1)';
  const page = await open(t, (await folder(t, { "m.ron": match }).serve("m.ron")).url, PHONE);
  await sees(page, ".status", "Your turn");
  assert.equal(await page.locator(".group.active").count(), 9);
  await tap(cell(page, "a1"));
  await sees(page, ".step .number", "2");
  assert.equal(await page.locator(".group.active").count(), 1);
  await assertFitsTheScreen(page);
  while (!(await page.locator(".final").isVisible())) {
    await play(page, await page.locator(".playable").first().getAttribute("data-cell"));
    await page.locator(".playable, .final").first().waitFor();
  }
  await sees(page, ".status", /strategist wins.*three boards in a line/);
  assert.ok((await page.locator(".won .group.seat-2").count()) >= 3);
  assert.equal(await page.locator(".winning-line").count(), 1);
});

test("a watcher steps through a failure, mends the script and restarts", async (t) => {
  const broken = 'function move(game)\n  print("<img src=x>")\n  return game.bord[1]\nend';
  const match = 'Match(roster: ["strategist", (player: "mine.lua", name: "<b>Zoë</b>")])';
  const here = folder(t, { "mine.lua": broken, "m.ron": match });
  const page = await open(t, (await here.serve("m.ron")).url);
  await press(page, "Pause");
  await press(page, "Step");
  await sees(page, ".step .muted", /\w/);
  await page.getByLabel("Speed").selectOption("Fastest");
  if (!(await page.locator(".final").isVisible())) await press(page, "Play");
  await sees(page, ".status", "<b>Zoë</b> forfeits (error)");
  await sees(page, ".failure pre", "3 │ return game.bord[1]");
  await sees(page, ".print", "<img src=x>");
  await press(page, "Back");
  assert.equal(await page.locator(".final").count(), 0);

  here.write("mine.lua", FIRST_FREE);
  await press(page, "Restart");
  await sees(page, ".status", /strategist wins.*the line/);
  await sees(page, ".step", /\d steps/);
});
