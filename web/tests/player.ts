// The page in headless Chromium, as a player has it, but with its clock in the test's hands.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, type TestContext } from "node:test";
import type { BrowserContext, BrowserContextOptions, Frame, Page } from "playwright-core";
import { openChromium } from "../tools/chromium.js";
import { serve } from "../tools/server.js";

export const built = resolve("..", process.env.CARGO_TARGET_DIR ?? "target");
export const program = process.env.PAPERWICK ?? join(built, "debug/paperwick");
export const scratch = mkdtempSync(join(tmpdir(), "paperwick-"));
export const site = await serve(join(built, "site"));
export const browser = await openChromium();
after(async () => {
  await browser.close();
  site.server.close();
  rmSync(scratch, { recursive: true });
});

/** Runs the desktop game, with saves of the tests' own. */
export function desktop(...args: string[]): string {
  return execFileSync(program, args, {
    encoding: "utf8",
    env: { ...process.env, XDG_DATA_HOME: scratch },
    cwd: scratch,
  });
}

export interface Status {
  totals: { ticks: number; frames: number };
  listening: string;
  text: string;
  paintwork: { late: number; unfinished: number } | null;
  error: string | null;
  online: unknown;
}

export type GameEvent = { tick: number; event: string } & Record<string, unknown>;

/** A profile of its own, which fails the test if a page in it has an error or asks another site for anything. */
export async function profile(test: TestContext, options: BrowserContextOptions = {}): Promise<BrowserContext> {
  const context = await browser.newContext({ viewport: { width: 640, height: 360 }, ...options });
  context.setDefaultTimeout(120_000);
  const faults: string[] = [];
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("request", (it) => /^(blob:)?http:\/\/(127\.0\.0\.1|localhost):/.test(it.url()) || faults.push(it.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

export class Player {
  constructor(
    readonly page: Page,
    readonly frame: Frame = page.mainFrame(),
  ) {}

  static async open(context: BrowserContext, link = "held", address = site.address): Promise<Player> {
    const page = await context.newPage();
    await page.goto(`${address}#remote&${link}`);
    return new Player(page).ready();
  }

  async ready(): Promise<this> {
    await this.frame.waitForFunction(() => globalThis.paperwick?.guard.call((game) => game.events()), 0, {
      polling: 50,
    });
    await this.wait(60);
    return this;
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.ready();
  }

  /** With the clock running, this is real time. */
  wait(ticks: number): Promise<void> {
    return this.frame.evaluate(async (ticks) => {
      if (!paperwick.frames.isHeld) return void (await new Promise((done) => setTimeout(done, (ticks * 1000) / 60)));
      for (let tick = 0; tick < ticks; tick++) paperwick.frames.play(1000 / 60 + 1e-6);
    }, ticks);
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.wait(24);
    }
  }

  async status(): Promise<Status> {
    return JSON.parse((await this.frame.evaluate(() => paperwick.guard.call((game) => game.status()))) ?? "null");
  }

  async events(): Promise<GameEvent[]> {
    const lines = await this.frame.evaluate(() => paperwick.guard.call((game) => game.events()));
    return (lines ?? []).map((line) => JSON.parse(line));
  }

  /** Lets the game go on until it shows `text`. */
  async see(text: string, mostTicks = 3000): Promise<void> {
    for (let ticks = 0; ticks < mostTicks; ticks += 10) {
      if ((await this.status()).text.includes(text)) return;
      await this.wait(10);
    }
    assert.fail(`"${text}" is not in: ${(await this.status()).text}`);
  }

  /** With the first choice at every turn, and no lessons. */
  async beginAFight(press = (key: string) => this.press(key)): Promise<void> {
    for (let turn = 0; turn < 40; turn++) {
      const { listening, text } = await this.status();
      if (listening === "ToPlay") return;
      if (text.includes("I will manage")) await press("ArrowRight");
      await press("Enter");
    }
    assert.fail(`no fight begins from: ${(await this.status()).text}`);
  }

  /** On the page of modes, which opens on the first. */
  async choose(mode: "Vigil" | "Inkroad"): Promise<void> {
    await this.press(...Array<string>({ Vigil: 1, Inkroad: 5 }[mode]).fill("ArrowRight"), "Enter");
  }

  /** Has `swing` done until the player lands a hit. */
  async landAHit(swing: () => Promise<void>): Promise<void> {
    for (let turn = 0; turn < 200; turn++) {
      await swing();
      if ((await this.events()).some((it) => it.event === "damage" && it.from === 0)) return;
    }
    assert.fail("no hit has landed");
  }

  /** A file of the saves as the browser has stored it, once nothing is waiting to be. */
  async stored(name: string): Promise<Record<string, unknown>> {
    await this.frame.waitForFunction(() => localStorage.length === 0, 0, { polling: 50 });
    const text = await this.frame.evaluate(async (name) => {
      const answer = <T>(request: IDBRequest<T>) =>
        new Promise<T>((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const database = await answer(indexedDB.open("paperwick"));
      return new TextDecoder().decode(await answer(database.transaction("saves").objectStore("saves").get(name)));
    }, name);
    return JSON.parse(text || "{}");
  }

  async give(...files: string[]): Promise<void> {
    await this.frame.setInputFiles("#picker", files);
  }

  async picture(): Promise<Buffer> {
    await this.frame.evaluate(() => paperwick.frames.draw());
    return this.page.screenshot();
  }
}
