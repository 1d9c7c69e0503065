// Changes to the saves that are not yet merged. They are written at once, since a page can go at any moment.

const PREFIX = "paperwick/step/";

export interface Step {
  tab: string;
  /** From 1, in each tab. */
  number: number;
  text: string;
}

function key(step: Step): string {
  return `${PREFIX}${step.tab}/${step.number}`;
}

/** A browser may refuse it altogether, or be out of room. This tab's own steps are in memory too. */
function lasting<T>(act: (storage: Storage) => T): T | undefined {
  try {
    return act(localStorage);
  } catch {
    return undefined;
  }
}

export class Journal {
  readonly #tab = `${Date.now()}-${Math.random()}`;
  readonly #own = new Map<string, Step>();
  #count = 0;

  add(text: string): void {
    const step = { tab: this.#tab, number: ++this.#count, text };
    this.#own.set(key(step), step);
    lasting((storage) => storage.setItem(key(step), text));
  }

  /** Of every tab, living or not, each in its order. */
  steps(): Step[] {
    const all = new Map(this.#own);
    for (const [name, text] of lasting(Object.entries<string>) ?? []) {
      const [tab, number] = name.slice(PREFIX.length).split("/");
      if (name.startsWith(PREFIX) && tab) all.set(name, { tab, number: Number(number), text });
    }
    return [...all.values()].sort((a, b) => a.tab.localeCompare(b.tab) || a.number - b.number);
  }

  remove(step: Step): void {
    this.#own.delete(key(step));
    lasting((storage) => storage.removeItem(key(step)));
  }
}
