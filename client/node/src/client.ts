import { Connection, type CallOptions, type Tls } from "./connection.js";
import { Gallery } from "./gallery.js";

export interface ClientOptions extends CallOptions {
  apiKey?: string;
  /** `true` trusts Node's authorities, and is the default for a key sent beyond loopback. */
  tls?: Tls | boolean;
}

/** A connection to a server, which the first call opens. */
export class Client {
  readonly #connection: Connection;
  readonly #options: CallOptions;

  constructor(address = "localhost:7700", { apiKey, tls, ...options }: ClientOptions = {}) {
    this.#connection = new Connection(address, apiKey, tls);
    this.#options = options;
  }

  /** Returns a handle without calling the server. The gallery need not exist yet. */
  gallery(name = "default"): Gallery {
    return new Gallery(this.#connection, name, this.#options);
  }

  /** Names the galleries that this client may use, in order. */
  async galleries(): Promise<string[]> {
    return (await this.#connection.call("listGalleries", {}, this.#options)).galleries;
  }

  /** Disconnects once the calls under way have ended. */
  close(): void {
    this.#connection.close();
  }
}
