// Prints the best of three runs: enrolling the small pictures by path, and searching by bytes.
import { readdirSync, readFileSync } from "node:fs";
import { Client } from "eigendex";

const SEARCHES = 1000;
const items = readdirSync("small").map((name) => ({ picture: `small/${name}` }));
const query = readFileSync(items[0].picture);
const gallery = new Client(process.env.PLAIN_SERVER).gallery("speed");
let [enroll, search] = [Infinity, Infinity];
for (let run = 0; run < 3; run++) {
  await gallery.create({ features: "pixels", frame: { width: 16, height: 16 } });
  let start = performance.now();
  const { added } = await gallery.enrollAll(items);
  enroll = Math.min(enroll, ((performance.now() - start) * 1e3) / added);
  await (await gallery.reindex({ components: { count: 8 } })).wait();
  start = performance.now();
  for (let i = 0; i < SEARCHES; i++) await gallery.search(query, { top: 10 });
  search = Math.min(search, ((performance.now() - start) * 1e3) / SEARCHES);
  await gallery.drop();
}
console.log(`Node: enroll ${enroll.toFixed(0)} µs, search ${search.toFixed(0)} µs`);
