import assert from "node:assert/strict";
import { test } from "node:test";
import { cell, folder, open, press, sees } from "./support.js";

/** Starts a game among people, from these fields of the form. */
async function start(t, fields, extraSeats = 0) {
  const page = await open(t, (await folder(t).serve()).url);
  await page.getByRole("radio", { name: "People at one screen" }).check();
  for (const [label, value] of Object.entries(fields)) {
    const field = page.getByLabel(label);
    await (value === true ? field.selectOption("true") : field.fill(value));
  }
  for (let added = 0; added < extraSeats; added++) await press(page, "Add a seat");
  await press(page, "Start the game");
  await sees(page, ".status", "Player 1 to play");
  return page;
}

/** Clicks each cell, and waits until the piece is on the cell after its `>`, or else on it. */
async function play(page, moves) {
  for (const [clicked, landing = clicked] of moves.split(" ").map((move) => move.split(">"))) {
    await cell(page, clicked).click();
    await page.locator(`.last[data-cell="${landing}"]`).waitFor();
  }
}

test("a piece drops from where it is clicked, as far as a blocked cell", async (t) => {
  const page = await start(t, { Size: "4", "Pieces drop": true, "Blocked cells": "b3" });
  await play(page, "a1>a4 b1>b2 a4>a3 b4");
  await cell(page, "b3").click();
  await sees(page, ".status", "b3 is blocked");
  assert.equal(await page.locator(".cell.blocked").getAttribute("data-cell"), "b3");
});

test("a run across the edge is drawn to that edge, and on from the other", async (t) => {
  const page = await start(t, { Size: "5", "In a row": "3", "Edges wrap": true });
  await play(page, "e1 c3 a1 c4 b1");
  await sees(page, ".status", "With the line from e1 to b1");
  const path = await page.locator(".winning-line").getAttribute("d");
  assert.equal(path, "M4.5,0.5l0.5,0M0,0.5L0.5,0.5L1.5,0.5");
});

test("a seat that completes a run is out, and the others play on", async (t) => {
  const page = await start(t, { Size: "5", "In a row": "2", "A run loses": true }, 1);
  await play(page, "a1 c1 e1 a2");
  await sees(page, ".seats .seat-1", "out");
  await play(page, "c2");
  await sees(page, ".status", /Player 3 wins.*Player 2 plays c2, which completes a line/);
});
