import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join as joinPath } from "node:path";
import { test } from "node:test";
import { draft, join, running, seeded, useService } from "../api/support.js";
import { launch, sample } from "../cli/support.js";
import { post, rawSocket } from "../limits/support.js";
import { refused, until, usePlatforms } from "../paid/support.js";
import { designer } from "../support/team.js";
import { answerAs, mixedStudy, photoStudy } from "./estate.js";
import { recordOf } from "./survey.js";

const { service: here, launch: launchPaid, fakes } = await usePlatforms();
const there = await useService();

const pack = (service, { id }, query = "") => service.call("GET", `/studies/${id}/archive${query}`);
const unpack = (service, bytes) => service.call("POST", "/archives", bytes);
const parse = (bytes) =>
  String(bytes)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const write = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const counts = () =>
  there.sql("SELECT (SELECT count(*) FROM study), (SELECT count(*) FROM asset), count(*) FROM import");

/** Moves a study, and returns what is shown of it at each end. */
async function move(study, query = "?workers=ids") {
  const before = await here.idle(study.id);
  const { id } = await unpack(there, await pack(here, study, query));
  return [before, await there.idle(id)];
}

async function assertSame([before, after], path) {
  const [ours, theirs] = [
    await here.settled("GET", `/studies/${before.id}${path}`),
    await there.settled("GET", `/studies/${after.id}${path}`),
  ];
  const withoutIds = (reply) =>
    JSON.stringify(recordOf(reply), (key, value) => (/^(id|task|code)$/.test(key) ? undefined : value));
  assert.equal(withoutIds(theirs), withoutIds(ours), path);
}

const pick = (object, keys) => keys.split(" ").map((key) => object[key]);
const photo = await photoStudy(here);

test("a photo study arrives paused, with its uploads, answers, favourites and history, and goes on", async () => {
  await there.call("POST", "/assets", await readFile(sample)); // so that the ids differ
  const worker = await join(here, photo, "tracer");
  await worker.answer(await worker.task(), 0.25, {
    elapsed_ms: 1234,
    trace: [
      [0, 0.5],
      [900.5, 0.25],
    ],
  });
  await here.call("POST", `/studies/${photo.id}/workers/2/exclude`);
  const [before, after] = await move(photo);
  const same = "name mode method seed parameters fixed crowd budget spent answers workers";
  assert.deepEqual(pick(after, same), pick(before, same));
  assert.equal(after.state, "paused");
  assert.notEqual(after.join_token, before.join_token);
  for (const path of ["/answers.csv?workers=ids", "/workers", "/workers/3/answers", "/favourites"])
    await assertSame([before, after], path);
  for (const asset of [({ subject }) => subject.asset, ({ goal }) => goal.reference])
    assert.deepEqual(
      await there.call("GET", `/assets/${asset(after)}/preview`),
      await here.call("GET", `/assets/${asset(before)}/preview`),
    );
  const past = async (service, { id }) =>
    (await service.call("GET", `/studies/${id}/history`)).history.slice(0, -1);
  assert.deepEqual(await past(there, after), await past(here, before));

  await there.call("POST", `/studies/${after.id}/resume`);
  await answerAs(there, after, ["new1", "new2", "new3"], 4);
  assert.equal((await there.fitted(after.id, 20)).state, "finished");
});

test("kinds of parameter, limits, the audience, the owner's answers and the vote come along", async () => {
  const [before, after] = await move(await mixedStudy(here));
  const same = "state parameters constraints audience budget spent stopped_early";
  assert.deepEqual(pick(after, same), pick(before, same));
  assert.deepEqual({ ...after.vote, study: null }, { ...before.vote, study: null });
  assert.deepEqual(
    [after.vote.voters, (await there.call("GET", `/studies/${after.vote.study}`)).vote_of],
    [3, after.id],
  );
  await until(async () => (await there.call("GET", `/studies/${after.id}/mine`)).fitted === 1);
  for (const path of ["/workers", "/segments", "/mine"]) await assertSame([before, after], path);
});

test("a classic search goes on from its open round, and a map near the best stays one", async () => {
  const study = await running(here, { method: "classic", budget: { answers: 15 } });
  await answerAs(here, study, ["a", "b", "c", "d", "e", "f", "g"], 1);
  const [, after] = await move(study);
  await there.call("POST", `/studies/${after.id}/resume`);
  await answerAs(there, after, ["h"], 8);
  assert.equal(
    await there.sql(
      `SELECT string_agg(round::text, '' ORDER BY id) FROM answer WHERE study_id = ${after.id}`,
    ),
    "111112222233333",
  );
  await there.call("POST", `/studies/${after.id}/map`, { answers: 5 });
  assert.deepEqual(pick(await unpack(here, await pack(there, after)), "mode near_best"), ["map", true]);
});

