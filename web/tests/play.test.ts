// The game by each kind of control, and what the browser can do to it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test } from "node:test";
import { Player, profile, site } from "./player.js";

declare const pad: { buttons: { value: number }[]; axes: number[]; rumbles: number };

async function swingByKeys(player: Player): Promise<void> {
  await player.press("a", "j", "d", "j");
}

test("keys go from the title to a landed hit, with sound, and nothing is first painted in the fight", async (t) => {
  const player = await Player.open(await profile(t));
  await player.see("Hold until sunrise");
  await player.press("ArrowDown", "ArrowUp");
  await player.frame.waitForFunction(() => paperwick.sound.mixer && paperwick.sound.context.state === "running");
  const loudest = await player.frame.evaluate(async () => {
    const [meter, samples] = [new AnalyserNode(paperwick.sound.context), new Float32Array(2048)];
    paperwick.sound.mixer?.connect(meter);
    for (let turn = 0; turn < 2000 && Math.max(...samples) < 0.01; turn++) {
      paperwick.frames.play(17);
      await new Promise((done) => setTimeout(done, 15));
      meter.getFloatTimeDomainData(samples);
    }
    return Math.max(...samples);
  });
  assert.ok(loudest >= 0.01 && loudest <= 1, `${loudest}`);

  while ((await player.status()).paintwork?.unfinished) await player.picture();
  await player.beginAFight();
  const late = (await player.status()).paintwork?.late;
  await player.landAHit(() => swingByKeys(player));
  // A picture of one colour packs into almost nothing.
  assert.ok((await player.picture()).length > 100_000);
  const { paintwork, error } = await player.status();
  assert.deepEqual([paintwork?.late, error], [late, null]);
});

test("a controller goes from the title to a landed hit, rumbles, and pauses when it is unplugged", async (t) => {
  const context = await profile(t);
  await context.addInitScript(() => {
    const buttons = Array.from({ length: 17 }, () => ({ value: 0 }));
    const vibrationActuator = { playEffect: async () => pad.rumbles++ };
    const fake = { id: "Pad", mapping: "standard", buttons, axes: [0, 0, 0, 0], vibrationActuator, rumbles: 0 };
    Object.assign(globalThis, { pad: fake });
    navigator.getGamepads = () => [null, fake as unknown as Gamepad];
  });
  const player = await Player.open(context);
  const tap = async (button: number) => {
    for (const value of [1, 0]) {
      await player.frame.evaluate(({ button, value }) => pad.buttons.splice(button, 1, { value }), { button, value });
      await player.wait(12);
    }
  };
  await player.beginAFight((key) => tap(key === "Enter" ? 0 : 15));
  await player.landAHit(async () => {
    await player.frame.evaluate(() => pad.axes.splice(0, 1, pad.axes[0] === 1 ? -1 : 1));
    await tap(2);
  });
  assert.ok(await player.frame.evaluate(() => pad.rumbles));
  await player.frame.evaluate(() => Object.assign(navigator, { getGamepads: () => [] }));
  await player.see("Resume", 20);
});

test("a phone goes by touch from the title to a landed hit", async (t) => {
  const player = await Player.open(await profile(t, { hasTouch: true, isMobile: true }));
  await player.page.touchscreen.tap(150, 135);
  await player.see("I will manage", 60);
  await player.page.touchscreen.tap(80, 338);
  await player.see("Hold until sunrise", 60);
  await player.beginAFight();
  await player.page.touchscreen.tap(320, 100);
  await player.landAHit(async () => {
    for (const action of ["left", "attack", "right", "attack"]) {
      const { x = 0, y = 0 } = (await player.page.locator(`[data-action=${action}]`).boundingBox()) ?? {};
      await player.page.touchscreen.tap(x + 20, y + 20);
      await player.wait(24);
    }
  });
  await player.page.tap("#pause");
  await player.see("Resume", 30);
});

test("it plays in another site's frame", async (t) => {
  const frame = `<iframe src="${site.address}#remote&held" width=600 height=340 allow="gamepad; fullscreen"></iframe>`;
  const other = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(frame));
  await once(other.listen(0, "127.0.0.1"), "listening");
  t.after(() => other.close());
  const page = await (await profile(t)).newPage();
  await page.goto(`http://localhost:${(other.address() as AddressInfo).port}/`);
  const player = await new Player(page, page.frames()[1]).ready();
  await page.mouse.click(580, 200);
  await player.beginAFight();
  await player.landAHit(() => swingByKeys(player));
});

test("a hidden page and a lost context each pause the fight, and the picture comes back at a new size", async (t) => {
  const player = await Player.open(await profile(t));
  await player.beginAFight();
  await player.frame.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    Object.defineProperty(document, "hidden", { value: false });
  });
  assert.equal((await player.status()).listening, "ToMenu");
  await player.wait(30);
  await player.beginAFight();

  const loser = await player.frame.evaluateHandle(() =>
    document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context"),
  );
  await loser.evaluate((it) => it?.loseContext());
  await player.page.getByText("has taken the picture away").waitFor();
  await player.picture();
  await loser.evaluate((it) => it?.restoreContext());
  await player.page.locator("#curtain").waitFor({ state: "hidden" });
  await player.page.setViewportSize({ width: 800, height: 360 });
  await player.see("Resume", 30);
  await player.press("Enter");
  assert.ok((await player.picture()).length > 100_000);
  assert.equal(await player.frame.getAttribute("canvas", "width"), "800");
  assert.equal((await player.status()).error, null);
});

test("a battle is typed, in a list of words that has been picked, with letters that are composed", async (t) => {
  const player = await Player.open(await profile(t));
  const letters = [..."bdfgklmnprst"];
  const words = letters.flatMap((first) => letters.map((last) => `${first}é${last}`));
  await player.frame.setInputFiles("#picker", {
    name: "words.txt",
    mimeType: "",
    buffer: Buffer.from(words.join("\n")),
  });
  await player.see("Inkroad will use the words of words.txt");
  await player.wait(1);
  await player.reload();
  await player.press("Enter", "ArrowRight", "Enter");
  await player.choose("Inkroad");
  // A pace that is set by hand spares the typing test.
  await player.press(...Array<string>(4).fill("ArrowUp"), "ArrowRight", ...Array<string>(4).fill("ArrowDown"));
  const input = await player.page.context().newCDPSession(player.page);
  for (let turn = 0; turn < 300; turn++) {
    const { listening, text } = await player.status();
    const word = text.match(/[a-z]é[a-z]/)?.[0];
    if (listening !== "ToPlay" || !word) {
      await player.press("Enter");
      continue;
    }
    await player.page.keyboard.type(word.charAt(0));
    await input.send("Input.imeSetComposition", { text: "´", selectionStart: 1, selectionEnd: 1 });
    await input.send("Input.insertText", { text: "é" });
    await player.page.keyboard.type(word.charAt(2));
    await player.wait(10);
    if ((await player.events()).some((it) => it.event === "word" && it.word === word)) return;
  }
  assert.fail(`no word is typed in: ${(await player.status()).text}`);
});
