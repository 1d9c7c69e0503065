// A trap leaves the game half way through a call, so after one it is never called again.

import type { Game } from "./game/game.js";

export class Guard {
  #game: Game | undefined;
  readonly #onTrap: (game: Game, error: unknown) => void;

  constructor(game: Game, onTrap: (game: Game, error: unknown) => void) {
    this.#game = game;
    this.#onTrap = onTrap;
  }

  /** Gives nothing once the game has stopped. */
  call<T>(act: (game: Game) => T): T | undefined {
    const game = this.#game;
    try {
      return game && act(game);
    } catch (error) {
      this.stop();
      if (game) this.#onTrap(game, error);
      return undefined;
    }
  }

  stop(): void {
    this.#game = undefined;
  }
}
