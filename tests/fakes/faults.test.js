import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { MINUTE } from "../../fakes/clock.js";
import { FAULTS } from "../../fakes/faults.js";
import { Refusal } from "../../fakes/http.js";
import { placesTaken, sum } from "../../fakes/market.js";
import { Fakes } from "../../fakes/server.js";
import { until } from "../support/service.js";
import { PROLIFIC_STUDY, useFakes } from "./support.js";

test("every fault spoils the reply, and only those that say so carry the request out", async (t) => {
  const { prolific, fakes } = await useFakes(t);
  for (const name of Object.keys(FAULTS)) {
    const before = fakes.prolific.studies.size;
    fakes.faults.script(/^POST \S+\/studies\/ /, name);
    const reply = prolific("POST", "/studies/", PROLIFIC_STUDY).catch(() => null);
    await until(() => fakes.log.at(-1)?.fault === name);
    if (!name.endsWith("hang")) assert.equal((await reply)?.body.id, undefined, name);
    assert.equal(fakes.prolific.studies.size - before, name.startsWith("done") ? 1 : 0, name);
  }
  assert.equal((await prolific("POST", "/studies/", PROLIFIC_STUDY)).status, 201);
});

test("a seed decides which calls go wrong", async (t) => {
  const { prolific, fakes } = await useFakes(t);
  async function run(seed) {
    fakes.faults.scatter({ seed, reads: 0.5, writes: 0, names: ["429", "500"] });
    const statuses = [];
    while (statuses.length < 20) statuses.push((await prolific("GET", "/users/me/")).status);
    return statuses;
  }
  const first = await run(1);
  assert.deepEqual(new Set(first), new Set([200, 429, 500]));
  assert.deepEqual(await run(1), first);
  assert.notDeepEqual(await run(2), first);
});

test("whatever is done, the books add up and nothing is overdrawn", () => {
  const actions = {
    take: (market, study) => market.takePlace(study),
    submit: (market, _, submission) => market.submit(submission, null),
    approve: (market, _, submission) => market.approve(submission),
    reject: (market, _, submission) => market.reject(submission),
    bonus: (market, _, submission) => market.payBonuses([{ submission, amount: 70 }]),
    raise: (market, study) => market.raise(study, study.places + 1),
    stop: (_, study) => (study.state = "stopped"),
    raiseFee: (market) => (market.feeRate += 0.1),
    wait: (market) => market.clock.advance(4 * MINUTE),
  };
  const steps = fc.array(fc.tuple(fc.constantFrom(...Object.keys(actions)), fc.nat()), { minLength: 60 });
  const property = fc.property(steps, (taken) => {
    const market = Object.assign(new Fakes(1).prolific, { balance: 1000 });
    const study = market.draft({ name: "", reward: 100, places: 3, timeLimit: 10, fields: {} });
    market.publish(study);
    market.takePlace(study);
    for (const [name, index] of taken) {
      try {
        actions[name](market, study, study.submissions[index % study.submissions.length]);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
      assert.ok(market.available() > -1e-6 && placesTaken(study) <= study.places);
    }
    const spent = sum(market.payments.map(({ cost }) => cost));
    assert.ok(Math.abs(1000 - spent - market.balance) < 1e-6 && spent <= market.exposure(study) + 1e-6);
    for (const each of study.submissions)
      assert.deepEqual(market.paid(each, "reward"), each.state === "approved" ? [100] : []);
  });
  fc.assert(property, { seed: 1 });
});
