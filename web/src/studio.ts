// Carries orders to the painter, and its paintings back.

import type { Guard } from "./guard.js";

/** Enough to keep the painter busy through a slow frame, and few enough to be dropped when the orders change. */
const MOST_IN_HAND = 48;

/** Gives the call that tops the painter's orders up. */
export function openStudio(module: WebAssembly.Module, guard: Guard): () => void {
  const painter = new Worker(new URL("painter.js", import.meta.url), { type: "module" });
  let inHand = 0;
  const topUp = () => {
    while (inHand < MOST_IN_HAND) {
      const order = guard.call((game) => game.next_order());
      if (!order) return;
      painter.postMessage(order, [order.buffer]);
      inHand++;
    }
  };
  painter.postMessage(module);
  painter.onmessage = ({ data }: MessageEvent<Uint8Array>) => {
    inHand--;
    guard.call((game) => game.take_painting(data));
    topUp();
  };
  return topUp;
}
