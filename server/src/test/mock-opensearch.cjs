// Usage: node mock-opensearch.cjs CERTIFICATE KEY USER:PASSWORD
//
// An empty cluster behind TLS and a login, which the OpenSearch of scripts/opensearch cannot offer.
// Prints its URL.
const { readFileSync } = require("node:fs");
const { createServer } = require("node:https");

const [certificate, key, login] = process.argv.slice(2);
const nothing = { docs: [], _shards: { total: 1, successful: 1 } };
const server = createServer(
  { cert: readFileSync(certificate), key: readFileSync(key) },
  (request, response) => {
    response.statusCode = request.headers.authorization === `Basic ${btoa(login)}` ? 200 : 401;
    response.end(JSON.stringify(nothing));
  },
);
server.listen(0, "127.0.0.1", () => console.log(`https://127.0.0.1:${server.address().port}`));
