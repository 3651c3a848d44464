// Rate limits, with two web services on one database. Each test calls from an address of its own.
import assert from "node:assert/strict";
import { mkdir, copyFile } from "node:fs/promises";
import { after, test } from "node:test";
import { running } from "../support/crowd.js";
import { newService, startService } from "../support/service.js";
import { designer, PASSWORD, visitor } from "../support/team.js";

const env = { CROWDTUNE_TRUSTED_PROXY: "127.0.0.1" };
const first = await startService({ env });
const second = await newService({
  env: { ...env, CROWDTUNE_DATABASE_URL: await first.database() },
  args: ["--only", "web"],
});
after(() => second.stop().finally(() => first.stop()));
await mkdir(second.data);
await copyFile(`${first.data}/secret.key`, `${second.data}/secret.key`);
await second.start();
await designer(first, "member");

// The limits' sizes, at a pace that forgives nothing while a test runs.
const rules = await first.sql(
  "SELECT string_agg(format('(%L, %s, interval ''1 day'', %L)', kind, burst, what), ', ') FROM rate_limits()",
);
await first.sql(`CREATE OR REPLACE FUNCTION rate_limits() RETURNS TABLE (kind text, burst integer, pace interval, what text)
                 LANGUAGE sql AS $$ VALUES ${rules} $$`);

/** Sends `count` requests to the two services in turn, twenty at once, and counts the replies by status. */
async function tally(address, count, send) {
  const callers = [first, second].map((service) => visitor(service, { "x-forwarded-for": address }));
  const statuses = {};
  let sent = 0;
  const sender = async () => {
    while (sent < count) {
      const { status } = await send(callers[sent % 2], sent++);
      statuses[status] = (statuses[status] ?? 0) + 1;
    }
  };
  await Promise.all(Array.from({ length: 20 }, sender));
  return statuses;
}

test("guesses at a password share one limit, which holds at both and spares other addresses", async () => {
  const signIn = (password) => (who) =>
    who.request("POST", "/session/password", { name: "member", password });
  assert.deepEqual(await tally("192.0.2.1", 20, signIn("a guess")), { 401: 10, 429: 10 });
  assert.deepEqual(await tally("192.0.2.1", 2, signIn(PASSWORD)), { 429: 2 });
  assert.deepEqual(await tally("192.0.2.2", 2, signIn(PASSWORD)), { 200: 2 });
});

test("wrong keys share one limit, and a valid key works at both", async () => {
  const list = (key) => (who) =>
    who.request("GET", "/studies", undefined, { authorization: `Bearer ${key}` });
  assert.deepEqual(await tally("192.0.2.3", 530, list("wrong")), { 401: 500, 429: 30 });
  assert.deepEqual(await tally("192.0.2.3", 2, list(first.key)), { 200: 2 });
});

test("new sittings share one limit, and a worker can come back to either service", async () => {
  const { id, join_token } = await running(first);
  await first.sql(`SELECT count_attempt('sitting', '${id} ::ffff:192.0.2.4') FROM generate_series(1, 1940)`);
  const join = (who, i) => who.request("POST", "/worker/join", { token: join_token, worker: `w${i}` });
  assert.deepEqual(await tally("192.0.2.4", 100, join), { 200: 60, 429: 40 });
  assert.equal(await first.sql(`SELECT count(*) FROM worker WHERE study_id = ${id}`), "60");
  assert.deepEqual(await tally("192.0.2.4", 2, (who) => join(who, 0)), { 200: 2 });
});
