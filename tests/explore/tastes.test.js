// Whose map the Explore page shows, and what it offers to someone who may only look.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, inspect, shown, useSite } from "../browser/support.js";
import { changed } from "../support/arrays.js";
import { favouring, unitParameters } from "../support/crowd.js";
import { judging } from "../support/pairs.js";
import { until } from "../support/service.js";
import {
  COLOUR_TOLERANCE,
  colourError,
  explore,
  explorePath,
  handles,
  handlesReach,
  mappedStudy,
  once,
  pixels,
  saveAs,
  TICKS,
  unitsOf,
} from "./support.js";

const site = useSite();
const peakAt = (ideal) => judging((x) => -40 * x.reduce((sum, unit) => sum + (unit - ideal) ** 2, 0));
const divided = once(() =>
  mappedStudy(site.service, { parameters: unitParameters(2) }, 600, { tastes: [0.2, 0.2, 0.8].map(peakAt) }),
);
const get = (study, path) => site.service.call("GET", `/studies/${study.id}${path}`);
const picker = (page) => page.getByLabel("Whose map");

/** Waits until the bars are those of a taste. */
const barsReach = (page, study, taste) =>
  until(async () => {
    const x = await handles(page);
    const designs = x.flatMap((_, i) => TICKS.map((unit) => changed(x, i, unit)));
    const { mean } = await site.service.call("POST", `/studies/${study.id}/predict?taste=${taste}`, {
      designs,
    });
    return colourError(await pixels(page.locator("goodness-sliders canvas")), mean) < COLOUR_TOLERANCE;
  }, `the bars of ${taste}`);

test("a group's map opens at its best design, and the others are a pick away", async (t) => {
  const study = await divided();
  const page = await explore(site, t, study);
  await picker(page).selectOption({ label: "The groups' compromise" });
  await barsReach(page, study, "compromise");

  const { groups } = await get(study, "/groups");
  await page.goto(`${site.service.url}${explorePath(study)}?taste=group-2`);
  await handlesReach(page, unitsOf(study, groups[1].best));
  await barsReach(page, study, "group-2");
  await shown(page, "of this group would prefer this");
  await inspect(page, "tastes");
  await page.locator(".suggestions[aria-busy=false] button").first().click();
  await handlesReach(page, [0.8, 0.8], 0.2);

  await picker(page).selectOption({ index: 1 });
  await page.waitForURL(/explore\?taste=group-1#p0=/);
  await barsReach(page, study, "group-1");
  await button(page, "Best so far").click();
  await handlesReach(page, unitsOf(study, groups[0].best));
});

test("my taste joins the list once I have answered, and a taste that is gone shows no other's map", async (t) => {
  const study = await divided();
  const page = await site.owner(t, `${explorePath(study)}?taste=group-9`);
  await shown(page, /no taste named "group-9"/);
  assert.equal(await page.locator("goodness-sliders").count(), 0);
  const task = await get(study, "/mine/task");
  await site.service.call("POST", `/studies/${study.id}/mine`, {
    ...task,
    value: favouring([0.5, 0.9])(task),
  });
  await picker(page).selectOption("My taste");
  await page.locator("goodness-sliders canvas").first().waitFor();
  await barsReach(page, study, "mine");
});

test("an audience's segments are listed, beside its target and the crowd as it came", async (t) => {
  const audience = { questions: [{ name: "age", choices: ["Young", "Old"] }], weights: { Young: 1, Old: 3 } };
  const study = await mappedStudy(site.service, { audience }, 60);
  const page = await explore(site, t, study);
  await picker(page).selectOption("Old (0 answers)");
  await page.waitForURL(/\?taste=segment-2#/);
  const labels = (await picker(page).locator("option").allTextContents()).slice(0, 2);
  assert.deepEqual(labels, ["The target audience", "The whole crowd"]);
  await shown(page, "of this segment would prefer this");
});

test("a read-only link explores, and is offered nothing that it would be refused", async (t) => {
  const study = await divided();
  await saveAs(await explore(site, t, study), "Keeper");
  const { url } = await site.service.call("POST", `/studies/${study.id}/sharing/links`, {});
  const page = await site.visitor(t);
  const refused = [];
  await page.goto(url);
  await page.getByRole("link", { name: "Explore", exact: true }).waitFor();
  page.on("response", (response) => response.status() >= 400 && refused.push(response.url()));
  await page.getByRole("link", { name: "Explore", exact: true }).click();
  await button(page, "Keeper").click();
  await picker(page).selectOption({ index: 1 });
  await barsReach(page, study, "group-1");
  await page.locator("explore-page summary", { hasText: "Download" }).click();
  await button(page, "Export model").waitFor();
  assert.equal(await page.getByRole("button", { name: /^(Save|Remove|Parameters)/ }).count(), 0);
  assert.deepEqual(refused, []);
});
