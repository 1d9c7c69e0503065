// Headless Chromium, for the tests and the timings.

import { type Browser, chromium } from "playwright-core";

export function openChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: process.env.PAPERWICK_CHROMIUM ?? "/usr/bin/chromium",
    // No name leads anywhere, so nothing can be reached but this machine.
    args: [
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
      "--enable-unsafe-swiftshader",
    ],
  });
}