test("a classic search keeps its rounds of pairs too", async () => {
  const parameters = [
    { name: "size", min: 0, max: 1 },
    { name: "font", choices: ["a", "b", "c"] },
  ];
  const study = await running(here, { method: "classic", parameters, budget: { answers: 10 } });
  await answerAs(here, study, ["a"], 10);
  const [, after] = await move(study);
  assert.equal(
    await there.sql(
      `SELECT string_agg(DISTINCT type || round, ' ') FROM answer WHERE study_id = ${after.id}`,
    ),
    "pair2 slider1",
  );
});

test("a classic search that went on as a map for an audience comes along", async () => {
  const study = await running(here, { method: "classic", budget: { answers: 5 } });
  await answerAs(here, study, ["a"], 5);
  await here.call("POST", `/studies/${study.id}/map`, { answers: 5 });
  const audience = { questions: [{ name: "age", choices: ["young", "old"] }], aim: "all" };
  await here.call("PUT", `/studies/${study.id}/audience`, audience);
  const [before, after] = await move(study);
  assert.deepEqual(pick(after, "mode method audience"), pick(before, "mode method audience"));
});

test("the import says that what a study took from earlier ones was left out", async () => {
  const past = await running(here);
  await answerAs(here, past, ["a"], 2);
  await here.fitted(past.id, 2);
  assert.equal((await unpack(there, await pack(here, past))).left_out, null);
  const bytes = await pack(here, await draft(here, { start_from: [past.id] }));
  const { left_out, start_from } = await unpack(there, bytes);
  assert.match(left_out, /started from 1 earlier study.*result may differ/);
  assert.deepEqual(start_from, []);
  const file = joinPath(here.folder, "heir.crowdtune");
  await writeFile(file, bytes);
  const { stdout, stderr } = await launch(there, ["unpack", file]).ended;
  assert.match(stdout, /^\d+\n$/);
  assert.equal(stderr.trim(), left_out);
});

test("only the room on the disk limits an archive's size, and that is said before it is sent", async (t) => {
  const headers = { authorization: `Bearer ${there.key}` };
  const metrics = await (await fetch(`${there.url}/metrics`, { headers })).text();
  const free = Number(metrics.match(/^crowdtune_disk_free_bytes (\S+)/m)[1]);
  const offer = async (size) => {
    const more = `Authorization: ${headers.authorization}\r\nExpect: 100-continue\r\n`;
    const { socket, hears } = await rawSocket(there, post("/archives", Math.round(size), more));
    return hears(/^HTTP\/1.1 100|}/).finally(() => socket.destroy());
  };
  assert.match(await offer(2 * free), /^HTTP\/1.1 413[^]*a third of the free disk space/);
  if (free < 8 * 2 ** 30) return t.skip("the disk has no room for an archive above 1 GiB");
  assert.match(await offer(2 ** 30 + 1), /^HTTP\/1.1 100/);
});

test("an archive holds no secret, nothing of a platform's, and by default nobody's id", async () => {
  const paid = await launchPaid("prolific", { answers: 6 });
  const worker = await paid.complete();
  const { join_token } = await paid.get();
  const sitting = await here.sql("SELECT secret FROM sitting ORDER BY worker_id DESC LIMIT 1");
  const text = String(await pack(here, paid));
  for (const secret of [
    worker.id,
    worker.submission.id,
    worker.done.code,
    paid.remote.id,
    join_token,
    sitting,
    "prolific",
  ])
    assert.ok(!text.includes(secret), secret);
  assert.ok(String(await pack(here, paid, "?workers=ids")).includes(worker.id));
  const arrived = await unpack(there, text);
  assert.deepEqual(pick(arrived, "paid simulated state answers"), [false, true, "paused", 2]);

  const sona = await draft(here, {
    crowd: { platform: "sona", secret: fakes.sona.completionUrl(fakes.url) },
  });
  assert.doesNotMatch(String(await pack(here, sona)), /sealed|credit_token/);
});

test("the commands move a study of several pages and chunks, byte for byte", async () => {
  const random = seeded(3);
  const image = Buffer.concat([await readFile(sample), Buffer.alloc(1_300_000, "tail")]);
  const study = await draft(here, {
    mode: "map",
    goal: { reference: (await here.call("POST", "/assets", image)).id },
  });
  const rows = Array.from(
    { length: 7000 },
    (_, i) => `w${i % 70},${[0, 0, 0, 0].map(random)},${1 + (i % 5)}\n`,
  );
  await here.call(
    "POST",
    `/studies/${study.id}/answers`,
    `worker,left_p0,left_p1,right_p0,right_p1,answer\n${rows.join("")}`,
  );
  const file = joinPath(here.folder, "large.crowdtune");
  assert.equal((await launch(here, ["pack", study.id, "-o", file]).ended).status, 0);
  const id = (await launch(there, ["unpack", file]).ended).stdout.trim();
  const content = (bytes) => parse(bytes).filter(({ record }) => /chunk|worker|answer/.test(record));
  const moved = content(await pack(there, { id }));
  assert.deepEqual(moved, content(await readFile(file)));
  assert.equal(moved.length, Math.ceil(image.length / 2 ** 19) + 70 + 7000);
  assert.ok(
    Buffer.concat(moved.filter(({ data }) => data).map(({ data }) => Buffer.from(data, "base64"))).equals(
      image,
    ),
  );
});

