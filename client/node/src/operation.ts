import { callback, optional, takes } from "./checks.js";
import { DEFAULT_TIMEOUT, type CallOptions, type Connection } from "./connection.js";
import { ofFailure, present } from "./errors.js";
import type { Operation as State, Progress } from "./generated/eigendex/v1/operation.js";

const PROGRESS_MILLIS = 200;
const LONG_POLL_MILLIS = 10_000;

/** A re-learn running on a server. It goes on whether or not anyone waits for it. */
export class Operation {
  readonly id: string;
  readonly #gallery: string;

  /** @internal */
  constructor(
    private readonly connection: Connection,
    private readonly options: CallOptions,
    started: State,
  ) {
    this.id = started.id;
    this.#gallery = started.gallery;
  }

  /** Returns the operation as it is now. */
  poll(): Promise<State> {
    return this.#get(0);
  }

  /** Waits for the new generation and returns its number, or throws what stopped it. */
  @takes({ progress: optional(callback) })
  async wait(progress?: (progress: Progress) => void): Promise<number> {
    for (;;) {
      const now = await this.#get(progress ? PROGRESS_MILLIS : LONG_POLL_MILLIS);
      if (now.progress) progress?.(now.progress);
      if (now.failure) throw ofFailure(now.failure);
      if (now.generation !== undefined) return now.generation;
    }
  }

  /** Asks the work to stop. It then fails as `CANCELLED`, unless it had already switched. */
  async cancel(): Promise<void> {
    const request = { gallery: this.#gallery, id: this.id };
    await this.connection.call("cancelOperation", request, this.options);
  }

  async #get(millis: number): Promise<State> {
    const wait = { seconds: Math.floor(millis / 1000), nanos: (millis % 1000) * 1e6 };
    const reply = await this.connection.call(
      "getOperation",
      { gallery: this.#gallery, id: this.id, wait },
      { ...this.options, timeout: (this.options.timeout ?? DEFAULT_TIMEOUT) + millis },
    );
    return present(reply.operation);
  }
}
