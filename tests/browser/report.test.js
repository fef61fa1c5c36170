import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { colour, screenshot } from "./pixels.js";
import { MARKUP, ROSTER, crowd, event, follow, link, openReport, writeReport } from "./reports.js";
import { PHONE, assertFitsTheScreen, open, press, sees } from "./support.js";
import { tap } from "./touch.js";

function gameLinks(page) {
  return page.locator('td a[href^="#/game/"]');
}

test("a report opens from disk, with every view", async (t) => {
  const here = event(t, `format: RoundRobin, roster: ${ROSTER}`);
  const { standings } = JSON.parse(here.ttt("run cup.ron --json"));
  const page = await openReport(t, here, "--private");
  await sees(page, "h1", "cup");
  await sees(page, ".privacy", "do not publish");
  assert.deepEqual(
    await page.locator(".player a").allTextContents(),
    standings.map((row) => row.name),
  );
  const intervals = await page.locator(".interval").evaluateAll((all) => all.map((it) => it.title));
  assert.deepEqual(
    intervals,
    standings
      .filter((row) => row.rating)
      .map((row) => `${Math.round(row.low)} to ${Math.round(row.high)}`),
  );

  await follow(page, "broken");
  await sees(page, ".card", "It forfeited 8 of 8 games");
  await sees(page, ".failure", "my own words");
  await sees(page, ".card", "Its costliest turn");

  await follow(page, "Crosstable");
  await follow(page, `minimax against ${MARKUP}: 2 ahead, 0 tied, 0 behind`);
  await sees(page, ".card", "2 replays");
  await follow(page, `${MARKUP} – minimax`);
  await sees(page, ".status", "minimax wins");
  await sees(page, ".print", MARKUP);
  // a1, the centre and b1 force c1; then only a3 holds the draw.
  await press(page, "Go to the losing move");
  assert.equal(await page.locator(".blunder").getAttribute("data-cell"), "a2");
  await sees(page, ".blunder-note", "This move lost the game");
});