test("a bad file is refused with its line and the cause, and leaves nothing behind", async () => {
  const bytes = await pack(here, photo);
  const edit = (kind, change) => {
    const records = parse(bytes);
    const index = records.findIndex(({ record }) => record === kind);
    records.splice(index, 1, ...[change(records[index])].flat());
    return write(records);
  };
  const set = (kind, members) => edit(kind, (record) => ({ ...record, ...members }));
  const setSpec = (members) =>
    edit("study", (record) => ({ ...record, spec: { ...record.spec, ...members } }));
  const cases = [
    ["", /not a study's archive/],
    [await readFile(sample), /not a study's archive/],
    [set(undefined, { version: 2 }), /version 2 .* newer crowdtune/],
    [bytes.subarray(0, -40), /^Line \d+: it is cut short/],
    [edit("end", () => []), /cut short/],
    [Buffer.concat([bytes, bytes]), /goes on after/],
    [edit("chunk", () => []), /^Line 3: .*lacks some of its chunks/],
    [edit("chunk", (chunk) => [chunk, chunk]), /^Line 4: data: goes past/],
    [set("chunk", { data: "?" }), /base64/],
    [set("chunk", { data: "A".repeat(5 << 20) }), /longer than the limit/],
    [edit("study", () => []), /before any study/],
    [set("study", { spent: 21 }), /spent: must be from 0/],
    [setSpec({ crowd: { platform: "prolific" } }), /crowd.platform: must be one of/],
    [setSpec({ goal: { reference: "999" } }), /goal.reference: the archive has no asset 999/],
    [edit("worker", (worker) => [worker, worker]), /number: an earlier worker/],
    [edit("worker", () => []), /worker: no earlier line/],
    [set("answer", { value: 7 }), /value: must be from 0 to 1/],
    [set("answer", { points: [[0.5], [0.5]] }), /points: a design must be 6 numbers/],
    [set("favourite", { design: {} }), /design: .* is missing/],
    [set("favourite", { record: "poster" }), /not a kind/],
  ];
  const before = await counts();
  for (const [content, detail] of cases)
    refused(await there.request("POST", "/archives", content), 422, detail);
  assert.equal(await counts(), before);
  refused(
    await there.request("POST", "/archives", set("worker", { worker: "worker-2" })),
    422,
    /two workers/,
  );
  assert.equal((await unpack(there, `\ufeff${String(bytes).replaceAll("\n", "\r\n\r\n")}`)).answers, 9);
});

test("any value in the wrong place is refused or does no harm", async () => {
  const random = seeded(11);
  const among = (items) => items[Math.floor(random() * items.length)];
  const { studies } = await here.call("GET", "/studies");
  const bytes = await pack(
    here,
    studies.find(({ name }) => name === "Poster"),
  );
  for (let round = 0; round < 120; round++) {
    const records = parse(bytes);
    const kind = among([...new Set(records.map(({ record }) => record))]);
    let holder = among(records.filter(({ record }) => record === kind));
    let key = among(Object.keys(holder));
    while (Object.keys(holder[key] ?? {}).length && typeof holder[key] === "object" && random() < 0.7)
      [holder, key] = [holder[key], among(Object.keys(holder[key]))];
    holder[key] = among([null, true, -1, 0, 0.5, 3, 1e300, "", "pair", "\0", [], [[]], {}]);
    const { status, body } = await there.request("POST", "/archives", write(records));
    assert.ok(
      status === 201 || status === 422,
      `${kind}, ${key} = ${JSON.stringify(holder[key])}: ${status}\n${there.log}`,
    );
    if (status === 201)
      await there.call("DELETE", `/studies/${(await there.fitted(body.id, body.answers)).id}`);
  }
});

test("an imported study is its importer's, and private", async () => {
  const [importer, other] = [await designer(there, "importer"), await designer(there, "other")];
  const { id, subject, author } = await unpack(importer, await pack(here, photo));
  assert.equal(author, "importer");
  assert.equal((await importer.settled("GET", `/assets/${subject.asset}/preview`)).status, 200);
  assert.equal((await other.request("GET", `/studies/${id}/archive`)).status, 404);
});
