import { Backups } from "./backups.js";
import {
  anything,
  callback,
  checkArguments,
  flag,
  has,
  integer,
  invalid,
  kind,
  listOf,
  number,
  omittable,
  optional,
  options,
  takes,
  text,
  type Check,
} from "./checks.js";
import {
  CALL_OPTIONS,
  type CallOptions,
  type Connection,
  type MethodName,
  type Reply,
  type Request,
} from "./connection.js";
import {
  BulkEnroll,
  DETAILS,
  enrollRequest,
  type Details,
  type Item,
  type Listener,
  type Report,
} from "./enrollment.js";
import { asOutcome, EigendexError, ofFailure, present } from "./errors.js";
import type {
  GetEigenimagesResponse,
  ProjectResponse,
  ReconstructResponse,
} from "./generated/eigendex/v1/eigenspace.js";
import type { Enrolled, Entry, ListEntriesResponse } from "./generated/eigendex/v1/entry.js";
import type { CheckResponse, GalleryStatus } from "./generated/eigendex/v1/gallery.js";
import type { Image } from "./generated/eigendex/v1/image.js";
import type { SearchResult, VerifyResponse } from "./generated/eigendex/v1/search.js";
import { load, type Picture } from "./images.js";
import { Operation } from "./operation.js";
import {
  encodeOptions,
  encodeSettings,
  SEARCH_OPTIONS,
  SETTINGS,
  type SearchOptions,
  type Settings,
} from "./options.js";

const PAGE_SIZE = 1000;

const callOptions = options(CALL_OPTIONS, omittable);
const details = options(DETAILS);
const iterable = kind(
  "an array or another iterable",
  (value) => has(value, Symbol.iterator) || has(value, Symbol.asyncIterator),
);
const labelOrDetails: Check = (value, name) => {
  (typeof value === "string" ? text : details)(value, name);
};
const oneOrMoreIds: Check = (value, name) => {
  (typeof value === "string" ? text : listOf(text))(value, name);
};

/** A gallery on a server. */
export class Gallery {
  /** @internal */
  constructor(
    private readonly connection: Connection,
    readonly name: string,
    private readonly options: CallOptions,
  ) {}

  /** Returns a handle whose calls have another deadline, or a signal that cancels them. */
  with(options: CallOptions): Gallery {
    callOptions(options, "options");
    return new Gallery(this.connection, this.name, { ...this.options, ...options });
  }

