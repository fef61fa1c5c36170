// The class server's pages, as a student and as the teacher.

import assert from "node:assert/strict";
import { test } from "node:test";
import { diff } from "../../src/web/assets/host/diff.js";
import { colouredLines } from "../../src/web/assets/host/lua.js";
import { PHONE, assertFitsTheScreen, cell, folder, open, press, sees } from "./support.js";

const FIRST_FREE = "function move(game)\n  print('<b>hi')\n  return game.moves[1]\nend\n";
const BROKEN = "function move(game)\n  return nothing.here\nend\n";

async function course(t, fields = 'bosses: ["random", (player: "minimax", name: "Gold")]') {
  const here = folder(t, {
    "host.ron": `Host(title: "Bots <i>", ${fields})`,
    "roster.csv": "id,name\ns17,Ada <Ng>\ns18,Bo Park\n",
    "HANDOUT.md": "# The task\n\n<script>alert(1)</script>\n\n| a |\n|---|\n| `b` |\n",
    "rubric.ron": "Rubric(tests: [Loads(marks: 10)])",
    "words.txt": "tea\nsea\n",
  });
  const server = await here.serve("--jobs 1", { command: "host" });
  const { students, teacher_link: teacher } = JSON.parse(here.ttt("invite roster.csv --json"));
  return { here, server, teacher, ada: students[0].link, bo: students[1].link };
}

function editor(page) {
  return page.locator("textarea:visible");
}

async function submit(page, source, verdict) {
  await editor(page).fill(source);
  await press(page, "Submit");
  await sees(page, ".result", verdict);
}

function random(seed) {
  return (bound) => (seed = (seed * 48271) % 2147483647) % bound;
}

test("a comparison is a longest common subsequence, and colours keep every character", () => {
  const draw = random(1);
  const longest = (a, b) => {
    if (a.length === 0 || b.length === 0) return 0;
    if (a[0] === b[0]) return 1 + longest(a.slice(1), b.slice(1));
    return Math.max(longest(a.slice(1), b), longest(a, b.slice(1)));
  };
  const parts = ["--", "[[", "]]", "[=[", '"', "'", "\\", "\n", "end", "1e", "-", ".", " ", "é"];
  for (let round = 0; round < 500; round++) {
    const [old, now] = [0, 1].map(() => Array.from({ length: draw(8) }, () => "abc"[draw(3)]));
    const steps = diff(old, now);
    assert.deepEqual(
      steps.flatMap((step) => old[step.old] ?? []),
      old,
    );
    assert.deepEqual(
      steps.flatMap((step) => now[step.now] ?? []),
      now,
    );
    const kept = steps.filter((step) => old[step.old] && old[step.old] === now[step.now]);
    assert.equal(kept.length, longest(old, now));
    const source = Array.from({ length: draw(12) }, () => parts[draw(parts.length)]).join("");
    const lines = colouredLines(source).map((line) => line.map(([text]) => text).join(""));
    assert.equal(lines.join("\n"), source);
  }
});

test("the editor colours, indents, undoes, has several files, and keeps its draft", async (t) => {
  const { ada, server, here } = await course(t);
  const page = await open(t, ada, { losesServer: true });
  await sees(page, ".editor .keyword", "function");
  assert.ok(!page.url().includes("link"));
  await editor(page).fill("");
  await page.keyboard.type("function move(game)\nif true then\nreturn pick(game)\nend\nend\n");
  const typed = "function move(game)\n  if true then\n    return pick(game)\n  end\nend\n";
  assert.equal(await editor(page).inputValue(), typed);
  assert.equal(await page.locator(".numbers").textContent(), "1\n2\n3\n4\n5\n6");
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Tab");
  assert.equal(await editor(page).inputValue(), typed.replace(/^(?=.)/gm, "  "));
  await press(page, "Undo");
  assert.equal(await editor(page).inputValue(), typed);

  await editor(page).fill(`local pick = require "pick"\n${typed}`);
  page.once("dialog", (dialog) => dialog.accept("pick"));
  await press(page, "New file");
  await editor(page).fill("return function(game)\n  return game.mooves[1]\nend");
  await press(page, "main.lua");
  await press(page, "Run a test game");
  await sees(page, '[data-problem="error"]:visible', "mooves");

  await server.stop();
  await editor(page).fill("return function(game) return game.moves[1] end");
  await press(page, "Submit");
  await sees(page, ".alert", "Your draft is kept");
  await here.serve("", { command: "host", port: new URL(server.url).port });
  await page.locator(".alert").waitFor({ state: "detached" });
  await sees(page, ".result", "Not submitted");
  await page.reload();
  await press(page, "Submit");
  await sees(page, ".result", "Version 1 passes");
});

