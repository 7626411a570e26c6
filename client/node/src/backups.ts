import { randomUUID } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { finished, pipeline } from "node:stream/promises";
import { encode, type Connection, type Reply } from "./connection.js";
import { ofCall, ofFile, present } from "./errors.js";
import type { GalleryStatus } from "./generated/eigendex/v1/gallery.js";

const CHUNK_BYTES = 256 << 10;

/** Streams one gallery's backups from and to a server. */
export class Backups {
  constructor(
    private readonly connection: Connection,
    private readonly gallery: string,
    private readonly signal?: AbortSignal,
  ) {}

  async save(path: string): Promise<void> {
    const partial = join(dirname(path), `.backup${randomUUID()}.partial`);
    const call = this.connection.stream("backup", this.signal);
    try {
      call.end(encode("backup", { gallery: this.gallery }));
      await pipeline(
        call,
        async function* (chunks: AsyncIterable<Reply<"backup">>) {
          for await (const chunk of chunks) yield chunk.data;
        },
        createWriteStream(partial, { flags: "wx", mode: 0o600, flush: true }),
      );
      await rename(partial, path);
    } catch (error) {
      throw ofFile(ofCall(error), "STORAGE_FAILURE", `write ${path}`);
    } finally {
      call.cancel();
      await rm(partial, { force: true });
    }
  }

  async load(path: string, replace: boolean): Promise<GalleryStatus> {
    const call = this.connection.stream("restore", this.signal);
    let status: GalleryStatus | undefined;
    try {
      call.write(encode("restore", { gallery: this.gallery, replace }));
      call.on("data", (reply: Reply<"restore">) => (status = reply.status));
      const upload = pipeline(
        createReadStream(path, { highWaterMark: CHUNK_BYTES }),
        async function* (chunks: AsyncIterable<Buffer>) {
          for await (const data of chunks) yield encode("restore", { data });
        },
        call as unknown as NodeJS.WritableStream,
      );
      await Promise.all([upload, finished(call)]);
      return present(status);
    } catch (error) {
      throw ofFile(ofCall(error), "STORAGE_FAILURE", `read ${path}`);
    } finally {
      call.cancel();
    }
  }
}
