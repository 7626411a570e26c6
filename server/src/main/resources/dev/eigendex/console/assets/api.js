// The server's JSON API.
import { pause } from "./tasks.js";

/** @import * as Api from "./messages.js" */

const KEY = "eigendex-key";

/** The API key, which lasts as long as the tab. */
export const key = {
  get: () => sessionStorage.getItem(KEY),
  /** @param {string} value */
  set: (value) => sessionStorage.setItem(KEY, value),
  forget: () => sessionStorage.removeItem(KEY),
};

/** A call that the server refused. */
export class Refusal extends Error {
  /** @param {number} status of HTTP @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @template Reply
 * @param {string} path
 * @param {object} [body] makes it a POST
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply>}
 */
async function call(path, body, signal) {
  const headers = new Headers({ "content-type": "application/json" });
  const secret = key.get();
  if (secret) {
    headers.set("authorization", `Bearer ${secret}`);
  }
  const request = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const response = await fetch(`v1/galleries${path}`, {
    ...request,
    headers,
    signal,
    cache: "no-store",
  }).catch(() => {
    signal?.throwIfAborted();
    throw new Error("The server cannot be reached.");
  });
  if (!response.headers.get("content-type")?.startsWith("application/json")) {
    throw new Refusal(response.status, `The server answered with HTTP status ${response.status}.`);
  }
  /** @type {unknown} */
  const reply = await response.json();
  if (!response.ok) {
    const { message } = /** @type {{message: string}} */ (reply);
    throw new Refusal(response.status, `${message.charAt(0).toUpperCase()}${message.slice(1)}`);
  }
  return /** @type {Reply} */ (reply);
}

/** @returns {Promise<{galleries: string[]}>} */
export const listGalleries = () => call("");

/** @param {string} gallery @param {string} crop @returns {Promise<unknown>} */
export const createGallery = (gallery, crop) => call("", { gallery, settings: { crop } });

/** One gallery's calls. The signal stops its reads, and never a write. */
export class Gallery {
  /** @param {string} name @param {AbortSignal} signal */
  constructor(name, signal) {
    this.name = name;
    this.signal = signal;
  }

  /** @template Reply @param {string} path @param {object} [body] @returns {Promise<Reply>} */
  #read(path, body) {
    return call(`/${this.name}${path}`, body, this.signal);
  }

  /** @template Reply @param {string} path @param {object} body @returns {Promise<Reply>} */
  #write(path, body) {
    return call(`/${this.name}${path}`, body);
  }

  /** @returns {Promise<{status: Api.Status}>} */
  status() {
    return this.#read("");
  }

  /** @param {number} size @param {string} [token] @param {string} [label] @returns {Promise<Api.Page>} */
  list(size, token = "", label = "") {
    const query = new URLSearchParams({
      pageSize: String(size),
      pageToken: token,
      ...(label && { label }),
    });
    return this.#read(`/entries?${query.toString()}`);
  }

  /** @param {string} id @returns {Promise<{masterPng: string}>} */
  master(id) {
    return this.#read(`/entry?withMaster=true&id=${encodeURIComponent(id)}`);
  }

  /**
   * @param {Api.Query} query
   * @param {{top: number, by: string, all: boolean}} options
   * @returns {Promise<{result: Api.SearchResult}>}
   */
  search({ image, id }, options) {
    return this.#read("/search", id === undefined ? { image, options } : { id, options });
  }

  /** @param {string} id @returns {Promise<Api.Projection>} */
  project(id) {
    return this.#read("/project", { id });
  }

  /** @param {number} count @returns {Promise<Api.Eigenimages>} */
  eigenimages(count) {
    return this.#read(`/eigenimages?count=${count}`);
  }

  /** @param {Api.Query} query @param {number[]} components @returns {Promise<Api.Reconstruction>} */
  reconstruct({ image, id }, components) {
    return this.#read(
      "/reconstruct",
      id === undefined ? { image, components } : { id, components },
    );
  }

  /**
   * Tries again while the server is overloaded, as enrolling twice adds nothing.
   *
   * @param {Api.Image} image
   * @param {string} [label]
   * @returns {Promise<{enrolled: Api.Enrolled}>}
   */
  async enroll(image, label) {
    for (let wait = 500; ; wait *= 2) {
      try {
        return await this.#write("/entries", { image, label });
      } catch (error) {
        if (!(error instanceof Refusal && error.status === 429) || wait > 4000) {
          throw error;
        }
        await pause(wait);
      }
    }
  }

  /** @param {string} id @param {string} [label] @returns {Promise<unknown>} */
  relabelEntry(id, label) {
    return this.#write("/relabel-entry", { id, label });
  }

  /** @param {string} oldLabel @param {string} newLabel @returns {Promise<{relabelled: number}>} */
  relabel(oldLabel, newLabel) {
    return this.#write("/relabel", { oldLabel, newLabel });
  }

  /** @param {string} id @returns {Promise<{deletedIds: string[]}>} */
  deleteEntry(id) {
    return this.#write("/delete", { ids: [id] });
  }

  /** @param {string} label @returns {Promise<{deleted: number}>} */
  deleteLabel(label) {
    return this.#write("/delete-label", { label });
  }

  /** @param {Partial<Api.Settings>} settings @returns {Promise<{operation: Api.Operation}>} */
  reindex(settings) {
    return this.#write("/reindex", { settings });
  }

  /** @param {string} id @returns {Promise<{operation: Api.Operation}>} */
  operation(id) {
    return this.#read(`/operations/${id}?wait=0.25s`);
  }

  /** @param {string} id @returns {Promise<unknown>} */
  cancel(id) {
    return this.#write(`/operations/${id}/cancel`, {});
  }
}
