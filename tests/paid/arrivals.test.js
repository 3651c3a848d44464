// Who is let in, and who is paid.
import assert from "node:assert/strict";
import { test } from "node:test";
import { MINUTE } from "../../fakes/clock.js";
import { Participant } from "../../fakes/participant.js";
import { PLATFORMS, csvRows, expireLeases, until, usePlatforms } from "./support.js";

const { service, fakes, launch } = await usePlatforms();
const { prolific } = fakes;
const WORKER_PARAMETER = { prolific: "PROLIFIC_PID", connect: "participantId" };

/** Someone who opens a worker's link with some of its values changed. */
function altered(worker, changes) {
  const url = new URL(worker.url);
  for (const [name, value] of Object.entries(changes)) url.searchParams.set(name, value);
  return new Participant(url.href);
}

const sittings = async (study) => csvRows(await study.get("/sittings.csv")).map(({ worker }) => worker);

for (const platform of PLATFORMS) {
  const market = fakes[platform];

  test(`${platform}: an empty id or a placeholder makes no worker, and two ids make two`, async () => {
    const study = await launch(platform);
    const workers = [await study.arrive(), await study.arrive()];
    for (const id of ["", "{{%PROLIFIC_PID%}}", " "])
      await assert.rejects(altered(workers[0], { [WORKER_PARAMETER[platform]]: id }).join({ worker: "w" }), {
        status: 422,
      });
    assert.deepEqual(await sittings(study), []);
    for (const worker of workers) await worker.join({ worker: "the same browser" });
    assert.deepEqual(await sittings(study), [workers[0].id, workers[1].id]);
  });

  test(`${platform}: opening the link again resumes the sitting, and later shows the same code`, async () => {
    const study = await launch(platform);
    const worker = await study.arrive();
    await worker.work(1);
    const [task, again] = [await worker.next(), altered(worker, {})];
    assert.equal((await again.join()).answered, 1);
    assert.deepEqual(await again.next(), task);
    const done = await again.work();
    market.submit(worker.submission, done.code);
    await study.paid(worker);
    assert.deepEqual([await altered(worker, {}).work(), done.more], [done, false]);
    assert.equal((await service.request("POST", "/worker/more", { sitting: worker.sitting })).status, 409);
  });

  test(`${platform}: a silent worker blocks nobody, and their late answer is not counted`, async () => {
    const study = await launch(platform, { answers: 3 });
    const [silent, other] = [await study.arrive(), await study.arrive()];
    await silent.work(1);
    const held = await silent.next();
    await expireLeases(service, study);
    market.submit(other.submission, (await other.work()).code);
    await silent.answer(held);
    market.submit(silent.submission, (await silent.work()).code);
    const { approved } = await study.settled();
    assert.deepEqual(
      [(await study.get()).answers, other.answered, approved],
      [3, 2, 2 * study.remote.reward],
    );
  });

  test(`${platform}: of two workers with one assignment, only the one it names is paid`, async () => {
    const study = await launch(platform, { answers: 6 });
    const first = await study.arrive();
    await first.work();
    // The platform hands the first worker's assignment to another.
    const participant = (first.submission.participant = market.newId());
    const second = Object.assign(new Participant(market.entryUrl(first.submission)), { id: participant });
    market.submit(first.submission, (await second.work()).code);
    await study.paid(second);
    assert.equal((await study.row(first)).payment === "paid", false);
    const bonus = await service.request("POST", `${study.path}/quotes`, { bonus: 50, workers: [first.id] });
    assert.equal(bonus.status, 422);
    await study.buy({ bonus: 50, workers: [second.id] });
    await until(() => market.paid(first.submission).length === 2);
    await study.post("/finish");
    await study.listed(first, /Finished here/);
  });

  test(`${platform}: a finished worker is paid whatever code they give, but only once they submit`, async () => {
    const study = await launch(platform);
    const workers = [await study.arrive(), await study.arrive()];
    for (const worker of workers) await worker.work();
    await study.polls();
    for (const [i, code] of [null, "WRONG"].entries()) {
      assert.equal((await study.row(workers[i])).payment, "due");
      market.submit(workers[i].submission, code);
      await study.paid(workers[i]);
      assert.equal(workers[i].submission.state, "approved");
    }
  });

  test(`${platform}: one who finishes here and times out there is listed for the owner`, async () => {
    const study = await launch(platform, { answers: 2 });
    const worker = await study.arrive();
    await worker.work();
    fakes.clock.advance(study.remote.timeLimit * MINUTE);
    await study.listed(worker, platform === "prolific" ? /unpaid/ : /does not show it/);
    assert.notEqual((await study.row(worker)).payment, "paid");
  });

  test(`${platform}: another study's submissions are never approved or counted`, async () => {
    const study = await launch(platform, { answers: 2 });
    const foreign = market.draft({ ...study.remote, fields: {} });
    market.publish(foreign);
    const worker = await study.complete();
    const elsewhere = market.takePlace(foreign, worker.id);
    market.submit(elsewhere, worker.done.code);
    assert.equal((await study.settled()).places_taken, 1);
    assert.equal(elsewhere.state, "submitted");
    assert.deepEqual(fakes.calls(/^GET \S+\/submissions\/( |\?(?!\S*study=\w))/), []);
  });
}

