import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { colour, grown, screenshot } from "./pixels.js";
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
  await sees(page, ".status", "Try c1: it wins the game.");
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
  const match = 'Match(game: "ultimate", roster: ["human", "strategist"], seed: 1, opening: 34)';
  const page = await open(t, (await folder(t, { "m.ron": match }).serve("m.ron")).url, PHONE);
  await sees(page, ".status", "Your turn");
  await assertFitsTheScreen(page);
  while (!(await page.locator(".final").isVisible())) {
    const [boards, free] = [".group.active", ".playable"].map((kind) => page.locator(kind));
    assert.ok((await free.count()) <= 9 * (await boards.count()));
    const name = await free.first().getAttribute("data-cell");
    await tap(cell(page, name));
    await sees(page, ".step b", name);
    await page.locator(".playable, .final").first().waitFor();
  }
  await sees(page, ".status", /strategist wins.*three boards in a line/);
  assert.ok((await page.locator(".won .group.seat-2").count()) >= 3);
  assert.equal(await page.locator(".winning-line").count(), 1);
});

test("a watcher steps through a failure, fixes the script and restarts", async (t) => {
  const broken = 'function move(game)\n  print("<img src=x>")\n  return game.bord[1]\nend';
  const match = 'Match(roster: ["strategist", (player: "mine.lua", name: "<b>Zoë</b>")])';
  const here = folder(t, { "mine.lua": broken, "m.ron": match });
  const page = await open(t, (await here.serve("m.ron")).url, { isTimeStopped: true });
  await press(page, "Pause");
  await page.getByLabel("Speed").selectOption("Fastest");
  await press(page, "Step");
  await sees(page, ".step .muted", /\w/);

  // Space plays and pauses after a click, but works a button that Tab has reached.
  await page.keyboard.press("Space");
  await button(page, "Pause").waitFor();
  await page.getByLabel("Move", { exact: true }).click({ position: { x: 2, y: 8 } });
  await button(page, "Play").waitFor();
  await page.keyboard.press("Space");
  await button(page, "Pause").waitFor();
  await page.keyboard.press("End");
  assert.equal(await page.locator(".step").count(), 1);
  await button(page, "Step").focus();
  await page.keyboard.press("Space");
  await sees(page, ".status", "<b>Zoë</b> forfeits (error)");
  await sees(page, ".failure pre", "3 │ return game.bord[1]");
  await sees(page, ".print", "<img src=x>");
  await press(page, "Back");
  assert.equal(await page.locator(".final").count(), 0);

  here.write("mine.lua", FIRST_FREE);
  await page.clock.resume();
  await press(page, "Restart");
  await sees(page, ".status", /strategist wins.*the line/);
  await sees(page, ".step", /\d steps/);
});

/** Opens a game among people on the start page. */
async function startAmongPeople(page, game, size) {
  await page.getByRole("link", { name: "New game" }).click();
  await choose(page, "People at one screen", game);
  if (size) await page.getByLabel("Size").fill(size);
  await press(page, "Start the game");
}

test("the focus is a ring round one cell of any board, in both themes", async (t) => {
  const page = await open(t, (await folder(t).serve()).url);
  for (const [game, size] of [["Grid", "3"], ["Ultimate"], ["Grid", "64"], ["Words", "4"]]) {
    await press(page, "Switch between light and dark");
    await startAmongPeople(page, game, size);
    if (game === "Words") {
      await press(page, "Start my round");
      await sees(page, ".card", "0 words found");
      await button(page, "Mute").focus();
    } else {
      await play(page, "a1");
      await page.locator("main").focus();
    }
    await page.mouse.move(0, 0);
    const before = await screenshot(page);
    await page.keyboard.press("Tab");
    const after = await screenshot(page);

    const [board, focused] = [".board-box", '[data-cell="a1"]:focus'].map((it) => page.locator(it));
    const [whole, box] = [await board.boundingBox(), await focused.boundingBox()];
    const [around, ink] = [grown(box, 4), await colour(page, "var(--ink)")];
    const changes = (region) => before.changed(after, region) * region.width * region.height;
    assert.ok(changes(whole) < 1.2 * changes(around), `${game} ${size}: it spills`);
    assert.ok(after.share(ink, around) > before.share(ink, around) + 0.04, `${game} ${size}: none`);
    assert.equal(changes(grown(box, -0.35 * box.width)), 0, `${game} ${size}: it hides the piece`);
  }
});

