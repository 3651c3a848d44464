// The platforms' keys, and the address that workers are sent to.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { freePort, run, startService } from "../support/service.js";
import { PLATFORMS, PaidStudy, refused, storeKey, usePlatforms } from "./support.js";

const { service, fakes, create, launch } = await usePlatforms();

/** Everything that the service keeps or says, but for its secret. */
async function everythingKept(study) {
  const database = await readFile(join(service.data, "run", "database"), "utf8");
  const dump = await run("pg_dump", ["-d", database], { maxBuffer: 1 << 28 });
  assert.ok(/^COPY \w+\.account /m.test(dump.stdout));
  const paths = ["", "/ledger", "/workers", "/answers.csv", "/sittings.csv"].map((path) => study.path + path);
  const replies = await Promise.all(
    [...paths, "/platforms", "/studies"].map((path) => service.call("GET", path)),
  );
  const texts = replies.map((body) => (Buffer.isBuffer(body) ? String(body) : JSON.stringify(body)));
  return [dump.stdout, service.log, ...texts].join("\n");
}

for (const platform of PLATFORMS) {
  const market = fakes[platform];

  test(`${platform}: a key is checked when it is stored, and a quote needs a good one`, async () => {
    const study = await create(platform);
    await service.call("DELETE", `/platforms/${platform}`);
    refused(await study.askQuote(), 422, /key/);
    refused(
      await service.request("PUT", `/platforms/${platform}`, { key: "a\r\nX-Other: b" }),
      422,
      /^key: /,
    );
    assert.match((await storeKey(service, platform, { key: "mistyped" })).problem, /key|token/i);
    refused(await study.askQuote(), 422, /key|token/i);
    const { has_key, problem, currency, balance, tried_live } = await storeKey(service, platform);
    assert.deepEqual([has_key, problem, tried_live], [true, null, false]);
    assert.deepEqual([currency, balance], [market.currency, Math.floor(market.available())]);
  });

  test(`${platform}: a revoked key is reported, a new one pays what is due, and neither is shown`, async () => {
    const [old, fresh] = [`old-${market.newId()}`, `fresh-${market.newId()}`];
    await storeKey(service, platform, { key: (market.key = old) });
    const study = await launch(platform, { answers: 2 });
    const worker = await study.arrive();
    await worker.work(1);
    refused(await service.request("DELETE", `/platforms/${platform}`), 409, /needs this key/);
    // Some services quote the key that they refuse.
    const quoting = {
      status: 401,
      headers: {},
      text: JSON.stringify({ error: { detail: `Bad key ${old}` } }),
    };
    fakes.faults.script(new RegExp(market.base), () => quoting, Infinity);
    market.key = fresh;
    market.submit(worker.submission, (await worker.work()).code);
    await study.when(({ problem }) => /key|token/i.test(problem));
    let kept = await everythingKept(study);

    fakes.faults.clear();
    await storeKey(service, platform, { key: fresh });
    await study.paid(worker);
    await study.when(({ problem }) => problem === null);
    kept += await everythingKept(study);
    await storeKey(service, platform, { key: (market.key = "fake-key") });
    for (const key of [old, fresh])
      for (const encoding of ["utf8", "hex", "base64"])
        assert.ok(!kept.includes(Buffer.from(key).toString(encoding)), `${key} is kept, in ${encoding}`);
  });
}

test("a link platform's secret is neither shown nor stored in the clear", async () => {
  const secrets = { sona: fakes.sona.completionUrl(fakes.url), microworkers: fakes.microworkers.secret };
  for (const [platform, secret] of Object.entries(secrets)) {
    const spec = { subject: { kind: "custom" }, parameters: [{ name: "a", min: 0, max: 1 }] };
    const { id } = await service.call("POST", "/studies", { ...spec, crowd: { platform, secret } });
    const kept = await everythingKept({ path: `/studies/${id}` });
    assert.ok(!kept.includes(fakes.sona.creditToken) && !kept.includes(fakes.microworkers.secret));
  }
});

test("nothing is quoted unless the public URL reaches this very service", async () => {
  const env = { CROWDTUNE_FAKE_PLATFORMS: fakes.url };
  const other = await startService({ env });
  try {
    await storeKey(other, "prolific");
    const study = await new PaidStudy(other, fakes, "prolific").create();
    const restartAt = async (url) => {
      await other.halt();
      other.env.CROWDTUNE_PUBLIC_URL = url;
      await other.start();
    };
    for (const wrong of [`http://127.0.0.1:${await freePort()}`, fakes.url, service.url]) {
      await restartAt(wrong);
      refused(await study.askQuote(), 422, /public|CROWDTUNE_PUBLIC_URL/i);
    }
    await restartAt(other.url);
    const quote = await study.quote();

    // It is checked again before publishing.
    await restartAt(service.url);
    await study.confirm(quote);
    await study.when(({ problem }) => /public|CROWDTUNE_PUBLIC_URL/i.test(problem));
    assert.equal(study.remote, undefined);
    await restartAt(other.url);
    assert.ok((await study.opened()).remote.fields.external_study_url.startsWith(`${other.url}/join/`));
  } finally {
    await other.stop();
  }
});
