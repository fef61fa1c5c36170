import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, assertFitsTheScreen, folder, open, press, sees } from "./support.js";

const MARKUP = "</script><!--<img src=x>";
const BOTS = {
  "first.lua": `function move(game) print("${MARKUP}") return game.moves[1] end`,
  "broken.lua": `function move(game)\n  error("my own words")\nend`,
};
const ROSTER = `[(player: "first.lua", name: "${MARKUP}"), "broken.lua", "minimax", "random", "blocker"]`;

function event(t, fields) {
  return folder(t, { ...BOTS, "cup.ron": `Match(${fields}, seed: 3)` });
}

function openReport(t, here, flags = "", options = {}) {
  here.ttt(`report results/cup.db -o report.html ${flags}`.trim());
  return open(t, pathToFileURL(here.path("report.html")).href, options);
}

function follow(page, name) {
  return page.getByRole("link", { name, exact: true }).first().click();
}

test("a report opens from disk, with every view", async (t) => {
  const here = event(t, `format: RoundRobin, roster: ${ROSTER}`);
  const { standings } = JSON.parse(here.ttt("run cup.ron --json"));
  const page = await openReport(t, here);
  await sees(page, "h1", "cup");
  assert.deepEqual(
    await page.locator(".player a").allTextContents(),
    standings.map((row) => row.name),
  );
  const intervals = await page.locator(".interval").evaluateAll((all) => all.map((it) => it.title));
  assert.deepEqual(
    intervals,
    standings.map((row) => `${Math.round(row.low)} to ${Math.round(row.high)}`),
  );

  await follow(page, "broken");
  await sees(page, ".card", "It forfeited 8 of 8 games");
  await sees(page, ".failure", "my own words");
  await sees(page, ".card", "Its costliest turn");

  await follow(page, "Crosstable");
  await follow(page, `minimax against ${MARKUP}: 2 ahead, 0 level, 0 behind`);
  await sees(page, ".card", "2 replays");
  await follow(page, `${MARKUP} – minimax`);
  await sees(page, ".status", "minimax wins");
  await sees(page, ".print", MARKUP);
  // a1, the centre and b1 force c1; then only a3 holds the draw.
  await press(page, "Go to the move that threw it");
  assert.equal(await page.locator(".blunder").getAttribute("data-cell"), "a2");
  await sees(page, ".threw", "This move lost the game");
});

test("an anonymous report of a word game works on a phone", async (t) => {
  const here = event(
    t,
    'game: "words", format: Swiss(rounds: 2), roster: ["random", "strategist", "broken.lua"]',
  );
  here.ttt("run cup.ron");
  const page = await openReport(t, here, "--anonymous", PHONE);
  const winner = here.read("report.key.txt").match(/^(Bot \d): strategist/m)[1];
  await sees(page, "tbody tr:first-child", winner);
  await assertFitsTheScreen(page);
  await follow(page, winner);
  await assertFitsTheScreen(page);
  await page.locator('td a[href^="#/game/"]').first().click();
  await sees(page, ".status", `${winner} wins`);
  await page.locator(".word").last().click();
  assert.ok((await page.locator(".lit").count()) >= 2);
  await assertFitsTheScreen(page);
});

test("a knockout is presented on one key, with no result before its game", async (t) => {
  const here = event(t, `format: Knockout, roster: ${ROSTER}`);
  const page = await open(t, (await here.serve("cup.ron --present")).url);
  // With the page's clock stopped, a game moves only on a key.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  const { standings, reused } = JSON.parse(here.ttt("run cup.ron --json"));
  for (let [decided, games] = [0, 0]; decided < 4;) {
    await sees(page, "h1", "Next:");
    assert.equal(await page.locator(".through").count(), decided);
    assert.equal(await page.locator(".tie b:not(:empty)").count(), 2 * decided);
    await page.keyboard.press("Space");
    for (let game = 1; !(await page.locator(".bracket").isVisible()) || game === 1; game += 1) {
      await sees(page, ".presentation header", `Game ${game}`);
      games += 1;
      if (!(await page.locator(".final").isVisible())) await page.keyboard.press("Space");
      await page.locator(".final").waitFor();
      await page.keyboard.press("Space");
    }
    if ((decided += 1) === 4) assert.equal(games, reused);
  }
  await sees(page, "h1", `${standings[0].name} is the champion`);
});

test("presented standings fill in table by table, and a reload keeps the place", async (t) => {
  const here = event(t, 'format: RoundRobin, roster: ["minimax", "first.lua", "broken.lua"]');
  here.ttt("run cup.ron");
  const page = await open(t, (await here.serve("results/cup.db --present")).url);
  const points = async () => (await page.locator(".ladder b").allTextContents()).join(" ");
  await sees(page, "h1", "Next:");
  assert.deepEqual(await page.locator(".ladder li").allTextContents(), [
    "broken0",
    "first0",
    "minimax0",
  ]);
  await page.keyboard.press("ArrowDown");
  await page.reload();
  await sees(page, "h1", "Next:");
  assert.equal(await points(), "2 0 0");
  await page.keyboard.press("End");
  await sees(page, "h1", "minimax is the champion");
  assert.equal(await points(), "4 2 0");
  await page.keyboard.press("Escape");
  await follow(page, "Show all results");
  await sees(page, "tbody tr:first-child", "minimax");
});