test("a large board's labels can be read on a phone", async (t) => {
  const page = await open(t, (await folder(t).serve()).url, PHONE);
  for (const size of ["22", "27x9", "64"]) {
    await startAmongPeople(page, "Grid", size);
    await sees(page, ".side", ", 5 in a row");
    const labels = await page.locator(".coordinate").evaluateAll((all) =>
      all.map((label) => {
        const { x, y, width, height } = label.getBoundingClientRect();
        return { x: x + width / 2, y: y + height / 2, width, size: 100 * label.getScreenCTM().a };
      }),
    );
    assert.ok(labels.length >= 16 && labels.every((label) => label.size >= 10), size);
    for (const [at, one] of labels.entries()) {
      const isApart = (other) =>
        Math.abs(one.x - other.x) >= (one.width + other.width) / 2 ||
        Math.abs(one.y - other.y) >= one.size;
      assert.ok(labels.slice(at + 1).every(isApart), `${size}: label ${at} is overlapped`);
    }
  }
});

test("a large board zooms until a finger can hit a cell, and follows the moves", async (t) => {
  const here = folder(t, { "mine.lua": FIRST_FREE });
  const page = await open(t, (await here.serve("mine.lua --size 64")).url, PHONE);
  await tap(button(page, "Zoom"));
  assert.ok((await cell(page, "a1").boundingBox()).width >= 24);
  await assertFitsTheScreen(page);
  await cell(page, "af30").scrollIntoViewIfNeeded();
  await tap(cell(page, "af30"));
  await sees(page, ".status", "plays a1");
  assert.deepEqual(await page.locator(".step b").allTextContents(), ["af30", "a1"]);
  await assertInView(page, ".last");
});

test("a double click is one action, and a resignation is a loss at once", async (t) => {
  const viewport = { width: 1280, height: 900 };
  const page = await open(t, (await folder(t).serve()).url, { viewport });
  await choose(page, "People at one screen");
  await press(page, "Add a seat");
  await page.getByLabel("Size").fill("5");
  let release = await holdRequests(page);
  await doubleClick(page, "Start the game");
  await release();
  await sees(page, ".status", "Player 1 to play");
  assert.equal((await posted(page)).length, 1);

  await page.getByRole("link", { name: "New game" }).click();
  const point = await middle(button(page, "Start the game"));
  await doubleClick(page, "Start the game", () => sees(page, ".status", "Player 1 to play"));
  assert.ok(
    await page.evaluate(({ x, y }) => document.elementFromPoint(x, y).matches(".cell"), point),
  );
  await cell(page, "a1").dblclick();
  await doubleClick(page, "Resign", () => sees(page, ".status", "Player 3 to play"));
  await press(page, "Hint");
  await sees(page, ".status", /Player 3 to play.*Try/);
  assert.deepEqual(await page.locator(".step b").allTextContents(), ["a1", "Player 2 resigns"]);

  await press(page, "Restart");
  await sees(page, ".log", "No move yet");
  release = await holdRequests(page);
  await button(page, "Resign").dblclick();
  await button(page, "Restart").dblclick();
  await release();
  await page.locator(".tally", { hasText: /^Player 1.*1 lost/ }).waitFor();
  await sees(page, ".log", "No move yet");
  assert.deepEqual(await posted(page), ["resign", undefined]);
  assert.deepEqual(await page.locator(".tally b").allTextContents(), [..."001001000"]);
  assert.equal(await page.locator(".alert").count(), 0);
});

