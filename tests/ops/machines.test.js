// Two web services and two engines on one PostgreSQL, behind nginx.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { startFakes } from "../../fakes/server.js";
import { storeKey } from "../paid/paid-study.js";
import { join as joinStudy, running } from "../support/crowd.js";
import { command, freePort, newService, run } from "../support/service.js";
import { startDatabase } from "./database.js";
import { startProxy } from "./proxy.js";
import { SteadyCrowd } from "./steady-crowd.js";

const [database, fakes] = await Promise.all([startDatabase(), startFakes()]);
const [port, plainPort] = [await freePort(), await freePort()];
const origin = `https://localhost:${port}`;
const env = {
  CROWDTUNE_DATABASE_URL: await database.add("shared"),
  CROWDTUNE_PUBLIC_URL: origin,
  CROWDTUNE_TRUSTED_PROXY: "127.0.0.1",
  CROWDTUNE_FAKE_PLATFORMS: fakes.url,
};
const services = [];

/** One that has not started yet, with the secret.key that they all share unless it is to have its own. */
async function machine(part, { ownSecret } = {}) {
  const service = await newService({ env, args: part ? ["--only", part] : [] });
  services.push(service);
  await mkdir(service.data);
  if (!ownSecret) await writeFile(join(service.data, "secret.key"), "the same on every machine of this test");
  return service;
}

// They all find the database empty, and migrate it at once.
const [web1, web2, engine1, engine2] = await Promise.all(
  ["web", "web", "engine", "engine"].map(async (part) => (await machine(part)).start()),
);
const proxy = await startProxy({ port, plainPort, upstreams: [web1.url, web2.url] });
const asOwner = { authorization: `Bearer ${web1.key}` };
after(async () => {
  await Promise.all([proxy, fakes, ...services].map((each) => each.stop()));
  await database.stop();
});

test("each service runs only its part, and each folder's owner.key works at all of them", async () => {
  const runs = async (service) =>
    new Set((await service.processes()).map(({ args }) => args.match(/kore|engine|postgres/)[0]));
  assert.deepEqual([await runs(web1), await runs(engine1)], [new Set(["kore"]), new Set(["engine"])]);
  const works = async (key) =>
    (await web1.request("GET", "/studies", undefined, { authorization: `Bearer ${key}` })).status === 200;
  const old = web2.key;
  assert.ok(await works(old));
  await web2.halt();
  await rm(join(web2.data, "owner.key"));
  await web2.start();
  assert.deepEqual([await works(old), await works(web2.key), await works(web1.key)], [false, true, true]);
  await assert.rejects(
    run(command, ["serve", "--only", "web"], { env: { ...web1.env, CROWDTUNE_DATABASE_URL: "" } }),
    /set CROWDTUNE_DATABASE_URL/,
  );
});

test("through nginx, one sign-in, large uploads and live events work whichever service answers", async () => {
  const token = new URL(await web1.signInLink()).hash.slice(1);
  const session = await proxy.send("POST", "/api/v1/session", { body: { token }, headers: { origin } });
  assert.match(session.headers["set-cookie"][0], /; Secure/);
  assert.ok(session.headers["strict-transport-security"]);
  const headers = { origin, cookie: session.headers["set-cookie"][0].split(";")[0] };
  const body = Buffer.alloc(3 << 20, "x");
  for (let turn = 0; turn < 4; turn++)
    assert.equal((await proxy.send("POST", "/api/v1/assets", { body, headers })).status, 201);

  const study = await running(web1);
  const events = await proxy.open("GET", `/api/v1/studies/${study.id}/events`, { headers });
  await once(events, "data");
  await Promise.all([once(events, "data"), (await joinStudy(web2, study, "w")).work(undefined, 1)]);
  events.destroy();

  const plain = await fetch(`http://127.0.0.1:${plainPort}/new`, { redirect: "manual" });
  assert.equal(plain.headers.get("location"), "https://localhost/new");
});

test("rate limits go by each caller's own address, whatever they claim it is", async () => {
  const signIn = async (from, claim) => {
    const headers = { origin, "x-forwarded-for": claim };
    return (
      await proxy.send("POST", "/api/v1/session/password", {
        body: { name: "owner", password: "mistyped again" },
        headers,
        from,
      })
    ).status;
  };
  let tries = 0;
  while (tries < 30 && (await signIn("127.0.0.2", `127.0.1.${tries}`)) === 401) tries++;
  assert.deepEqual(
    [await signIn("127.0.0.2", "127.0.0.3"), await signIn("127.0.0.3", "127.0.0.2")],
    [429, 401],
  );
});

test("when a web service and an engine are killed mid-study, workers notice nothing and nothing is lost", async (t) => {
  const post = (path, body) => proxy.send("POST", `/api/v1${path}`, { body });
  const crowd = await new SteadyCrowd(web2, { post }).begin(300);
  t.after(() => crowd.stop());
  await crowd.through(() => Promise.all([web1.crash(), engine1.crash()]));
  assert.equal((await proxy.send("GET", "/api/v1/studies", { headers: asOwner })).status, 200);
  await engine1.start();
  await crowd.through(() => engine2.crash());
  await crowd.finishAndAudit();
  assert.deepEqual(crowd.failures, []);

  const { join_token } = crowd.studies[0];
  await web2.halt();
  assert.equal((await proxy.send("GET", `/join/${join_token}`)).status, 502);
  assert.ok(!(await proxy.log()).includes(join_token));
  await web2.start();
});

test("the shared database is backed up, restored to another, and has its workers erased, without a superuser", async () => {
  const file = join(web2.folder, "all.backup");
  await run(command, ["backup", file], { env: web2.env });
  const copy = await newService({ env: { ...env, CROWDTUNE_DATABASE_URL: await database.add("copy") } });
  services.push(copy);
  await run(command, ["restore", file], { env: copy.env });
  await copy.start();
  const { studies } = await copy.call("GET", "/studies");
  assert.deepEqual(
    studies.map(({ answers }) => answers),
    [150, 150, 1],
  );
  await copy.call("DELETE", `/studies/${studies[0].id}/workers/1`);
  await copy.halt();
  await assert.rejects(
    run(command, ["restore", file, "--yes"], { env: copy.env }),
    /holds data already.*Name an empty one/,
  );
});

test("a service with the wrong secret.key says so, and does not run", async () => {
  const stranger = await machine(null, { ownSecret: true });
  await assert.rejects(stranger.start(), /secret.key is not the one that the other services/);
  assert.equal((await storeKey(web2, "prolific")).problem, null);
  await Promise.all([web2.halt(), engine1.halt()]);
  const alone = await machine("engine", { ownSecret: true });
  await assert.rejects(alone.start(), /secret.key does not open the stored platform keys/);

  // Its advice for a key that is lost.
  await stranger.start();
  await stranger.logs(/does not open the stored platform keys.*enter the keys again/);
  assert.equal((await storeKey(stranger, "prolific")).problem, null);
  await stranger.halt();
});

test("a newer database is refused at start, and a running service that meets one stops", async () => {
  const runner = await machine();
  await runner.start();
  await runner.sql("UPDATE schema_version SET migrations = 999");
  assert.equal((await runner.exited)[0], 1);
  await runner.logs(/version 999.*run a newer crowdtune/);
  await assert.rejects(web1.start(), /version 999.*run a newer crowdtune/);
});
