// From an empty page to the title screen.

import { canvas, causeOf, copy, curtain, download, loading, onClick, say } from "./document.js";
import { ALMANAC, offerProof, save, takeFiles } from "./files.js";
import { Frames, refreshRate } from "./frames.js";
import { mindFullscreen, setFullscreen } from "./fullscreen.js";
import init, { Game, type Page } from "./game/game.js";
import { Guard } from "./guard.js";
import { readKeys, wantText } from "./keyboard.js";
import { rumble } from "./pads.js";
import { readPointer } from "./pointer.js";
import { Sound } from "./sound.js";
import { Store } from "./store.js";
import { openStudio } from "./studio.js";

const store = new Store();
let guard: Guard | undefined;
let panic: string | undefined;
let lastKept: [string, Uint8Array] | undefined;

/** It is gzipped here, since a host may not do that for it, and under a name that no host will unzip on the way. */
async function fetchGame(): Promise<WebAssembly.Module> {
  const response = await fetch(new URL("game.pack", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server said ${response.status}`);
  loading.max = Number(document.body.dataset.bytes);
  const meter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
    transform(chunk, onward) {
      loading.value += chunk.length;
      onward.enqueue(chunk);
    },
    flush: () => void performance.mark("downloaded"),
  });
  const wasm = response.body.pipeThrough(meter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(wasm, { headers: { "Content-Type": "application/wasm" } }));
}

function pageFor(sound: Sound): Page {
  return {
    sound: (call, message) => sound.send(call, message),
    setFullscreen,
    wantText,
    rumble,
    copy,
    download,
    keepStep: (step) => store.keepStep(step),
    keepFile(path, bytes) {
      lastKept = bytes ? [path, bytes] : lastKept;
      const isProof = bytes && path.startsWith(ALMANAC);
      if (isProof) void offerProof(store, [path, bytes]);
      const tell = (error: unknown) => `This browser has not kept ${path}: ${causeOf(error)}`;
      store
        .keepFile(path, bytes, isProof ? ALMANAC : undefined)
        .catch((error) => guard?.call((game) => game.warn(tell(error))));
    },
    address: () => (window.top === window ? location.href.split("#")[0] : undefined),
    panicked(cause) {
      panic = cause;
    },
  };
}

function stopped(word: string, error: unknown): void {
  say(word, panic ?? causeOf(error));
  onClick("again", () => location.reload()).hidden = false;
}

function rescue(game: Game, error: unknown, sound: Sound): void {
  stopped("The game has stopped on a fault of its own. Your saves are kept.", error);
  sound.mixer?.disconnect();
  const recording = game.rescue(panic ?? causeOf(error)) && lastKept;
  if (recording) onClick("recording", () => save(recording)).hidden = false;
}

function mindTheTab(guard: Guard, sound: Sound): void {
  const interrupt = () => guard.call((game) => game.interrupt());
  addEventListener("blur", interrupt);
  addEventListener("focus", () => store.merge());
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) interrupt();
    sound.wake();
  });
  for (const name of ["keydown", "pointerup"]) addEventListener(name, () => sound.wake());
  addEventListener("pagehide", () => {
    guard.call((game) => game.close());
    guard.stop();
  });
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

function link(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

async function launch(gl: WebGL2RenderingContext): Promise<void> {
  const sound = new Sound();
  const hertz = refreshRate();
  const module = await fetchGame();
  await init({ module_or_path: module });
  const { saves, own } = await store.open();
  const held = new Guard(new Game(pageFor(sound), gl, saves, own), (game, error) => rescue(game, error, sound));
  guard = held;
  const warn = (text: string) => held.call((game) => game.warn(text));
  if (store.refusal) {
    warn("This browser allows no storage, so nothing outlasts this tab. Settings can export your saves.");
  }
  store.serve(held);
  void hertz.then((hertz) => held.call((game) => game.set_refresh_rate(hertz)));
  for (const listen of [readKeys, readPointer, mindFullscreen, takeFiles]) listen(held);
  mindTheTab(held, sound);
  const follow = () => {
    for (const [name, value] of link()) held.call((game) => game.follow(name, value));
  };
  follow();
  addEventListener("hashchange", follow);

  const orderPaintings = openStudio(module, held);
  const frames = new Frames(held, gl, () => {
    orderPaintings();
    // A controller's press raises no event.
    sound.wake();
  });
  frames.isHeld = link().has("held");
  curtain.hidden = true;
  frames.draw();
  frames.run();
  requestAnimationFrame(() => performance.mark("title"));
  if (link().has("remote")) globalThis.paperwick = { guard: held, frames, sound };

  sound.open().catch((error) => warn(`Playing without sound: ${causeOf(error)}`));
  void offerProof(store);
  // Without it the game only needs the network each time.
  if (window.isSecureContext)
    Promise.resolve()
      .then(() => navigator.serviceWorker.register("offline.js"))
      .catch(() => {});
}

// The picture comes finished, so antialiasing it would only cost time.
const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
if (gl) {
  launch(gl).catch((error) => stopped("The game could not start.", error));
} else {
  say("Paperwick needs WebGL2, and this browser has none. Turn on its graphics acceleration, or try another browser.");
}