  /** Makes the gallery. `existOk` accepts one that has the settings given. */
  @takes({ settings: options({ ...SETTINGS, existOk: flag }) })
  async create({
    existOk,
    ...settings
  }: Settings & { existOk?: boolean } = {}): Promise<GalleryStatus> {
    const reply = await this.#call("createGallery", {
      existOk,
      settings: encodeSettings(settings),
    });
    return present(reply.status);
  }

  /** Gives the settings, size, generation and next re-learn. */
  @takes()
  async status(): Promise<GalleryStatus> {
    return present((await this.#call("getGallery", {})).status);
  }

  /** Deletes the gallery and all its files. */
  @takes()
  async drop(): Promise<void> {
    await this.#call("dropGallery", {});
  }

  /** Adds or replaces an entry, which is durable and searchable on return. */
  @takes({ picture: anything, details: labelOrDetails })
  async enroll(picture: Picture, details: string | Details = {}): Promise<Enrolled> {
    const item =
      typeof details === "string" ? { picture, label: details } : { ...details, picture };
    return present((await this.#call("enroll", await enrollRequest(this.name, item))).enrolled);
  }

  /**
   * Enrolls any number of pictures in shared commits. A bad picture fails alone. If this throws,
   * what was reported stays enrolled, and it is safe to enroll everything again.
   */
  @takes({ items: iterable, progress: optional(callback) })
  enrollAll<T extends Item>(
    items: Iterable<T> | AsyncIterable<T>,
    progress?: Listener<T>,
  ): Promise<Report<T>> {
    return new BulkEnroll(this.connection, this.name, progress, this.options.signal).run(items);
  }

  /** Finds the entries nearest to a picture. */
  @takes({ picture: anything, options: SEARCH_OPTIONS })
  async search(picture: Picture, options: SearchOptions = {}): Promise<SearchResult> {
    const request = { image: await load(picture), options: encodeOptions(options) };
    return present((await this.#call("search", request)).result);
  }

  /** Searches with a stored entry as the query. The entry is among its own matches. */
  @takes({ id: text, options: SEARCH_OPTIONS })
  async searchById(id: string, options: SearchOptions = {}): Promise<SearchResult> {
    return present((await this.#call("search", { id, options: encodeOptions(options) })).result);
  }

  /** Searches in parallel and in one generation, with an outcome for each query in order. */
  @takes({ pictures: listOf(anything), options: SEARCH_OPTIONS })
  async searchMany(
    pictures: readonly Picture[],
    options: SearchOptions = {},
  ): Promise<(SearchResult | EigendexError)[]> {
    const queries: (Image | EigendexError)[] = [];
    for (const picture of pictures) queries.push(await load(picture).catch(asOutcome));
    const images = queries.filter((query): query is Image => !(query instanceof EigendexError));
    const outcomes = await this.#searchMany({ images }, options);
    let next = 0;
    return queries.map((query) =>
      query instanceof EigendexError ? query : present(outcomes[next++]),
    );
  }

  /** Like `searchMany`, with stored entries as the queries. */
  @takes({ ids: listOf(text), options: SEARCH_OPTIONS })
  searchManyById(
    ids: string[],
    options: SearchOptions = {},
  ): Promise<(SearchResult | EigendexError)[]> {
    return this.#searchMany({ ids }, options);
  }

  /** Says whether a picture shows one label, at the gallery's false-accept rate or another. */
  @takes({ picture: anything, label: text, options: options({ falseAccept: number }) })
  async verify(
    picture: Picture,
    label: string,
    { falseAccept }: { falseAccept?: number } = {},
  ): Promise<VerifyResponse> {
    return this.#call("verify", { image: await load(picture), label, falseAccept });
  }

  /** Gives a picture's coordinates in the eigenspace. */
  @takes({ picture: anything })
  async project(picture: Picture): Promise<ProjectResponse> {
    return this.#call("project", { image: await load(picture) });
  }

  /** Projects an entry's stored picture, which is not cropped again. */
  @takes({ id: text })
  projectById(id: string): Promise<ProjectResponse> {
    return this.#call("project", { id });
  }

  /** Draws the mean and the leading eigenimages. */
  @takes({ count: optional(integer) })
  eigenimages(count?: number): Promise<GetEigenimagesResponse> {
    return this.#call("getEigenimages", { count });
  }

  /** Rebuilds a picture from each of these numbers of eigenimages. */
  @takes({ picture: anything, components: listOf(integer) })
  async reconstruct(picture: Picture, components: number[]): Promise<ReconstructResponse> {
    return this.#call("reconstruct", { image: await load(picture), components });
  }

  /** Rebuilds an entry's stored picture, which is not cropped again. */
  @takes({ id: text, components: listOf(integer) })
  reconstructById(id: string, components: number[]): Promise<ReconstructResponse> {
    return this.#call("reconstruct", { id, components });
  }

  @takes({ id: text })
  async get(id: string): Promise<Entry> {
    return present((await this.#call("getEntry", { id })).entry);
  }

  /** Fetches an entry's stored picture, as a PNG file. */
  @takes({ id: text })
  async master(id: string): Promise<Uint8Array> {
    return (await this.#call("getEntry", { id, withMaster: true })).masterPng;
  }

  /** Lists a label's entries, or all, in the order of their ids, fetching pages as needed. */
  async *entries(...given: [label?: string]): AsyncGenerator<Entry, void> {
    checkArguments("entries", given, { label: optional(text) });
    const [label] = given;
    let token = "";
    do {
      const page = await this.page({ label, size: PAGE_SIZE, token });
      yield* page.entries;
      token = page.nextPageToken;
    } while (token);
  }

  /** Lists one page. The first has no token. */
  @takes({ options: options({ label: text, size: integer, token: text }) })
  page({
    label,
    size,
    token,
  }: { label?: string; size?: number; token?: string } = {}): Promise<ListEntriesResponse> {
    return this.#call("listEntries", { label, pageSize: size, pageToken: token });
  }

  /** Deletes entries, and returns the ids of those that existed. */
  @takes({ ids: oneOrMoreIds })
  async delete(ids: string | string[]): Promise<string[]> {
    return (await this.#call("deleteEntries", { ids: [ids].flat() })).deletedIds;
  }

  /** Deletes every entry of a label, and returns how many there were. */
  @takes({ label: text })
  async deleteLabel(label: string): Promise<number> {
    return (await this.#call("deleteLabel", { label })).deleted;
  }

  /** Moves every entry of one label to another, and returns how many there were. */
  @takes({ oldLabel: text, newLabel: text })
  async relabel(oldLabel: string, newLabel: string): Promise<number> {
    return (await this.#call("relabel", { oldLabel, newLabel })).relabelled;
  }

  /** Gives one entry another label, or none. */
  @takes({ id: text, label: optional(text) })
  async relabelEntry(id: string, ...given: [label: string | null | undefined]): Promise<Entry> {
    if (!(0 in given)) throw invalid("relabelEntry needs a label, or null for none");
    const label = given[0] ?? undefined;
    return present((await this.#call("relabelEntry", { id, label })).entry);
  }

  /** Starts to re-learn, keeping the settings that are not given. */
  @takes({ settings: options(SETTINGS) })
  async reindex(changes: Settings = {}): Promise<Operation> {
    return this.#follow(await this.#call("reindex", { settings: encodeSettings(changes) }));
  }

  /** Starts to re-learn, unless nothing has changed. */
  @takes()
  async learn(): Promise<Operation> {
    return this.#follow(await this.#call("learn", {}));
  }

  /** Starts to erase what is left of deleted and replaced entries. */
  @takes()
  async purge(): Promise<Operation> {
    return this.#follow(await this.#call("purge", {}));
  }

  /** Verifies every checksum, and the entries against their projections and the tree. */
  @takes()
  check(): Promise<CheckResponse> {
    return this.with({ timeout: Infinity }).#call("check", {});
  }

  /** Saves one moment to a file that only its owner can read, and that appears only whole. */
  @takes({ path: text })
  backup(path: string): Promise<void> {
    return new Backups(this.connection, this.name, this.options.signal).save(path);
  }

  /** Makes this gallery from a backup. Nothing changes until the whole backup is verified. */
  @takes({ path: text, options: options({ replace: flag }) })
  restore(path: string, { replace = false } = {}): Promise<GalleryStatus> {
    return new Backups(this.connection, this.name, this.options.signal).load(path, replace);
  }

  #call<M extends MethodName>(method: M, request: Request<M>): Promise<Reply<M>> {
    return this.connection.call(method, { ...request, gallery: this.name }, this.options);
  }

  async #searchMany(queries: Request<"searchMany">, options: SearchOptions) {
    const reply = await this.#call("searchMany", { ...queries, options: encodeOptions(options) });
    return reply.outcomes.map(({ result, failure }) =>
      failure ? ofFailure(failure) : present(result),
    );
  }

  #follow({ operation }: Reply<"reindex">): Operation {
    return new Operation(this.connection, this.options, present(operation));
  }
}
