// Saves, mods and recordings in the browser, and between it and the desktop.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { desktop, Player, profile, program, scratch } from "./player.js";

/** Leaves the fight under way, so that only the page's going can put it in the records. */
async function playARun(player: Player): Promise<void> {
  await player.press("Enter");
  if ((await player.status()).text.includes("I will manage")) await player.press("ArrowRight", "Enter");
  await player.choose("Vigil");
  await player.beginAFight();
  await player.landAHit(() => player.press("a", "j", "d", "j"));
}

async function saveDownload(player: Player, ask: () => Promise<void>): Promise<string> {
  const [download] = await Promise.all([player.page.waitForEvent("download"), ask()]);
  const path = join(scratch, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

test("a record survives a reload, adds up with another tab's, and goes to the desktop and back", async (t) => {
  const context = await profile(t);
  const [one, other] = [await Player.open(context), await Player.open(context)];
  for (const [player, runs] of [
    [one, 1],
    [other, 2],
  ] as const) {
    await player.page.bringToFront();
    await playARun(player);
    await player.reload();
    assert.equal((await player.stored("records.json")).runs_played, runs);
  }
  await other.wait(1);
  await other.press("ArrowUp", "ArrowUp", "ArrowUp", "Enter", "ArrowUp");
  const exported = await saveDownload(other, () => other.press("Enter"));
  desktop("--data-dir", "saves", "saves", "--import", exported);
  assert.equal(JSON.parse(readFileSync(join(scratch, "saves/records.json"), "utf8")).runs_played, 2);

  desktop("--data-dir", "saves", "saves", "--export", "back.zip");
  const fresh = await Player.open(await profile(t));
  await fresh.give(join(scratch, "back.zip"));
  await fresh.see("Those saves have been added to yours.");
  assert.equal((await fresh.stored("records.json")).runs_played, 2);
});

test("a trap keeps the saves, and offers a recording that the desktop replays", async (t) => {
  const player = await Player.open(await profile(t));
  await playARun(player);
  // As a trap does, this leaves a call to the game half done.
  await player.frame.evaluate(() => {
    paperwick.sound.send = () => {
      throw new Error("on purpose");
    };
  });
  await player.wait(2);
  assert.match(await player.page.innerText("#curtain"), /Your saves are kept.\s+on purpose/);
  const recording = await saveDownload(player, () => player.page.click("#recording"));
  assert.match(desktop("replay", recording), /"event":"damage"/);
  await player.reload();
  assert.equal((await player.stored("progress.json")).tutorial, "offered");
});

test("a mod is installed for good, a broken one is explained, and a recording is shown", async (t) => {
  const player = await Player.open(await profile(t));
  desktop("mod", "pack", resolve("../examples/snail"), "--out", "snail.zip");
  await player.give(join(scratch, "snail.zip"));
  await player.see("Installed");
  await player.frame.setInputFiles("#picker", { name: "bad.zip", mimeType: "", buffer: Buffer.from("PK") });
  await player.see("bad.zip");
  await player.reload();
  await player.press("ArrowUp", "ArrowUp", "Enter");
  await player.see("Snail", 30);

  desktop("sim", "--bot", "expert", "--ticks", "400", "--record", "short.jsonl");
  await player.give(join(scratch, "short.jsonl"));
  await player.see("The replay has ended");
  assert.ok((await player.events()).some((it) => it.event === "damage"));
  await player.see("Snail", 200);
  await player.give(join(scratch, "short.jsonl"));
  await player.see("Escape ends the replay");
  await player.press("Escape");
  await player.see("Snail", 10);
});

test("recordings of every mode give the native checksums", async (t) => {
  const [player, folder] = [await Player.open(await profile(t)), join(scratch, "samples")];
  execFileSync("../scripts/record-samples", [program, folder]);
  assert.ok(readdirSync(folder).length >= 10);
  for (const name of readdirSync(folder)) {
    const text = readFileSync(join(folder, name), "utf8");
    const native = [...text.matchAll(/"checksum":"(\w+)"/g)].map((match) => match[1]);
    const own = await player.frame.evaluate(
      (text) => paperwick.guard.call((game) => game.checksums(new TextEncoder().encode(text))),
      text,
    );
    assert.ok(native.length > 300, name);
    assert.deepEqual(own, native, name);
  }
});
