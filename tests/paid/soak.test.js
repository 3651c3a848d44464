// Many paid studies at once, with faults, engine kills and every kind of worker, judged by the fakes' books.
// SOAK_SEED and SOAK_STUDIES choose another run. The seed fixes the plans, not the order in which things happen.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { FAULTS } from "../../fakes/faults.js";
import { isOpen, sum } from "../../fakes/market.js";
import { TurnedAway } from "../../fakes/participant.js";
import { Random } from "../../fakes/random.js";
import { startFakes } from "../../fakes/server.js";
import { PATIENCE_MS, startService, until } from "../support/service.js";
import { PaidStudy, storeKey } from "./paid-study.js";

const SEED = Number(process.env.SOAK_SEED ?? 1);
const STUDIES = Number(process.env.SOAK_STUDIES ?? 200);
const AT_ONCE = 25;
const KILL_EVERY = 8;

/** A hang holds a lane of the engine for seconds, so it is drawn less often than the other faults. */
const FAULT_NAMES = Object.keys(FAULTS).flatMap((name) => Array(name.endsWith("hang") ? 1 : 6).fill(name));

const handIn = ({ market }, { submission }, code) => market.submit(submission, code);
const finish = async (worker) => (worker.done = await worker.work()).code;

/** What a worker does with their place. Whoever has `done` with a code was told that they had finished. */
const WORKERS = {
  finishes: async (study, worker) => handIn(study, worker, await finish(worker)),
  reloads: async (study, worker) => {
    await worker.work(1);
    await worker.join();
    const [code] = await Promise.all([finish(worker), finish(worker)]);
    handIn(study, worker, code);
  },
  givesNoCode: async (study, worker) => (await finish(worker), handIn(study, worker, null)),
  givesWrongCode: async (study, worker) => (await finish(worker), handIn(study, worker, "WRONG")),
  lingers: async (study, worker) =>
    handIn(study, worker, await finish(worker).then((code) => sleep(1500, code))),
  failsColourCheck: async (study, worker) => {
    await worker.join({ colour_vision: false });
    handIn(study, worker, await finish(worker));
  },
  finishesThenTimesOut: async ({ market }, worker) => (
    await finish(worker),
    market.release(worker.submission, "timed out")
  ),
  returnsMidway: async ({ market }, worker) => (
    await worker.work(1),
    market.release(worker.submission, "returned")
  ),
  neverArrives: async ({ market }, worker) =>
    market.release(await sleep(300, worker.submission), "timed out"),
  submitsUnfinished: async (study, worker) => handIn(study, worker, "GUESSED"),
};
const WORKER_KINDS = [...Object.keys(WORKERS), ...Array(8).fill("finishes")];

/** What the owner does once the first worker has come and gone. */
const OWNERS = {
  waits: async () => {},
  pauses: async (study) => {
    await study.service.request("POST", `${study.path}/pause`);
    await sleep(500);
    await study.service.request("POST", `${study.path}/resume`);
  },
  finishesEarly: (study) => study.post("/finish"),
  extends: (study) => buy(study, { answers: 2 }),
};

/** Asks until there is a quote, which a run of faults can deny, and confirms it twice. */
async function buy(study, body) {
  const isFinal = ({ status, body }) => status === 200 || /reopen/.test(body.detail);
  const ask = () => study.askQuote(body).then((reply) => isFinal(reply) && reply);
  const { status, body: quote } = await until(ask, `a quote for study ${study.id}`);
  if (status !== 200) return;
  // Connect may close the project between the quote and its confirmation.
  const confirm = () =>
    study.confirm(quote).catch((error) => assert.match(error.message, /^POST.*: 4.*reopen/));
  await Promise.all([confirm(), confirm()]);
}

/** Fills each place as it opens, until the study is finished and its recruiting has stopped. */
async function recruit(study, random, afterFirst) {
  const visits = [];
  let isBusy = 0;
  const visit = async (worker) => {
    isBusy++;
    study.workers.push(worker);
    worker.kind = random.pick(WORKER_KINDS);
    await WORKERS[worker.kind](study, worker).catch((error) => {
      throw error instanceof TurnedAway
        ? new Error(`Study ${study.id} turned a worker away: ${error.message}`)
        : error;
    });
    if (worker === study.workers[0]) await afterFirst?.(study);
    isBusy--;
  };
  const isOver = async () => {
    const isRecruiting = study.remote && isOpen(study.remote);
    const { state, problem } = await study.get();
    assert.doesNotMatch(
      problem ?? "",
      /more than the confirmed|cannot be edited/,
      `study ${study.id}: ${problem}`,
    );
    // Those who come to a finished study are paid too, but they must not keep it from ever closing.
    if (isRecruiting && isOpen(study.remote) && (state !== "finished" || random.unit() < 0.05)) {
      const manner = random.pick(["earnest", "earnest", "careless", "alike"]);
      visits.push(
        visit(await study.arrive({ manner, patience: PATIENCE_MS })).catch(
          (error) => (study.failure = error),
        ),
      );
    }
    if (study.failure) throw study.failure;
    return !isRecruiting && state === "finished" && isBusy === 0;
  };
  await until(isOver, `study ${study.id} to finish`);
  await Promise.all(visits);
}