test("a student tests, submits, climbs, and watches a loss", async (t) => {
  const { ada } = await course(
    t,
    'rubric: "rubric.ron", bosses: [(player: "minimax", name: "Gold")]',
  );
  const page = await open(t, ada);
  await editor(page).fill(FIRST_FREE);
  await page.getByLabel("Test against").selectOption({ label: "Gold" });
  await press(page, "Run a test game");
  await sees(page, ".result .status", "Gold wins");
  await sees(page, ".result", "<b>hi");
  // The replay's keys must not take what is typed.
  await editor(page).focus();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("-- a b");
  assert.equal(await editor(page).inputValue(), `${FIRST_FREE}-- a b`);
  await press(page, "Profile");
  await sees(page, ".result", "main.lua:2");

  await submit(page, FIRST_FREE, "Practice marks: 10 of 10");
  await submit(page, BROKEN, "Version 1 stays entered");
  await sees(page, '[data-problem="error"]', "nothing.here");
  await page.getByRole("link", { name: "My bot" }).click();
  await sees(page, ".standing", "Rank 1 of 1");
  await sees(page, "main", "The next boss to beat: Gold");
  await page.locator(".ratings circle").waitFor();
  await page.getByRole("link", { name: "Lost" }).first().click();
  await sees(page, ".status", "Gold wins");
  await page.goBack();
  await page.getByRole("link", { name: "Changes" }).click();
  await sees(page, ".added", "nothing.here");
  await sees(page, ".removed", "print");
  await page.getByRole("link", { name: "Task" }).click();
  await sees(page, ".document p", "<script>alert(1)</script>");
  await sees(page, ".document td code", "b");
});

test("a student on a phone uploads a file, and plays against their bot", async (t) => {
  const { ada, here } = await course(t);
  const page = await open(t, ada, PHONE);
  here.write("mine.lua", FIRST_FREE);
  await page.locator("input[type=file]").setInputFiles(here.path("mine.lua"));
  await sees(page, ".result", "Version 1 passes");
  await editor(page).fill(`${FIRST_FREE}-- ${"long ".repeat(40)}`);
  await assertFitsTheScreen(page);
  await press(page, "Play against it");
  await sees(page, ".log", "a1");
  await cell(page, "b2").click();
  await sees(page, ".log", "b1");
  for (const [name, text] of [
    ["My bot", "Version 1"],
    ["Ladder", "Gold"],
    ["API", "game.moves"],
  ]) {
    await page.getByRole("link", { name, exact: true }).click();
    await sees(page, "main", text);
    await assertFitsTheScreen(page);
  }
});

test("the word game is tested and played too", async (t) => {
  const { ada } = await course(t, 'game: "words", word_list: "words.txt", letters: ["te", "as"]');
  const page = await open(t, ada);
  await editor(page).fill("function move() if not done then done = true return 'tea' end end");
  await press(page, "Run a test game");
  await sees(page, ".result", "tea");
  await press(page, "Play against it");
  await sees(page, ".dashboard", "Score");
  assert.equal(await page.getByText("Read Word List").count(), 0);
});

test("the teacher runs the class, and the projector shows no real name", async (t) => {
  const { ada, teacher, server } = await course(t);
  await sees(await open(t, server.url), "main", "Open the personal link");
  const student = await open(t, ada);
  await submit(student, FIRST_FREE, "passes");
  const page = await open(t, teacher);
  page.on("dialog", (dialog) => dialog.accept("s17"));
  await press(page, "Not started (1)");
  await sees(page, "table", "Bo Park");
  await page.getByLabel("Deadline").fill("2001-02-03 04:05");
  await press(page, "Set");
  await press(page, "Late (1)");
  await page.getByRole("link", { name: "Ada <Ng>" }).click();
  await page.getByLabel("Extension until").fill("2099-01-01");
  await press(page, "Set extension");
  await sees(page, "header", "extension until 2099-01-01 23:59");
  await page.getByRole("link", { name: "Version 1" }).click();
  await sees(page, ".listing", "<b>hi");

  await page.getByRole("link", { name: "Ladder" }).click();
  await page.getByRole("link", { name: "Show on a projector" }).click();
  await page.locator(".class-projector tbody tr").nth(2).waitFor();
  assert.doesNotMatch(await page.locator("body").textContent(), /Ada|s17/);
  await page.goto(`${server.url}#/student/1`);
  await press(page, "Erase all data");
  await sees(page, "main", "Erased a student");
  await student.reload();
  await sees(student, "main", "You are not signed in");
});
