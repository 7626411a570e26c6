import * as fs from "node:fs";
import { promisify } from "node:util";
import { EigendexError, ofFile, requireWithin } from "./errors.js";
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

export async function load(picture: Picture): Promise<Image> {
  if (typeof picture === "string" || picture instanceof URL) return { file: await read(picture) };
  if (picture instanceof Uint8Array) return { file: picture };
  if (Object(picture) === picture) {
    if ("samples" in picture) return { pixels: picture };
    if ("source" in picture) {
      return { ...(await load(picture.source)), box: picture.box, eyes: picture.eyes };
    }
  }
  throw new EigendexError("INVALID_ARGUMENT", "a picture is a path, a Uint8Array or pixels");
}

async function read(path: string | URL): Promise<Uint8Array> {
  try {
    requireWithin((await stat(path)).size, MAX_FILE_BYTES, "bytes in an image");
    return await readFile(path);
  } catch (error) {
    throw ofFile(error, "UNREADABLE_IMAGE", `read ${path.toString()}`);
  }
}
