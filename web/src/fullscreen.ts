// The setting and the browser each change the mode, and the other follows.

import { onClick } from "./document.js";
import type { Guard } from "./guard.js";

let isWanted = false;

function isOn(): boolean {
  return Boolean(document.fullscreenElement);
}

/** A browser agrees only just after a key or a click, so the saved setting waits for the first. */
function follow(): void {
  if (!isWanted && isOn()) void document.exitFullscreen();
  if (isWanted && !isOn() && document.fullscreenEnabled && (navigator.userActivation?.isActive ?? true)) {
    document.documentElement.requestFullscreen().catch(() => {});
  }
}

export function setFullscreen(wanted: boolean): void {
  isWanted = wanted;
  follow();
}

export function mindFullscreen(guard: Guard): void {
  const toggle = () => guard.call((game) => game.toggle_fullscreen());
  onClick("fullscreen", toggle).hidden = !document.fullscreenEnabled;
  document.onfullscreenchange = () => {
    if (isOn() === isWanted) return;
    // The browser has taken Escape for itself, and the player meant to pause.
    if (isWanted) guard.call((game) => game.interrupt());
    toggle();
  };
  for (const name of ["keyup", "click"]) addEventListener(name, follow, { once: true });
}
