// Prints the seconds until a report's standings are painted, at best of three. For the benchmark.

import { pathToFileURL } from "node:url";
import { launchBrowser } from "./browsers.js";

const [browser, samples] = [await launchBrowser(), []];
while (samples.length < 3) {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(process.argv[2]).href);
  await page.locator(".interval").last().waitFor();
  const afterPaint = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))),
    );
  samples.push(await page.evaluate(afterPaint));
  await page.close();
}
await browser.close();
console.log(Math.min(...samples) / 1000);
