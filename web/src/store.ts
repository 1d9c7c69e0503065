// The browser's storage. Saves are merged inside one transaction, so two tabs add up and a crash spoils nothing.

import { causeOf } from "./document.js";
import { merge_leftovers } from "./game/game.js";
import type { Guard } from "./guard.js";
import { Journal } from "./journal.js";

export type Files = Map<string, Uint8Array>;

const RETRY_MILLIS = 5000;

function answer<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function end(transaction: IDBTransaction): Promise<void> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error ?? new Error("it was given up"));
  });
}

function under(folder: string): IDBKeyRange {
  return IDBKeyRange.bound(`${folder}/`, `${folder}0`);
}

async function entries<T>(store: IDBObjectStore, range?: IDBKeyRange): Promise<Map<string, T>> {
  const [keys, values] = await Promise.all([answer(store.getAllKeys(range)), answer(store.getAll(range))]);
  return new Map(keys.map((key, index) => [String(key), values[index]]));
}

export class Store {
  /** Why nothing can be kept, if that is so. */
  refusal: string | undefined;
  #database: IDBDatabase | undefined;
  readonly #journal = new Journal();
  #guard: Guard | undefined;
  #merges = Promise.resolve();
  #retry: number | undefined;
  /** The saves, where there is no storage. */
  #inMemory: Files = new Map();

  /** `own` are the mods and word lists. Recordings are large, and are read only when they are asked for. */
  async open(): Promise<{ saves: Files; own: Files }> {
    try {
      const request = indexedDB.open("paperwick");
      request.onupgradeneeded = () => {
        // `merged` has the number of each tab's last step that is in `saves`.
        for (const name of ["saves", "merged", "files"]) request.result.createObjectStore(name);
      };
      const database = await answer(request);
      // If it fails, the game tries again, and says so.
      if (this.#journal.steps().length > 0) await this.#transact(database, merge_leftovers).catch(() => {});
      const reading = database.transaction(["saves", "files"]);
      const [saves, mods, words] = await Promise.all([
        entries<Uint8Array>(reading.objectStore("saves")),
        entries<Uint8Array>(reading.objectStore("files"), under("paperwick/mods")),
        entries<Uint8Array>(reading.objectStore("files"), under("paperwick/words")),
      ]);
      this.#database = database;
      return { saves, own: new Map([...mods, ...words]) };
    } catch (error) {
      this.refusal = causeOf(error);
      return { saves: new Map(), own: new Map() };
    }
  }

  serve(guard: Guard): void {
    this.#guard = guard;
    this.merge();
  }

  keepStep(text: string): void {
    if (this.#database) {
      this.#journal.add(text);
      this.merge();
      return;
    }
    // Later, as it is the game that is calling.
    queueMicrotask(() =>
      this.#guard?.call((game) => {
        this.#inMemory = game.merge(this.#inMemory, [text]);
        game.settle();
      }),
    );
  }

  /** Also brings in what another tab has stored. */
  merge(): void {
    this.#merges = this.#merges.then(async () => {
      const [database, guard] = [this.#database, this.#guard];
      if (!database || !guard) return;
      try {
        await this.#transact(database, (saves, steps) => guard.call((game) => game.merge(saves, steps)));
        guard.call((game) => game.settle());
      } catch (error) {
        guard.call((game) => {
          game.settle(causeOf(error));
          clearTimeout(this.#retry);
          this.#retry = window.setTimeout(() => this.merge(), RETRY_MILLIS);
        });
      }
    });
  }

  async #transact(database: IDBDatabase, merge: (saves: Files, steps: string[]) => Files | undefined): Promise<void> {
    const transaction = database.transaction(["saves", "merged"], "readwrite", { durability: "strict" });
    const [saves, merged] = [transaction.objectStore("saves"), transaction.objectStore("merged")];
    const [before, last] = await Promise.all([entries<Uint8Array>(saves), entries<number>(merged)]);
    const steps = this.#journal.steps();
    const fresh = steps.filter((step) => step.number > (last.get(step.tab) ?? 0));
    const texts = fresh.map((step) => step.text);
    const after = merge(before, texts);
    // The journal keeps them for the next launch.
    if (!after) return;
    try {
      for (const name of before.keys()) if (!after.has(name)) saves.delete(name);
      for (const [name, bytes] of after) saves.put(bytes, name);
      for (const step of fresh) merged.put(step.number, step.tab);
    } catch (error) {
      transaction.abort();
      throw error;
    }
    await end(transaction);
    for (const step of steps) this.#journal.remove(step);
  }

  /** It takes the place of all that is in `instead`. */
  async keepFile(path: string, bytes: Uint8Array | undefined, instead?: string): Promise<void> {
    const files = this.#database?.transaction("files", "readwrite").objectStore("files");
    if (!files) return;
    if (instead) files.delete(under(instead));
    if (bytes) files.put(bytes, path);
    else files.delete(path);
    await end(files.transaction);
  }

  async oneIn(folder: string): Promise<[string, Uint8Array] | undefined> {
    const files = this.#database?.transaction("files").objectStore("files");
    const cursor = files && (await answer(files.openCursor(under(folder))));
    return cursor ? [String(cursor.key), cursor.value] : undefined;
  }
}
