// Paying a crowd through the pages, against the fake platforms.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { PaidStudy, storeKey } from "../paid/paid-study.js";
import { favouring } from "../support/crowd.js";
import { importPairs } from "../support/pairs.js";
import { until } from "../support/service.js";
import {
  answerSlider,
  button,
  completionCode,
  fromStudyMenu,
  inspect,
  photoFile,
  practise,
  shown,
  taskShown,
  useSite,
} from "./support.js";
import { DARK, TWO } from "./tastes.js";

describe("a paying requester", () => {
  const site = useSite({ fakes: true });
  const studies = async () => (await site.service.call("GET", "/studies")).studies;
  const confirm = (page) => page.getByRole("button", { name: /^Confirm/ });
  const quote = (page) => page.getByRole("dialog", { name: /^Price on/ });
  const figure = async (page, label) =>
    Number(
      (await quote(page).locator("dl > div", { hasText: label }).locator("dd").innerText()).replace(
        /\D/g,
        "",
      ),
    );

  /** Follows a study that was begun on the pages. */
  const takeOver = ({ id, crowd, join_token }) =>
    Object.assign(new PaidStudy(site.service, site.fakes, crowd.platform), {
      id,
      path: `/studies/${id}`,
      token: join_token,
    });

  async function launch(platform, spec) {
    await storeKey(site.service, platform);
    const study = await new PaidStudy(site.service, site.fakes, platform).create(spec);
    await study.buy();
    return study.opened();
  }

  test("goes from a key to a settled ledger, with one worker in a browser", async (t) => {
    const page = await site.owner(t);
    await page.getByRole("link", { name: "Settings" }).click();
    await shown(page, "fake platforms");
    await shown(page, /Prolific, CloudResearch Connect and SONA have never run against a live account/);
    const account = page.getByRole("form", { name: "Prolific" });
    await account.getByLabel("API key").fill("fake-key");
    await button(account, "Save and check").click();
    await shown(account, "£1,000.00");
    assert.equal(await account.getByLabel("API key").inputValue(), "");
    assert.notEqual(await account.getByLabel("Project ID").inputValue(), "");
    await inspect(page, "settings");

    await page.getByRole("link", { name: "New study" }).first().click();
    await page.locator("subject-setup input[type=file]").first().setInputFiles(photoFile("Bay.png"));
    await page.getByLabel("Paid crowd").check();
    await shown(page, "Your balance is £1,000.00");
    await page.getByLabel("Answers to collect").fill("4");
    await page.locator("subject-setup canvas").waitFor();
    await inspect(page, "form");
    await page.getByText("More options").click();
    await page.getByLabel("Tasks per worker").fill("2");
    await page.getByLabel("Audience filters").fill("[oops");
    await button(page, "Crowdsource").click();
    await shown(page, "Audience filters must be JSON");
    await inspect(page, "form-options");
    await page.getByLabel("Audience filters").fill("[]");

    // A refused price loses nothing, and the next try reuses its draft.
    await page.getByLabel("Reward per worker").fill("0.05");
    await button(page, "Crowdsource").click();
    await shown(quote(page), "below the least rate");
    await inspect(page, "refused");
    await button(page, "Back").click();
    await page.getByLabel("Reward per worker").fill("1.15");
    await button(page, "Crowdsource").click();
    await shown(quote(page), "2 people at £1.15");
    await inspect(page, "quote");
    const [expected, most] = [await figure(page, "Expected cost"), await figure(page, "At most")];
    assert.equal(230 + (await figure(page, "Platform fees")), expected);
    assert.ok(most > expected);
    assert.deepEqual(
      (await studies()).map(({ state }) => state),
      ["draft"],
    );
    assert.equal(
      site.fakes.prolific.studies.size,
      0,
      "nothing is on the platform before the price is confirmed",
    );
    await confirm(page).click();
    await shown(page.locator("platform-panel"), "Published");

    const study = takeOver((await studies())[0]);
    const worker = await site.visitor(t);
    await worker.goto(site.fakes.url);
    const opened = worker.context().waitForEvent("page");
    await button(worker, "Take a place yourself").first().click();
    const tab = await opened;
    await shown(tab, "your ID on the platform");
    assert.equal(await tab.getByLabel("Your name").count(), 0);
    await button(tab, "Agree and start").click();
    await practise(tab);
    for (const answered of [0, 1]) {
      await taskShown(tab, answered);
      await answerSlider(tab);
    }
    await shown(tab, "Submission received");
    await tab.goBack();
    assert.equal(await completionCode(tab), study.remote.submissions[0].code);
    await inspect(tab, "worker-done");
    await study.complete();

    await shown(page.locator("platform-panel"), "Settled");
    await shown(page, "£2.30 in rewards approved");
    assert.equal((await study.get("/ledger")).cap, most);
    assert.equal(await page.getByText("This is a rehearsal").count(), 0);
    await inspect(page, "ledger");
  });

  test("is told of a bad key, and can forget it, after which a draft waits for another", async (t) => {
    const page = await site.owner(t, "/settings");
    const account = page.getByRole("form", { name: "CloudResearch Connect" });
    await account.getByLabel("API key").fill("wrong-key");
    await button(account, "Save and check").click();
    await shown(account, "Not working");
    await account.getByRole("alert").waitFor();
    assert.doesNotMatch(await page.content(), /wrong-key/);
    await button(account, "Forget key…").click();
    await button(page, "Forget").click();
    await shown(account, "No key");

    const study = await new PaidStudy(site.service, site.fakes, "connect").create();
    await page.goto(site.service.url + study.path);
    await fromStudyMenu(page, "Crowd and budget…");
    await shown(page, "You will be asked for your key");
    await page.getByLabel("Answers to collect").fill("9");
    await page.getByText("More options").click();
    await page.getByLabel("Tasks per worker").fill("9");
    await inspect(page, "draft-crowd");
    await button(page, "Save").click();
    await shown(page, "0 of 9 answers");
    assert.equal((await study.get()).crowd.minutes, 4, "the minutes, and so the pay, follow the work");
    await button(page, "See the price and start").click();
    await quote(page).getByLabel("API key").fill("wrong-key");
    await button(page, "Save and see the price").click();
    assert.match(await quote(page).getByRole("alert").innerText(), /key/);
    await storeKey(site.service, "connect");
    await button(page, "Try again").click();
    await confirm(page).click();
    await shown(page.locator("platform-panel"), "Published");
  });

  test("buys more answers and a map only by confirming, and once though a reply is lost", async (t) => {
    const study = await launch("prolific", { answers: 2 });
    await study.complete();
    await site.service.fitted(study.id, 2);
    const page = await site.owner(t, study.path);
    await button(page, "Collect more…").click();
    await page.getByLabel("Answers to add").fill("6");
    await button(page, "See the price").click();
    await shown(quote(page), "3 people");
    await button(page, "Back").click();
    assert.equal(await page.getByLabel("Answers to add").inputValue(), "6");
    await button(page, "Cancel").click();
    assert.equal((await study.get()).budget.answers, 2);

    await button(page, "Map the neighbourhood…").click();
    await page.getByLabel("Pairs to collect").fill("4");
    await button(page, "See the price").click();
    await page.route("**/confirm", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await confirm(page).click();
    await shown(quote(page), "it is charged only once");
    await confirm(page).click();
    await until(async () => (await page.getByRole("dialog").count()) === 0);
    const { mode, budget } = await study.get();
    assert.deepEqual([mode, budget.answers], ["map", 6]);
  });

  test("puts a result to a paid vote, at a price for one task each", async (t) => {
    const study = await launch("prolific", { answers: 10, tasks_per_worker: 10, reward: 100 });
    await study.complete();
    await site.service.fitted(study.id, 10);
    const page = await site.owner(t, `${study.path}/insights`);
    await button(page, "Put it to a vote…").click();
    await page.getByLabel("Votes to collect").fill("3");
    await button(page, "Start the vote").click();
    await shown(quote(page), /3 people at .* 1 task each/s);
    await button(page, "Back").click();
    await page.getByLabel("Votes to collect").fill("2");
    await button(page, "Start the vote").click();
    await shown(quote(page), "2 people at");
    const most = await figure(page, "At most");
    await confirm(page).click();
    await shown(page.locator("platform-panel"), "Published");
    assert.equal(await page.getByRole("dialog").count(), 0);

    const votes = (await studies()).filter(({ vote_of }) => vote_of === study.id);
    assert.equal(votes.length, 1, "a price that was turned down leaves no second vote");
    const vote = takeOver(votes[0]);
    const voters = [await vote.complete(), await vote.complete()];
    assert.deepEqual(
      voters.map(({ answered }) => answered),
      [1, 1],
    );
    await shown(page.locator("platform-panel"), "Settled");
    await shown(page, "of 2 votes");
    assert.equal((await vote.get("/ledger")).cap, most);
    await inspect(page, "paid-vote-settled");
    await page.getByRole("link", { name: "Back to the study" }).click();
    await shown(page.getByRole("region", { name: "Blind vote" }), "Simulated crowd");
    assert.equal((await study.get("/ledger")).cap, study.cap);
  });

  test("is asked for a secret of the vote's own where they post the link", async (t) => {
    const crowd = { platform: "microworkers", secret: "fake-secret" };
    const study = await importPairs(site.service, await site.study({ parameters: TWO, crowd }), [
      favouring(DARK),
    ]);
    const page = await site.studyPage(t, study, "/insights");
    await button(page, "Put it to a vote…").click();
    assert.ok(await page.getByLabel("VCODE secret").evaluate(({ validity }) => validity.valueMissing));
    await page.getByLabel("VCODE secret").fill("fake-secret");
    await button(page, "Start the vote").click();
    assert.match(await page.getByRole("textbox", { name: "Link to post" }).inputValue(), /\{\{MW_ID\}\}/);
  });

  test("sees who is unpaid, and makes it up with a bonus", async (t) => {
    const study = await launch("prolific");
    const paid = await study.complete();
    const unpaid = await study.arrive();
    await unpaid.work();
    study.market.release(unpaid.submission, "returned");
    const page = await site.owner(t, study.path);
    await shown(page, "A bonus can make it up");
    await inspect(page, "attention");
    await page.getByRole("link", { name: "Workers" }).click();
    await shown(page.getByRole("row", { name: paid.id }), /^Paid$/);
    const row = page.getByRole("row", { name: unpaid.id });
    await shown(row, "Unpaid");
    await inspect(page, "workers-paid");
    await button(row, "Bonus…").click();
    await page.getByLabel("Amount").fill("0.29");
    await button(page, "See the price").click();
    await shown(quote(page), "1 person at £0.29");
    await confirm(page).click();
    await button(page.getByRole("dialog", { name: "Bonus confirmed" }), "Close").click();
    await page.getByRole("link", { name: "Overview" }).click();
    await shown(page, "Bonus for one worker");
  });
});
