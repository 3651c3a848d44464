// Platforms on which the owner posts a link.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Participant } from "../../fakes/participant.js";
import { running, unitParameters } from "../support/crowd.js";
import { csvRows, refused, until, usePlatforms } from "./support.js";

const { service, fakes } = await usePlatforms();
const { sona, microworkers, clickworker } = fakes;

const CROWDS = {
  sona: { secret: sona.completionUrl(fakes.url) },
  microworkers: { secret: microworkers.secret },
  clickworker: { completion_code: clickworker.code },
};

async function post(platform, crowd) {
  const study = await running(service, {
    crowd: { platform, tasks_per_worker: 2, ...CROWDS[platform], ...crowd },
  });
  const link = `${service.url}/join/${study.join_token}${study.crowd.entry_query}`;
  const get = (path) => service.call("GET", `/studies/${study.id}${path}`);
  const sittings = async () => csvRows(await get("/sittings.csv"));
  const payment = (state) =>
    until(async () => (await sittings()).at(-1).payment === state, `a sitting ${state}`);
  return { link, get, sittings, payment };
}

const work = (visit) => new Participant(visit.url).work();

for (const platform of Object.keys(CROWDS)) {
  const arrive = (link) => fakes[platform].arrive(link);

  test(`${platform}: the posted link itself admits nobody, and a worker's link resumes their sitting`, async () => {
    const { link, sittings, get } = await post(platform);
    await assert.rejects(work({ url: link }), { status: 422 });
    assert.deepEqual(await sittings(), []);
    const visit = arrive(link);
    await new Participant(visit.url).work(1);
    const again = new Participant(visit.url);
    const done = await again.work();
    assert.deepEqual([again.answered, await work(visit)], [1, done]);
    const [row, ...others] = await sittings();
    assert.deepEqual([row.worker, row.code, row.tasks, others], [visit.worker, done.code ?? "", "2", []]);
    assert.deepEqual(
      String(await get("/answers.csv"))
        .split(/[,\n]/)
        .filter((field) => field === visit.worker),
      [],
    );
  });

  test(`${platform}: sittings are capped, but those admitted can come back`, async () => {
    const { link } = await post(platform, { max_sittings: 3 });
    const visits = Array.from({ length: 8 }, () => arrive(link));
    const outcomes = await Promise.allSettled(visits.map(({ url }) => new Participant(url).join()));
    assert.deepEqual(
      outcomes.flatMap(({ reason }) => reason?.status ?? []),
      Array(5).fill(409),
    );
    assert.equal((await work(visits[outcomes.findIndex(({ value }) => value)])).reason, "quota");
  });
}

test("sona: credit is granted from the server, when the sitting is finished", async () => {
  const { link, payment } = await post("sona");
  const visit = sona.arrive(link);
  const worker = new Participant(visit.url);
  const joined = await worker.join();
  await worker.work(1);
  await payment("working");
  assert.equal(visit.state, "under way");
  const done = await worker.work();
  await payment("paid");
  assert.deepEqual([visit.state, done.code], ["accepted", null]);
  assert.ok(!JSON.stringify([joined, done]).includes(sona.creditToken));
});

test("sona: an error that comes with a 200 is no credit, and the owner is told", async () => {
  const secret = CROWDS.sona.secret.replace(sona.creditToken, "0".repeat(32));
  const { link, payment, get } = await post("sona", { secret });
  const visit = sona.arrive(link);
  await work(visit);
  await payment("unpaid");
  const [{ worker, reason }] = (await get("/ledger")).attention;
  assert.equal(worker, visit.worker);
  assert.match(reason, /Invalid experiment_id or credit_token/);
});

for (const fault of ["500", "200 with HTML", "done, then dropped", "done, then cut off"])
  test(`sona: credit is granted in spite of a fault (${fault})`, async () => {
    const { link, payment } = await post("sona");
    const visit = sona.arrive(link);
    fakes.faults.script(/WebstudyCredit/, fault);
    await work(visit);
    await payment("paid");
    assert.equal(visit.state, "accepted");
    assert.ok(!service.log.includes(sona.creditToken));
  });

test("microworkers: the VCODE is the one that the platform's formula gives", async () => {
  Object.assign(microworkers, { campaign: "c1", secret: "secret" });
  const { link } = await post("microworkers", { secret: "secret" });
  const { code } = await work(microworkers.arrive(link, "w1"));
  assert.equal(code, "mw-f7425a86d1c3ef653d07ea267f9746b336040b69e42848169385ece50d8010bc");

  microworkers.isHireGroup = true;
  const visit = microworkers.arrive(
    (await post("microworkers", { secret: "secret", hire_group: true })).link,
  );
  assert.ok(microworkers.submit(visit, (await work(visit)).code));
});

test("clickworker: the shared code is given at the end, and not before", async () => {
  const visit = clickworker.arrive((await post("clickworker")).link);
  const worker = new Participant(visit.url);
  assert.ok(!JSON.stringify([await worker.join(), await worker.next()]).includes(clickworker.code));
  assert.ok(clickworker.submit(visit, (await worker.work()).code));
});

test("generic: the parameter is the owner's to name, and the way back carries the worker and code", async () => {
  const completion_url = `${fakes.url}/back?who={worker}&code={code}`;
  const { link } = await post("generic", { worker_parameter: "pid", completion_url });
  const [first, second] = [
    await work({ url: `${link.split("?")[0]}?pid=a1` }),
    await work({ url: `${link.split("?")[0]}?pid=b2` }),
  ];
  assert.equal(first.redirect, `${fakes.url}/back?who=a1&code=${first.code}`);
  assert.notEqual(first.code, second.code);
});

test("a link platform's settings are checked when the study is made", async () => {
  for (const [crowd, field] of [
    [{ platform: "sona" }, /secret/],
    [{ platform: "sona", secret: `${fakes.url}/sona/webstudy_credit.aspx?experiment_id=1` }, /credit_token/],
    [{ platform: "microworkers" }, /secret/],
    [{ platform: "generic", completion_url: "javascript:alert(1)" }, /completion_url/],
    [{ platform: "generic", max_sittings: 0 }, /max_sittings/],
  ]) {
    const spec = { subject: { kind: "custom" }, parameters: unitParameters(2), crowd };
    refused(await service.request("POST", "/studies", spec), 422, field);
  }
});
