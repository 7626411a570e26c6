// Calls on a real server, beyond those of the scenario. scripts/test-packages provides it.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { mkdtemp, readdir, readFile, stat, truncate, writeFile } from "node:fs/promises";
import { afterEach, beforeEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Client, EigendexError, Stage, Verdict, type Item } from "eigendex";

const client = new Client(process.env.PLAIN_SERVER);
const gallery = client.gallery("node");
const absent = client.gallery("absent");
const NOTHING = {
  added: 0,
  replaced: 0,
  unchanged: 0,
  labelsTaken: 0,
  relabelsKept: 0,
  failures: [],
};

function* noise(count: number): Generator<Item> {
  for (let i = 0; i < count; i++) {
    const id = String(i).padStart(5, "0");
    const samples = createHash("shake128", { outputLength: 256 }).update(id).digest();
    yield { id, picture: { width: 16, height: 16, channels: 1, samples } };
  }
}

beforeEach(() => gallery.create({ features: "pixels", frame: { width: 16, height: 16 } }));
afterEach(() => gallery.drop());

test("more than a window and a page", async () => {
  const heard: (string | undefined)[] = [];
  const report = await gallery.enrollAll(noise(9000), (item) => heard.push(item.id));
  assert.deepEqual(report, { ...NOTHING, added: 9000 });
  const listed = [];
  for await (const entry of gallery.entries()) listed.push(entry.id);
  assert.deepEqual(listed, heard);
});

test("the report says what became of labels", async () => {
  const bare = Array.from(noise(5), ({ picture }) => ({ picture }));
  const asZoe = bare.map((item) => ({ ...item, label: "Zoe\u0308 " }));
  await gallery.enrollAll(bare);
  assert.deepEqual(await gallery.enrollAll(asZoe), { ...NOTHING, replaced: 5, labelsTaken: 5 });
  assert.equal(await gallery.relabel("Zo\u00eb", "anne"), 5);
  assert.deepEqual(await gallery.enrollAll(asZoe), { ...NOTHING, unchanged: 5, relabelsKept: 5 });
});

test("a bad item fails alone", async () => {
  const items = [
    { picture: "missing" },
    ...noise(1),
    { picture: null as never },
    { picture: "ca.crt" },
  ];
  const { added, failures } = await gallery.enrollAll(items);
  assert.equal(added, 1);
  assert.deepEqual(
    failures.map(({ item }) => item),
    [items[0], items[2], items[3]],
  );
});

test("bulk enrollment stops for an error or a signal", async () => {
  await assert.rejects(absent.enrollAll(noise(1e9)), { reason: "GALLERY_NOT_FOUND" });
  await assert.rejects(
    gallery.enrollAll(noise(5), () => assert.fail("the caller's own")),
    /own/,
  );
  const stop = new AbortController();
  const endless = gallery.with({ signal: stop.signal }).enrollAll(noise(1e9), () => {
    stop.abort();
  });
  await assert.rejects(endless, { reason: "CANCELLED" });
});

test("entries", async () => {
  await gallery.enroll(pathToFileURL("photo.jpg"), {
    id: "a",
    label: "boat",
    pose: 0,
    metadata: { shelf: "1" },
  });
  await gallery.enroll("bracket.jpg", { id: "b" });
  assert.equal((await gallery.get("a")).pose, 0);
  const { matches } = await gallery.searchById("b", { where: { shelf: "1" } });
  assert.deepEqual(
    matches.map((match) => match.id),
    ["a"],
  );
  const failed = (outcomes: unknown[]) =>
    outcomes.map((outcome) => outcome instanceof EigendexError);
  assert.deepEqual(failed(await gallery.searchManyById(["a", "c"])), [false, true]);
  assert.deepEqual(failed(await gallery.searchMany(["missing", await gallery.master("a")])), [
    true,
    false,
  ]);
  assert.equal((await gallery.relabelEntry("a", undefined)).label, undefined);
  assert.deepEqual(await gallery.delete(["a", "c"]), ["a"]);
  assert.equal(await (await gallery.purge()).wait(), (await gallery.status()).generation);
});

