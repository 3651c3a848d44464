import assert from "node:assert/strict";
import { test } from "node:test";
import { draft, favouring, refused, running, takeTurns, useService, workerIds } from "./support.js";

const service = await useService();
const seek = (id, seek_alternatives) =>
  service.request("PATCH", `/studies/${id}`, { budget: { seek_alternatives } });

/** How many of the next sliders are scouts, which are straight. */
async function scouts(study, count) {
  let seen = 0;
  const choose = (task) => {
    seen += task.points.length === 2;
    return favouring([0.8, 0.2])(task);
  };
  await takeTurns(service, study, workerIds(10), choose, count);
  return seen;
}

test("a search looks far afield only while it is asked to, and never in the owner's tasks", async () => {
  const study = await running(service, { budget: { answers: 105, stop_early: false } });
  assert.equal(study.budget.seek_alternatives, false);
  assert.equal(await scouts(study, 14), 0);
  assert.deepEqual((await seek(study.id, true)).body.budget, {
    answers: 105,
    stop_early: false,
    seek_alternatives: true,
  });
  assert.ok((await scouts(study, 40)) >= 10);
  for (let own = 0; own < 6; own++) {
    const task = await service.call("GET", `/studies/${study.id}/mine/task`);
    assert.ok(task.points.length > 2);
    await service.call("POST", `/studies/${study.id}/mine`, { ...task, value: 0.5 });
    await service.idle(study.id);
  }
  assert.equal((await service.call("POST", `/studies/${study.id}/copy`)).budget.seek_alternatives, true);
  await seek(study.id, false);
  await scouts(study, 1); // it was in stock
  assert.equal(await scouts(study, 10), 0);
});

test("only an adaptive search can be asked to", async () => {
  for (const spec of [{ mode: "map" }, { method: "classic" }])
    refused(await seek((await draft(service, spec)).id, true), 422, /seek_alternatives: only an adaptive/);
  refused(await seek((await draft(service)).id, "yes"), 422, /budget.seek_alternatives/);
});
