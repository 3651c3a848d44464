import assert from "node:assert/strict";
import { test } from "node:test";
import { launch as crowdtune } from "../cli/support.js";
import { refused, until, usePlatforms } from "../paid/support.js";
import { draft, favouring, join, running } from "../support/crowd.js";
import { importPairs } from "../support/pairs.js";
import { run } from "../support/service.js";
import { answerAs } from "./estate.js";

const { service, launch } = await usePlatforms();
const erase = ({ id }, number, query = "") =>
  service.request("DELETE", `/studies/${id}/workers/${number}${query}`);

async function isStored(text) {
  const { stdout } = await run("pg_dump", ["--data-only", await service.database()], { maxBuffer: 1 << 28 });
  return stdout.includes(text);
}

test("a worker leaves no trace, the others keep their numbers, and the study goes on", async () => {
  const study = await running(service, { budget: { answers: 12 } });
  await answerAs(service, study, ["first"], 3);
  await service.fitted(study.id, 3);
  await service.call("POST", "/worker/join", {
    token: study.join_token,
    worker: "id-to-forget",
    name: "Name To Forget",
  });
  const leaver = await join(service, study, "id-to-forget");
  await leaver.work(undefined, 4);
  await leaver.task();
  await answerAs(service, study, ["third"], 2);
  await service.fitted(study.id, 9);
  assert.ok(await isStored("Name To Forget"));

  const { workers } = (await erase(study, 2)).body;
  assert.deepEqual(
    workers.map(({ number, worker }) => [number, worker]),
    [
      [1, "first"],
      [3, "third"],
    ],
  );
  for (const text of ["id-to-forget", "Name To Forget", leaver.sitting])
    assert.ok(!(await isStored(text)), text);
  const after = await service.studyWhen(study.id, ({ fitted }) => fitted === 5);
  assert.deepEqual([after.answers, after.spent, after.workers, after.active], [5, 9, 2, 0]);
  const { history } = await service.call("GET", `/studies/${study.id}/history`);
  assert.deepEqual(
    history.slice(-2).map(({ answers }) => answers),
    [3, 5],
  );
  refused(await erase(study, 2), 404, /no worker 2/);

  await answerAs(service, study, ["fourth"], 3);
  assert.equal((await service.fitted(study.id, 8)).state, "finished");
  const moved = await service.call(
    "POST",
    "/archives",
    await service.call("GET", `/studies/${study.id}/archive`),
  );
  const numbers = (await service.call("GET", `/studies/${moved.id}/workers`)).workers.map(
    ({ number }) => number,
  );
  assert.deepEqual([moved.workers, numbers], [3, [1, 3, 4]]);
});

test("the model forgets them, even if a fit of their answers was about to be published", async () => {
  const study = await draft(service, { mode: "map" });
  await importPairs(service, study, [favouring([0.85, 0.85])], { each: 300, prefix: "many" });
  const both = await importPairs(service, study, [favouring([0.2, 0.2])], {
    each: 60,
    prefix: "few",
    seed: 2,
  });
  assert.ok(both.best.p0 > 0.6);
  let erased = false;
  const erasing = service
    .sql(
      `SELECT lock_study(${study.id});
    DO $$ BEGIN
      FOR turn IN 1..6000 LOOP
        EXIT WHEN EXISTS (SELECT FROM job WHERE kind = 'fit' AND pg_backend_pid() = ANY (pg_blocking_pids(holder)));
        PERFORM pg_sleep(0.01);
      END LOOP;
    END $$;
    SELECT erase_worker(${study.id}, 1, false)`,
    )
    .finally(() => (erased = true));
  await until(() => erased || service.sql(`SELECT queue_job('fit', ${study.id})`).then(() => false));
  await erasing;
  const { best } = await service.studyWhen(study.id, ({ fitted }) => fitted === 60);
  assert.ok(best.p0 < 0.4 && best.p1 < 0.4, JSON.stringify(best));

  await erase(study, 2);
  const empty = await service.call("GET", `/studies/${study.id}`);
  assert.deepEqual([empty.answers, empty.fitted, empty.workers, empty.best], [0, 0, 0, undefined]);
});

test("a classic search keeps the other answers of the rounds that lose one, and finishes", async () => {
  const study = await running(service, { method: "classic", budget: { answers: 22 } });
  await answerAs(service, study, [..."abcdeabcdefg"], 1);
  await erase(study, 1);
  const { best } = await service.studyWhen(study.id, ({ fitted }) => fitted === 10);
  assert.notDeepEqual(best, { p0: 0.5, p1: 0.5 });
  await answerAs(service, study, ["h"], 10);
  assert.equal((await service.fitted(study.id, 20)).state, "finished");
});

test("a paid worker is erased once paid, and the ledger stays as it was", async () => {
  const study = await launch("prolific", { answers: 8 });
  const worker = await study.arrive();
  const { code } = await worker.work();
  refused(await erase(study, 1, "?owed=forget"), 409, /still open/);
  study.market.submit(worker.submission, code);
  await study.paid(worker);
  await study.buy({ bonus: 50, workers: [worker.id] });
  const ledger = await study.ledgerWhen(({ entries }) => entries.every(({ state }) => state === "done"));

  assert.equal((await erase(study, 1)).status, 200);
  await study.polls();
  assert.deepEqual(await study.get("/ledger"), ledger);
  assert.ok(!(await isStored(worker.id)));
  await study.paid(await study.complete());
});

test("someone who is owed is erased only when the owner says so, and the platform does not bring their id back", async () => {
  const study = await launch("prolific", { answers: 8 });
  const worker = await study.arrive();
  await worker.work();
  study.market.release(worker.submission, "returned");
  await study.listed(worker, /unpaid/);
  const command = (...args) => crowdtune(service, ["erase", study.id, 1, ...args]).ended;
  assert.equal((await command()).status, 5);
  assert.match((await command("--yes")).stderr, /unpaid.*--forget-owed/);
  assert.equal((await command("--yes", "--forget-owed")).status, 0);
  await study.polls();
  await until(async () => (await study.get("/ledger")).attention.length === 0);
  assert.ok(!(await isStored(worker.id)));
});
