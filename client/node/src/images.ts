import * as fs from "node:fs";
import { promisify } from "node:util";
import { anything, has, integer, invalid, kind, number, options, shape } from "./checks.js";
import { ofFile, requireWithin } from "./errors.js";
import type { Box, Eyes, Image, Pixels } from "./generated/eigendex/v1/image.js";

const MAX_FILE_BYTES = 64 << 20;

// These cost less for each small file than those of node:fs/promises.
const stat = promisify(fs.stat);
const readFile = promisify(fs.readFile);

/** A path, a `file:` URL, a file's bytes, or raw 8-bit pixels. The server decodes files. */
export type Source = string | URL | Uint8Array | Pixels;

/** A source, alone or with the place of its subject. */
export type Picture =
  Source | { source: Source; box: Box; eyes?: never } | { source: Source; eyes: Eyes; box?: never };

const PIXELS = shape({
  width: integer,
  height: integer,
  channels: integer,
  samples: kind(
    "a Uint8Array",
    (value) => value instanceof Uint8Array || value instanceof Uint8ClampedArray,
  ),
});

const PLACED = options({
  source: anything,
  box: shape({ x: integer, y: integer, width: integer, height: integer }),
  eyes: shape({ leftX: number, leftY: number, rightX: number, rightY: number }),
});

export async function load(picture: Picture): Promise<Image> {
  if (!has(picture, "source")) return loadSource(picture);
  PLACED(picture, "picture");
  const { source, box, eyes } = picture as { source: Source; box?: Box; eyes?: Eyes };
  if (box && eyes) throw invalid("give a box or eyes, not both");
  return { ...(await loadSource(source)), box, eyes };
}

async function loadSource(source: unknown): Promise<Image> {
  if (source instanceof URL && source.protocol !== "file:") {
    throw invalid("a picture's URL must be a file: URL");
  }
  if (typeof source === "string" || source instanceof URL) return { file: await read(source) };
  if (source instanceof Uint8Array) return { file: source };
  if (!has(source, "samples")) throw invalid("a picture is a path, a Uint8Array or pixels");
  PIXELS(source, "picture");
  return { pixels: source as Pixels };
}

async function read(path: string | URL): Promise<Uint8Array> {
  try {
    requireWithin((await stat(path)).size, MAX_FILE_BYTES, "bytes in an image");
    return await readFile(path);
  } catch (error) {
    throw ofFile(error, "UNREADABLE_IMAGE", `read ${path.toString()}`);
  }
}
