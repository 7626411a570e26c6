import { finished } from "node:stream/promises";
import { has, invalid, number, optional, text, textMap, type Check } from "./checks.js";
import { encode, type Connection, type Reply, type Request } from "./connection.js";
import { asOutcome, EigendexError, ofCall, ofFailure, present } from "./errors.js";
import {
  Change,
  Labelling,
  type Enrolled,
  type Enrollment,
} from "./generated/eigendex/v1/entry.js";
import { load, type Picture } from "./images.js";

const WINDOW_ITEMS = 8192;
const WINDOW_BYTES = 32 << 20;
const READ_AHEAD = 16;

/** What to record about a picture. */
export type Details = Partial<Omit<Enrollment, "image">>;

export interface Item extends Details {
  picture: Picture;
}

/** Hears of each item once, in order, when it is durable or has failed. */
export type Listener<T> = (item: T, outcome: Enrolled | EigendexError) => void;

/** What a bulk enrollment did. */
export interface Report<T> {
  added: number;
  replaced: number;
  unchanged: number;
  /** How many pictures were there without a label, and took one. */
  labelsTaken: number;
  /** How many were relabelled since they had the label given, and stay so. */
  relabelsKept: number;
  failures: { item: T; error: EigendexError }[];
}

export const DETAILS = {
  id: text,
  label: text,
  pose: number,
  metadata: textMap,
} satisfies Record<keyof Details, Check>;

/** An item may carry fields of the caller's own, unless they look meant for the server. */
function checkItem(item: Item): void {
  if (!has(item, "picture")) throw invalid("an item is an object with a picture");
  for (const [name, check] of Object.entries(DETAILS)) {
    optional(check)(item[name as keyof Details], name);
  }
  for (const key of Object.keys(item)) {
    if (key === "box" || key === "eyes") {
      throw invalid(`an item's ${key} goes in its picture, as { source, ${key} }`);
    }
    const meant = Object.keys(DETAILS).find((name) => !(name in item) && resembles(key, name));
    if (meant) throw invalid(`an item has no field named ${key}; did you mean ${meant}?`);
  }
}

/** Whether a key is a name in another case, cut short, or with letters swapped, doubled or lost. */
function resembles(key: string, name: string): boolean {
  const word = key.toLowerCase().replaceAll("_", "");
  const letters = (each: string) => [...new Set(each.replace(/s$/, ""))].sort().join("");
  const lostOne = Array.from(name, (_, i) => name.slice(0, i) + name.slice(i + 1)).includes(word);
  return letters(word) === letters(name) || (word.length > 2 && (lostOne || name.startsWith(word)));
}

export async function enrollRequest(gallery: string, item: Item): Promise<Request<"enroll">> {
  checkItem(item);
  const { id, label, pose, metadata } = item;
  return { gallery, enrollment: { id, label, pose, metadata, image: await load(item.picture) } };
}

/** One enrollment stream, which sends no further ahead of its results than a fixed window. */
export class BulkEnroll<T extends Item> {
  readonly #call;
  readonly #report: Report<T> = {
    added: 0,
    replaced: 0,
    unchanged: 0,
    labelsTaken: 0,
    relabelsKept: 0,
    failures: [],
  };
  /** Each item awaits its turn, with the size of its request or the reason it was not sent. */
  readonly #window: { item: T; sent: number | EigendexError }[] = [];
  #bytes = 0;
  #onRoom?: () => void;

  constructor(
    connection: Connection,
    private readonly gallery: string,
    private readonly progress?: Listener<T>,
    signal?: AbortSignal,
  ) {
    this.#call = connection.stream("enrollStream", signal);
  }

  async run(items: Iterable<T> | AsyncIterable<T>): Promise<Report<T>> {
    this.#call.on("data", (result: Reply<"enrollStream">) => {
      try {
        this.#receive(result);
      } catch (error) {
        this.#call.destroy(error as Error);
      }
    });
    try {
      await Promise.all([finished(this.#call), this.#send(items)]);
      if (this.#window.length > 0) {
        throw new EigendexError("INTERNAL", "the server left out a result");
      }
      return this.#report;
    } catch (error) {
      throw ofCall(error);
    } finally {
      this.#call.cancel();
      this.#call.destroy();
      this.#onRoom?.();
    }
  }

  async #send(items: Iterable<T> | AsyncIterable<T>): Promise<void> {
    for await (const [item, request] of this.#requests(items)) {
      if (this.#call.destroyed) return;
      if (request instanceof EigendexError) {
        this.#window.push({ item, sent: request });
        this.#reportUnsent();
      } else {
        this.#window.push({ item, sent: request.length });
        this.#bytes += request.length;
        this.#call.write(request);
      }
      while (this.#mustWait()) await new Promise<void>((resolve) => (this.#onRoom = resolve));
    }
    this.#call.end();
  }

  async *#requests(items: Iterable<T> | AsyncIterable<T>) {
    const prepare = async (item: T) => {
      const request = enrollRequest(this.gallery, item).then((fields) =>
        encode("enrollStream", fields),
      );
      return [item, await request.catch(asOutcome)] as const;
    };
    // Only an array is read ahead, as a generator may reuse a file or a buffer.
    if (Array.isArray(items)) {
      for (let i = 0; i < items.length; i += READ_AHEAD) {
        yield* await Promise.all((items as T[]).slice(i, i + READ_AHEAD).map(prepare));
      }
    } else {
      for await (const item of items) yield await prepare(item);
    }
  }

  #mustWait(): boolean {
    const full = this.#window.length >= WINDOW_ITEMS || this.#bytes >= WINDOW_BYTES;
    return full && !this.#call.destroyed;
  }

  #receive({ enrolled, failure }: Reply<"enrollStream">): void {
    if (this.#call.destroyed) return;
    this.#reportOldest(failure ? ofFailure(failure) : present(enrolled));
    this.#reportUnsent();
    this.#onRoom?.();
  }

  #reportUnsent(): void {
    while (this.#window[0]?.sent instanceof EigendexError) this.#reportOldest(this.#window[0].sent);
  }

  #reportOldest(outcome: Enrolled | EigendexError): void {
    const { item, sent } = present(this.#window.shift());
    if (typeof sent === "number") this.#bytes -= sent;
    if (outcome instanceof EigendexError) this.#report.failures.push({ item, error: outcome });
    else this.#count(outcome);
    this.progress?.(item, outcome);
  }

  #count({ change, labelling }: Enrolled): void {
    if (change === Change.ADDED) this.#report.added++;
    else if (change === Change.REPLACED) this.#report.replaced++;
    else this.#report.unchanged++;
    if (labelling === Labelling.TAKEN) this.#report.labelsTaken++;
    if (labelling === Labelling.KEPT) this.#report.relabelsKept++;
  }
}
