// The parts of index.html, and what the page says when the game cannot.

export function part<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

export const canvas = part("picture", HTMLCanvasElement);
export const curtain = part("curtain", HTMLElement);
export const loading = part("loading", HTMLProgressElement);

export function onClick(id: string, act: () => void): HTMLButtonElement {
  const button = part(id, HTMLButtonElement);
  button.onclick = () => {
    // Or the game's next Enter would press it again.
    button.blur();
    act();
  };
  return button;
}

/** Draws the curtain over the game. */
export function say(word: string, cause = ""): void {
  curtain.hidden = false;
  loading.hidden = true;
  part("word", HTMLElement).textContent = word;
  part("cause", HTMLElement).textContent = cause;
}

export function download(name: string, bytes: Uint8Array): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes.slice()]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** In another site's frame the newer way is not allowed. */
export function copy(text: string): void {
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  // A controller's button does not count as the player's asking. The text is on the screen too.
  if (!isCopied) navigator.clipboard?.writeText(text).catch(() => {});
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
