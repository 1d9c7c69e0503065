// Keys by their places, and text as the system composes it.

import { part } from "./document.js";
import type { Guard } from "./guard.js";

const field = part("text", HTMLInputElement);
const TYPED_KEYS: Record<string, string> = { Backspace: "\b", Enter: "\n", Tab: "\t" };
let isTextWanted = false;

/** The field has the keys only while text is wanted: a key held in swordplay must bring up no accent popup. */
export function wantText(isWanted: boolean): void {
  isTextWanted = isWanted;
  if (isWanted === (document.activeElement === field)) return;
  if (!isWanted) field.blur();
  else if (document.hasFocus()) field.focus({ preventScroll: true });
}

function isTheBrowsers(event: KeyboardEvent): boolean {
  return event.metaKey || (event.ctrlKey && !event.altKey) || /^F(5|11|12)$/.test(event.code);
}

export function readKeys(guard: Guard): void {
  // Any key that the system has made into Escape is Escape.
  const place = (event: KeyboardEvent) => (event.key === "Escape" ? "Escape" : event.code);
  const down = new Set<string>();
  addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    guard.call((game) => {
      const typed = isTextWanted ? TYPED_KEYS[event.key] : undefined;
      const isLetter = isTextWanted && !typed && !event.repeat && event.key !== "Escape";
      if (!isLetter && !isTheBrowsers(event)) event.preventDefault();
      if (event.key === "Enter" && event.altKey) return event.repeat ? undefined : game.toggle_fullscreen();
      if (typed && (!event.repeat || typed === "\b")) game.type_text(typed);
      if (event.repeat || event.metaKey) return;
      if (event.key.length === 1 && !event.shiftKey && !event.altKey) game.label(event.code, event.key);
      down.add(place(event));
      game.key(place(event), true);
    });
  });
  addEventListener("keyup", (event) => {
    // A Mac says nothing of the keys that were let go while Command was down.
    for (const key of event.key === "Meta" ? [...down] : [place(event)]) {
      down.delete(key);
      guard.call((game) => game.key(key, false));
    }
  });

  const takeText = () => {
    guard.call((game) => game.type_text(field.value));
    field.value = "";
  };
  field.oninput = (event) => (event as InputEvent).isComposing || takeText();
  field.addEventListener("compositionend", takeText);
  // In a run, a paste would write words that nobody typed.
  field.onpaste = () => document.body.dataset.scene !== "HandsOff";

  // Only some browsers tell the layout before a key is pressed, and none does in another site's frame.
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };
  keyboard?.getLayoutMap().then(
    (layout) => {
      for (const [code, letter] of layout) if (letter.length === 1) guard.call((game) => game.label(code, letter));
    },
    () => {},
  );
}
