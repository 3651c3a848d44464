// Jobs that bring down the engine's process, and failures that only look like it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { join, running, useService } from "../api/support.js";
import { until } from "../support/service.js";
import { holdLock, untilBlocked } from "./support.js";

const service = await useService();

// A study that is listed in `poison` hangs in the middle of its fit, for as long as a lock is held, and then fails.
await service.sql(`
  CREATE TABLE poison (study_id bigint);
  CREATE FUNCTION hang() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF new.study_id IN (SELECT study_id FROM poison) THEN PERFORM pg_advisory_xact_lock(7), 1 / (0 * random())::integer; END IF;
    RETURN new;
  END $$;
  CREATE TRIGGER hang BEFORE INSERT ON model FOR EACH ROW EXECUTE FUNCTION hang()`);

async function answeredStudy({ poisoned }) {
  const study = await running(service, { crowd: { platform: "me" } });
  const worker = await join(service, study, "me");
  const task = await worker.task();
  if (poisoned) await service.sql(`INSERT INTO poison VALUES (${study.id})`);
  await worker.answer(task, 0.5);
  return { study, worker };
}

const fitJob = (study, what) =>
  service.sql(`SELECT ${what} FROM job WHERE kind = 'fit' AND target = ${study.id}`);
const hanging = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE wait_event = 'advisory'";

/** Kills the lanes of the engine, of which one is in the middle of a fit. */
async function killLanes() {
  const [, ...lanes] = (await service.processes()).filter(({ args }) => args.includes("lib/engine"));
  for (const { pid } of lanes) process.kill(pid, "SIGKILL");
}

test("a job that crashes every time is set aside and shown, stops no other study, and can be tried again", async () => {
  const release = await holdLock(service, "SELECT pg_advisory_xact_lock(7)");
  const { study, worker } = await answeredStudy({ poisoned: true });
  for (let crashes = 1; crashes <= 5; crashes++) {
    await untilBlocked(service);
    const holder = await fitJob(study, "holder");
    await killLanes();
    await service.sql(`${hanging} AND pid = ${holder}`);
    await until(async () => (await fitJob(study, "crashes")) === String(crashes), `crash ${crashes}`);
    if (crashes < 5) await service.sql(`UPDATE job SET due_at = now() WHERE kind = 'fit' AND holder IS NULL`);
  }
  const shown = await service.call("GET", `/studies/${study.id}`);
  assert.equal(shown.set_aside, true);
  assert.match(
    shown.problem,
    /fit job was set aside after 5 tries: the engine crashed while at it \(Killed\)/,
  );

  await worker.work(undefined, 2);
  await service.fitted((await answeredStudy({ poisoned: false })).study.id, 1);
  assert.equal(await fitJob(study, "attempts || ' ' || (due_at > now() + interval '23 hours')"), "5 true");

  await release();
  await service.sql("DELETE FROM poison");
  const retried = await service.call("POST", `/studies/${study.id}/retry`);
  assert.deepEqual([retried.set_aside, retried.problem], [false, null]);
  assert.equal((await service.fitted(study.id, 3)).answers, 3);
});

test("a job that hangs in the database is ended in time, and lets go of its study", async (t) => {
  const allow = (seconds) =>
    service.sql(
      `CREATE OR REPLACE FUNCTION longest_job_seconds() RETURNS integer LANGUAGE sql AS 'SELECT ${seconds}'`,
    );
  assert.equal(await service.sql("SELECT longest_job_seconds()"), "600");
  const release = await holdLock(service, "SELECT pg_advisory_xact_lock(7)");
  t.after(() => allow(600).then(release));
  const { study, worker } = await answeredStudy({ poisoned: true });
  await untilBlocked(service);
  await allow(1);
  await service.sql(`UPDATE job SET crashes = 4 WHERE kind = 'fit' AND target = ${study.id}; ${hanging}`);
  const { problem } = await service.studyWhen(study.id, ({ set_aside }) => set_aside);
  assert.match(problem, /fit job was set aside .*it took too long/);
  await allow(600);
  const waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'advisory'";
  await until(async () => (await service.sql(waiting)) === "0", "its query to end", 15000);
  await worker.work(undefined, 1);
});

test("losing the database under a job, however often, never sets it aside", async () => {
  const release = await holdLock(service, "SELECT pg_advisory_xact_lock(7)");
  const { study } = await answeredStudy({ poisoned: true });
  for (let attempt = 1; attempt <= 6; attempt++) {
    await until(() => service.sql(`UPDATE job SET due_at = now() WHERE kind = 'fit'; ${hanging}`));
    await until(async () => (await fitJob(study, "attempts")) >= attempt);
  }
  assert.equal(await fitJob(study, "crashes"), "0");
  await service.sql("DELETE FROM poison; UPDATE job SET due_at = now() WHERE kind = 'fit'");
  await release();
  await until(async () => {
    await service.sql("UPDATE job SET due_at = now() WHERE kind = 'fit'");
    return (await service.call("GET", `/studies/${study.id}`)).fitted === 1;
  });
});

test("a payment job that fails all through a platform's outage is still tried every minute", async () => {
  const outage = `
    BEGIN; INSERT INTO job (kind, target, due_at) VALUES ('recruit', 999999, '2000-01-01');
    DO $$ BEGIN FOR i IN 1..50 LOOP
      UPDATE job SET due_at = '2000-01-01' WHERE target = 999999;
      PERFORM claim_job('{recruit}', false);
      PERFORM fail_job('recruit', 999999, 'the platform answered 503', 0);
    END LOOP; END $$;
    SELECT attempts, is_set_aside(job), due_at < now() + interval '1 minute' FROM job WHERE target = 999999; ROLLBACK`;
  assert.equal(await service.sql(outage), "50|f|t");
});
