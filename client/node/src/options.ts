import { EigendexError } from "./errors.js";
import * as search from "./generated/eigendex/v1/search.js";
import * as settings from "./generated/eigendex/v1/settings.js";

/** An enum's constants as words: "label" for `BY_LABEL`. */
type Word<Enum> = Lowercase<Exclude<keyof Enum & string, "UNSPECIFIED" | "UNRECOGNIZED">>;

/** What a search returns. With nothing set, it is the ten nearest images, exactly. */
export interface SearchOptions extends Partial<Omit<search.SearchOptions, "by" | "index">> {
  by?: Word<typeof search.By>;
  index?: Word<typeof search.Index>;
}

/** How a gallery turns pictures into projections. */
export interface Settings extends Partial<Omit<settings.Settings, "features" | "method" | "crop">> {
  features?: Word<typeof settings.Features>;
  method?: Word<typeof settings.Method>;
  crop?: Word<typeof settings.Crop>;
}

const NO_OPTIONS = search.SearchOptions.create();
const NO_SETTINGS = settings.Settings.create();

export function encodeOptions(given: SearchOptions): Partial<search.SearchOptions> {
  requireKnown(given, NO_OPTIONS);
  return {
    ...given,
    by: constant(search.By, "by", given.by),
    index: constant(search.Index, "index", given.index),
  };
}

export function encodeSettings(given: Settings): Partial<settings.Settings> {
  requireKnown(given, NO_SETTINGS);
  if (given.components !== undefined && typeof given.components !== "object") {
    throw new EigendexError(
      "INVALID_ARGUMENT",
      "components is { count }, { variance } or { grid }",
    );
  }
  return {
    ...given,
    features: constant(settings.Features, "features", given.features),
    method: constant(settings.Method, "method", given.method),
    crop: constant(settings.Crop, "crop", given.crop),
  };
}

/** Plain JavaScript has no compiler to catch a misspelt option, which protobuf would drop. */
function requireKnown(given: object, message: object): void {
  if (typeof given !== "object") {
    throw new EigendexError("INVALID_ARGUMENT", "options must be an object");
  }
  const unknown = Object.keys(given).find((name) => !(name in message));
  if (unknown !== undefined) {
    throw new EigendexError("INVALID_ARGUMENT", `there is no option named ${unknown}`);
  }
}

function constant<T>(constants: Record<string, T>, name: string, word?: string): T | undefined {
  if (word === undefined) return undefined;
  const value = constants[word.toUpperCase()];
  if (value === undefined) throw new EigendexError("INVALID_ARGUMENT", `${name} cannot be ${word}`);
  return value;
}