test("the eigenspace", async () => {
  await gallery.enrollAll(noise(20));
  await gallery.enroll("photo.jpg", "boat");
  const stages: Stage[] = [];
  await (await gallery.learn()).wait((progress) => stages.push(progress.stage));
  assert.equal(stages.at(-1), Stage.DONE);
  assert.equal((await gallery.eigenimages(3)).eigenimages.length, 3);
  const id = (await gallery.page({ size: 1 })).entries[0]?.id ?? "";
  const master = await gallery.master(id);
  assert.deepEqual(await gallery.projectById(id), await gallery.project(master));
  assert.deepEqual(await gallery.reconstructById(id, [2]), await gallery.reconstruct(master, [2]));
  const [few, many] = (await gallery.reconstruct("photo.jpg", [1, 8])).steps;
  assert.ok(many.error < few.error);
  assert.equal((await gallery.verify("photo.jpg", "boat")).distance, 0);
  const boxed = { source: "photo.jpg", box: { x: 10, y: 10, width: 40, height: 40 } };
  assert.notDeepEqual(await gallery.project(boxed), await gallery.project("photo.jpg"));
});

test("a rate for one request", async () => {
  const files = (await readdir("photos", { recursive: true })).filter((f) => f.endsWith("0.png"));
  await gallery.enrollAll(files.map((f) => ({ picture: `photos/${f}`, label: f.split("/")[0] })));
  const chance = (await gallery.search("photo.jpg")).matches[0]?.strangerChance ?? NaN;
  for (const falseAccept of [chance / 2, (1 + chance) / 2]) {
    const { verdict, strangerChance } = await gallery.verify("photo.jpg", "boat", { falseAccept });
    assert.equal(verdict === Verdict.MATCH, falseAccept > chance);
    assert.equal(strangerChance, chance);
    assert.equal((await gallery.search("photo.jpg", { falseAccept })).verdict, verdict);
  }
  await assert.rejects(gallery.verify("photo.jpg", "boat", { falseAccept: 0 }), /between 0 and 1/);
  assert.equal(
    (await gallery.verify("photo.jpg", "boat", { falseAccept: null as never })).strangerChance,
    chance,
  );
});

test("every subject has a box that can be given back", async () => {
  const parts = client.gallery("table");
  await parts.create({ crop: "object" });
  await parts.enroll("bracket.jpg", "bracket");
  const table = { width: 200, height: 100, channels: 1, samples: new Uint8Array(20_000) };
  assert.deepEqual((await parts.search(table, { all: true })).subjects, []);
  const boxes = [
    { x: 110, y: 30, width: 60, height: 50 },
    { x: 20, y: 20, width: 40, height: 30 },
  ];
  for (const { x, y, width, height } of boxes) {
    for (let row = y; row < y + height; row++) {
      table.samples.fill(200, 200 * row + x, 200 * row + x + width);
    }
  }
  const { subjects } = await parts.search(table, { all: true });
  assert.deepEqual(
    subjects.map(({ box }) => box),
    boxes,
  );
  const box = subjects[1]?.box ?? assert.fail("no box");
  assert.deepEqual((await parts.search({ source: table, box })).box, box);
  await parts.drop();
});

test("bad arguments are named", async () => {
  await assert.rejects(gallery.search("photo.jpg", { limit: 1 } as never), /no option named limit/);
  await assert.rejects(gallery.reindex({ features: "pixel" as never }), /features cannot be pixel/);
  await assert.rejects(gallery.search("photo.jpg", { top: 1.5 }), { reason: "INVALID_ARGUMENT" });
  await writeFile("large", "");
  await truncate("large", 65 << 20);
  for (const picture of ["large", new Uint8Array(97 << 20)]) {
    await assert.rejects(gallery.search(picture), { reason: "LIMIT_EXCEEDED" });
  }
});

test("a failed backup keeps the old file", async () => {
  const folder = await mkdtemp("backups");
  const file = `${folder}/backup`;
  await writeFile(file, "old");
  await assert.rejects(absent.backup(file), { reason: "GALLERY_NOT_FOUND" });
  assert.deepEqual([await readdir(folder), await readFile(file, "utf8")], [["backup"], "old"]);
  await assert.rejects(absent.restore(file), { reason: "DAMAGED_BACKUP" });
  await assert.rejects(absent.restore("missing"), { reason: "STORAGE_FAILURE" });
  await gallery.backup(file);
  assert.equal((await stat(file)).mode & 0o777, 0o600);
  await assert.rejects(gallery.restore(file), { reason: "GALLERY_EXISTS" });
});
