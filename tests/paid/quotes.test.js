import assert from "node:assert/strict";
import { test } from "node:test";
import { CALLS, PLATFORMS, refused, until, usePlatforms } from "./support.js";

const { service, fakes, create, launch } = await usePlatforms();
const ADVISED_HOURLY = { GBP: 900, USD: 1200 };
const UNSET = { tasks_per_worker: undefined, spare_places: undefined };

const confirm = (study, { id, total }) =>
  service.request("POST", `${study.path}/quotes/${id}/confirm`, { total });

for (const platform of PLATFORMS) {
  const market = fakes[platform];

  test(`${platform}: by default, at least ten people share the work at the advised rate`, async () => {
    for (const study of [
      { budget: undefined },
      { budget: undefined, mode: "map" },
      { budget: { answers: 25 } },
    ]) {
      const quote = await (await create(platform, { ...UNSET, study })).quote();
      assert.ok(
        quote.places >= 10 && quote.places * quote.tasks_per_worker >= quote.answers,
        JSON.stringify(quote),
      );
      assert.ok((quote.reward * 60) / quote.minutes >= ADVISED_HOURLY[market.currency]);
      assert.equal(quote.currency, market.currency);
      const cost = (places) => places * market.cost(quote.reward);
      for (const [quoted, places] of [
        [quote.expected, quote.places],
        [quote.total, quote.places + quote.spare_places],
      ])
        assert.ok(
          quoted > cost(places) - 1e-6 && quoted <= cost(places) + places,
          `${quoted} for ${places} places`,
        );
    }
  });

  test(`${platform}: nothing is spent until a quote is confirmed, with its own total`, async () => {
    const [study, other, before] = [await create(platform), await create(platform), market.available()];
    const quote = await study.quote();
    refused(await service.request("POST", `${study.path}/start`), 409, /quote/);
    refused(await confirm(study, { ...quote, total: quote.total - 1 }), 409, /^total: /);
    refused(await confirm(study, { id: quote.id }), 422, /^total: /);
    refused(await confirm(other, quote), 404, /quote/);
    const path = `${study.path}/quotes/${quote.id}/confirm`;
    assert.equal((await service.request("POST", path, quote, { authorization: null })).status, 401);
    assert.deepEqual([(await study.get()).state, (await study.get("/ledger")).cap], ["draft", 0]);
    assert.equal(market.available(), before);

    await Promise.all([study.confirm(quote), study.confirm(quote), study.confirm(quote)]);
    await study.opened();
    await study.confirm(quote);
    await study.polls();
    const ledger = await study.get("/ledger");
    assert.deepEqual(
      [study.counterparts.length, study.remote.places, study.remote.reward],
      [1, 2, quote.reward],
    );
    assert.deepEqual([ledger.cap, ledger.places, ledger.status], [quote.total, 2, "live"]);
    assert.equal(ledger.committed, Math.ceil(market.exposure(study.remote) - 1e-6));
  });

  test(`${platform}: a quote goes stale after an hour, an edit, or another's confirmation`, async () => {
    const study = await create(platform);
    const old = await study.quote();
    await service.sql(
      `UPDATE quote SET created_at = created_at - interval '61 minutes' WHERE id = ${old.id}`,
    );
    refused(await confirm(study, old), 409, /hour/);
    const small = await study.quote();
    await service.call("PATCH", study.path, { budget: { answers: 6 } });
    refused(await confirm(study, small), 409, /changed/);
    const [first, second] = [await study.quote(), await study.quote()];
    await study.confirm(first);
    refused(await confirm(study, second), 409, /changed/);
    assert.equal((await study.opened()).remote.places, 3);
  });

  test(`${platform}: audience filters reach the platform as given`, async () => {
    const [field, filters] = {
      prolific: ["filters", [{ filter_id: "age", selected_range: { lower: 18, upper: 40 } }]],
      connect: ["demographicTargeting", { locations: ["US"], languages: ["en"] }],
    }[platform];
    assert.deepEqual((await launch(platform, { filters })).remote.fields[field], filters);
  });

  test(`${platform}: a quote that the balance cannot cover is refused`, async () => {
    market.balance = 10;
    refused(await (await create(platform)).askQuote(), 422, /balance|funds/i);
  });

  test(`${platform}: if funds run out after the quote, the owner is told, and a top-up publishes`, async () => {
    const study = await create(platform);
    const quote = await study.quote();
    market.balance -= 100_000;
    await study.confirm(quote);
    await study.when(({ problem }) => /balance|funds/i.test(problem));
    assert.equal(study.remote, undefined);
    market.balance += 100_000;
    await study.opened();
    await study.when(({ problem }) => problem === null);
    assert.equal(study.counterparts.length, 1);
    assert.equal((await study.get("/ledger")).committed, quote.total);
  });

  test(`${platform}: a rise in fees after the quote stops the publishing, until a new quote`, async () => {
    const study = await create(platform);
    const quote = await study.quote();
    market.feeRate += 0.2;
    await study.confirm(quote);
    await study.when(({ problem }) => /more than the confirmed/.test(problem));
    assert.deepEqual([study.remote, (await study.get("/ledger")).committed], [undefined, 0]);
    await study.buy({ answers: 2 });
    await until(() => study.remote?.places === 3);
  });

  test(`${platform}: a rise in fees after publishing buys no spare place past the cap`, async () => {
    const study = await launch(platform, { answers: 2, spare_places: 1 });
    market.feeRate += 0.2;
    market.submit((await study.arrive()).submission, null);
    await study.when(({ problem, state }) => state === "finished" || /more than the confirmed/.test(problem));
    assert.equal(study.remote.places, 1);
  });

  test(`${platform}: at unchanged fees, every spare place can be bought`, async () => {
    const study = await launch(platform, { answers: 2, spare_places: 2 });
    for (let i = 0; i < 3; i++) market.submit((await study.arrive()).submission, null);
    const { places, attention } = await study.settled();
    assert.deepEqual([places, attention.length], [3, 3]);
  });

  test(`${platform}: a study that is finished before it could be published costs nothing`, async () => {
    const study = await create(platform);
    const fault = fakes.faults.script(CALLS[platform]().publish, "500", 1000);
    await study.buy();
    await until(() => fault.left < 1000);
    await study.post("/finish");
    assert.equal((await study.settled()).committed, 0);
    assert.equal(study.remote, undefined);
  });
}

test("prolific: a reward below the least allowed is refused before anything is confirmed", async () => {
  const spec = { subject: { kind: "custom" }, parameters: [{ name: "a", min: 0, max: 1 }] };
  const crowd = { platform: "prolific", minutes: 10, reward: 99 };
  let reply = await service.request("POST", "/studies", { ...spec, crowd });
  if (reply.status === 201) reply = await (await create("prolific", crowd)).askQuote();
  refused(reply, 422, /reward/);
});

test("prolific: a filter that the platform refuses is named as the study's problem", async () => {
  const study = await create("prolific", { filters: [{ filter_id: "age" }] });
  await study.buy();
  await study.when(({ problem }) => /filters/.test(problem));
  assert.equal(study.counterparts.length, 0);
});

test("connect: pricing leaves no draft behind", async () => {
  const before = fakes.connect.studies.size;
  await (await create("connect")).quote();
  const added = [...fakes.connect.studies.values()].slice(before);
  assert.deepEqual(new Set(added.map(({ state }) => state)), new Set(["archived"]));
});
