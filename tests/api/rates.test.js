// Rate limits. The tests come from 127.0.0.1, which is named as a proxy, so each chooses its own address.
import assert from "node:assert/strict";
import { request } from "node:http";
import { test } from "node:test";
import { designer, PASSWORD, visitor } from "../support/team.js";
import { join, refused, running, useService } from "./support.js";

const service = await useService({ env: { CROWDTUNE_TRUSTED_PROXY: "127.0.0.1, 10.8.0.0/16" } });
// Under a random salt, two of the tests' addresses might share a bucket.
await service.sql("UPDATE instance SET rate_salt = md5('salt')::uuid");
const member = await designer(service, "member");
const from = (address) => visitor(service, { "x-forwarded-for": address });
const signIn = (address, password, name = "member") =>
  from(address).request("POST", "/session/password", { name, password });
const wrongKey = (address) =>
  from(address).request("GET", "/studies", undefined, { authorization: "Bearer wrong" });
const statuses = async (replies) => (await Promise.all(replies)).map(({ status }) => status).sort();

/** Uses up a bucket for the next hour, as another web service on the same database might. */
const exhaust = (kind, key) =>
  service.sql(`INSERT INTO rate_bucket SELECT kind, rate_slot('${key}'), now() + burst * pace + interval '1 hour'
                 FROM rate_limits() WHERE kind = '${kind}'
                   ON CONFLICT (kind, slot) DO UPDATE SET full_at = excluded.full_at`);

test("ten guesses at once are tried, the rest are not, and the member gets in from elsewhere", async () => {
  const guesses = await statuses(Array.from({ length: 14 }, (_, i) => signIn("192.0.2.1", `guess ${i}`)));
  assert.deepEqual(guesses, [...Array(10).fill(401), ...Array(4).fill(429)]);
  await exhaust("guess", "::ffff:192.0.2.1 member");
  const limited = await signIn("192.0.2.1", PASSWORD, "MEMBER");
  refused(limited, 429, /too many failed sign-ins/);
  assert.ok(Number(limited.headers.get("retry-after")) > 3000);
  assert.equal((await signIn("192.0.2.2", PASSWORD)).status, 200);
  await service.sql("UPDATE rate_bucket SET full_at = full_at - interval '2 hours'");
  assert.equal((await signIn("192.0.2.1", PASSWORD)).status, 200);
});

test("right passwords use up nothing, and an address and a name each have a limit", async () => {
  await service.sql("DELETE FROM rate_bucket");
  assert.equal((await signIn("192.0.2.3", PASSWORD)).status, 200);
  assert.equal(await service.sql("SELECT count(*) FROM rate_bucket WHERE full_at > now()"), "0");
  await exhaust("signin", "::ffff:192.0.2.3");
  refused(await signIn("192.0.2.3", "x", "anyone"), 429, /this address/);
  await exhaust("name", "member");
  refused(await signIn("192.0.2.4", PASSWORD), 429, /this name/);
  for (const who of [member, member.browser]) await who.call("GET", "/me");
  await service.sql("DELETE FROM rate_bucket");
});

test("while passwords are hashed, other requests are served, and another address goes ahead", async () => {
  let pending = 16;
  const flood = Array.from({ length: pending }, (_, i) =>
    signIn("192.0.2.5", "x", `name ${i}`).then(() => pending--),
  );
  await Promise.race(flood);
  await service.call("GET", "/studies");
  assert.equal((await signIn("192.0.2.6", PASSWORD)).status, 200);
  assert.ok(pending > 0);
  await Promise.all(flood);
});

test("callers who leave while their passwords wait or are hashed hold nobody up", async () => {
  const leaving = new AbortController();
  const guess = (i) =>
    fetch(`${service.url}/api/v1/session/password`, {
      method: "POST",
      headers: { origin: service.url },
      body: JSON.stringify({ name: `leaver ${i}`, password: "x" }),
      signal: leaving.signal,
    }).catch(() => {});
  await Promise.race([1, 2, 3, 4, 5].map(guess));
  leaving.abort();
  assert.equal((await signIn("127.0.0.1", PASSWORD)).status, 200);
});

test("past the limit on wrong secrets, valid ones from the same address are untouched", async () => {
  const study = await running(service);
  const { sitting } = await join(service, study, "w");
  const here = from("192.0.2.7");
  const wrong = () => [
    wrongKey("192.0.2.7"),
    here.request("POST", "/session", { token: "wrong" }),
    here.request("POST", "/session/view", { token: "wrong" }),
    here.request("POST", "/invitation", { token: "wrong" }),
    here.request("POST", "/worker/join", { token: "wrong", worker: "w" }),
    here.request("POST", "/worker/next", { sitting: "wrong" }),
  ];
  assert.deepEqual(await statuses(wrong()), [401, 401, 401, 401, 404, 404]);
  await exhaust("secret", "::ffff:192.0.2.7");
  assert.deepEqual(await statuses(wrong()), Array(6).fill(429));
  await here.call("POST", "/worker/next", { sitting });
  await here.call("POST", "/worker/join", { token: study.join_token, worker: "new" });
  assert.equal((await here.request("GET", "/me", undefined, member.headers)).status, 200);
});

test("a class of 200 joins at once; past the limit only new sittings wait, unless they bring the key", async () => {
  const study = await running(service);
  const enter = (worker, headers) =>
    from("192.0.2.8").request("POST", "/worker/join", { token: study.join_token, worker }, headers);
  assert.deepEqual(
    await statuses(Array.from({ length: 200 }, (_, i) => enter(`w${i}`))),
    Array(200).fill(200),
  );
  await exhaust("sitting", `${study.id} ::ffff:192.0.2.8`);
  refused(await enter("one more"), 429, /new workers from this address/);
  refused(await enter("one more", member.headers), 429, /new workers/);
  assert.equal((await enter("w1")).status, 200);
  assert.equal((await enter("one more", { authorization: `Bearer ${service.key}` })).status, 200);
  await join(service, study, "from elsewhere");
});

test("a forwarded address counts only as far as named proxies vouch for it, and IPv6 by its /64", async () => {
  await exhaust("secret", "::ffff:192.0.2.9");
  await exhaust("secret", "2001:db8::");
  for (const [forwarded, status] of [
    ["192.0.2.10, 192.0.2.9", 429],
    ["192.0.2.9, 10.8.3.4", 429],
    ["::ffff:192.0.2.9", 429],
    ["2001:db8::1234", 429],
    ["192.0.2.9, 192.0.2.10", 401],
    ["192.0.2.9, 10.9.3.4", 401],
    ["192.0.2.9, nonsense", 401],
    ["2001:db8:0:1::", 401],
  ])
    assert.equal((await wrongKey(forwarded)).status, status, forwarded);

  const headers = { authorization: "Bearer wrong", "x-forwarded-for": "192.0.2.9" };
  const direct = await new Promise((replied) =>
    request(`${service.url}/api/v1/me`, { localAddress: "127.0.0.2", headers }, replied).end(),
  );
  assert.equal(direct.resume().statusCode, 401);
});

test("a bucket admits its burst and no more, and any number of keys share a fixed number of buckets", async () => {
  await service.sql("SELECT count(count_attempt('secret', 'burst')) FROM generate_series(1, 500)");
  await assert.rejects(
    service.sql("SELECT count(count_attempt('secret', 'burst')) FROM generate_series(1, 500)"),
    /too many/,
  );
  assert.equal(
    await service.sql(
      "SELECT bool_and(rate_slot(i::text) BETWEEN 0 AND 65535) FROM generate_series(1, 2000) i",
    ),
    "t",
  );
});
