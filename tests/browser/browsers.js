// Starts the browser that TTT_BROWSER names: chromium, unless it is firefox. The program is the one
// on PATH, or the one that CHROMIUM or FIREFOX names.

import fs from "node:fs";
import path from "node:path";
import { chromium, firefox } from "playwright-core";

export const BROWSER = process.env.TTT_BROWSER ?? "chromium";

function onPath(...names) {
  const folders = process.env.PATH.split(path.delimiter);
  const found = names
    .flatMap((name) => folders.map((folder) => path.join(folder, name)))
    .find((file) => fs.existsSync(file));
  if (!found) throw new Error(`These tests need ${names[0]} on PATH.`);
  return found;
}

function launchChromium() {
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium"), args });
}

/** The driver's own side of a page or a browser. Playwright has no public way to reach BiDi. */
export function internals(object) {
  return object._connection.toImpl(object);
}

async function launchFirefox(colorScheme) {
  const browser = await firefox.launch({
    // This channel drives an unpatched Firefox, through WebDriver BiDi.
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
    // Without this, Firefox ignores the setting of the server below.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
    firefoxUserPrefs: {
      "services.settings.server": "data:,#remote-settings-dummy/v1",
      "network.dns.disabled": true,
      "network.captive-portal-service.enabled": false,
      "dom.push.connection.enabled": false,
      "dom.w3c_touch_events.enabled": 1,
      "layout.css.prefers-color-scheme.content-override": colorScheme === "dark" ? 0 : 1,
      // Each spare process takes time to start.
      "dom.ipc.processPrelaunch.enabled": false,
    },
  });
  // Playwright sends this command for every context, and Firefox ESR does not know it.
  const session = internals(browser)._browserSession;
  const send = session.send.bind(session);
  session.send = async (command, parameters) =>
    command === "emulation.setMediaFeaturesOverride" ? {} : send(command, parameters);
  return browser;
}

/** Firefox keeps the colour scheme that it starts with. Chromium takes one for each context. */
export function launchBrowser(colorScheme = "light") {
  if (BROWSER === "chromium") return launchChromium();
  if (BROWSER === "firefox") return launchFirefox(colorScheme);
  throw new Error(`TTT_BROWSER is "${BROWSER}". Set it to chromium or firefox.`);
}

/** Firefox ESR does not tell Playwright of a file dialog, so the page does it in its place. */
export async function reportFileDialogs(page) {
  if (BROWSER !== "firefox") return;
  await page.addInitScript(() => {
    HTMLInputElement.prototype.click = function () {
      if (this.type !== "file") return HTMLElement.prototype.click.call(this);
      window.fileInput = this;
      console.log("filechooser");
    };
  });
  const setFiles = async (files) =>
    (await page.evaluateHandle(() => window.fileInput)).setInputFiles(files);
  page.on("console", (message) => {
    if (message.text() === "filechooser") page.emit("filechooser", { setFiles });
  });
}
