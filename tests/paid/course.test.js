// A paid study from its confirmation to its settlement.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DAY, MINUTE } from "../../fakes/clock.js";
import { isOpen } from "../../fakes/market.js";
import { PLATFORMS, csvRows, refused, until, usePlatforms } from "./support.js";

const { service, fakes, create, launch } = await usePlatforms();

for (const platform of PLATFORMS) {
  const market = fakes[platform];

  test(`${platform}: everyone who finishes is paid once, and the exports say so`, async () => {
    const study = await launch(platform, { spare_places: 1 });
    const workers = [await study.complete(), await study.complete()];
    const { reward, fields } = study.remote;
    const ledger = await study.settled();
    assert.deepEqual([ledger.approved, ledger.places, ledger.places_taken], [2 * reward, 2, 2]);
    assert.deepEqual([ledger.attention, ledger.entries.map(({ state }) => state)], [[], ["done"]]);
    const code = fields.completion_codes?.[0].code ?? fields.completionSettings.value;
    for (const { submission, done } of workers)
      assert.deepEqual([market.paid(submission), done.code], [[reward], code]);

    await service.fitted(study.id, 4);
    const rows = csvRows(await study.get("/sittings.csv"));
    assert.deepEqual(
      rows.map((row) => [row.worker, row.code, row.tasks, row.check !== "", row.payment]),
      workers.map(({ id }) => [id, code, "2", true, "paid"]),
    );
    const answers = String(await study.get("/answers.csv"));
    assert.equal(answers.trim().split("\n").length, 5);
    const personal = ["127.0.0.1", ...workers.flatMap(({ id, submission }) => [id, submission.id])];
    for (const trace of personal) assert.ok(!answers.includes(trace), trace);
    for (const { id } of workers) assert.ok(!service.log.includes(id));
  });

  test(`${platform}: a pause stops the recruiting, and lets those under way finish`, async () => {
    const study = await launch(platform);
    const worker = await study.arrive();
    await worker.work(1);
    await study.post("/pause");
    await study.ledgerWhen(({ status }) => status === "paused");
    assert.equal(study.remote.state, "paused");
    market.submit(worker.submission, (await worker.work()).code);
    await study.paid(worker);
    await study.post("/resume");
    await study.complete();
    assert.equal((await study.settled()).approved, 2 * study.remote.reward);
  });

  test(`${platform}: a pause that is taken back at once leaves the study running`, async () => {
    const study = await launch(platform);
    fakes.faults.script(study.calls.pause, async (act) => (await study.post("/resume"), act()));
    await study.post("/pause");
    await until(() => fakes.calls(study.calls.pause)[0]?.status);
    await study.opened();
    await study.polls();
    assert.deepEqual([(await study.get()).state, study.remote.state], ["running", "live"]);
  });

  test(`${platform}: when the study ends under them, or before they come, workers are still paid`, async () => {
    const study = await launch(platform, { answers: 6, spare_places: 2 });
    const [midway, latecomer] = [await study.arrive(), await study.arrive()];
    await midway.work(1);
    await study.post("/finish");
    await until(() => !isOpen(study.remote));
    for (const worker of [midway, latecomer]) {
      const { reason, code, redirect } = await worker.work();
      assert.deepEqual([reason, Boolean(redirect)], ["finished", platform === "prolific"]);
      market.submit(worker.submission, code);
    }
    assert.deepEqual((await study.settled()).attention, []);
    for (const { submission } of [midway, latecomer])
      assert.deepEqual(market.paid(submission), [study.remote.reward]);
    assert.deepEqual([latecomer.answered, study.remote.places, isOpen(study.remote)], [0, 3, false]);
  });

  test(`${platform}: a study can be deleted only once it is settled`, async () => {
    const study = await launch(platform, { answers: 2 });
    const worker = await study.arrive();
    const { code } = await worker.work();
    refused(await service.request("DELETE", study.path), 409, /./);
    market.submit(worker.submission, code);
    await study.settled();
    assert.equal((await service.request("DELETE", study.path)).status, 204);
  });

  test(`${platform}: more answers take a new quote, whether the study is running or finished`, async () => {
    const study = await launch(platform, { answers: 2, spare_places: 0 });
    for (const action of ["extend", "map"])
      refused(await service.request("POST", `${study.path}/${action}`, { answers: 2 }), 409, /quote/);
    const { fields } = study.remote;
    await study.buy({ answers: 2 });
    for (let i = 0; i < 2; i++) await study.complete();
    await study.settled();
    await study.buy({ answers: 2, map: true });
    await study.complete();
    const ledger = await study.settled();
    const { mode, answers } = await study.get();
    assert.deepEqual(
      [mode, answers, ledger.cap, ledger.approved],
      ["map", 6, study.cap, 3 * study.remote.reward],
    );
    const places = platform === "prolific" ? "total_available_places" : "participants";
    for (const [name, value] of Object.entries({ ...fields, [places]: 3 }))
      assert.deepEqual(study.remote.fields[name], value, name);
  });

  test(`${platform}: a study can be extended although it finished before its last worker submitted`, async () => {
    const study = await launch(platform, { answers: 2 });
    const worker = await study.arrive();
    const { code } = await worker.work();
    await study.polls();
    market.submit(worker.submission, code);
    await study.settled();
    await study.buy({ answers: 2 });
    await study.complete();
    assert.equal((await study.settled()).approved, 2 * study.remote.reward);
  });

  test(`${platform}: a pause or a stop made on the platform is followed, not undone`, async () => {
    const study = await launch(platform, { spare_places: 2 });
    await study.ledgerWhen(({ status }) => status === "live");
    study.remote.state = "paused";
    await study.when(({ state }) => state === "paused");
    await study.post("/resume");
    await study.ledgerWhen(({ status }) => status === "live");
    study.remote.state = "stopped";
    await study.settled();
    assert.deepEqual([study.remote.state, study.remote.places], ["stopped", 2]);
  });

  test(`${platform}: a pause made on the platform is followed, also after one of ours came to nothing`, async () => {
    const study = await launch(platform);
    fakes.faults.script(study.calls.pause, async () => (await study.post("/resume"), "drop"));
    await study.post("/pause");
    await study.when(({ state }) => state === "running");
    await study.polls();
    study.remote.state = "paused";
    await study.polls();
    assert.deepEqual([(await study.get()).state, study.remote.state], ["paused", "paused"]);
  });

  test(`${platform}: approvals and rejections made on the platform are taken as they are`, async () => {
    const study = await launch(platform, { answers: 6 });
    const workers = [await study.arrive(), await study.arrive()];
    for (const [i, verdict] of ["approve", "reject"].entries()) {
      market.submit(workers[i].submission, (await workers[i].work()).code);
      market[verdict](workers[i].submission);
    }
    await study.paid(workers[0]);
    await study.listed(workers[1], /unpaid/);
    assert.deepEqual(fakes.calls(new RegExp(`^POST.*(${workers[1].id}|${workers[1].submission.id})`)), []);
  });

  test(`${platform}: work that was submitted unfinished is left to the owner, and never rejected`, async () => {
    const study = await launch(platform);
    const worker = await study.arrive();
    await worker.work(1);
    market.submit(worker.submission, "GUESSED");
    await study.listed(worker, /without finishing/);
    await study.polls();
    assert.deepEqual([worker.submission.state, (await study.row(worker)).payment], ["submitted", "review"]);
    fakes.clock.advance(21 * DAY);
    await study.paid(worker);
  });

  test(`${platform}: with a crowd that is all careless, recruiting ends within the cap`, async () => {
    const study = await launch(platform, { answers: 120, tasks_per_worker: 60, spare_places: 1 });
    const workers = [];
    while (workers.length < 3) {
      const worker = await study.arrive({ manner: "alike" });
      let done;
      while (!(done = await worker.work(1))) await study.when(({ fitted, answers }) => fitted === answers);
      assert.equal(done.reason, "ended");
      market.submit(worker.submission, done.code);
      workers.push(worker);
    }
    await study.settled();
    assert.equal(study.remote.places, 3);
    for (const { submission } of workers) assert.deepEqual(market.paid(submission), [study.remote.reward]);
  });

  test(`${platform}: a worker who fails the colour check is paid, and replaced within the cap`, async () => {
    const study = await launch(platform, { answers: 2, spare_places: 3, colour_check: true });
    const worker = await study.arrive();
    await worker.join({ colour_vision: false });
    market.submit(worker.submission, (await worker.work()).code);
    await study.complete();
    const { approved, places } = await study.settled();
    assert.deepEqual([worker.answered, approved, places], [0, 2 * study.remote.reward, 2]);
  });
}