test("on a phone the board stays still, and a late undo is the undo alone", async (t) => {
  const options = { ...PHONE, isTimeStopped: true };
  const match = `Match(size: 15, in_a_row: 5, roster: ["human", (player: "mine.lua", name: "a bot whose name is long enough to wrap")])`;
  const here = folder(t, { "mine.lua": FIRST_FREE, "m.ron": match });
  const page = await open(t, (await here.serve("m.ron")).url, options);
  await sees(page, ".status", "Your turn");
  const places = () =>
    Promise.all([page.locator(".board"), button(page, "Undo")].map((it) => it.boundingBox()));
  const [still, empty] = [await places(), await screenshot(page)];
  const corner = grown(await cell(page, "n14").boundingBox(), 20);

  await tap(cell(page, "h8"));
  await sees(page, ".status", "is thinking");
  assert.deepEqual(await places(), still);
  assert.equal(empty.changed(await screenshot(page), corner), 0);

  await page.clock.runFor(200);
  const release = await holdRequests(page);
  await tap(button(page, "Undo"));
  await page.waitForFunction(() => window.posted.length > 0);
  await page.clock.runFor(1000);
  await release();
  await sees(page, ".log", "No move yet");
  await tap(cell(page, "g7"));
  await sees(page, ".status", "is thinking");
  await page.clock.runFor(1000);
  await sees(page, ".status", "plays a1");
  assert.deepEqual(await posted(page), ["undo", { move: "g7" }, "advance"]);
  assert.equal(await page.locator(".alert").count(), 0);

  // The second tap of a double tap lands on the same button of the next game.
  const restart = await middle(button(page, "Restart"));
  await swipe(page, restart);
  await sees(page, ".log", "No move yet");
  await swipe(page, restart);
  await tap(cell(page, "a1"));
  await sees(page, ".step", "a1");
  assert.deepEqual((await posted(page)).slice(3), [undefined, { move: "a1" }]);

  await page.setViewportSize(SIDEWAYS);
  await page.waitForFunction(() => innerWidth > innerHeight);
  await assertInView(page, ".board", ".status");
});

test("the form keeps every choice that was not changed", async (t) => {
  const page = await open(t, (await folder(t).serve()).url);
  const seats = () =>
    page
      .locator(".seat-row")
      .evaluateAll((rows) =>
        rows.map((row) =>
          [...row.querySelectorAll("input, select")].map((it) => it.value).join(" "),
        ),
      );
  await page.getByLabel("Seat 2", { exact: true }).selectOption("Expert");
  await page.getByLabel("Size").fill("many");
  await press(page, "Add a seat");
  await page.getByLabel("Seat 3", { exact: true }).selectOption("minimax");
  const chosen = ["X human", "O difficulty/Expert", "@ minimax"];
  await choose(page, "Ultimate");
  assert.deepEqual(await seats(), chosen.slice(0, 2));
  await choose(page, "Words");
  assert.deepEqual(await seats(), ["human", "difficulty/Expert", "difficulty/Adaptive"]);
  await choose(page, "Watch bots", "Grid", "Against the computer");
  assert.deepEqual(await seats(), chosen);

  await press(page, "Remove seat 1");
  await press(page, "Add a seat");
  await page.reload();
  await press(page, "Start the game");
  assert.deepEqual(await seats(), [...chosen.slice(1), "X difficulty/Adaptive"]);
  await sees(page, ".warning", /^Size must be a whole number/);

  await choose(page, "Words");
  await page.getByLabel("Seconds").fill("0");
  await page.keyboard.press("Enter");
  await sees(page, ".warning", "leave it empty for 120");
  await assertInView(page, ".warning", "button.primary");
  await choose(page, "Ultimate");
  await page.getByLabel("If there is no line").selectOption("Most boards wins");
  await press(page, "Start the game");
  await sees(page, ".side", "most boards");
});

test("a script's or the machine's failure is shown, counts for nothing, and clears", async (t) => {
  const here = folder(t, { "mine.lua": "function move(\n" });
  here.write("wrapper", `test ! -e ${here.path("broken")} && exec "$@"`);
  const env = { TTT_WORKER_WRAPPER: `sh ${here.path("wrapper")}` };
  const server = await here.serve("mine.lua", { env });
  const page = await open(t, server.url, { ...PHONE, losesServer: true });
  await sees(page, ".status", /mine failed to load.*does not count.*press Restart/);
  assert.equal(await page.locator(".failure").count(), 1);
  await assertInView(page, ".failure");
  here.write("mine.lua", FIRST_FREE);
  await press(page, "Restart");
  await play(page, "b2");
  await sees(page, ".status", "plays a1");
  assert.deepEqual(await page.locator(".tally b").allTextContents(), ["0", "0", "0"]);

  // After an undo the script needs a new worker.
  await press(page, "Undo");
  here.write("broken", "");
  await play(page, "a1");
  await sees(page, ".alert", "worker process");
  fs.rmSync(here.path("broken"));
  await press(page, "Try again");
  await sees(page, ".status", "plays b1");
  assert.equal(await page.locator(".alert").count(), 0);

  await server.stop();
  await press(page, "Hint");
  await sees(page, ".alert", "The server is not responding");
  await here.serve("", { port: new URL(server.url).port });
  await sees(page, ".note", "no longer open");
  assert.equal(await page.locator(".alert").count(), 0);
  await press(page, "Start the game");
  await sees(page, ".status", "Your turn");
});