test("prolific: a made-up session, another study's, or another's is turned away", async () => {
  const [study, other] = [await launch("prolific"), await launch("prolific")];
  const [worker, stranger, quitter] = [await study.arrive(), await other.arrive(), await study.arrive()];
  prolific.release(quitter.submission, "returned");
  await study.polls();
  for (const impostor of [
    altered(worker, { SESSION_ID: prolific.newId() }),
    altered(worker, { SESSION_ID: stranger.submission.id, PROLIFIC_PID: stranger.id }),
    altered(worker, { PROLIFIC_PID: stranger.id }),
    quitter,
  ])
    await assert.rejects(impostor.join(), { status: 403 });
  for (const SESSION_ID of ["{{%SESSION_ID%}}", "../studies"])
    await assert.rejects(altered(worker, { SESSION_ID }).join(), { status: 422 });
  assert.deepEqual(await sittings(study), []);
  assert.equal((await worker.work()).reason, "quota");
});

test("prolific: a worker whose place is still RESERVED, or whose check fails at first, gets in", async () => {
  const study = await launch("prolific");
  const worker = await study.arrive();
  const check = new RegExp(`^GET \\S+/submissions/${worker.submission.id}/`);
  worker.submission.state = "reserved";
  fakes.faults.script(check, "500");
  const joined = worker.join();
  await until(() => fakes.calls(check).length >= 3);
  worker.submission.state = "active";
  assert.equal((await joined).quota, 2);
});

for (const state of ["returned", "timed out"])
  test(`prolific: the task of a worker who has ${state} goes to another, and no place is bought`, async () => {
    const study = await launch("prolific", { answers: 1, tasks_per_worker: 1, spare_places: 2 });
    const quitter = await study.arrive();
    await quitter.join();
    await quitter.next();
    prolific.release(quitter.submission, state);
    const successor = await study.complete({ patience: 30_000 });
    const { type, reason, code } = await quitter.next();
    assert.deepEqual([successor.answered, type, reason, code], [1, "done", "withdrawn", null]);
    assert.deepEqual([(await study.settled()).attention, study.remote.places], [[], 1]);
  });

test("prolific: workers are sent back to the platform's completion page with the study's code", async () => {
  const { done } = await (await launch("prolific")).complete();
  assert.equal(done.redirect, `${fakes.url}/prolific/submissions/complete?cc=${done.code}`);
});

for (const size of [0, 20, 21, 100, 101])
  test(`prolific: all of ${size} submissions are reconciled, and no page past the last is asked for`, async () => {
    const study = await launch("prolific", { answers: size + 1, tasks_per_worker: 1 });
    // Those who finish are the first and the last; those between submit without having come.
    for (let i = 0; i < size; i++)
      if (i === 0 || i === size - 1) await study.complete();
      else prolific.submit(prolific.takePlace(study.remote), null);
    await study.post("/finish");
    const { places_taken, approved, attention } = await study.settled();
    const finished = Math.min(size, 2);
    assert.deepEqual(
      [places_taken, approved / study.remote.reward, attention.length],
      [size, finished, size - finished],
    );
    assert.deepEqual(new Set(fakes.calls(study.calls.list).map(({ status }) => status)), new Set([200]));
  });

test("prolific: a submission that is added between two pages hides no other", async () => {
  const study = await launch("prolific", { answers: 60, tasks_per_worker: 1 });
  const take = () => prolific.submit(prolific.takePlace(study.remote), null);
  const fault = fakes.faults.script(/^GET \S+\/submissions\/\?\S*page=2/, (act) => (take(), act()), 5);
  for (let i = 0; i < 30; i++) take();
  await until(() => fault.left === 0);
  await study.ledgerWhen(({ places_taken }) => places_taken === 35);
});
