import { checkArguments, omittable, options, takes, text, type Check } from "./checks.js";
import { CALL_OPTIONS, Connection, type CallOptions, type Tls } from "./connection.js";
import { Gallery } from "./gallery.js";

export interface ClientOptions extends CallOptions {
  apiKey?: string;
  /** `true` trusts Node's authorities, and is the default for a key sent beyond loopback. */
  tls?: Tls | boolean;
}

const TLS_FILES = options({ ca: text, certificate: text, key: text }, omittable);
const TLS: Check = (value, name) => {
  if (typeof value !== "boolean") TLS_FILES(value, name);
};
const CLIENT_OPTIONS = options({ ...CALL_OPTIONS, apiKey: text, tls: TLS }, omittable);

/** A connection to a server, which the first call opens. */
export class Client {
  readonly #connection: Connection;
  readonly #options: CallOptions;

  constructor(address = "localhost:7700", given: ClientOptions = {}) {
    checkArguments("Client", [address, given], { address: text, options: CLIENT_OPTIONS });
    const { apiKey, tls, ...forCalls } = given;
    this.#connection = new Connection(address, apiKey, tls);
    this.#options = forCalls;
  }

  /** Returns a handle without calling the server. The gallery need not exist yet. */
  gallery(name = "default"): Gallery {
    text(name, "name");
    return new Gallery(this.#connection, name, this.#options);
  }

  /** Names the galleries that this client may use, in order. */
  @takes()
  async galleries(): Promise<string[]> {
    return (await this.#connection.call("listGalleries", {}, this.#options)).galleries;
  }

  /** Disconnects once the calls under way have ended. */
  close(): void {
    this.#connection.close();
  }
}
