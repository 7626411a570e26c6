// What plain JavaScript can get wrong is refused by name, and changes nothing.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Client, EigendexError } from "eigendex";

const client = new Client(process.env.PLAIN_SERVER);
const gallery = client.gallery("arguments");
const photo = "photo.jpg";
const box = { x: 1, y: 1, width: 40, height: 40 };
const eyes = { leftX: 10, leftY: 10, rightX: 30, rightY: 10 };

before(async () => {
  await gallery.create({ features: "pixels", frame: { width: 16, height: 16 } });
  await gallery.enroll(photo, { id: "a", label: "boat", metadata: { shelf: "1" } });
});
after(() => gallery.drop());

function naming(part: string) {
  return (error: unknown) => {
    assert.ok(error instanceof EigendexError, String(error));
    assert.equal(error.reason, "INVALID_ARGUMENT");
    assert.ok(error.message.includes(part), error.message);
    return true;
  };
}

const MISTAKES: [string, unknown[], string][] = [
  ["search", [photo, { where: { shelf: undefined } }], "where.shelf must be a string, not undef"],
  ["search", [photo, { where: { shelf: ["1", "2"] } }], "where.shelf must be a string"],
  ["search", [photo, { where: new Map([["shelf", "2"]]) }], "where must be a plain object"],
  ["search", [photo, { where: "shelf=2" }], "where must be a plain object"],
  ["search", [photo, { within: NaN }], "within must be a number, not NaN"],
  ["search", [photo, { top: "3" }], "top must be a whole number"],
  ["search", [photo, { by: "unrecognized" }], "one of image, label"],
  ["search", [photo, { toString: 1 }], "no option named toString"],
  ["search", [photo, 3], "options must be a plain object"],
  ["search", [{ source: photo, box: { ...box, x: 1.5 } }], "box.x must be a whole number"],
  ["search", [{ source: photo, box: { left: 1, top: 1, width: 9, height: 9 } }], "named left"],
  ["search", [{ source: photo, box: [1, 1, 9, 9] }], "box must be a plain object"],
  ["search", [{ source: photo, bbox: box }], "no option named bbox"],
  ["search", [{ source: photo, box, eyes }], "not both"],
  ["search", [{ source: { source: photo, box }, eyes }], "a path, a Uint8Array or pixels"],
  ["search", [{ width: 1, height: 1, channels: 1, samples: [300] }], "samples must be"],
  ["search", [new URL("data:,x")], "file: URL"],
  ["searchMany", [photo], "pictures must be an array"],
  ["searchManyById", ["a"], "ids must be an array"],
  ["enroll", [photo, { metadata: { size: {} } }], "metadata.size must be a string"],
  ["enroll", [photo, { lable: "x" }], "no option named lable"],
  ["enroll", [photo, { pose: "90" }], "pose must be a number"],
  ["enroll", [photo, 7], "details must be"],
  ["enroll", [photo, "boat", { pose: 1 }], "no further arguments"],
  ["enrollAll", ["photos"], "items must be"],
  ["deleteLabel", ["boat", { where: { shelf: "2" } }], "no further arguments"],
  ["deleteLabel", [["boat"]], "label must be a string"],
  ["deleteLabel", ["boat\ud800"], "surrogate"],
  ["delete", ["a", "b"], "no further arguments"],
  ["delete", [["a", undefined]], "ids[1]"],
  ["drop", ["other"], "no further arguments"],
  ["relabel", ["boat"], "newLabel must be a string"],
  ["relabelEntry", ["a"], "null for none"],
  ["relabelEntry", ["a", { label: "x" }], "label must be a string"],
  ["page", [{ lable: "x" }], "no option named lable"],
  ["create", [{ existOk: "no" }], "existOk must be true or false"],
  ["reindex", [{ components: { count: 2, variance: 0.5 } }], "one of { count }"],
  ["reindex", [{ components: { cuont: 2 } }], "no option named cuont"],
  ["reindex", [{ frame: "32x32" }], "frame must be a plain object"],
  ["reconstruct", [photo, 4], "components must be an array"],
  ["restore", ["backup", { replace: "false" }], "replace must be true or false"],
  ["backup", [undefined], "path must be a string"],
];

test("a mistake is a rejection that names it", async () => {
  const stored = await gallery.page();
  const untyped = gallery as unknown as Record<string, (...given: unknown[]) => Promise<unknown>>;
  for (const [method, given, message] of MISTAKES) {
    await assert.rejects(untyped[method](...given), naming(message), `${method}: ${message}`);
  }
  await assert.rejects(gallery.entries({ label: "x" } as never).next(), naming("label must be"));
  assert.deepEqual(await gallery.page(), stored);
});

test("an item may carry the caller's own fields, but no misspelt ones", async () => {
  const { added, failures } = await gallery.enrollAll([
    { picture: "bracket.jpg", id: "b", row: 7, file: "x", name: "y" },
    ...[{ lable: "x" }, { Label: "x" }, { meta: {} }, { box }, { metadata: { n: [] } }].map(
      (mistake) => ({ picture: photo, ...mistake }) as never,
    ),
    photo as never,
  ]);
  assert.equal(added, 1);
  const causes = ["lable", "Label", "meta", "box", "metadata.n", "an item is"];
  assert.equal(failures.length, causes.length);
  causes.forEach((cause, i) => naming(cause)(failures[i].error));
});

test("a client's options are checked at once", () => {
  assert.throws(() => new Client(undefined, { apikey: "k" } as never), naming("named apikey"));
  assert.throws(() => new Client(undefined, { tls: { cert: "x" } as never }), naming("named cert"));
  assert.throws(() => new Client({ apiKey: "k" } as never), naming("address must be a string"));
  assert.throws(() => client.gallery(7 as never), naming("name must be a string"));
  assert.throws(() => gallery.with({ timeout: "5" as never }), naming("timeout must be a number"));
});
