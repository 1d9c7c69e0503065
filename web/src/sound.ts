// The way to the mixer. A browser allows sound only after a key, a click or a touch.

import type { SoundCall } from "./game/game.js";

export interface SoundMessage {
  call: SoundCall;
  message: Uint8Array;
}

export class Sound {
  readonly context = new AudioContext({ latencyHint: "interactive" });
  mixer: AudioWorkletNode | undefined;
  /** The newest library and volumes, until there is a mixer to tell. */
  readonly #waiting = new Map<SoundCall, Uint8Array>();

  async open(): Promise<void> {
    const [bytes] = await Promise.all([
      fetch(new URL("mixer.wasm", import.meta.url)).then((response) => response.arrayBuffer()),
      this.context.audioWorklet.addModule(new URL("mixer.js", import.meta.url)),
    ]);
    const options = { numberOfInputs: 0, outputChannelCount: [2], processorOptions: bytes };
    this.mixer = new AudioWorkletNode(this.context, "mixer", options);
    this.mixer.connect(this.context.destination);
    for (const [call, message] of this.#waiting) this.send(call, message);
  }

  send(call: SoundCall, message: Uint8Array): void {
    // Nothing is queued in silence, or it would all sound at once.
    if (call === "play" && !(this.mixer && this.context.state === "running")) return;
    if (this.mixer) this.mixer.port.postMessage({ call, message } satisfies SoundMessage);
    else this.#waiting.set(call, message);
  }

  wake(): void {
    const isAllowed = navigator.userActivation?.hasBeenActive ?? true;
    if (document.hidden) void this.context.suspend();
    else if (isAllowed && this.context.state !== "running") void this.context.resume();
  }
}
