// Files that the player drops on the page or picks, and the recordings that it keeps for them.

import { causeOf, download, onClick, part } from "./document.js";
import type { Guard } from "./guard.js";
import type { Store } from "./store.js";

/** More than any mod, list or recording that the game takes. */
const MOST_MEGABYTES = 256;
export const ALMANAC = "paperwick/almanac";

export function save([path, bytes]: [string, Uint8Array]): void {
  download(path.slice(path.lastIndexOf("/") + 1), bytes);
}

export function takeFiles(guard: Guard): void {
  const take = async (files: File[]) => {
    for (const file of files) {
      try {
        if (file.size > MOST_MEGABYTES * 1e6) throw new Error(`it is over ${MOST_MEGABYTES} MB.`);
        const bytes = new Uint8Array(await file.arrayBuffer());
        guard.call((game) => game.take_file(file.name, bytes));
      } catch (error) {
        guard.call((game) => game.warn(`${file.name} cannot be read: ${causeOf(error)} A mod must be a zip here.`));
      }
    }
  };
  const picker = part("picker", HTMLInputElement);
  onClick("open", () => picker.click());
  picker.onchange = () => {
    void take([...(picker.files ?? [])]);
    picker.value = "";
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    void take([...(event.dataTransfer?.files ?? [])]);
  });
}

/** `latest` is this visit's, and else the one that is stored is offered. */
export async function offerProof(store: Store, latest?: [string, Uint8Array]): Promise<void> {
  const proof = latest ?? (await store.oneIn(ALMANAC));
  if (proof) onClick("proof", () => save(proof)).hidden = false;
}
