// What a study's pages say beyond its best design.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { describe, test } from "node:test";
import { draft, favouring, join } from "../support/crowd.js";
import { groupsOf, importPairs, judging } from "../support/pairs.js";
import { until } from "../support/service.js";
import {
  answerByApi,
  button,
  downloadBy,
  inspect,
  meanColour,
  photoFile,
  shown,
  useSite,
} from "./support.js";
import { answerBrightest, BRIGHT, brightnessOf, DARK, finding, TWO } from "./tastes.js";

describe("a study's insights", () => {
  const site = useSite();
  const answered = async (workers, fields) =>
    importPairs(site.service, await site.study({ parameters: TWO, ...fields }), workers);
  const many = (count, ideal) => Array(count).fill(favouring(ideal));

  test("show a divided crowd's groups, their maps and members, and print them", async (t) => {
    const study = await answered([...many(12, BRIGHT), ...many(8, DARK)], {
      mode: "map",
      goal: { text: "Inviting" },
    });
    await groupsOf(site.service, study);
    const page = await site.studyPage(t, study);
    await shown(page, /divided: \d\d% prefer one design and \d\d% another/);
    await shown(page, /^\s*(5[5-9]|6\d)% predicted/);
    await page.getByRole("link", { name: "See the taste groups" }).click();
    const groups = finding(page, "Taste groups");
    const [larger, smaller, compromise] = await Promise.all(
      ["Group 1 · 12 people", "Group 2 · 8 people", "Best compromise"].map((title) =>
        brightnessOf(groups, title),
      ),
    );
    assert.ok(larger > 0.3 && smaller < -0.3 && smaller < compromise && compromise < larger);
    const pictures = groups.getByRole("img", { name: /prefer this/ });
    assert.ok((await meanColour(pictures.first()))[0] > (await meanColour(pictures.last()))[0] + 20);
    await finding(page, "My taste").waitFor();
    await inspect(page, "groups");

    const second = groups.getByRole("listitem").nth(1);
    await second.getByText("Download", { exact: true }).click();
    const { path } = await downloadBy(page, second.getByRole("button", { name: /JSON/ }));
    assert.match(readFileSync(path, "utf8"), /"brightness": ?-0\.[3-9]/);
    await second.getByRole("link", { name: /^Map/ }).click();
    await page.locator("explore-page canvas").first().waitFor();
    assert.match(page.url(), /explore\?taste=group-2#brightness=-0\./);

    await page.getByRole("link", { name: "Workers" }).click();
    await shown(page.getByRole("row").last(), "Group 2");
    await inspect(page, "workers-groups");

    await page.getByRole("link", { name: "Insights" }).click();
    await page.getByRole("link", { name: "Printable report" }).click();
    await finding(page, "Method").getByText("400 answers from 20 people").waitFor();
    await finding(page, "Taste groups").waitFor();
    await inspect(page, "report");
    await page.emulateMedia({ media: "print" });
    assert.equal(await page.locator(":is(a, button, summary):visible").count(), 0);
    const pdf = await page.pdf({ format: "A4" });
    if (process.env.SCREENSHOTS) writeFileSync(`${process.env.SCREENSHOTS}/report.pdf`, pdf);
    const objects = (pattern) => pdf.toString("latin1").match(pattern)?.length ?? 0;
    assert.ok(objects(/\/Type \/Page\b/g) <= 3 && objects(/\/Subtype \/Image/g) >= 5);
  });

  test("draw a second peak as an alternative, and no groups where people agree", async (t) => {
    const likesBoth = judging(
      ([x, y]) => -40 * Math.min(...[BRIGHT, DARK].map(([a, b]) => Math.hypot(x - a, y - b))),
    );
    const study = await answered(Array(25).fill(likesBoth), { mode: "map" });
    assert.equal((await groupsOf(site.service, study)).groups.length, 1);
    const page = await site.studyPage(t, study, "/insights");
    const alternatives = finding(page, "Alternatives");
    const [first, second] = await Promise.all(
      ["The result", "Alternative 1"].map((title) => brightnessOf(alternatives, title)),
    );
    assert.ok(first * second < -0.1, `${first} and ${second}`);
    assert.equal(await finding(page, "Taste groups").count(), 0);
  });

  test("rank the parameters, each with the range that is accepted", async (t) => {
    const study = await answered(many(2, BRIGHT));
    const page = await site.studyPage(t, study, "/insights");
    const rows = finding(page, "Why this design").locator("tbody tr");
    await until(async () => {
      const { parameters } = await site.service.call("GET", `/studies/${study.id}/explanation`);
      const texts = await rows.allInnerTexts();
      return parameters.every(({ name, importance, low, high }, i) => {
        const [share, , , least, most = least] = texts[i]?.match(/-?[\d.]+/g).map(Number) ?? [];
        const gaps = [share / 100 - importance, least - low, most - high];
        return texts[i]?.toLowerCase().startsWith(name) && gaps.every((gap) => Math.abs(gap) < 0.006);
      });
    });
    assert.equal((await rows.first().locator("path").getAttribute("d")).match(/M/g).length, 40);
  });

  test("blend the owner's taste with the crowd's, which stays as it was", async (t) => {
    const study = await answered(many(4, DARK));
    const page = await site.studyPage(t, study, "/insights");
    await button(page, "Answer 10 tasks…").click();
    let lost = 0;
    await page.route("**/mine", (route) =>
      route.request().method() === "POST" && !lost++ ? route.abort() : route.continue(),
    );
    for (let done = 0; done < 4; done++) {
      await shown(page, `${done} of 10 done`);
      if (done === 1) await inspect(page, "my-task");
      await answerBrightest(page);
      if (done === 0) await button(page, "Try again").click();
    }
    await shown(page, "4 of 10 done");
    await page.keyboard.press("Escape");
    const mine = finding(page, "My taste");
    await shown(mine, "From 4 answers of yours");
    await mine.getByRole("slider").waitFor();
    const { blends } = await until(() =>
      site.service.call("GET", `/studies/${study.id}/mine`).then((reply) => reply.fitted === 4 && reply),
    );
    assert.notDeepEqual(blends[0].best, blends.at(-1).best);
    for (const [key, name, { best }] of [
      ["Home", "The crowd's taste", blends[0]],
      ["End", "My answers alone", blends.at(-1)],
    ]) {
      await mine.getByRole("slider").press(key);
      await mine.getByRole("img", { name }).waitFor();
      await until(async () => {
        const values = await mine.locator(".values .number").allInnerTexts();
        return TWO.every(({ name }, i) => Math.abs(values[i] - best[name]) < 0.006);
      });
    }
    await inspect(page, "my-taste");
    const { answers, best } = await site.current(study);
    assert.deepEqual([answers, best], [study.answers, study.best]);

    await button(mine, "Forget…").click();
    await button(page.getByRole("dialog"), "Forget").click();
    await button(mine, "Answer 10 tasks…").waitFor();
  });

  test("switch the automatic stop, and put the result to a blind vote", async (t) => {
    const study = await answered(many(8, BRIGHT));
    const page = await site.studyPage(t, study, "/insights");
    const stop = finding(page, "When to stop");
    await shown(stop, "From 105 more answers, expect");
    assert.equal(await stop.getByRole("checkbox").isChecked(), false);
    await stop.getByRole("checkbox").click();
    await site.service.studyWhen(study.id, ({ budget }) => budget.stop_early);
    await finding(page, "Alternatives").getByLabel("looking for other good designs").click();
    await site.service.studyWhen(study.id, ({ budget }) => budget.seek_alternatives && budget.stop_early);
    await inspect(page, "spending");

    await button(finding(page, "Blind vote"), "Put it to a vote…").click();
    await page.getByLabel("Votes to collect").fill("6");
    await inspect(page, "vote-dialog");
    await button(page, "Start the vote").click();
    await page.getByRole("textbox", { name: "Link for workers" }).waitFor();
    await page.keyboard.press("Escape");
    await shown(page, "Nobody has voted yet.");
    assert.deepEqual(await page.locator(".tabs a").allInnerTexts(), ["Overview", "Workers", "Answers"]);
    const link = await page.getByRole("textbox", { name: "Link to share" }).inputValue();

    const voter = await site.visitor(t);
    await voter.goto(link);
    await shown(voter, "The task shows two versions");
    await button(voter, "Agree and start").click();
    await shown(voter, /^Practice/);
    await answerBrightest(voter);
    await shown(voter, "0 of 1 done");
    await answerBrightest(voter);
    await shown(voter, "Your answer is saved.");
    await shown(page, "1 for the result, 0 for the start and 0 undecided.");
    await shown(page, "Too close to call so far.");
    await inspect(page, "vote");

    await page.getByRole("link", { name: "Back to the study" }).click();
    for (const worker of "abcde") {
      const voting = await join(site.service, { join_token: link.split("/").at(-1) }, worker);
      await voting.work(({ left, right }) => (left[0] > right[0] ? 1 : 5), 1);
    }
    await shown(finding(page, "Blind vote"), "6 for the result");
    await shown(finding(page, "Blind vote"), "The result wins.");
    await inspect(page, "overview-vote");
  });

  test("don't offer a paid study's reward for ten tasks to those who cast one vote", async (t) => {
    const crowd = { platform: "prolific", tasks_per_worker: 10, minutes: 5, reward: 100 };
    const parameters = TWO.map((each) => ({ ...each, min: -1, max: 1 }));
    const study = await importPairs(site.service, await draft(site.service, { parameters, crowd }), [
      favouring(DARK),
    ]);
    const page = await site.studyPage(t, study, "/insights");
    await button(finding(page, "Blind vote"), "Put it to a vote…").click();
    await page.getByText("More options").click();
    assert.equal(await page.getByLabel("Reward per worker").inputValue(), "");
    assert.equal(await page.getByLabel("Tasks per worker").isVisible(), false);
    await inspect(page, "paid-vote");
  });

  test("say what an automatic stop left unspent", async (t) => {
    const study = await site.study({
      parameters: [{ name: "brightness" }],
      budget: { answers: 200, stop_early: true },
      crowd: { platform: "rehearsal" },
    });
    const { spent } = await site.service.idle(study.id);
    await shown(await site.studyPage(t, study), `stopped by itself, leaving ${200 - spent} answers unspent`);
  });

  test("offer a new study earlier ones to start from, the automatic stop and an audience", async (t) => {
    const earlier = await site.study({ name: "Last week's photo", crowd: { platform: "link" } });
    const simulated = await site.study({
      name: "Dry run",
      crowd: { platform: "rehearsal" },
      budget: { answers: 3 },
    });
    await answerByApi(site.service, earlier, 3);
    await Promise.all([earlier, simulated].map(({ id }) => site.service.fitted(id, 3)));
    const page = await site.owner(t);
    await page.getByLabel("Choose a file").setInputFiles(photoFile("a.png"));
    await page.getByText("Start from earlier studies").click();
    assert.equal(await page.locator("start-from").getByRole("checkbox").count(), 1);
    await page.getByLabel("Last week's photo").check();
    await page.getByText("More options").click();
    await page.getByLabel("Stop by itself").check();
    await page.getByLabel("looking for other good designs").check();
    await button(page, "Audience…").click();
    await page.getByLabel("Short name").fill("team");
    await page.getByLabel("Choices").fill("Sales\nDesign");
    await page.getByLabel("Good for all of them").check();
    await button(page, "Save").click();
    await shown(page, "Sorted by team.");
    await inspect(page, "start-from");
    await button(page, "Crowdsource").click();
    await shown(page, "Started from 1 earlier study.");
    const { start_from, budget, audience } = await site.service.call("GET", new URL(page.url()).pathname);
    assert.deepEqual([start_from, budget.stop_early, budget.seek_alternatives], [[earlier.id], true, true]);
    assert.deepEqual([audience.by, audience.aim], ["team", "all"]);
  });
});
