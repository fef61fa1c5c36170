// Starts the Chromium that CHROMIUM names, or else the one on PATH.

import fs from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";

export function launchBrowser() {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) =>
    path.join(folder, "chromium"),
  );
  const executablePath = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file));
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return chromium.launch({ executablePath, args });
}
