// Controllers, which a browser shows only once one of their buttons has been pressed.

import type { Game } from "./game/game.js";

const refused = new Set<string>();
let mostSeen = 0;

function pads(): (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    // An insecure page, or a frame that is not allowed them.
    return [];
  }
}

export function readPads(game: Game): void {
  const all = pads();
  mostSeen = Math.max(mostSeen, all.length);
  for (let number = 0; number < mostSeen; number++) {
    const pad = all[number];
    if (pad?.mapping === "standard") {
      const buttons = Float32Array.from(pad.buttons, (button) => button.value);
      game.read_pad(number, pad.id, buttons, Float32Array.from(pad.axes));
      continue;
    }
    game.unplug_pad(number);
    if (pad && !refused.has(pad.id)) {
      refused.add(pad.id);
      game.warn(`A controller cannot be used: this browser does not know the buttons of "${pad.id}".`);
    }
  }
}

export function rumble(number: number, strongMagnitude: number, weakMagnitude: number, duration: number): void {
  // Many have no motors.
  const motors = pads()[number]?.vibrationActuator;
  motors?.playEffect("dual-rumble", { strongMagnitude, weakMagnitude, duration }).catch(() => {});
}
