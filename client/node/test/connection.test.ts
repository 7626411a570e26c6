// Retries, deadlines and large replies, against a server that misbehaves on purpose.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { promisify } from "node:util";
import * as grpc from "@grpc/grpc-js";
import { Client } from "eigendex";

// A GetEntryResponse whose second field has 8 MB.
const LARGE_REPLY = Buffer.concat([
  Buffer.from([0x12, 0x80, 0x80, 0x80, 4]),
  Buffer.alloc(8 << 20),
]);

const server = new grpc.Server();
const tries = { GetEntry: 0, DeleteLabel: 0 };

function handle(method: string, answer: grpc.handleUnaryCall<Buffer, Buffer>): void {
  const same = (bytes: Buffer) => bytes;
  server.register(`/eigendex.v1.EigendexService/${method}`, answer, same, same, "unary");
}

handle("GetGallery", () => undefined);
for (const method of ["GetEntry", "DeleteLabel"] as const) {
  handle(method, (_, reply) => {
    if (++tries[method] <= 2) reply({ code: grpc.status.UNAVAILABLE, details: "away" });
    else reply(null, LARGE_REPLY);
  });
}
const bind = promisify(server.bindAsync.bind(server));
const port = await bind("127.0.0.1:0", grpc.ServerCredentials.createInsecure());
const gallery = new Client(`127.0.0.1:${port}`).gallery();
after(() => {
  server.forceShutdown();
});

test("repeats only what is safe", async () => {
  assert.equal((await gallery.master("id")).length, 8 << 20);
  await assert.rejects(gallery.deleteLabel("label"), { reason: "UNAVAILABLE" });
  assert.deepEqual(tries, { GetEntry: 3, DeleteLabel: 1 });
});

test("a deadline or a signal ends a call", async () => {
  await assert.rejects(gallery.with({ timeout: 50 }).status(), { reason: "DEADLINE_EXCEEDED" });
  for (const signal of [AbortSignal.timeout(50), AbortSignal.abort()]) {
    await assert.rejects(gallery.with({ signal }).status(), { reason: "CANCELLED" });
  }
});

test("an untrusted server is refused", async () => {
  const tls = { ca: "me.crt", certificate: "me.crt", key: "me.key" };
  const client = new Client(process.env.SECURE_SERVER, { tls });
  await assert.rejects(client.galleries(), { reason: "UNAVAILABLE" });
});

test("bad credentials are named but not shown", () => {
  assert.throws(() => new Client(undefined, { apiKey: "sec\nret" }), /an API key must be [\w ]+$/);
  assert.throws(() => new Client(undefined, { tls: { ca: "photo.jpg" } }), /not a PEM/);
});
