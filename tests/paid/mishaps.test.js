// Calls that fail, or whose outcome is unclear.
import assert from "node:assert/strict";
import { test } from "node:test";
import { MINUTE } from "../../fakes/clock.js";
import { FAULTS, delayed } from "../../fakes/faults.js";
import { isOpen } from "../../fakes/market.js";
import { CALLS, PLATFORMS, refused, until, usePlatforms } from "./support.js";

const { service, fakes, create, launch } = await usePlatforms();
const BONUS = 105;

/** Carries the call out, and kills a part of the service before it hears so. */
const killing = (part) => async (act) => {
  const reply = act();
  await service.kill(part);
  return reply;
};

const LOST_REPLIES = {
  "a 502": "done, then 502",
  "a dropped connection": "done, then dropped",
  "a hang": "done, then hang",
  "a cut-off reply": "done, then cut off",
  "the engine's death": killing(/lib\/engine/),
};

/** A settled study of one worker, for whom a bonus has been quoted. */
async function withBonusQuote(platform) {
  const study = await launch(platform, { answers: 2 });
  const worker = await study.complete();
  await study.settled();
  const quote = await study.quote({ bonus: BONUS, workers: [worker.id] });
  const before = fakes.calls(study.calls.pay).length;
  return {
    study,
    worker,
    quote,
    payCalls: () => fakes.calls(study.calls.pay).length - before,
    arrived: () => study.market.paid(worker.submission, "bonus"),
    becomes: (state) => study.ledgerWhen(({ entries }) => entries.at(-1).state === state),
  };
}