test("an anonymous report of a word game works on a phone", async (t) => {
  const here = event(
    t,
    'game: "words", format: Swiss(rounds: 2), roster: ["random", "strategist", "broken.lua"]',
  );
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

test("a shared address leads to the same bot or game after a late entry, or to none", async (t) => {
  const bot = "function move(game) return game.moves[math.random(#game.moves)] end";
  const files = { "class/b.lua": bot, "class/c.lua": bot, "class/d.lua": bot };
  const here = event(t, 'format: RoundRobin, roster: ["class/*"]', files);
  const page = await openReport(t, here);
  const shared = new Map();
  const content = async () => (await page.locator("h1, .step b").allTextContents()).join();
  for (const [name, shows] of [
    ["c", ".figures"],
    ["b – c", ".step"],
  ]) {
    await follow(page, name);
    await page.locator(shows).first().waitFor();
    shared.set(page.url(), await content());
  }
  here.write("class/a.lua", bot);
  const url = writeReport(here);
  const load = async (address) => {
    await page.goto(address);
    await page.reload();
    await page.locator("h1").waitFor();
  };
  for (const [address, shown] of shared) {
    await load(address);
    assert.equal(await content(), shown);
  }
  for (const unknown of ["bot/0", "bot/x", "bot", "game/0", "game/x", "games/0/1", "else"]) {
    await load(`${url}#/${unknown}`);
    await sees(page, ".notice", "not found");
  }
});

test("a Swiss has a column of byes, and tells an author why a bot fails to load", async (t) => {
  const roster = '["typo.lua", "minimax", "random", "blocker"]';
  const here = event(t, `format: Swiss(rounds: 2), roster: ${roster}`, { "typo.lua": "\nx = = 1" });
  const page = await openReport(t, here, "", PHONE);
  await sees(page, "th", "Byes");
  const column = (await page.locator("th").allTextContents()).indexOf("Byes") + 1;
  const byes = await page.locator(`td:nth-child(${column})`).allTextContents();
  assert.deepEqual(byes.toSorted(), ["0", "0", "1", "1"]);
  await tap(link(page, "typo"));
  await sees(page, ".failure", "It failed before its first move. Line 2.");

  here.ttt("report results/cup.db --each pages");
  const own = await open(t, pathToFileURL(here.path("pages/typo.html")).href, PHONE);
  await sees(own, ".privacy", "this page is for typo");
  await sees(own, ".failure", "typo.lua:2:");
  await assertFitsTheScreen(own);
});

test("a loss with no marked move says why, and a replay names its opening", async (t) => {
  const three =
    'pieces: ["X", "O", "Z"], size: 5, in_a_row: 3, roster: ["blocker", "random", "random"]';
  for (const [fields, ...notes] of [
    ['size: 5, in_a_row: 3, roster: ["minimax", "blocker"]', "lost from the start"],
    [
      'size: 5, in_a_row: 3, opening: 2, games: 8, roster: ["minimax", "minimax"]',
      /random opening of 2 moves, which no bot chose: \w\d \w\d\./,
      "lost from the opening",
    ],
    ['game: "ultimate", games: 4, roster: ["mcts:playouts=300", "random"]', "unsolved"],
    [three, "only two-player games"],
  ]) {
    const page = await openReport(t, event(t, `format: RoundRobin, ${fields}`));
    await follow(page, "Games");
    const decided = gameLinks(page.locator("tr", { hasText: " wins" }));
    await decided.first().waitFor();
    const addresses = await decided.evaluateAll((all) => all.map((it) => it.hash));
    const said = [];
    for (const address of addresses) {
      await page.evaluate((hash) => (location.hash = hash), address);
      await page.locator(".step").first().waitFor();
      const text = (await page.locator(".analysis, .blunder-note").allTextContents()).join();
      assert.match(text, /No move is marked|This move/);
      said.push(text);
      await page.goBack();
      await page.getByLabel("Result").waitFor();
    }
    for (const note of notes) assert.match(said.join(), new RegExp(note));
  }
});

test("a large crosstable keeps names beside its figures, on a phone too", async (t) => {
  const here = event(t, `format: RoundRobin, ${crowd(60)}`);
  const { standings } = JSON.parse(here.ttt("run cup.ron --json"));
  const page = await openReport(t, here, "", { ...PHONE, colorScheme: "dark" });
  await follow(page, "Crosstable");
  await page.getByLabel("Columns").selectOption("Columns 51 to 60");
  const [row, column] = [page.locator("tbody tr").nth(39), 9];
  const figures = row.locator("td a").nth(column);
  const meeting = `${standings[39].name} against ${standings[59].name}`;
  assert.ok((await figures.getAttribute("title")).startsWith(meeting));
  assert.match(await figures.textContent(), /^(2–0–0|0–2–0|0–0–2|1–1–0|1–0–1|0–1–1)$/);
  await page.locator(".cross-box").evaluate((box) => {
    box.scrollIntoView();
    box.scrollTo(box.scrollWidth, box.querySelectorAll("tr")[40].offsetTop - 300);
  });
  const [picture, ink] = [await screenshot(page), await colour(page, "var(--accent)")];
  for (const name of [row.locator("th a"), page.locator("thead a").nth(column)])
    assert.ok(picture.share(ink, await name.boundingBox()) > 0.03);
  await assertFitsTheScreen(page);

  // In Firefox the driver scrolls before it taps.
  await figures.hover({ trial: true });
  const before = await figures.boundingBox();
  await tap(figures);
  await sees(page, ".card", "2 replays");
  await page.goBack();
  await figures.waitFor();
  assert.deepEqual(await figures.boundingBox(), before);
});

test("Back returns to the same place in a list, which can be cut to a bot's losses", async (t) => {
  const here = event(
    t,
    'format: RoundRobin, games: 150, roster: ["blocker", "random", "first.lua"]',
  );
  const { standings } = JSON.parse(here.ttt("run cup.ron --json"));
  const page = await openReport(t, here);
  for (const list of ["Games", "random"]) {
    await follow(page, "Standings");
    await follow(page, list);
    await press(page, "Show more");
    const game = gameLinks(page).nth(170);
    await game.scrollIntoViewIfNeeded();
    const before = await game.boundingBox();
    await game.click();
    await page.locator(".game").waitFor();
    await page.goBack();
    await game.waitFor();
    assert.deepEqual(await game.boundingBox(), before);
  }
  const totals = standings.find((row) => row.name === "random");
  for (const result of ["wins", "draws", "forfeits", "losses"]) {
    await page.getByLabel("Result").selectOption(result);
    await sees(page, "p", new RegExp(`^${totals[result]} replay`));
  }
  await page.reload();
  await sees(page, "p", new RegExp(`^${totals.losses} replay`));
  await follow(page, "Games");
  await page.getByLabel("Player", { exact: true }).waitFor();
  await page.getByLabel("Result").selectOption("losses");
  await sees(page, ".card", "Choose a player to see its losses.");
});

test("the game that a bot's page offers has the fault that it shows", async (t) => {
  const fickle = `function move(game)
    if math.random(3) == 1 then error("rare " .. math.random(1000)) end
    error("common " .. math.random(1000))
  end`;
  const files = Object.fromEntries([..."abcdef"].map((name) => [`class/${name}.lua`, fickle]));
  const here = event(
    t,
    'format: Gauntlet(against: ["random"]), games: 20, roster: ["class/*"]',
    files,
  );
  const page = await openReport(t, here, "--private");
  for (const name of "abcdef") {
    await follow(page, "Standings");
    await follow(page, name);
    const shown = await page.locator(".failure .message").textContent();
    await follow(page, "Watch a game that it forfeited");
    assert.equal(await page.locator(".log .failure .message").textContent(), shown);
  }
});

test("an anonymous gauntlet names its fixed opponents, and one that forfeits", async (t) => {
  const format = 'Gauntlet(against: ["blocker", "broken.lua"])';
  const here = event(t, `format: ${format}, roster: ["minimax", "random"]`);
  const page = await openReport(t, here, "--anonymous");
  await sees(page, ".warning", "The fixed opponent broken forfeited 4 of its 4 games");
  await sees(page, ".card", "1500 is the rating of blocker");
  await follow(page, "Crosstable");
  await sees(page, "thead", "blocker");
  const names = await page.locator("th a").allTextContents();
  assert.deepEqual(names.toSorted(), ["Bot 1", "Bot 2", "blocker", "broken"]);
  await follow(page, "broken");
  await sees(page, ".failure", "It raised an error. Line 2.");
});

test("a bracket on a phone breaks no word", async (t) => {
  const page = await openReport(t, event(t, `format: Knockout, ${crowd(4)}`), "", PHONE);
  await follow(page, "Bracket");
  await page.locator(".bracket-slot span").first().waitFor();
  const lines = await page.locator(".bracket-slot span").evaluateAll((all) =>
    all.map(({ firstChild }) => {
      const surname = new Range();
      surname.setStart(firstChild, "Wilhelmina ".length);
      surname.setEnd(firstChild, firstChild.length - " 10".length);
      return surname.getClientRects().length;
    }),
  );
  assert.deepEqual(lines, [1, 1, 1, 1, 1, 1]);
  await assertFitsTheScreen(page);
});
