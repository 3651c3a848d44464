// What an operator sees: readiness, metrics and logs.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { Participant } from "../../fakes/participant.js";
import { CALLS, until, usePlatforms } from "../paid/support.js";
import { running } from "../support/crowd.js";
import { command, run, startService } from "../support/service.js";
import { designer, PASSWORD } from "../support/team.js";
import { answerAs } from "./estate.js";

const { service, fakes, launch } = await usePlatforms();
const get = (path, key) =>
  fetch(service.url + path, { headers: key ? { authorization: `Bearer ${key}` } : {} });

/** The figures by name and label, having checked that the text is in Prometheus's format. */
async function scrape(key = service.key) {
  const reply = await get("/metrics", key);
  assert.match(reply.headers.get("content-type"), /^text\/plain; version=0.0.4/);
  const [families, figures] = [[], {}];
  for (const line of (await reply.text()).split("\n").slice(0, -1)) {
    const [, family] = line.match(/^# TYPE (\w+) (gauge|counter|histogram)$/) ?? [];
    if (family) families.push(family);
    if (family || /^# HELP \w+ \S/.test(line)) continue;
    const [, name, value] = line.match(/^crowdtune_(\w+(?:{\w+="[\w.+]+"})?) (\d[\d.e+-]*)$/);
    assert.ok(line.startsWith(families.at(-1)) && !(name in figures), line);
    figures[name] = Number(value);
  }
  assert.equal(new Set(families).size, families.length);
  return figures;
}

test("metrics need a key, which opens nothing else, and they follow what happens", async () => {
  const { key } = await service.call("POST", "/keys", { name: "Prometheus", scope: "metrics" });
  assert.equal((await get("/metrics")).status, 401);
  assert.ok([401, 403].includes((await get("/api/v1/studies", key)).status));
  const before = await scrape(key);
  await answerAs(service, await running(service), ["w"], 3);
  await get("/nothing");
  const after = await scrape(key);
  const rise = (name) => after[name] - before[name];
  assert.deepEqual(
    ["answers", 'studies{state="running"}', 'replies_total{status="4xx"}'].map(rise),
    [3, 1, 1],
  );
  assert.ok(rise("reply_seconds_count") > 8);
  assert.equal(after['reply_seconds_bucket{le="+Inf"}'], after.reply_seconds_count);
  for (const name of [
    'connections{service="engine"}',
    'connections{service="web"}',
    "database_bytes",
    "disk_free_bytes",
  ])
    assert.ok(after[name] > 0, name);

  await service.kill(/lib\/engine/, "SIGSTOP");
  await running(service);
  await until(async () => (await scrape()).job_wait_seconds > 0.1, "a stalled engine to show");
  await service.kill(/lib\/engine/, "SIGCONT");
});

test("it is ready only while the database takes writes", async () => {
  const readiness = async (readOnly) => {
    await service.sql(`ALTER SYSTEM SET default_transaction_read_only = ${readOnly}`);
    await service.sql("SELECT pg_reload_conf()");
    return until(async () => {
      const body = await (await get("/readyz")).json();
      return body.ready !== readOnly && body;
    });
  };
  assert.deepEqual(await readiness(true), { ready: false, detail: "The database is read-only." });
  const join = await service.request("POST", "/studies", { subject: { kind: "photo", asset: "1" } });
  assert.equal(join.status, 503);
  assert.deepEqual(await readiness(false), { ready: true });
});

test("when things go wrong, the logs say so without a secret or a platform's id", async () => {
  const colleague = await designer(service, "colleague");
  const study = await launch("prolific");
  const worker = await study.arrive();
  const quoting = JSON.stringify({
    detail: `No submission ${worker.submission.id} of ${worker.id} for fake-key`,
  });
  fakes.faults.script(CALLS.prolific().approve, () => ({ status: 503, headers: {}, text: quoting }));
  const { code } = await worker.work();
  study.market.submit(worker.submission, code);
  await study.paid(worker);

  const secret = fakes.sona.completionUrl(fakes.url);
  const sona = await running(service, { crowd: { platform: "sona", tasks_per_worker: 1, secret } });
  const link = `${service.url}/join/${sona.join_token}${sona.crowd.entry_query}`;
  const visit = fakes.sona.arrive(link);
  fakes.faults.script(/WebstudyCredit/, "dropped");
  await new Participant(visit.url).work();
  await service.logs(/credit \d+: /);

  await service.sql("ALTER TABLE worker ADD CONSTRAINT broken CHECK (false) NOT VALID");
  const arrival = { id: "unlucky-worker" };
  assert.equal(
    (await service.request("POST", "/worker/join", { token: sona.join_token, arrival })).status,
    500,
  );
  await service.sql("ALTER TABLE worker DROP CONSTRAINT broken");

  await service.logs(/recruit \d+: .*No submission[^]*POST \/api\/v1\/worker\/join: .*broken/);
  const logs = service.log + (await readFile(join(service.data, "postgres.log"), "utf8"));
  const secrets = [
    ...[service.key, await readFile(join(service.data, "secret.key"), "utf8"), "fake-key", PASSWORD],
    ...[colleague.headers.authorization.split(" ")[1], colleague.browser.headers.cookie.split("=")[1]],
    ...[worker.id, worker.submission.id, study.remote.id, code, study.token, sona.join_token, arrival.id],
    ...[new URL(secret).searchParams.get("credit_token"), `=${new URL(visit.url).searchParams.get("id")}`],
    ...(await service.sql("SELECT secret FROM sitting")).split("\n"),
  ];
  assert.deepEqual(
    secrets.filter((text) => logs.includes(text)),
    [],
  );
});

test("a server's log gets neither a sign-in link nor the database's password", async (t) => {
  const url = `${await service.addDatabase("other")} password=hush-hush`;
  const server = await startService({
    env: { CROWDTUNE_DATABASE_URL: url, CROWDTUNE_PUBLIC_URL: "https://crowd.example.test" },
  });
  t.after(() => server.stop());
  await server.logs(/`crowdtune signin` prints a link/);
  assert.doesNotMatch(server.log, /signin#|hush/);
  for (const mistyped of ["postgre://me:hush@127.0.0.1/db", "postgresql://me:hush%zz@127.0.0.1/db"]) {
    const { stderr } = await run(command, ["serve"], {
      env: { ...server.env, CROWDTUNE_DATABASE_URL: mistyped },
    }).catch((error) => error);
    assert.match(stderr, /CROWDTUNE_DATABASE_URL must be like/);
    assert.doesNotMatch(stderr, /hush/);
  }
});
