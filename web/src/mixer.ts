// Runs on the audio thread.

import type { SoundCall } from "./game/game.js";
import type { SoundMessage } from "./sound.js";

declare const sampleRate: number;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: typeof Mixer): void;

/** Those of host/worklet. */
interface Exports extends Record<SoundCall, () => void> {
  memory: WebAssembly.Memory;
  open(rate: number): void;
  room_for(length: number): number;
  mix(frames: number): number;
}

class Mixer extends AudioWorkletProcessor {
  readonly #wasm: Exports;

  constructor({ processorOptions }: { processorOptions: ArrayBuffer }) {
    super();
    const wasm = new WebAssembly.Instance(new WebAssembly.Module(processorOptions)).exports as unknown as Exports;
    this.#wasm = wasm;
    wasm.open(sampleRate);
    this.port.onmessage = ({ data: { call, message } }: MessageEvent<SoundMessage>) => {
      const room = wasm.room_for(message.length);
      new Uint8Array(wasm.memory.buffer).set(message, room);
      wasm[call]();
    };
  }

  process(_: unknown, [[left, right]]: [[Float32Array, Float32Array]]): boolean {
    const at = this.#wasm.mix(left.length);
    const samples = new Float32Array(this.#wasm.memory.buffer, at, 2 * left.length);
    for (let frame = 0; frame < left.length; frame++) {
      left[frame] = samples[2 * frame] ?? 0;
      right[frame] = samples[2 * frame + 1] ?? 0;
    }
    return true;
  }
}

registerProcessor("mixer", Mixer);
