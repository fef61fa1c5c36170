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
import { BROWSER, launchBrowser, reportFileDialogs } from "./browsers.js";

const TTT = process.env.TTT ?? fileURLToPath(new URL("../../target/debug/ttt", import.meta.url));
export const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true };

export const SIDEWAYS = { width: 700, height: 340 };
/** Tests wait for conditions. This only keeps a failure from hanging, in milliseconds. */
const PATIENCE = 60_000;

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
    async serve(flags = "", { port = 0, env = {}, command = "serve" } = {}) {
      const words = `${command} --port ${port} --json ${flags}`.trim().split(" ");
      const stdio = ["ignore", "pipe", "ignore"];
      const server = spawn(TTT, words, { cwd, stdio, env: { ...process.env, ...env } });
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

/**
 * Opens a page. The test fails if it logs an error, or asks for anything from elsewhere. Beside a
 * context's options there are `isTimeStopped`, with which the page's time passes only by
 * `page.clock.runFor`, and `losesServer`, which allows the errors of requests that get no answer.
 */
export async function open(t, url, { isTimeStopped, losesServer, ...options } = {}) {
  const context = await newContext(options);
  context.setDefaultTimeout(PATIENCE);
  const [page, faults] = [await context.newPage(), []];
  const own = [url.split("#")[0], "data:"];
  const isExpected = (text) => losesServer && text.includes("net::ERR_");
  page.on("console", (message) => {
    if (message.type() === "error" && !isExpected(message.text())) faults.push(message.text());
  });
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
  await reportFileDialogs(page);
  if (isTimeStopped) {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(100 * PATIENCE);
  }
  await page.goto(url);
  return page;
}

/** Waits until an element shows this text. */
export function sees(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor();
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

export function press(page, name) {
  return button(page, name).click();
}

export async function middle(locator) {
  await locator.hover({ trial: true });
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** A double click on a button, whose second half comes once `between` is done. */
export async function doubleClick(page, name, between = () => {}) {
  const { x, y } = await middle(button(page, name));
  await page.mouse.click(x, y);
  await between();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

/**
 * Keeps the page's requests from the server, as a slow one would. The function that it gives lets
 * them go. From now on `posted` lists them.
 */
export async function holdRequests(page) {
  await page.evaluate(() => {
    const gate = new Promise((resolve) => (window.release = resolve));
    window.send ??= fetch.bind(window);
    window.posted = [];
    window.fetch = (url, options) => {
      if (options?.method === "POST") window.posted.push(JSON.parse(options.body ?? "{}").action);
      return gate.then(() => window.send(url, options));
    };
  });
  return () => page.evaluate(() => window.release());
}

/** The action of each POST since `holdRequests`. Opening a game has none. */
export function posted(page) {
  return page.evaluate(() => window.posted);
}

/** Fails unless all of each element is in the viewport. */
export async function assertInView(page, ...selectors) {
  const screen = page.viewportSize();
  for (const selector of selectors) {
    const { x, y, width, height } = await page.locator(selector).first().boundingBox();
    const fits = x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height;
    assert.ok(fits, `${selector} is ${width} by ${height} at ${x}, ${y}`);
  }
}

export function cell(page, name) {
  return page.locator(`[data-cell="${name}"]`);
}

export async function assertFitsTheScreen(page) {
  assert.ok(
    (await page.evaluate(() => document.documentElement.scrollWidth)) <= page.viewportSize().width,
  );
}
