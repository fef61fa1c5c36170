import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { screenshot } from "./pixels.js";
import { PHONE, assertInView, cell, folder, open, press, sees } from "./support.js";
import { swipe, tap } from "./touch.js";

const GRID = "--game words --letters tea,nsd,oig";
const LIST = "tea\nsea\nten\ndig\n";

/** Opens a round on these letters, with a list from tests/word_lists. */
async function round(t, name, letters, options) {
  const list = fs.readFileSync(new URL(`../word_lists/${name}`, import.meta.url));
  const flags = `--game words --word-list ${name} --letters ${letters}`;
  const page = await open(t, (await folder(t, { [name]: list }).serve(flags)).url, options);
  await sees(page, ".ribbon", "type a word");
  return page;
}

async function english(t, options) {
  const server = await folder(t, { "list.txt": LIST }).serve(`${GRID} --word-list list.txt`);
  const page = await open(t, server.url, options);
  await sees(page, ".ribbon", "type a word");
  return page;
}

async function centres(page, path) {
  const boxes = path.split(" ").map((name) => cell(page, name).locator(".face").boundingBox());
  return (await Promise.all(boxes)).map(({ x, y, width }) => ({
    x: x + width / 2,
    y: y + width / 2,
  }));
}

async function drag(page, path) {
  const [first, ...rest] = await centres(page, path);
  await page.mouse.move(first.x, first.y);
  await page.mouse.down();
  for (const { x, y } of rest) await page.mouse.move(x, y, { steps: 3 });
  await page.mouse.up();
}

/** Takes an item of the Game menu that asks for files, and gives it these. */
async function choose(page, item, ...paths) {
  await page.locator("summary").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, item)]);
  await chooser.setFiles(paths);
}

async function readAgain(page) {
  await page.locator("summary").click();
  await press(page, "Reload the current list");
}

test("Turkish i and ı are painted differently, and typed by their own capitals", async (t) => {
  const page = await round(t, "turkish_capitals.txt", "kız,ide,kik");
  assert.equal((await page.locator(".letter").allTextContents()).join(""), "KIZİDEKİK");
  const picture = await screenshot(page);
  const height = async (name) => {
    const box = await cell(page, name).locator(".face").boundingBox();
    const paper = picture.at(box.x + box.width / 4, box.y + box.height / 2);
    const band = { x: box.x + 0.4 * box.width, width: 0.2 * box.width, height: 1 };
    let y = box.y + 0.08 * box.height;
    while (picture.share(paper, { ...band, y }) === 1) y += 1;
    return (box.y + box.height - y) / box.height;
  };
  assert.ok((await height("a2")) > (await height("b1")) + 0.05, "the dot is painted");

  await page.keyboard.type("KIZ\n");
  await sees(page, ".word", "kız");
  await page.keyboard.type("kiz\n");
  await sees(page, ".ribbon.rejected", '"kiz" is not in the word list');
  await page.keyboard.type("kedi\n");
  await sees(page, ".word", "kedi");
});

test("a conjunct is one tile, and fits on it", async (t) => {
  const page = await round(t, "hindi.txt", "बच्चास्क्री,नमस्ते", PHONE);
  for (const name of ["b1", "c1", "c2"]) {
    const [face, letter] = await Promise.all(
      [".face", ".letter"].map((part) => cell(page, name).locator(part).boundingBox()),
    );
    assert.ok(letter.x > face.x && letter.x + letter.width < face.x + face.width, name);
  }
  await swipe(page, ...(await centres(page, "a1 b1")));
  await sees(page, ".word", "बच्चा");
});

test("a Greek word ends in its final sigma, and shows its path", async (t) => {
  const page = await round(t, "greek_sigma.txt", "φω,ςα");
  await drag(page, "a1 b1 a2");
  await sees(page, ".status", "You found 1 out of 1 word");
  await page.getByRole("button", { name: "φως" }).first().click();
  assert.deepEqual(await page.locator(".lit .letter").allTextContents(), ["Φ", "Ω", "Σ"]);
});

test("typing lights its tiles, also after a click, and a full stop ends nothing", async (t) => {
  const page = await english(t);
  await cell(page, "c3").click();
  await page.keyboard.type("Sea");
  await sees(page, ".ribbon", /^SeaPress Enter/);
  assert.deepEqual(await page.locator(".lit .letter").allTextContents(), ["E", "A", "S"]);
  await page.keyboard.press("Enter");
  await sees(page, ".ribbon.accepted", "+3 points");
  await page.keyboard.type(".\n");
  await sees(page, ".ribbon.rejected", "too short");
  await page.keyboard.type("tex");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("n\n");
  await sees(page, ".card", "2 words found");
});

