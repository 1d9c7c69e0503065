// What a script may call as `window.paperwick`, when the address has `#remote`.

import type { Frames } from "./frames.js";
import type { Guard } from "./guard.js";
import type { Sound } from "./sound.js";

export interface Remote {
  guard: Guard;
  frames: Frames;
  sound: Sound;
}

declare global {
  var paperwick: Remote;
}
