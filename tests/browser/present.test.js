import assert from "node:assert/strict";
import { test } from "node:test";
import { colour, screenshot } from "./pixels.js";
import { ROSTER, crowd, event, follow, openReport } from "./reports.js";
import { PHONE, open, sees } from "./support.js";
import { tap } from "./touch.js";

/** The texts and boards of a slide that are cut off, or smaller than `least` pixels. */
function hardToSee(page, least) {
  return page.evaluate((least) => {
    const isHidden = (element) => {
      const own = element.getBoundingClientRect();
      const box = element.closest(".slide, header").getBoundingClientRect();
      const margins = [
        own.top - box.top,
        box.bottom - own.bottom,
        own.left - box.left,
        box.right - own.right,
      ];
      const { fontSize, display } = getComputedStyle(element);
      const isClipped = display !== "inline" && element.scrollWidth > element.clientWidth + 1;
      return Math.min(...margins) < -1 || isClipped || parseFloat(fontSize) < least;
    };
    const all = document.querySelectorAll(".presentation :is(h1, span, .slide b, .board-box)");
    return [...all].filter((it) => it.checkVisibility() && isHidden(it)).map((it) => it.outerHTML);
  }, least);
}

test("a knockout is presented on one key, with no result before its game", async (t) => {
  const here = event(t, `format: Knockout, roster: ${ROSTER}`);
  const page = await open(t, (await here.serve("cup.ron --present")).url, { isTimeStopped: true });
  const { standings, reused } = JSON.parse(here.ttt("run cup.ron --json"));
  for (let [decided, games] = [0, 0]; decided < 4;) {
    await sees(page, "h1", "Next:");
    assert.equal(await page.locator(".through").count(), decided);
    assert.equal(await page.locator(".bracket-slot b:not(:empty)").count(), 2 * decided);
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

test("a presented game gives no hint of its end, and a private page's shows no id", async (t) => {
  const first = "function move(game) return game.moves[1] end";
  const files = { "class/s17.lua": first, "class/names.csv": "name,label\ns17,s17" };
  const here = event(t, 'format: RoundRobin, roster: ["class/*", "minimax"]', files);
  const page = await openReport(t, here, "--private", { isTimeStopped: true });
  await sees(page, ".id", "s17");
  const red = await colour(page, "var(--bad)");
  for (const game of [1, 2]) {
    await page.evaluate((slide) => (location.hash = `#/present/${slide}`), game);
    await sees(page, ".presentation header", `Game ${game}`);
    while (!(await page.locator(".final").isVisible())) {
      const board = await page.locator(".board-box").boundingBox();
      assert.equal(await page.locator(".blunder").count(), 0);
      assert.ok((await screenshot(page)).share(red, board) < 0.0002);
      await page.clock.runFor(900);
    }
    await sees(page, ".final", "minimax wins");
    assert.doesNotMatch(await page.locator("main").textContent(), /s17/);
  }
});

test("a private gauntlet is presented with no error text, by touch alone", async (t) => {
  const files = { "class/s17.lua": "x = = 1", "class/names.csv": "name,label\ns17,s17" };
  const format = 'Gauntlet(against: ["class/s17.lua", "broken.lua"])';
  const here = event(t, `format: ${format}, roster: ["random"]`, files);
  const page = await openReport(t, here, "--private", PHONE);
  await sees(page, ".warning", "s17.lua:1");
  await page.evaluate(() => (document.documentElement.requestFullscreen = null));
  await follow(page, "Present");
  for (const [name, selector, text] of [
    ["Next", ".final", "random wins"],
    ["Back", "h1", "Next:"],
    ["Result", ".warning", "The fixed opponent Student 1 fails to load, so nobody met it."],
    ["Leave", ".notice", "Show all results"],
  ]) {
    await tap(page.getByRole("button", { name }));
    await sees(page, selector, text);
    assert.doesNotMatch(await page.locator("main").textContent(), /s17|my own words/);
  }
});

test("a presented word game leaves time to read, and ends with the best words", async (t) => {
  const bot = (words) => `function move(game) return ({ ${words} })[#game.found + 1] end`;
  const files = { "a.lua": bot('"tea", "tears"'), "b.lua": bot('"tea"') };
  const rules = 'game: "words", letters: ["tea", "xsr", "xxx"]';
  const here = event(t, `format: RoundRobin, ${rules}, roster: ["a.lua", "b.lua"]`, files);
  const page = await openReport(t, here, "", { isTimeStopped: true });
  await page.evaluate(() => (location.hash = "#/present/1"));
  await page.locator(".showing").waitFor();
  await page.clock.runFor(4000);
  assert.equal(await page.locator(".final").count(), 0);
  await page.clock.runFor(4000);
  await sees(page, ".best-words", /a: tears\s\d+, tea\s\d+/);
});

test("long names and large fields are all in view", async (t) => {
  const projector = { viewport: { width: 1280, height: 720 } };
  const three = 'pieces: ["X", "O", "Z"], size: 5, in_a_row: 4';
  for (const [fields, tables, options, least] of [
    [`format: Knockout, ${crowd(32)}`, 31, projector, 14],
    [`format: Knockout, ${crowd(64)}`, 34, projector, 14],
    [`format: Swiss(rounds: 1), ${crowd(20)}`, 10, projector, 14],
    [`format: RoundRobin, ${three}, ${crowd(3)}`, 1, projector, 14],
    [`format: Knockout, ${crowd(16)}`, 15, PHONE, 9],
  ]) {
    const page = await openReport(t, event(t, fields), "", { ...options, isTimeStopped: true });
    // The screen is to keep its size.
    await page.evaluate(() => (document.documentElement.requestFullscreen = null));
    await follow(page, "Present");
    await sees(page, "h1", "Next:");
    for (const shows of [".showing", ".final"]) {
      await page.keyboard.press("Space");
      await page.locator(shows).waitFor();
      assert.deepEqual(await hardToSee(page, least), []);
      // "to play" and "winner" take no room from a name, which would then wrap.
      const names = page.locator(".seats .name");
      const widths = await names.evaluateAll((all) => all.map((it) => it.offsetWidth));
      assert.equal(new Set(widths).size, 1);
    }
    for (let table = 0; table < tables; table += 1) {
      await page.keyboard.press("ArrowDown");
      const isList = options === projector && (await page.locator(".one-round").isVisible());
      assert.deepEqual(await hardToSee(page, isList ? 18 : least), [], `after table ${table + 1}`);
      if (fields.includes("Knockout") && table + 1 < tables)
        assert.ok(await page.locator(".next").isVisible());
    }
  }
});
