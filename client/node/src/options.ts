import {
  flag,
  integer,
  invalid,
  number,
  options,
  shape,
  text,
  textMap,
  type Check,
} from "./checks.js";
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

const componentRules = options({
  variance: number,
  count: integer,
  grid: shape({ rows: integer, columns: integer }),
});

const components: Check = (value, name) => {
  if (typeof value !== "object" || Object.values(value ?? {}).filter((v) => v != null).length > 1) {
    throw invalid(`${name} is one of { count }, { variance } and { grid }`);
  }
  componentRules(value, name);
};

export const SEARCH_OPTIONS = options({
  top: integer,
  by: wordOf(search.By),
  where: textMap,
  within: number,
  recall: number,
  index: wordOf(search.Index),
  falseAccept: number,
  all: flag,
} satisfies Record<keyof SearchOptions, Check>);

export const SETTINGS = {
  features: wordOf(settings.Features),
  method: wordOf(settings.Method),
  components,
  frame: shape({ width: integer, height: integer }),
  crop: wordOf(settings.Crop),
  falseAccept: number,
} satisfies Record<keyof Settings, Check>;

export function encodeOptions(given: SearchOptions): Partial<search.SearchOptions> {
  return {
    ...given,
    by: constant(search.By, given.by),
    index: constant(search.Index, given.index),
  };
}

export function encodeSettings(given: Settings): Partial<settings.Settings> {
  return {
    ...given,
    features: constant(settings.Features, given.features),
    method: constant(settings.Method, given.method),
    crop: constant(settings.Crop, given.crop),
  };
}

function wordOf(constants: object): Check {
  const words = Object.keys(constants)
    .filter((name) => name !== "UNSPECIFIED" && name !== "UNRECOGNIZED")
    .map((name) => name.toLowerCase());
  return (value, name) => {
    text(value, name);
    if (!words.includes((value as string).toLowerCase())) {
      throw invalid(`${name} cannot be ${value as string}; it is one of ${words.join(", ")}`);
    }
  };
}

function constant<T>(constants: Record<string, T>, word?: string): T | undefined {
  return word ? constants[word.toUpperCase()] : undefined;
}
