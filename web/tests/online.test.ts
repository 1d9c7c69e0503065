// The desktop against Chromium, through a relay on this machine.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type TestContext, test } from "node:test";
import { built, Player, profile, program, scratch } from "./player.js";

/** Gives its lines as they come, and all of them once it has ended. */
function start(t: TestContext, command: string, ...args: string[]) {
  const child = spawn(command, args, { stdio: ["ignore", "pipe", "inherit"], env: { XDG_DATA_HOME: scratch } });
  t.after(() => child.kill());
  const [reader, lines] = [createInterface(child.stdout), [] as string[]];
  reader.on("line", (line) => lines.push(line));
  return { first: once(reader, "line").then(String), all: once(reader, "close").then(() => lines) };
}

const SMALL = { viewport: { width: 320, height: 180 } };

test("a link leads into a desktop's room, a tab with no frames plays on, and both have the same events", async (t) => {
  const relay = await start(t, join(built, "debug/relay"), "127.0.0.1:0").first;
  const host = start(t, program, "host", "--headless", "--bot", "expert", "--ticks", "900", "--relay", relay);
  const { code } = JSON.parse(await host.first);
  const player = await Player.open(await profile(t, SMALL), `relay=${relay}&join=${code}`);
  await player.see("Nothing is contacted until");
  assert.equal((await player.status()).online, "Offline");
  await player.press("Enter");
  await player.see("by relay");
  await player.press("Enter");
  while ((await player.status()).listening !== "ToPlay") await player.wait(6);
  await player.press("a", "j", "Space", "j");
  // As in a hidden tab.
  await player.frame.evaluate(() => void Object.assign(window, { requestAnimationFrame: () => 0 }));
  const hosts = (await host.all).slice(1).map((line) => JSON.parse(line));
  await player.frame.evaluate(() => Object.assign(paperwick.frames, { isHeld: true }).isHeld);
  await player.see("Parries");
  assert.deepEqual(await player.events(), hosts);
  assert.equal(hosts.at(-1).tick, 900);
  assert.ok(hosts.some((it) => it.event === "damage"));
});

test("a page opens a room from its title, and a desktop joins it", async (t) => {
  const relay = await start(t, join(built, "debug/relay"), "127.0.0.1:0").first;
  const player = await Player.open(await profile(t, SMALL), `relay=${relay}`);
  await player.press("ArrowRight", "Enter", "Enter");
  await player.see("Code: ");
  const code = (await player.status()).text.match(/Code: (.{11})/)?.[1] ?? "";
  const guest = start(t, program, "join", code, "--headless", "--bot", "expert", "--relay", relay);
  await player.see("Player 2");
  await player.press("Enter");
  await guest.first;
  await player.wait(240);
  await player.press("Escape", "ArrowUp", "ArrowUp", "Enter", "Enter");
  await player.see("Parries");
  await player.page.close({ runBeforeUnload: true });
  assert.equal(JSON.parse((await guest.all).at(-1) ?? "").event, "end");
});
