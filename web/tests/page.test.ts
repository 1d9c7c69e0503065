// The page itself: its links, what it says when it cannot play, and its copy for playing offline.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { serve } from "../tools/server.js";
import { built, Player, profile, scratch, site } from "./player.js";

test("with no WebGL2 it says so", async (t) => {
  const page = await (await profile(t)).newPage();
  await page.addInitScript(() => Object.assign(HTMLCanvasElement.prototype, { getContext: () => null }));
  await page.goto(site.address);
  assert.match(await page.innerText("#word"), /needs WebGL2/);
});

test("with no storage it says so, takes saves, and plays", async (t) => {
  const context = await profile(t);
  await context.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get });
  });
  const player = await Player.open(context);
  await player.see("This browser allows no storage", 10);
  writeFileSync(join(scratch, "records.json"), '{"version": 1, "best_score": 4321, "best_wave": 3}');
  await player.give(join(scratch, "records.json"));
  await player.see("4,321", 120);
  await player.beginAFight();
});

test("a link names the almanac's night, and a wrong one is explained", async (t) => {
  const player = await Player.open(await profile(t), "held&almanac=2026-07-14");
  await player.see("2026-07-14", 120);
  await player.frame.evaluate(() => location.assign("#almanac=<b>soon"));
  await player.see('"<b>soon" is not a date');
});

test("it works offline after one visit, and takes a new version at the next", async (t) => {
  const folder = join(scratch, "site");
  cpSync(join(built, "site"), folder, { recursive: true });
  const { server, address } = await serve(folder);
  t.after(() => server.close());
  const player = await Player.open(await profile(t), "held", address);
  const version = () => player.frame.evaluate(() => document.querySelector("script")?.getAttribute("src"));
  const isKept = (version: string) =>
    player.frame.evaluate(async (version) => {
      const { active } = await navigator.serviceWorker.ready;
      return active?.state === "activated" && (await caches.keys()).map((it) => it.split(" ")[2]).join() === version;
    }, version);
  const old = readdirSync(folder).find((name) => !name.includes(".")) ?? "";
  while (!(await isKept(old))) await player.page.waitForTimeout(100);

  renameSync(join(folder, old), join(folder, "newer"));
  for (const file of [join(folder, "index.html"), join(folder, "offline.js")]) {
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(old, "newer"));
  }
  await player.reload();
  assert.equal(await version(), "newer/main.js");
  while (!(await isKept("newer"))) await player.page.waitForTimeout(100);

  server.close().closeAllConnections();
  await player.reload();
  assert.equal(await version(), "newer/main.js");
  await player.see("Hold until sunrise");
});
