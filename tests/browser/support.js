// Runs the real `ttt` in a folder of its own, and a real browser that may talk to nothing else.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { BROWSER, launchBrowser } from "./browsers.js";

const TTT = process.env.TTT ?? fileURLToPath(new URL("../../target/debug/ttt", import.meta.url));
export const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true };

const browsers = {};
after(() => Promise.all(Object.values(browsers).map(async (browser) => (await browser).close())));

async function newContext(options) {
  const scheme = (BROWSER === "firefox" && options.colorScheme) || "light";
  return (await (browsers[scheme] ??= launchBrowser(scheme))).newContext(options);
}

/** A working directory with these files, which lasts as long as the test. */
export function folder(t, files = {}) {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "ttt-"));
  t.after(() => fs.rmSync(cwd, { recursive: true }));
  const here = {
    path: (name) => path.join(cwd, name),
    read: (name) => fs.readFileSync(here.path(name), "utf8"),
    write(name, text) {
      fs.mkdirSync(path.dirname(here.path(name)), { recursive: true });
      fs.writeFileSync(here.path(name), text);
    },
    ttt: (command) =>
      execFileSync(TTT, command.split(" "), { cwd, encoding: "utf8", stdio: "pipe" }),
    async serve(flags = "") {
      const words = `serve --port 0 --json ${flags}`.trim().split(" ");
      const server = spawn(TTT, words, { cwd, stdio: ["ignore", "pipe", "ignore"] });
      const ended = once(server, "exit");
      const stop = () => server.kill() && ended;
      t.after(stop);
      for await (const line of createInterface(server.stdout))
        return { url: JSON.parse(line).url, stop };
      throw new Error(`ttt ${words.join(" ")} ended`);
    },
  };
  for (const [name, text] of Object.entries(files)) here.write(name, text);
  return here;
}

/** Opens a page. The test fails if it logs an error, or asks for anything from elsewhere. */
export async function open(t, url, options = {}) {
  const context = await newContext(options);
  context.setDefaultTimeout(20_000);
  const [page, faults] = [await context.newPage(), []];
  const own = [url.split("#")[0], "data:"];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on(
    "request",
    (request) => own.some((start) => request.url().startsWith(start)) || faults.push(request.url()),
  );
  // Each sound is noted by its wave.
  await page.addInitScript(() => {
    const start = OscillatorNode.prototype.start;
    window.waves = [];
    OscillatorNode.prototype.start = function (when) {
      window.waves.push(this.type);
      start.call(this, when);
    };
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

/** Waits until an element shows this text. */
export function sees(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor();
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

export function cell(page, name) {
  return page.locator(`[data-cell="${name}"]`);
}

export async function assertFitsTheScreen(page) {
  assert.ok(
    (await page.evaluate(() => document.documentElement.scrollWidth)) <= page.viewportSize().width,
  );
}
