// Times a first visit to the site in the folder that is given, from the end of its download to its title.

import { openChromium } from "./chromium.js";
import { serve } from "./server.js";

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("usage: launch SITE");

const site = await serve(folder);
const times: number[] = [];
for (let visit = 0; visit < 5; visit++) {
  const browser = await openChromium();
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(`${site.address}#remote`);
  const time = await page.evaluate(async () => {
    const frames = () => JSON.parse(globalThis.paperwick?.guard.call((game) => game.status()) ?? "null")?.totals.frames;
    // The second is not begun until the first has been shown.
    while (!(frames() >= 2)) await new Promise(requestAnimationFrame);
    const files = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
    return performance.now() - (files.find((file) => file.name.endsWith("game.pack"))?.responseEnd ?? Number.NaN);
  });
  times.push(Math.round(time));
  await browser.close();
}
site.server.close();
console.log(`From the end of the download to the title: ${times.sort((a, b) => a - b).join(", ")} ms`);
