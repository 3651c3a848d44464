// Erasing those who have no number, because they gave no answer.
import assert from "node:assert/strict";
import { test } from "node:test";
import { launch as crowdtune } from "../cli/support.js";
import { refused, until, usePlatforms } from "../paid/support.js";
import { join, running } from "../support/crowd.js";
import { run } from "../support/service.js";

const { service, launch } = await usePlatforms();
const erase = ({ id }, worker) => service.request("POST", `/studies/${id}/workers/erase`, { worker });
const everything = async () =>
  (await run("pg_dump", ["--data-only", await service.database()], { maxBuffer: 1 << 28 })).stdout;

test("someone who was turned away by the colour check leaves no trace, and the others are untouched", async () => {
  const study = await running(service, { crowd: { colour_check: true } });
  await (await join(service, study, "stays")).work(undefined, 2);
  const { best } = await service.fitted(study.id, 2);
  const visitor = { worker: "id-to-forget", name: "Name To Forget", colour_vision: false };
  await service.call("POST", "/worker/join", { token: study.join_token, ...visitor });
  assert.match(await everything(), /Name To Forget/);

  assert.equal(
    (await crowdtune(service, ["erase", study.id, "--by-id", visitor.worker, "-y"]).ended).status,
    0,
  );
  assert.doesNotMatch(await everything(), /id-to-forget|Name To Forget/);
  const after = await service.call("GET", `/studies/${study.id}`);
  assert.deepEqual([after.workers, after.fitted, after.best], [1, 2, best]);
  refused(await erase(study, visitor.worker), 404, /knows nobody/);

  assert.deepEqual((await erase(study, "stays")).body.workers, []);
  assert.equal((await service.call("GET", `/studies/${study.id}`)).answers, 0);
});

test("so does one who took a place on a platform and returned it", async () => {
  const study = await launch("prolific");
  const { id, submission } = await study.arrive();
  await until(() => erase(study, id).then(({ status }) => status !== 404));
  refused(await erase(study, id), 409, /still open/);
  study.market.release(submission, "returned");
  await until(() => erase(study, id).then(({ status }) => status === 200));
  await study.polls();
  assert.ok(!(await everything()).includes(id));
});
