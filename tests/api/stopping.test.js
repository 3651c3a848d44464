import assert from "node:assert/strict";
import { test } from "node:test";
import { voteCoverage } from "../support/votes.js";
import { draft, favouring, join, refused, running, takeTurns, useService, workerIds } from "./support.js";

const service = await useService();
const IDEAL = [0.8, 0.2];

/** The study, once it has been answered to its end. */
async function play(study) {
  await takeTurns(service, study, workerIds(20), favouring(IDEAL));
  return service.idle(study.id);
}

test("an easy study stops itself only if asked to, and only once", async () => {
  const plain = await play(await running(service, { budget: { answers: 70 } }));
  assert.deepEqual([plain.spent, plain.stopped_early, plain.budget.stop_early], [70, false, false]);
  const outlook = await service.call("GET", `/studies/${plain.id}/outlook?more=50`);
  assert.ok(
    outlook.settled && outlook.gain <= outlook.shortfall && outlook.low > 0.5,
    JSON.stringify(outlook),
  );

  const predicted = await service.call("POST", `/studies/${plain.id}/predict`, {
    designs: [plain.best],
    against: [0.5, 0.5],
    were_best: true,
  });
  assert.ok(
    Math.abs(predicted.share[0] - outlook.share) < 1e-6,
    "the history and the outlook state one share",
  );

  for (const spec of [{ mode: "map" }, { method: "classic" }]) {
    const { id } = await draft(service, spec);
    refused(
      await service.request("PATCH", `/studies/${id}`, { budget: { stop_early: true } }),
      422,
      /only an adaptive/,
    );
  }
  const study = await running(service);
  await service.call("PATCH", `/studies/${study.id}`, { budget: { stop_early: true } });
  const stopped = await play(study);
  assert.ok(stopped.stopped_early && stopped.spent <= 70, `spent ${stopped.spent}`);
  assert.ok(Math.hypot(stopped.best.p0 - IDEAL[0], stopped.best.p1 - IDEAL[1]) < 0.12);
  const extended = await play(await service.call("POST", `/studies/${study.id}/extend`, { answers: 4 }));
  assert.deepEqual([extended.spent, extended.stopped_early], [stopped.spent + 4, false]);
});

test("a study for an audience stops itself too, once its segments have answered", async () => {
  const audience = { questions: [{ name: "age", choices: ["Young", "Old"] }], weights: { Young: 1, Old: 2 } };
  const study = await running(service, { audience, budget: { answers: 200, stop_early: true } });
  for (const [i, worker] of workerIds(20).entries())
    await service.call("POST", "/worker/join", {
      token: study.join_token,
      worker,
      audience: { age: i % 2 ? "Old" : "Young" },
    });
  const { stopped_early, spent } = await play(study);
  assert.ok(stopped_early && spent >= 20, `spent ${spent}`);
});

test("a vote shows each person the result against the start, on either side, and leaves the result alone", async () => {
  const unanswered = await draft(service);
  refused(await service.request("POST", `/studies/${unanswered.id}/vote`), 409, /with a result/);
  const study = await play(await running(service, { budget: { answers: 12 } }));
  const vote = await service.call("POST", `/studies/${study.id}/vote`, { answers: 20 });
  assert.deepEqual([vote.state, vote.vote_of, vote.vote.design], ["draft", study.id, study.best]);
  refused(await service.request("PATCH", `/studies/${vote.id}`, { mode: "optimize" }), 409, /vote/);

  const open = await service.call("POST", `/studies/${vote.id}/start`);
  const sides = new Set();
  for (let voter = 0; voter < 20; voter++) {
    const done = await (
      await join(service, open, `v${voter}`)
    ).work(({ left, right }) => {
      const resultIsRight = left[0] === 0.5 && left[1] === 0.5;
      assert.ok(Math.abs((resultIsRight ? right : left)[0] - study.best.p0) < 1e-9);
      sides.add(resultIsRight);
      return 3 + (resultIsRight ? 1 : -1) * (voter < 15 ? 2 : voter < 18 ? -1 : 0);
    });
    assert.equal(done.more, false);
  }
  assert.equal(sides.size, 2);
  const after = await service.call("GET", `/studies/${study.id}`);
  const { voters, for_result, for_start, ties, share, low, high, state } = after.vote;
  assert.deepEqual([voters, for_result, for_start, ties, share, state], [20, 15, 3, 2, 0.8, "finished"]);
  assert.ok(low > 0.6 && low < share && high > share && high < 0.95);
  assert.deepEqual(after.best, study.best);
});

test("a vote's 90% interval covers the truth 85 to 95% of the time", async () => {
  for (const ties of [0, 0.25]) {
    const coverage = await voteCoverage(service, 30, ties);
    assert.ok(coverage > 0.85 && coverage < 0.95, String(coverage));
  }
});
