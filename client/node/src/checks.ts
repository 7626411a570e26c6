// Plain JavaScript has no compiler, and protobuf would drop or convert what it does not expect.
import { EigendexError } from "./errors.js";

/** Throws unless a value is right. `name` is its path, for the message. */
export type Check = (value: unknown, name: string) => void;

export function invalid(message: string): EigendexError {
  return new EigendexError("INVALID_ARGUMENT", message);
}

export function kind(expected: string, isRight: (value: unknown) => boolean): Check {
  return (value, name) => {
    if (!isRight(value)) throw invalid(`${name} must be ${expected}, not ${describe(value)}`);
  };
}

const string = kind("a string", (value) => typeof value === "string");
const object = kind("a plain object", (value) => tag(value) === "Object");
const array = kind("an array", Array.isArray);

export const anything: Check = () => undefined;
export const flag = kind("true or false", (value) => typeof value === "boolean");
export const number = kind("a number", (value) => typeof value === "number" && !isNaN(value));
export const integer = kind(
  "a whole number of 32 bits",
  (n) => typeof n === "number" && (n | 0) === n,
);
export const callback = kind("a function", (value) => typeof value === "function");

export const text: Check = (value, name) => {
  string(value, name);
  if (/\p{Surrogate}/u.test(value as string)) throw invalid(`${name} has half of a surrogate pair`);
};

export const textMap: Check = (value, name) => {
  object(value, name);
  for (const [key, each] of Object.entries(value as object)) {
    text(key, `a key of ${name}`);
    text(each, `${name}.${key}`);
  }
};

export function optional(check: Check): Check {
  return (value, name) => {
    if (value !== undefined && value !== null) check(value, name);
  };
}

export function listOf(check: Check): Check {
  return (value, name) => {
    array(value, name);
    for (const [i, each] of (value as unknown[]).entries()) check(each, `${name}[${i}]`);
  };
}

/** An object with these fields and no others. */
export function shape(fields: Record<string, Check>): Check {
  const checks = Object.entries(fields);
  return (value, name) => {
    object(value, name);
    const unknown = Object.keys(value as object).find((key) => !Object.hasOwn(fields, key));
    if (unknown !== undefined) {
      const known = Object.keys(fields).join(", ");
      throw invalid(`there is no option named ${unknown} in ${name}, which takes ${known}`);
    }
    for (const [key, check] of checks) {
      check((value as Record<string, unknown>)[key], `${name}.${key}`);
    }
  };
}

/** Like `optional`, where null has no meaning. */
export function omittable(check: Check): Check {
  return (value, name) => {
    if (value !== undefined) check(value, name);
  };
}

/** An object with any of these fields and no others. */
export function options(fields: Record<string, Check>, relax = optional): Check {
  const relaxed = Object.entries(fields).map(([key, check]) => [key, relax(check)] as const);
  return omittable(shape(Object.fromEntries(relaxed)));
}

export function checkArguments(call: string, given: unknown[], parameters: Record<string, Check>) {
  const checks = Object.entries(parameters);
  if (given.slice(checks.length).some((surplus) => surplus !== undefined)) {
    throw invalid(`${call}(${Object.keys(parameters).join(", ")}) takes no further arguments`);
  }
  checks.forEach(([name, check], i) => {
    check(given[i], name);
  });
}

/** Makes a method reject unless its arguments are these, in order. */
export function takes(parameters: Record<string, Check> = {}) {
  return <This, Given extends unknown[], Result>(
    method: (this: This, ...given: Given) => Promise<Result>,
    { name }: ClassMethodDecoratorContext,
  ) =>
    async function (this: This, ...given: Given): Promise<Result> {
      checkArguments(String(name), given, parameters);
      return method.apply(this, given);
    };
}

export function has(value: unknown, key: PropertyKey): boolean {
  return typeof value === "object" && value !== null && key in value;
}

function tag(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  return Object(value) === value ? `this ${tag(value)}` : String(value);
}
