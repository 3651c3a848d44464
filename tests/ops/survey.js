// A record of how a service's data looks from outside, and the check that it still does.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { storeKey } from "../paid/paid-study.js";
import { join } from "../support/crowd.js";
import { browserAfter, withKey } from "../support/team.js";

/** What a later model may see differently, and what changes by itself. */
const UNSETTLED = new Set([
  "best",
  "check",
  "trust",
  "doubts",
  "sample_best",
  "group",
  "active",
  "fakes_url",
]);

export function recordOf({ headers, body }) {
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
export async function survey(service) {
  const parts = [
    "",
    "/workers",
    "/workers/1/answers",
    "/favourites",
    "/ledger",
    "/sharing",
    "/mine",
    "/segments",
    "/answers.csv?workers=ids",
    "/sittings.csv",
  ];
  const paths = (await allFitted(service)).flatMap(({ id, subject, goal, workers }) => [
    ...parts.slice(0, workers ? undefined : 2).map((part) => `/studies/${id}${part}`),
    ...[subject.asset, goal.reference].filter(Boolean).map((asset) => `/assets/${asset}/preview`),
  ]);
  const replies = {};
  for (const path of ["/platforms", "/members", ...paths]) {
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

async function assertColleagueGetsIn(service, { name, password, key, link, study }) {
  const callers = [
    withKey(service, key),
    await browserAfter(service, "/session/password", { name, password }),
    await browserAfter(service, "/session/view", { token: link }),
  ];
  for (const caller of callers) assert.equal((await caller.call("GET", `/studies/${study}`)).access, "view");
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
  if (secrets.colleague) await assertColleagueGetsIn(service, secrets.colleague);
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
