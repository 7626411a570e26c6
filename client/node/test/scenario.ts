// The scenario that every SDK runs. It prints client/test/scenario.txt.
import { readdir, readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { Client, EigendexError } from "eigendex";

function connect(apiKey?: string): Client {
  const tls = { ca: "ca.crt", certificate: "me.crt", key: "me.key" };
  return new Client(process.env.SECURE_SERVER, { apiKey, tls });
}

async function refused(what: string, call: Promise<unknown>): Promise<void> {
  await call.catch((error: unknown) => {
    console.log(`${what}: ${(error as EigendexError).reason}`);
  });
}

async function count(entries: AsyncIterable<{ id: string }>): Promise<number> {
  const ids = new Set<string>();
  for await (const entry of entries) ids.add(entry.id);
  return ids.size;
}

const toys = connect(process.env.EIGENDEX_API_KEY).gallery("scenario");
await refused("wrong key", connect("not-a-key-of-this-server").galleries());
await refused("before creating", toys.status());
await toys.create({ features: "pixels", frame: { width: 32, height: 32 } });
await refused("creating twice", toys.create());
await refused(
  "with a key that only reads",
  connect(process.env.READ_KEY).gallery("scenario").drop(),
);

const items = (await readdir("photos", { recursive: true }))
  .filter((file) => file.endsWith(".png"))
  .map((file) => ({ picture: `photos/${file}`, label: dirname(file) }));
const report = await toys.enrollAll([...items, { picture: "ca.crt" }, { picture: "missing.png" }]);
const reasons = report.failures.map(({ error }) => error.reason);
console.log(`enrolled ${report.added}, failed ${reasons.length}:`, ...reasons);
const again = await toys.enroll(await readFile("photos/boat/boat-000.png"), "boat");
console.log("enrolling again:", again.change);

await (await toys.reindex({ components: { count: 20 } })).wait();
const now = await toys.status();
console.log(`reindexed: ${now.images} images, ${now.labels} labels, ${now.components} components`);

const { matches } = await toys.search("photo.jpg", { top: 3, by: "label" });
console.log(
  "search: %s, among %d labels",
  matches[0].label,
  new Set(matches.map((m) => m.label)).size,
);
const outcomes = await toys.searchMany(["photo.jpg", Buffer.from("text")]);
console.log(
  "search many:",
  ...outcomes.map((o) => (o instanceof EigendexError ? o.reason : o.matches[0].label)),
);
console.log(
  `listed ${await count(toys.entries())}, of which ${await count(toys.entries("car"))} of one label`,
);
const moved = await toys.relabel("boat", "<b>café</b>");
console.log(`relabelled ${moved} as`, (await toys.get(matches[0].id)).label);
console.log(`deleted ${await toys.deleteLabel("car")}`);

await toys.backup("scenario.backup");
await toys.drop();
const restored = await toys.restore("scenario.backup");
console.log(`restored ${restored.images}, with ${(await toys.check()).problems.length} problems`);
await toys.drop();
await refused("after dropping", toys.status());