test("prolific: a study that lingers in PUBLISHING, or shows an unknown status, is waited for", async () => {
  fakes.prolific.publishingDelay = 10 * MINUTE;
  const study = await create("prolific", { spare_places: 1 });
  await study.buy();
  await until(() => study.remote);
  const looks = new RegExp(`^GET \\S+/studies/${study.remote.id}/`);
  const lookAgain = (target = fakes.calls(looks).length + 3) =>
    until(() => fakes.calls(looks).length >= target);
  await lookAgain();
  fakes.clock.advance(10 * MINUTE);
  const worker = await study.arrive();
  const { code } = await worker.work();
  fakes.prolific.submit(worker.submission, code);
  for (const { id } of [study.remote, worker.submission]) fakes.prolific.disguises.set(id, "PROCESSING");
  await lookAgain();
  fakes.prolific.disguises.clear();
  await study.paid(worker);
  assert.equal(fakes.calls(study.calls.publish).length, 1);
  assert.deepEqual([(await study.get()).state, study.remote.places], ["running", 2]);
});

test("connect: if a completed project cannot be reopened, the owner is told", async () => {
  fakes.connect.reopensCompleted = false;
  const study = await launch("connect", { answers: 2 });
  await study.complete();
  await study.settled();
  await study.buy({ answers: 2 });
  await study.when(({ problem }) => /cannot be edited/.test(problem));
  await study.post("/finish");
  assert.equal((await study.settled()).places, 1);
});

