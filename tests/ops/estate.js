// A little of everything that a service stores, and a record of how it looks from outside. The fixtures and the test
// of backups are made of these.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { Participant } from "../../fakes/participant.js";
import { PaidStudy, storeKey } from "../paid/paid-study.js";
import { draft, favouring, join, running } from "../support/crowd.js";
import { until } from "../support/service.js";

/** Answers as several workers in turn, who agree. */
export async function answerAs(service, study, workers, each) {
  const taste = favouring(study.parameters.map((_, i) => (i % 2 ? 0.3 : 0.7)));
  for (const worker of workers) await (await join(service, study, worker)).work(taste, each);
}

export async function photoStudy(service) {
  const clouds = (size) =>
    execFileSync("vips", ["perlin", ".png", ...size, "--uchar", "--cell-size=16", "--seed=1"]);
  const upload = async (size) => (await service.call("POST", "/assets", clouds(size))).id;
  const study = await running(service, {
    name: "Café at dusk",
    subject: { kind: "photo", asset: await upload(["96", "64"]) },
    parameters: undefined,
    goal: { text: "Warm, but natural", reference: await upload(["48", "32"]) },
    crowd: { platform: "link", tasks_per_worker: 4 },
    budget: { answers: 20 },
  });
  await answerAs(service, study, ["ana", "ben"], 4);
  const { best } = await service.fitted(study.id, 8);
  await service.call("POST", `/studies/${study.id}/favourites`, { name: "So far", design: best });
  return study;
}

async function importedMap(service) {
  const source = await running(service, {
    mode: "map",
    crowd: { platform: "rehearsal" },
    budget: { answers: 40 },
  });
  await service.fitted(source.id, 40);
  const map = await draft(service, { name: "Imported", mode: "map" });
  await service.call(
    "POST",
    `/studies/${map.id}/answers`,
    await service.call("GET", `/studies/${source.id}/answers.csv`),
  );
  await service.call("POST", `/studies/${map.id}/workers/2/exclude`);
}

async function paidStudy(service, fakes) {
  await storeKey(service, "prolific");
  const study = await new PaidStudy(service, fakes, "prolific").create({ study: { name: "Paid" } });
  await study.buy();
  const [first] = [await study.complete(), await study.complete()];
  await study.settled();
  await study.buy({ bonus: 50, workers: [first.id] });
  await study.settled();
}

async function sonaStudy(service, { sona, url }) {
  const crowd = { platform: "sona", tasks_per_worker: 2, secret: sona.completionUrl(url) };
  const study = await running(service, { name: "For credit", crowd });
  const visit = sona.arrive(`${service.url}/join/${study.join_token}${study.crowd.entry_query}`);
  await new Participant(visit.url).work();
  await until(
    async () => (await service.call("GET", `/studies/${study.id}/workers`)).workers[0].payment === "paid",
  );
}

/** The value of the cookie of a browser that signs in. */
async function openSession(service) {
  const token = new URL(await service.signInLink()).hash.slice(1);
  const reply = await service.request(
    "POST",
    "/session",
    { token },
    { authorization: null, origin: service.url },
  );
  return reply.headers.get("set-cookie").match(/=([^;]+)/)[1];
}

/** Fills a service that faces these fakes. Returns the secrets that people hold, which must go on working. */
export async function furnish(service, fakes) {
  const photo = await photoStudy(service);
  await importedMap(service);
  await paidStudy(service, fakes);
  await sonaStudy(service, fakes);
  const halfway = await join(service, photo, "cai");
  await halfway.work(undefined, 1);
  return { key: service.key, session: await openSession(service), sitting: halfway.sitting, photo: photo.id };
}

/** What a later model may see differently, and what changes by itself. */
const UNSETTLED = new Set(["best", "check", "trust", "doubts", "group", "active"]);

function recordOf({ headers, body }) {
  if (!Buffer.isBuffer(body))
    return JSON.parse(JSON.stringify(body, (key, value) => (UNSETTLED.has(key) ? undefined : value)));
  if (!/csv/.test(headers.get("content-type"))) return createHash("sha256").update(body).digest("hex");
  const [names, ...rows] = String(body)
    .trim()
    .split("\r\n")
    .map((line) => line.split(","));
  const columns = names.map((name, i) => [name, rows.map((row) => row[i]).join()]);
  return Object.fromEntries(columns.filter(([name]) => !UNSETTLED.has(name)));
}

async function allFitted(service) {
  const { studies } = await service.call("GET", "/studies");
  return Promise.all(studies.map(({ id, answers }) => service.fitted(id, answers)));
}

/** The replies to reading everything, by path. */
export async function survey(service, more = []) {
  const parts = [
    "",
    "/workers",
    "/workers/1/answers",
    "/favourites",
    "/ledger",
    "/answers.csv?workers=ids",
    "/sittings.csv",
  ];
  const paths = (await allFitted(service)).flatMap(({ id, subject, goal, workers }) => [
    ...parts.slice(0, workers ? undefined : 2).map((part) => `/studies/${id}${part}`),
    ...[subject.asset, goal.reference].filter(Boolean).map((asset) => `/assets/${asset}/preview`),
  ]);
  const replies = {};
  for (const path of ["/platforms", ...paths, ...more]) {
    const reply = await service.settled("GET", path);
    assert.equal(reply.status, 200, path);
    replies[path] = recordOf(reply);
  }
  return replies;
}

/** `actual`, without the members that were added since `expected` was recorded. */
function asRecorded(actual, expected) {
  if (!actual || !expected || typeof actual !== "object") return actual;
  if (Array.isArray(actual)) return actual.map((item, i) => asRecorded(item, expected[i]));
  return Object.fromEntries(
    Object.keys(expected).map((key) => [key, asRecorded(actual[key], expected[key])]),
  );
}

/** Fails unless a service shows all that was surveyed, honours the secrets, and can go on with its work. */
export async function assertWhole(service, { replies, secrets }) {
  assert.equal(service.key, secrets.key);
  await allFitted(service);
  for (const [path, recorded] of Object.entries(replies))
    assert.deepEqual(asRecorded(recordOf(await service.settled("GET", path)), recorded), recorded, path);

  const cookie = `crowdtune_${new URL(service.url).port}=${secrets.session}`;
  assert.equal(
    (await service.request("GET", "/studies", undefined, { authorization: null, cookie })).status,
    200,
  );
  assert.equal((await storeKey(service, "prolific", {})).problem, null, "the platform's key opens");

  const photo = await service.call("GET", `/studies/${secrets.photo}`);
  const returning = await join(service, photo, "cai");
  assert.equal(returning.sitting, secrets.sitting);
  assert.match((await returning.work()).code, /^\w{8}$/);
  await service.fitted(photo.id, photo.answers + 3);
  const result = await service.call("GET", `/studies/${photo.id}/result?format=png`);
  assert.deepEqual([result.readUInt32BE(16), result.readUInt32BE(20)], [96, 64]);

  for (const { id, answers, parameters } of (await allFitted(service)).filter(({ answers }) => answers)) {
    const designs = [parameters.map(({ start }) => start)];
    const reply = await service.settled("POST", `/studies/${id}/predict`, { designs });
    assert.equal(reply.status, 200, `study ${id}, of ${answers} answers, predicts`);
  }
}
