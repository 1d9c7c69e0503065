// A worker that paints shapes with its own copy of the game.

import { fill, initSync } from "./game/game.js";

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module | Uint8Array>) => {
  if (data instanceof Uint8Array) {
    const painting = fill(data);
    postMessage(painting, { transfer: [painting.buffer] });
  } else {
    initSync({ module: data });
  }
};
