// A designer's right to spend.
import assert from "node:assert/strict";
import { test } from "node:test";
import { allow, designer, share } from "../support/team.js";
import { PaidStudy, refused, usePlatforms } from "./support.js";

const { service, fakes, launch } = await usePlatforms();
const confirm = (who, study, { id, total }) =>
  who.request("POST", `${study.path}/quotes/${id}/confirm`, { total });
const spent = async (member) => (await member.call("GET", "/me")).allowances.map((each) => each.spent);

test("confirmations at the same moment can't pass the limit together, and a repeat is charged once", async () => {
  const member = await designer(service, "racer");
  const studies = await Promise.all(
    [1, 2, 3, 4, 5, 6].map(() => new PaidStudy(member, fakes, "prolific").create()),
  );
  refused(await studies[0].askQuote(), 403, /no right to spend/);
  await allow(service, member, 1);
  const quotes = await Promise.all(studies.map((study) => study.quote()));
  const { total } = quotes[0];
  await allow(service, member, 3 * total - 1);
  const replies = await Promise.all(
    [...studies, ...studies].map((study, i) => confirm(member, study, quotes[i % 6])),
  );
  assert.equal(replies.filter(({ status }) => status === 200).length, 4);
  refused(
    replies.find(({ status }) => status !== 200),
    403,
    /GBP, and you have \d+\.\d\d left/,
  );
  assert.deepEqual(await spent(member), [2 * total]);
  const states = await Promise.all(studies.map(async (study) => (await study.get()).state));
  assert.equal(states.filter((state) => state === "draft").length, 4);

  await service.sql(`DELETE FROM study WHERE author_id = ${member.id} AND state = 'draft'`);
  for (const study of studies.filter((_, i) => states[i] !== "draft")) await study.post("/finish");
});

test("more answers, bonuses and resuming need the right too, whoever made the study or the quote", async () => {
  const study = await launch("prolific");
  const member = await designer(service, "helper");
  await share(service, study, member, "manage");
  const worker = await study.complete();
  await study.post("/pause");
  refused(await member.request("POST", `${study.path}/resume`), 403, /no right to spend/);
  refused(await member.request("POST", `${study.path}/extend`, { answers: 2 }), 409, /quote/);
  refused(await member.request("POST", `${study.path}/join-link/replace`), 409, /Pause/);

  let used = 0;
  for (const request of [{ answers: 2 }, { bonus: 50, workers: [worker.id] }]) {
    const quote = await study.quote(request);
    await allow(service, member, 1e6, "USD");
    await allow(service, member, used + quote.total - 1);
    refused(await confirm(member, study, quote), 403, /left to spend/);
    await allow(service, member, (used += quote.total));
    assert.equal((await confirm(member, study, quote)).status, 200);
    study.confirmed.set(quote.id, quote.total);
  }
  await allow(service, member, 0);
  assert.deepEqual(await spent(member), [used, 0]);
});

test("a designer learns which platforms can be used, and nothing of the account", async () => {
  const { platforms } = await (await designer(service, "curious")).call("GET", "/platforms");
  const { has_key, currency, balance, workspace, project } = platforms[0];
  assert.deepEqual([has_key, currency, balance, workspace, project], [true, "GBP", null, null, null]);
});
