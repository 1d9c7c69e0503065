// When the game is played and drawn.

import { canvas, curtain, say } from "./document.js";
import { Scene } from "./game/game.js";
import type { Guard } from "./guard.js";
import { readPads } from "./pads.js";

/** Beyond this the pixels cost far more than they show. */
const MOST_DENSITY = 2;

/** No browser tells it, so it is timed, while there is nothing to draw. */
export async function refreshRate(): Promise<number> {
  const frame = () => new Promise<number>((resolve) => requestAnimationFrame(resolve));
  const gaps: number[] = [];
  for (let before = await frame(); gaps.length < 7; ) {
    const now = await frame();
    gaps.push(now - before);
    before = now;
  }
  return Math.max(24, Math.round(1000 / (gaps.sort((a, b) => a - b)[2] || 1000)));
}

export class Frames {
  /** A script plays the ticks and asks for the frames. */
  isHeld = false;
  readonly #guard: Guard;
  readonly #afterFrame: () => void;
  #played = performance.now();
  #drawn = performance.now();
  #clock: Worker | undefined;

  constructor(guard: Guard, gl: WebGL2RenderingContext, afterFrame: () => void) {
    this.#guard = guard;
    this.#afterFrame = afterFrame;
    canvas.addEventListener("webglcontextlost", (event) => {
      // This asks for it back.
      event.preventDefault();
      guard.call((game) => {
        game.lose_context();
        game.interrupt();
        say("The browser has taken the picture away. The game is paused until it comes back.");
      });
    });
    canvas.addEventListener("webglcontextrestored", () =>
      guard.call((game) => {
        game.restore_context(gl);
        curtain.hidden = true;
      }),
    );
  }

  run(): void {
    requestAnimationFrame(() => {
      if (!this.isHeld) {
        this.#catchUp();
        this.draw();
      }
      this.run();
    });
  }

  /** Online, the others wait on this page, however seldom it is drawn. */
  #catchUp(): void {
    const now = performance.now();
    this.play(now - this.#played);
    this.#played = now;
    const isOnline = this.#guard.call((game) => game.is_online());
    if (isOnline && !this.#clock) {
      this.#clock = new Worker(new URL("clock.js", import.meta.url), { type: "module" });
      this.#clock.onmessage = () => performance.now() - this.#played > 12 && this.#catchUp();
    } else if (!isOnline) {
      this.#clock?.terminate();
      this.#clock = undefined;
    }
  }

  play(millis: number): void {
    this.#guard.call((game) => {
      readPads(game);
      const scene = Scene[game.advance(millis)];
      if (document.body.dataset.scene !== scene) document.body.dataset.scene = scene;
    });
  }

  draw(): void {
    const pixels = (points: number) => Math.max(1, Math.round(points * Math.min(devicePixelRatio, MOST_DENSITY)));
    const [width, height, now] = [pixels(canvas.clientWidth), pixels(canvas.clientHeight), performance.now()];
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    this.#guard.call((game) => game.draw(width, height, this.isHeld ? 0 : now - this.#drawn));
    this.#drawn = now;
    this.#afterFrame();
  }
}
