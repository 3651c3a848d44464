// A study's own page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { assertAccessible, PHONE } from "../support/browser.js";
import { join, unitParameters } from "../support/crowd.js";
import { answerByApi, button, downloadBy, enter, fromStudyMenu, shown, useSite } from "./support.js";

const CUSTOM = { subject: { kind: "custom" }, parameters: [{ name: "gain", min: 0, max: 10 }] };

describe("a study's page", () => {
  const site = useSite();
  const badge = (page, text) => page.locator(".study-title").getByText(text, { exact: true }).waitFor();

  /** Picks an action from the menu, fills in its dialog, and confirms. */
  async function choose(page, action, confirm, fill) {
    await fromStudyMenu(page, action);
    const dialog = page.getByRole("dialog");
    if (fill) await dialog.locator("input").first().fill(fill);
    await button(dialog, confirm).click();
    await dialog.waitFor({ state: "detached" });
  }

  test("pauses, resumes, finishes, extends, maps, renames, copies and deletes", async (t) => {
    const study = await site.study({ budget: { answers: 10 } });
    await answerByApi(site.service, study, 3);
    await site.service.fitted(study.id, 3);
    const page = await site.studyPage(t, study);
    await button(page, "Pause").click();
    await badge(page, "Paused");
    await button(page, "Resume").click();
    await badge(page, "Running");
    await choose(page, "Collect more answers…", "Add", "5");
    await shown(page, "3 of 15 answers");
    await choose(page, "Finish now…", "Finish");
    await badge(page, "Finished");
    await choose(page, "Map the neighbourhood…", "Start mapping", "20");
    await badge(page, "Running");
    await choose(page, "Rename…", "Rename", "Second thoughts");
    await page.getByRole("heading", { name: "Second thoughts" }).waitFor();
    const { name, mode, near_best } = await site.current(study);
    assert.deepEqual([name, mode, near_best], ["Second thoughts", "map", true]);

    await choose(page, "Copy…", "Make a copy");
    await badge(page, "Draft");
    const copy = new URL(page.url()).pathname;
    await button(page, "Start").click();
    await badge(page, "Running");
    await choose(page, "Delete…", "Delete");
    await shown(page, "Your studies");
    assert.equal((await site.service.request("GET", copy)).status, 404);
    assert.equal((await site.current(study)).answers, 3);
  });

  test("keeps a dialog open with the server's reason for refusing", async (t) => {
    const page = await site.studyPage(t, await site.study(CUSTOM));
    await page.locator(".study-head summary").click();
    await button(page, "Collect more answers…").click();
    await page.getByLabel("Answers to add").fill("999999999");
    await button(page, "Add").click();
    assert.match(await page.getByRole("dialog").getByRole("alert").textContent(), /from 1 to 1000000/);
    assert.equal(await page.getByLabel("Answers to add").inputValue(), "999999999");
    await assertAccessible(page);
  });

  test("shows a job's problem", async (t) => {
    const study = await site.study(CUSTOM);
    await site.service.sql(`INSERT INTO job (kind, target, due_at, problem)
                            VALUES ('fit', ${study.id}, now() + '1 hour', 'out of memory')`);
    const page = await site.studyPage(t, study);
    assert.match(await page.getByRole("alert").textContent(), /fit job failed.*out of memory/);
  });

  test("labels a rehearsal as simulated wherever its result shows", async (t) => {
    const study = await site.study({
      name: "Dry run",
      crowd: { platform: "rehearsal" },
      budget: { answers: 6 },
    });
    const page = await site.studyPage(t, study, "", PHONE);
    await page.getByRole("img", { name: "Best (simulated)" }).waitFor();
    await badge(page, "Simulated crowd");
    await assertAccessible(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    await page.getByRole("link", { name: "Answers" }).click();
    await shown(page.locator("answers-tab"), "Simulated crowd");
    await page.getByRole("link", { name: "crowdtune" }).click();
    await shown(page.getByRole("link", { name: /Dry run/ }), "Simulated crowd");
  });

  test("shows and downloads an earlier design from the filmstrip", async (t) => {
    const study = await site.study();
    await answerByApi(site.service, study, 3);
    await site.service.fitted(study.id, 3);
    const page = await site.studyPage(t, study);
    const values = () => page.locator(".values .number").allTextContents();
    const filmstrip = page.getByRole("group", { name: "How the best design evolved" });
    await button(filmstrip, "Start").click();
    assert.deepEqual(await values(), Array(6).fill("0.00"));
    await page.getByText("Download", { exact: true }).click();
    const { path } = await downloadBy(page, page.getByRole("button", { name: /cube/i }));
    const rows = readFileSync(path, "utf8").match(/^[\d.]+ [\d.]+ [\d.]+$/gm);
    assert.deepEqual(
      [rows[0], rows.at(-1)].map((row) => row.split(" ").map(Math.round)),
      [
        [0, 0, 0],
        [1, 1, 1],
      ],
    );
    await button(filmstrip, "3 answers").click();
    const { best } = await site.current(study);
    (await values()).forEach((text, i) =>
      assert.ok(Math.abs(text - best[study.parameters[i].name]) <= 0.005),
    );
  });

  test("leads from a map's overview to Explore, and back", async (t) => {
    const study = await site.study({ mode: "map" });
    await answerByApi(site.service, study, 3);
    const page = await site.studyPage(t, study);
    await page.getByRole("link", { name: "Explore the map" }).click();
    await page.locator("explore-page canvas").first().waitFor();
    assert.equal(await page.locator("[aria-current=page]").innerText(), "Explore");
    await page.goBack();
    await page.getByRole("img", { name: "Best so far" }).waitFor();
  });

  test("follows a custom subject by its values, across a lost connection, until it is deleted", async (t) => {
    const study = await site.study(CUSTOM);
    const page = await site.studyPage(t, study);
    await shown(page, "0 of 105 answers");
    await page.route("**/api/**", (route) => route.abort());
    await answerByApi(site.service, study, 3);
    await shown(page, "Connection lost");
    await site.service.fitted(study.id, 3);
    await page.unroute("**/api/**");
    await shown(page, "predicted, after 3 answers");
    const { best } = await site.current(study);
    assert.equal(await page.locator(".values .number").textContent(), best.gain.toFixed(1));
    assert.equal(await page.locator("design-view").count(), 0);
    await assertAccessible(page);
    await site.service.call("DELETE", `/studies/${study.id}`);
    await shown(page, "No such study");
  });

  test("lists workers, and moves answers out and in as CSV", async (t) => {
    const [study, other] = await Promise.all([site.study(CUSTOM), site.study(CUSTOM)]);
    const { code } = await answerByApi(site.service, study, 3, { worker: "private-id", name: "Kim" });
    const page = await site.studyPage(t, study, "/workers");
    assert.match(await page.getByRole("row", { name: /Kim/ }).innerText(), new RegExp(`\\s3\\s[^]*${code}`));
    await assertAccessible(page);
    await page.getByRole("link", { name: "Answers" }).click();
    await shown(page, "Export 3 answers");
    await assertAccessible(page);
    const download = async () => readFileSync((await downloadBy(page, page.getByText("Download CSV"))).path);
    const csv = await download();
    assert.doesNotMatch(csv.toString(), /private-id|Kim/);
    await page.getByLabel("real IDs").check();
    assert.match((await download()).toString(), /private-id/);

    await page.goto(`${site.service.url}/studies/${other.id}/answers`);
    const send = (buffer) =>
      page
        .getByLabel("Import CSV")
        .setInputFiles({ name: "a.csv", mimeType: "application/vnd.ms-excel", buffer });
    await send(Buffer.from("worker,left_gain,right_gain,answer\nw,1,2,4\nw,1,2,9\n"));
    assert.match(await page.getByRole("alert").textContent(), /Nothing was imported.*line 3/i);
    await send(csv);
    await shown(page, "Imported 3 answers");
    await page.getByRole("heading", { name: "3 answers" }).waitFor();
    await send(csv);
    await shown(page, "was imported before");
    assert.equal((await site.current(other)).answers, 3);
  });

  test("says why nothing moves when someone only clicks through", async (t) => {
    const study = await site.study({
      ...CUSTOM,
      parameters: unitParameters(6),
      crowd: { platform: "link", tasks_per_worker: 10 },
    });
    const worker = await join(site.service, study, "hurried");
    for (let task; (task = await worker.task()).type !== "done";) {
      await worker.answer(task, task.start, { elapsed_ms: 100, trace: [] });
    }
    const page = await site.studyPage(t, study);
    await shown(page, "So far the answers favour nothing over your start.");
    await page.getByRole("link", { name: "See whose answers count" }).click();
    await shown(page, "Answers faster than anyone can look.");
    await page.getByRole("link", { name: "Insights" }).click();
    await shown(page, "these findings are first guesses");
  });

  test("erases a worker, once that is confirmed", async (t) => {
    const study = await site.study(CUSTOM);
    await answerByApi(site.service, study, 3, { worker: "a", name: "Leaving" });
    await answerByApi(site.service, study, 2, { worker: "b", name: "Staying" });
    const page = await site.studyPage(t, study, "/workers");
    const row = page.getByRole("row", { name: /Leaving/ });
    await button(row, "Erase…").click();
    await shown(page, "Their 3 answers");
    await assertAccessible(page);
    assert.equal((await site.current(study)).answers, 5);
    await button(page.getByRole("dialog"), "Erase").click();
    await row.waitFor({ state: "detached" });
    await page.getByRole("row", { name: /Staying/ }).waitFor();
    assert.equal((await site.current(study)).answers, 2);
  });

  test("shows what people type as text, on every page", async (t) => {
    const markup = '<b id="typed">bold</b>';
    const study = await site.study({
      name: markup,
      goal: { text: markup, noun: markup },
      parameters: [{ name: "brightness", label: markup }],
    });
    await answerByApi(site.service, study, 1, { worker: "w", name: markup });
    const page = await site.owner(t);
    const check = async (place) => {
      await shown(page.locator(place), markup);
      assert.equal(await page.locator("#typed").count(), 0);
    };
    await check(".study-card");
    await page.getByRole("link", { name: markup }).click();
    for (const place of ["h1", ".aim", ".values"]) await check(place);
    await page.getByRole("link", { name: "Workers" }).click();
    await check("table");
    await enter(page, site.link(study));
    await check(".task-instruction");
  });
});
