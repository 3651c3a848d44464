// What sharing opens and what ending it closes, beyond the routes' levels.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { designer, linkHolder, open, share, visitor } from "../support/team.js";
import { quadrants, vips } from "./images.js";
import { draft, favouring, join, refused, running, seeded, useService } from "./support.js";

const service = await useService();
const [author, colleague] = await Promise.all(["author", "colleague"].map((name) => designer(service, name)));
const unshare = (study) => author.call("DELETE", `/studies/${study.id}/sharing/members/${colleague.id}`);
const statusOf = async (who, study) => (await who.request("GET", `/studies/${study.id}`)).status;

test("a designer's list pages through exactly their own and shared studies", async () => {
  const random = seeded(100);
  const expected = [];
  for (let i = 0; i < 16; i++) {
    const kind = ["own", "hidden", "view", "manage"][Math.floor(random() * 4)];
    const study = await draft(kind === "own" ? colleague : author);
    if (kind === "view" || kind === "manage") await share(author, study, colleague, kind);
    if (kind !== "hidden") expected.unshift([study.id, kind === "view" ? "view" : "manage"]);
  }
  const listed = [];
  for (let before = "999"; before;) {
    const { studies, next } = await colleague.call("GET", `/studies?limit=3&before=${before}`);
    listed.push(...studies.map(({ id, access }) => [id, access]));
    before = next;
  }
  assert.deepEqual(listed, expected);
  assert.equal((await service.call("GET", "/studies")).studies.length, 16);
});

test("an upload can go into another's study only by managing one that uses it", async () => {
  const { id: asset } = await author.call(
    "POST",
    "/assets",
    await readFile(await vips("copy", await quadrants(), "png")),
  );
  const spec = { subject: { kind: "photo", asset } };
  const study = await author.call("POST", "/studies", spec);
  const own = await draft(colleague);
  await share(author, study, colleague, "view");
  refused(await colleague.request("POST", "/studies", spec), 422, /there is no asset/);
  refused(
    await colleague.request("PATCH", `/studies/${own.id}`, { goal: { reference: asset } }),
    422,
    /there is no asset/,
  );

  await share(author, study, colleague, "manage");
  await colleague.call("PATCH", `/studies/${study.id}`, { budget: { answers: 7 } });
  const link = await linkHolder(service, author, study);
  const copy = await colleague.call("POST", `/studies/${study.id}/copy`);
  assert.equal(copy.author, "colleague");
  assert.deepEqual([await statusOf(author, copy), await statusOf(link, copy)], [404, 401]);
});

test("starting from a study needs sight of it, but a change keeps what was there", async () => {
  const past = await running(author);
  await (await join(service, past, "w")).work(undefined, 3);
  await service.fitted(past.id, 3);
  const spec = { subject: past.subject, parameters: past.parameters, start_from: [past.id] };
  refused(await colleague.request("POST", "/studies", spec), 422, /does not exist/);
  assert.deepEqual(
    (await colleague.call("POST", "/studies/relatives", { parameters: past.parameters })).studies,
    [],
  );
  const own = `/studies/${(await draft(colleague)).id}`;
  refused(await colleague.request("PATCH", own, { start_from: [past.id] }), 422, /does not exist/);
  refused(await colleague.request("POST", `${own}/copy`, { start_from: [past.id] }), 422, /does not exist/);

  const study = await author.call("POST", "/studies", spec);
  await share(author, study, colleague, "manage");
  assert.deepEqual((await colleague.call("PATCH", `/studies/${study.id}`, { seed: 2 })).start_from, [
    past.id,
  ]);
});

test("a vote is shared and unshared along with its study", async () => {
  const study = await running(author);
  await (await join(service, study, "w")).work(favouring([0.9, 0.1]), 3);
  await service.fitted(study.id, 3);
  await share(author, study, colleague, "manage");
  const vote = await colleague.call("POST", `/studies/${study.id}/vote`);
  await unshare(study);
  assert.deepEqual([await statusOf(author, vote), await statusOf(colleague, vote)], [200, 404]);
});

test("a colleague's links end when they no longer manage the study", async () => {
  const study = await draft(author);
  await share(author, study, colleague, "manage");
  const [theirs, authors] = [
    await linkHolder(service, colleague, study),
    await linkHolder(service, author, study),
  ];
  await share(author, study, colleague, "view");
  assert.deepEqual([await statusOf(theirs, study), await statusOf(authors, study)], [401, 200]);
  assert.equal((await authors.call("GET", `/studies/${study.id}`)).author, null);
  refused(await visitor(service).request("POST", "/session/view", { token: theirs.token }), 401, /revoked/);
  refused(
    await service.request("DELETE", `/studies/${study.id}/sharing/members/${author.id}`),
    409,
    /author/,
  );
});

test("a browser keeps several links, and its own sign-in beside them", async () => {
  const studies = [await draft(author), await draft(author), await draft(colleague)];
  const first = await linkHolder(service, author, studies[0]);
  const second = await linkHolder(service, author, studies[1], first.headers);
  const both = visitor(service, { cookie: `${second.headers.cookie}; ${colleague.browser.headers.cookie}` });
  const shown = await Promise.all(studies.map(({ id }) => both.call("GET", `/studies/${id}`)));
  assert.deepEqual(
    shown.map(({ access }) => access),
    ["view", "view", "manage"],
  );
});

test("an event stream ends with its caller's access", async () => {
  const study = await draft(author);
  await share(author, study, colleague, "view");
  const link = await linkHolder(service, author, study);
  for (const [who, end] of [
    [link, link.revoke],
    [colleague, () => unshare(study)],
  ]) {
    const events = (await open(who, "GET", `/api/v1/studies/${study.id}/events`)).body.getReader();
    await events.read();
    await end();
    await assert.rejects(async () => {
      while (!(await events.read()).done);
    });
  }
});

test("a closed join link admits nobody new, a replaced one nobody, and sittings go on", async () => {
  const study = await running(author);
  const change = (action) => author.call("POST", `/studies/${study.id}/join-link/${action}`);
  const tryJoin = (worker) => service.request("POST", "/worker/join", { token: study.join_token, worker });
  const early = await join(service, study, "early");
  assert.equal((await change("close")).join_closed, true);
  refused(await tryJoin("late"), 403, /closed/);
  assert.equal((await tryJoin("early")).body.sitting, early.sitting);
  await change("open");
  assert.equal((await tryJoin("late")).status, 200);

  await change("close");
  const replaced = await change("replace");
  refused(await tryJoin("early"), 404, /no study has this link/);
  await join(service, replaced, "latest");
  await early.work(undefined, 1);
  assert.equal((await author.call("GET", `/studies/${study.id}`)).answers, 1);
});