for (const platform of PLATFORMS) {
  const market = fakes[platform];

  for (const [mishap, fault] of Object.entries(LOST_REPLIES))
    test(`${platform}: nothing is done twice when each write is followed by ${mishap}`, async () => {
      const writes = ["create", "publish", "approve", "raise", "pay"];
      const faults = writes.map((write) => fakes.faults.script(CALLS[platform]()[write], fault));
      const study = await launch(platform, { answers: 2 });
      const first = await study.complete();
      await study.paid(first);
      await study.buy({ answers: 2 });
      await study.buy({ bonus: BONUS, workers: [first.id] });
      await study.complete();
      const { entries, committed, attention } = await study.settled();
      assert.ok(faults.every(({ left }) => left === 0));
      assert.deepEqual([study.counterparts.length, study.remote.places, attention], [1, 2, []]);
      assert.deepEqual(market.paid(first.submission).sort(), [study.remote.reward, BONUS].sort());
      assert.deepEqual(new Set(entries.map(({ state }) => state)), new Set(["done"]));
      assert.ok(Math.abs(committed - market.exposure(study.remote)) < entries.length);
    });

  test(`${platform}: a draft whose reply was lost is found again behind pages of newer ones`, async () => {
    market.pageLimit = 3;
    fakes.faults.script(CALLS[platform]().create, (act) => {
      act();
      for (let i = 0; i < 7; i++)
        market.draft({ name: "Other", reward: 100, places: 1, timeLimit: 9, fields: {} });
      return "drop";
    });
    assert.equal((await launch(platform)).counterparts.length, 1);
  });

  test(`${platform}: a draft that is created long after its call timed out is not published too`, async () => {
    fakes.faults.script(CALLS[platform]().create, delayed(3000));
    const from = fakes.log.length;
    const study = await launch(platform);
    await until(() => fakes.log.slice(from).find(({ fault }) => fault).status);
    await study.polls();
    assert.equal(study.counterparts.filter(isOpen).length, 1);
  });

  test(`${platform}: no failed read is taken for news`, async () => {
    const study = await launch(platform, { spare_places: 1 });
    const worker = await study.arrive();
    await worker.work(1);
    for (const name of Object.keys(FAULTS).filter((name) => !name.startsWith("done"))) {
      const fault = fakes.faults.script(study.calls.list, name);
      await until(() => fault.left === 0, name);
      await study.polls(1);
    }
    assert.deepEqual(
      [(await study.get()).state, study.remote.state, study.remote.places],
      ["running", "live", 2],
    );
    market.submit(worker.submission, (await worker.work()).code);
    await study.paid(worker);
  });

  test(`${platform}: Retry-After is obeyed`, async () => {
    const study = await launch(platform);
    fakes.faults.script(study.calls.list, "429 with Retry-After");
    await study.polls(2);
    const calls = fakes.calls(study.calls.list);
    const throttled = calls.findIndex(({ fault }) => fault);
    assert.ok(calls[throttled + 1].at - calls[throttled].at >= 990);
  });

  test(`${platform}: a refused approval is not shown as paid, holds up no other, and is tried again`, async () => {
    const study = await launch(platform, { answers: 6 });
    const worker = await study.arrive();
    const refusal = { status: 400, headers: {}, text: '{"error": {"detail": "Under investigation."}}' };
    const approval = new RegExp(`^POST .*(${worker.id}|${worker.submission.id})`);
    fakes.faults.script(approval, () => refusal, Infinity);
    market.submit(worker.submission, (await worker.work()).code);
    await study.listed(worker, /Under investigation/);
    await study.paid(await study.complete());
    assert.equal((await study.row(worker)).payment, "due");
    fakes.faults.clear();
    await study.paid(worker);
  });

  test(`${platform}: a bonus that is confirmed twice at once is paid once, however late it shows`, async () => {
    const { study, quote, payCalls, arrived, becomes } = await withBonusQuote(platform);
    assert.ok(quote.total >= market.cost(BONUS) && quote.total <= market.cost(BONUS) + 2);
    assert.equal(payCalls(), 0);
    market.bonusDelay = 5 * MINUTE;
    fakes.faults.script(study.calls.pay, "done, then 502");
    await Promise.all([study.confirm(quote), study.confirm(quote)]);
    await until(() => payCalls() === 1);
    await study.polls();
    assert.deepEqual([arrived(), (await study.get("/ledger")).settled], [[], false]);
    fakes.clock.advance(5 * MINUTE);
    await becomes("done");
    assert.deepEqual([payCalls(), arrived()], [1, [BONUS]]);
  });

  test(`${platform}: a bonus is not paid again after the database crashes during the call`, async () => {
    const { study, quote, payCalls, arrived } = await withBonusQuote(platform);
    market.bonusDelay = 5 * MINUTE;
    let hasCrashed = false;
    fakes.faults.script(study.calls.pay, (act) =>
      killing(/postgres/)(act).finally(() => (hasCrashed = true)),
    );
    await study.confirm(quote);
    await until(() => hasCrashed);
    await until(() => study.get().catch(() => false));
    await study.polls();
    fakes.clock.advance(5 * MINUTE);
    await study.settled();
    assert.deepEqual([payCalls(), arrived()], [1, [BONUS]]);
  });

  for (const fault of ["500", "dropped", "hang", "200 with HTML"])
    test(`${platform}: a bonus that may be lost (${fault}) is left to the owner, not sent again`, async () => {
      const { study, worker, quote, payCalls, arrived, becomes } = await withBonusQuote(platform);
      fakes.faults.script(study.calls.pay, fault);
      await study.confirm(quote);
      await until(() => payCalls() === 1);
      await study.polls(2);
      await service.sql(
        `UPDATE ledger_entry SET created_at = now() - interval '2 hours' WHERE study_id = ${study.id}`,
      );
      assert.ok((await becomes("unclear")).settled);
      await study.listed(worker, /not be sent again/);
      assert.deepEqual([payCalls(), arrived()], [1, []]);
    });

  test(`${platform}: a throttled bonus is sent again, and a second one is told from the first`, async () => {
    const { study, worker, quote, arrived } = await withBonusQuote(platform);
    fakes.faults.script(study.calls.pay, "429");
    const second = await study.quote({ bonus: BONUS, workers: [worker.id, worker.id] });
    for (const each of [quote, second]) await study.confirm(each);
    const { entries } = await study.settled();
    assert.deepEqual([arrived(), entries.map(({ state }) => state)], [[BONUS, BONUS], Array(3).fill("done")]);
  });

  test(`${platform}: a bonus that the platform refuses is listed, and costs nothing`, async () => {
    const { study, worker, quote, arrived, becomes } = await withBonusQuote(platform);
    market.balance = 0;
    await study.confirm(quote);
    assert.equal((await becomes("refused")).committed, study.cap - quote.total);
    await study.listed(worker, /funds/);
    assert.deepEqual(arrived(), []);
  });

  test(`${platform}: a rise in fees after a bonus's quote takes nothing past the cap`, async () => {
    const { study, quote } = await withBonusQuote(platform);
    market.feeRate += 0.2;
    await study.confirm(quote);
    await study.settled();
    study.audit();
  });

  test(`${platform}: a bonus is quoted only in whole cents, for workers of the study`, async () => {
    const study = await launch(platform);
    const { id } = await study.complete();
    const ask = (body) => service.request("POST", `${study.path}/quotes`, body);
    for (const bonus of [0, -5, 0.3, "30"]) refused(await ask({ bonus, workers: [id] }), 422, /^bonus: /);
    for (const workers of [undefined, [], ["stranger"], [`${id},9.00\n${id}`]])
      refused(await ask({ bonus: 30, workers }), 422, /^workers/);
  });
}

test("prolific: a lost draft is found again in a list whose pages do not link to each other", async () => {
  Object.assign(fakes.prolific, { linksStudyPages: false, pageLimit: 100 });
  fakes.faults.script(CALLS.prolific().create, "done, then dropped");
  const study = await create("prolific");
  await study.buy();
  assert.equal((await study.opened()).counterparts.length, 1);
});