test("dead keys and input methods add their letters at the end", async (t) => {
  const page = await english(t);
  await page.keyboard.type("caf");
  await page.keyboard.insertText("é");
  await page.keyboard.type("sνερό");
  await sees(page, ".ribbon b", /^cafésνερό$/);
  if (page.context().browser().browserType().name() !== "chromium") return;

  await page.keyboard.press("Escape");
  await page.keyboard.type("caf");
  const devtools = await page.context().newCDPSession(page);
  for (const [text, committed] of ["´é", "ㅎ한", "ㄱ글"]) {
    await devtools.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
    await devtools.send("Input.insertText", { text: committed });
  }
  await sees(page, ".ribbon b", /^café한글$/);
});

test("a drag does not keep the tiles that were clicked before it", async (t) => {
  const page = await english(t);
  for (const [clicked, path, word] of [
    ["a1", "b2 b1 c1", "sea"],
    ["b1 a1", "a1 b1 c1", "tea"],
    ["b3 c2", "c2 b3 c3", "dig"],
  ]) {
    for (const name of clicked.split(" ")) await cell(page, name).click();
    await drag(page, path);
    await sees(page, ".ribbon.accepted b", new RegExp(`^${word}$`, "i"));
  }
});

test("a person who taps is told how to hand the word in", async (t) => {
  const page = await english(t, PHONE);
  for (const name of ["a1", "b1", "c1"]) await tap(cell(page, name));
  await sees(page, ".ribbon", /^TEATap the last tile again/);
  await assertInView(page, ".ribbon span", ".letters");
  await tap(cell(page, "c1"));
  await sees(page, ".word", "tea");
});

test("reading a list again gives the edit, and never a copy in the server's folder", async (t) => {
  const here = folder(t, { "list.txt": LIST, "mine/list.txt": LIST });
  const page = await open(t, (await here.serve(GRID)).url);
  await choose(page, "Choose a file…", here.path("mine/list.txt"));
  await sees(page, ".ribbon", "Read list.txt: 4 words");

  here.write("mine/list.txt", `${LIST}nod\nsod\n`);
  page.once("filechooser", (chooser) => chooser.setFiles(here.path("mine/list.txt")));
  await readAgain(page);
  await sees(page, ".ribbon", "Read list.txt: 6 words");
  assert.equal(await page.locator(".alert").count(), 0);
});

test("a change to the copy in the server's folder is not taken for an edit", async (t) => {
  const here = folder(t, { "list.txt": LIST, "mine/list.txt": LIST });
  const page = await open(t, (await here.serve(GRID)).url);
  await choose(page, "Choose a file…", here.path("mine/list.txt"));
  await sees(page, ".ribbon", "Read list.txt: 4 words");
  await cell(page, "a1").click();
  here.write("list.txt", "tea\n");
  await readAgain(page);
  await sees(page, ".ribbon", "Read list.txt: 4 words");

  // After a reload the page no longer has the file.
  await page.reload();
  page.once("filechooser", (chooser) => chooser.setFiles(here.path("mine/list.txt")));
  await readAgain(page);
  await sees(page, ".ribbon", "Read list.txt: 4 words");
});

test("the list given at launch can be deleted, and another chosen", async (t) => {
  const match = 'Match(game: "words", word_list: "list.txt", roster: ["human"])';
  for (const flags of [`${GRID} --word-list list.txt`, "m.ron"]) {
    const here = folder(t, { "list.txt": LIST, "other.txt": "tea sea", "m.ron": match });
    const page = await open(t, (await here.serve(flags)).url);
    await sees(page, ".ribbon", "type a word");
    fs.rmSync(here.path("list.txt"));
    await choose(page, "Choose a file…", here.path("other.txt"));
    await sees(page, ".ribbon", "Read other.txt: 2 words");
    assert.equal(await page.locator(".alert").count(), 0);
  }
});

test("a dictionary is chosen with its .aff file, and its encoding is named", async (t) => {
  const here = folder(t, {
    "mine/pl.aff": "SET ISO8859-2\nFORBIDDENWORD d",
    "mine/pl.dic": Buffer.from("3\nm\xb1ka\ntea\nteh/d", "latin1"),
  });
  const page = await open(t, (await here.serve("--game words --letters mą,ka")).url);
  await choose(page, "Choose a file…", here.path("mine/pl.aff"), here.path("mine/pl.dic"));
  await sees(page, ".ribbon", "Read pl.dic: 2 words");
  await sees(page, ".side", /read as ISO-8859-2.*save it again as UTF-8.*forbids \(teh\)/);
  await drag(page, "a1 b1 a2 b2");
  await sees(page, ".word", "mąka");
});