async function play(study, random) {
  const crowd = { spare_places: random.pick([0, 1, 2]), colour_check: true };
  await study.create({
    ...crowd,
    answers: random.pick([2, 3, 4, 6]),
    study: { mode: random.pick(["optimize", "map"]) },
  });
  await buy(study);
  await recruit(study, random, OWNERS[random.pick(Object.keys(OWNERS))]);
  if (random.unit() < 0.15) {
    await buy(study, { answers: 2 });
    await recruit(study, random);
  }
  const lucky = study.workers.filter(({ done, submission }) => done && submission.completedAt);
  if (lucky.length === 0 || random.unit() > 0.4) return;
  await study.ledgerWhen(({ approved }) => approved >= lucky.length * study.remote.reward);
  for (const worker of lucky) worker.bonus = 35;
  await buy(study, { bonus: 35, workers: lucky.map(({ id }) => id) });
}

/** Holds a settled study against the platform's books. */
function judge(study, { attention, committed, cap, approved }) {
  study.audit();
  const { market, remote, id } = study;
  assert.ok(!isOpen(remote), `study ${id} is still recruiting`);
  assert.ok(cap === study.cap && committed <= cap, `study ${id} has committed ${committed} of ${cap}`);
  assert.ok(market.exposure(remote) <= committed + 1e-6, `study ${id} has spent more than its ledger says`);
  assert.equal(
    approved,
    sum(remote.submissions.flatMap((each) => market.paid(each, "reward"))),
    `study ${id}`,
  );
  for (const worker of study.workers) {
    const who = `study ${id}: the worker who ${worker.kind}`;
    const [rewards, bonuses] = ["reward", "bonus"].map((kind) => market.paid(worker.submission, kind));
    const reasons = attention.filter((row) => row.worker === worker.id).map(({ reason }) => reason);
    assert.ok(rewards.length <= 1 && sum(bonuses) <= (worker.bonus ?? 0), `${who} was paid twice`);
    assert.notEqual(worker.submission.state, "rejected", who);
    if (worker.done && worker.submission.completedAt)
      assert.deepEqual(rewards, [remote.reward], `${who} is unpaid`);
    if (worker.done || worker.submission.completedAt)
      assert.ok(rewards.length + reasons.length > 0, `${who} is neither paid nor listed`);
    if (worker.kind === "submitsUnfinished") assert.deepEqual(rewards, [], who);
    if (worker.bonus) assert.ok(bonuses.length > 0 || /bonus/.test(reasons), `${who} has lost their bonus`);
  }
}

test(`${STUDIES} paid studies pay everyone once, within their caps, whatever fails`, async (t) => {
  const fakes = await startFakes({ seed: SEED });
  const service = await startService({ env: { CROWDTUNE_FAKE_PLATFORMS: fakes.url } });
  t.after(() => service.stop().finally(() => fakes.stop()));
  const markets = [fakes.prolific, fakes.connect];
  for (const market of markets)
    Object.assign(market, { balance: 1e7, bonusDelay: 500, publishingDelay: 100 });
  fakes.connect.honoursIdempotency = false;
  for (const platform of ["prolific", "connect"]) await storeKey(service, platform);
  fakes.faults.scatter({ seed: SEED, reads: 0.01, writes: 0.15, names: FAULT_NAMES });

  // The engine is killed at the worst moment: when the platform has acted, and before it answers.
  let kills = 0;
  const killAfter = async (act) => {
    const reply = act();
    await service.kill(/lib\/engine/);
    kills++;
    return reply;
  };
  const KILL_POINTS = [
    /^POST \S+\/(pay\/|bonus) /,
    /^POST \S+\/(studies\/|project) /,
    /PUBLISH|"Live"/,
    /APPROVE|\/approve /,
    /^PATCH|^POST \S+\/project\/\w+ /,
  ];

  const studies = [];
  async function playInTurn() {
    while (studies.length < STUDIES) {
      const number = studies.length;
      const random = new Random(`${SEED}:${number}`);
      const study = new PaidStudy(service, fakes, random.pick(["prolific", "prolific", "connect"]));
      studies.push(Object.assign(study, { workers: [] }));
      if (number % KILL_EVERY === 0) fakes.faults.script(random.pick(KILL_POINTS), killAfter);
      await play(study, random).catch((error) => study.explain(error));
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, playInTurn));

  // What never shows on the platform, a lost bonus or a worker who timed out unseen, takes time to be given up on.
  const letTimePass = `UPDATE ledger_entry SET created_at = now() - interval '2 hours' WHERE created_at < now() - interval '5 s';
    UPDATE sitting SET completed_at = now() - interval '2 days' WHERE completed_at > now() - interval '1 day'`;
  fakes.faults.clear();
  const ledgers = [];
  for (const study of studies) {
    const isSettled = async () => {
      const ledger = await study.get("/ledger");
      if (!ledger.settled) await service.sql(letTimePass);
      return ledger.settled && ledger;
    };
    ledgers.push(await until(isSettled, `study ${study.id} to settle`));
  }
  fakes.clock.advance(1000);
  studies.forEach((study, i) => judge(study, ledgers[i]));

  const published = markets
    .flatMap(({ studies }) => [...studies.values()])
    .filter(({ costs }) => costs.length > 0);
  const workers = studies.flatMap((study) => study.workers);
  const faults = fakes.log.filter(({ fault }) => fault);
  assert.equal(published.length, STUDIES);
  assert.equal(new Set(workers.map(({ kind }) => kind)).size, Object.keys(WORKERS).length);
  assert.ok(kills > STUDIES / KILL_EVERY / 2 && faults.length > STUDIES / 2);
  const payments = (kind) =>
    markets.flatMap((market) => market.payments).filter((each) => each.kind === kind).length;
  t.diagnostic(
    `${workers.length} workers, ${payments("reward")} rewards, ${payments("bonus")} bonuses, ` +
      `${sum(ledgers.map(({ attention }) => attention.length))} listed for the owner; ` +
      `${fakes.log.length} calls, ${faults.length - kills} faults, ${kills} engine kills`,
  );
});
