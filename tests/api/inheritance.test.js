// What a study takes from earlier ones: it is fixed once, and is no window onto a study that has become hidden.
import assert from "node:assert/strict";
import { test } from "node:test";
import { designer, share } from "../support/team.js";
import { draft, favouring, join, running, useService } from "./support.js";

const service = await useService();
const [author, colleague] = [await designer(service, "author"), await designer(service, "colleague")];
const START = { p0: 0.5, p1: 0.5 };

async function earlierStudy() {
  const study = await running(author, { crowd: { platform: "me" } });
  await (await join(service, study, "w")).work(favouring([0.9, 0.1]), 15);
  return service.fitted(study.id, 15);
}

/** The best design before any answer. */
async function inheritedBest(who, { id }) {
  await who.call("GET", `/studies/${id}/mine/task`);
  return JSON.parse(await service.sql(`SELECT facts -> 'best' FROM taste WHERE study_id = ${id}`));
}
const isNear = (a, b, within) => Math.hypot(a.p0 - b.p0, a.p1 - b.p1) < within;

test("a study keeps what it inherited when the earlier one is deleted, also through an erasure", async () => {
  const past = await earlierStudy();
  const [heir, twin] = [
    await running(author, { start_from: [past.id] }),
    await running(author, { start_from: [past.id] }),
  ];
  const answer = async (study, worker) => {
    const row = `worker,left_p0,left_p1,right_p0,right_p1,answer\n${worker},0.4,0.4,0.6,0.6,3\n`;
    await author.call("POST", `/studies/${study.id}/answers`, row);
  };
  await answer(twin, "stays");
  const { best } = await service.fitted(twin.id, 1);
  assert.ok(!isNear(best, START, 0.1), JSON.stringify(best));

  await (await join(service, heir, "first")).task();
  await author.call("DELETE", `/studies/${past.id}`);
  await answer(heir, "stays");
  assert.deepEqual((await service.fitted(heir.id, 1)).best, best);
  await answer(heir, "leaves");
  await author.call("DELETE", `/studies/${heir.id}/workers/2`);
  assert.deepEqual((await service.fitted(heir.id, 1)).best, best);
});

test("a draft stops starting from a study that is no longer shared with its author", async () => {
  const past = await earlierStudy();
  await share(author, past, colleague, "view");
  const spec = { start_from: [past.id] };
  const [waiting, begun] = [await draft(colleague, spec), await running(colleague, spec)];
  assert.ok(!isNear(await inheritedBest(colleague, waiting), START, 0.1));
  await (await join(service, begun, "w")).task();

  await author.call("DELETE", `/studies/${past.id}/sharing/members/${colleague.id}`);
  const changed = await colleague.call("PATCH", `/studies/${waiting.id}`, { seed: 2 });
  assert.deepEqual(changed.start_from, []);
  assert.ok(isNear(await inheritedBest(colleague, waiting), START, 0.1));
  assert.deepEqual((await colleague.call("GET", `/studies/${begun.id}`)).start_from, [past.id]);
  assert.deepEqual((await colleague.call("POST", `/studies/${begun.id}/copy`)).start_from, []);
});

test("a copy starts only from the studies that its maker can see", async () => {
  const [hidden, seen] = [await earlierStudy(), await earlierStudy()];
  const heir = await draft(author, { start_from: [hidden.id, seen.id] });
  await share(author, heir, colleague, "manage");
  await share(author, seen, colleague, "view");
  assert.deepEqual((await colleague.call("POST", `/studies/${heir.id}/copy`)).start_from, [seen.id]);
});
