// Makes the call that each line of input names, and prints the milliseconds it took.

import { readdirSync } from "node:fs";
import { createInterface } from "node:readline";
import { Client } from "eigendex";

const client = new Client(process.argv[2]);
console.log("ready");
for await (const line of createInterface({ input: process.stdin })) {
  const [name, pythonic, given, options] = JSON.parse(line);
  const method = pythonic.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  const target = name ? client.gallery(name) : client;
  const values =
    method === "enrollAll"
      ? [readdirSync(given[0]).map((file) => ({ picture: `${given[0]}/${file}` }))]
      : [...given, options];
  const start = performance.now();
  const result = await target[method](...values);
  if (method === "reindex") await result.wait();
  console.log(performance.now() - start);
}