test("connect: work under way that is listed as Pending is not taken for submitted", async () => {
  Object.assign(fakes.connect, { listsUnfinished: true, showsStatus: true });
  const study = await launch("connect");
  const worker = await study.arrive();
  await worker.work(1);
  await study.polls();
  assert.deepEqual((await study.get("/ledger")).attention, []);
  const { code } = await worker.work();
  await study.polls();
  assert.deepEqual(fakes.calls(study.calls.approve), []);
  fakes.connect.submit(worker.submission, code);
  await study.paid(worker);
});

test("a study that was finished early can go on with Prolific, and is refused a quote with Connect", async () => {
  const [study, closed] = [await launch("prolific", { answers: 6 }), await launch("connect", { answers: 6 })];
  for (const each of [study, closed]) {
    await each.complete();
    await each.post("/finish");
    await each.settled();
  }
  refused(await closed.askQuote({ answers: 2 }), 422, /reopen/);
  await study.buy({ answers: 2 });
  await study.complete();
  assert.equal((await study.settled()).approved, 2 * study.remote.reward);
  assert.deepEqual([(await study.get()).answers, isOpen(study.remote)], [4, false]);
});

test("connect: a quote for more answers cannot be confirmed once the project has been closed", async () => {
  const study = await launch("connect");
  const { id, total } = await study.quote({ answers: 2 });
  await study.post("/finish");
  await study.settled();
  refused(await service.request("POST", `${study.path}/quotes/${id}/confirm`, { total }), 422, /reopen/);
});
