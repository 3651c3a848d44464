// The Insights tab, the report and a blind vote, where a renderer draws every picture.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startDesign, toVector } from "../../static/subjects/units.js";
import {
  answerByApi,
  button,
  fromStudyMenu,
  inspect,
  progressShown,
  shown,
  useSite,
} from "../browser/support.js";
import { finding } from "../browser/tastes.js";
import { assertNear } from "../explore/support.js";
import { until } from "../support/service.js";
import { DIGITS, keepBlobs, posters, renderExample } from "./support.js";

const site = useSite({ args: ["--disable-webgl2"] });

/** A finished study whose renderer runs on, and its page. */
async function finished(t, tab) {
  const { study, stop } = await renderExample(site.service, "poster", {
    subject: { kind: "rendered", frames: 3 },
  });
  t.after(stop);
  await answerByApi(site.service, study, 6);
  await site.service.call("POST", `/studies/${study.id}/finish`);
  await site.service.fitted(study.id, 6);
  const page = await site.owner(t, null);
  await keepBlobs(page);
  await page.goto(`${site.service.url}/studies/${study.id}${tab}`);
  return { study, page };
}

const startAnd = ({ parameters }, design) =>
  [startDesign(parameters), design].map((each) => toVector(parameters, each));

async function drawn(study, locator, count) {
  await until(async () => (await locator.locator(".rendered[aria-busy=false] img").count()) === count);
  return posters(study, locator);
}

const pending = (route) => route.fulfill({ status: 202, json: {} });
const unrendered = (route) => route.fulfill({ status: 409, json: { detail: "No renderer is connected." } });

test("the owner's own tasks take no answer about a design that was not shown", async (t) => {
  const { study, page } = await finished(t, "/insights");
  const answers = [];
  page.on(
    "request",
    (sent) => sent.method() === "POST" && sent.url().endsWith("/mine") && answers.push(sent),
  );
  await button(page, "Answer 10 tasks…").click();
  const dialog = page.getByRole("dialog");
  for (const [key, reply, sign] of [
    ["PageUp", pending, "Rendering…"],
    ["PageDown", unrendered, "No renderer is connected."],
  ]) {
    await drawn(study, dialog, 1);
    await page.route("**/picture", reply);
    await dialog.getByRole("slider").press(key === "PageUp" ? "Home" : "End");
    await dialog.getByRole("slider").press(key);
    await shown(dialog, sign);
    await button(dialog, "Next").click();
    await page.unroute("**/picture");
    await dialog.getByText(sign).waitFor({ state: "detached" });
  }
  assert.equal(answers.length, 0);
  await drawn(study, dialog, 1);
  await button(dialog, "Next").click();
  await shown(dialog, "1 of 10 done");
  await page.keyboard.press("Escape");
  await drawn(study, finding(page, "My taste"), 1);
  await finding(page, "Why this design").waitFor();
  await inspect(page, "rendered-insights");
});

test("the report offers to print once its pictures have come", async (t) => {
  const { study, page } = await finished(t, "/answers");
  await shown(page, "Download CSV");
  await page.route("**/picture", pending);
  await fromStudyMenu(page, "Report");
  await shown(page, "Waiting for the pictures…");
  assert.equal(await button(page, "Print or save as PDF").count(), 0);
  await page.unroute("**/picture");
  await button(page, "Print or save as PDF").waitFor();
  const expected = startAnd(study, (await site.current(study)).best);
  assertNear((await drawn(study, finding(page, "Result"), 2)).flat(), expected.flat(), DIGITS);
  await inspect(page, "rendered-report");
});

test("a vote shows the two pictures that the study's renderer drew", async (t) => {
  const { study, page } = await finished(t, "/insights");
  await button(page, "Put it to a vote…").click();
  await button(page, "Start the vote").click();
  const link = await page.getByRole("textbox", { name: "Link for workers" }).inputValue();
  await page.keyboard.press("Escape");
  const expected = startAnd(study, (await site.current(study)).vote.design);
  assertNear((await drawn(study, page.locator("vote-tab"), 2)).flat(), expected.flat(), DIGITS);
  assert.equal(await page.getByRole("alert").count(), 0);

  const voter = await site.visitor(t);
  await keepBlobs(voter);
  await voter.goto(link);
  await button(voter, "Agree and start").click();
  await progressShown(voter, 0);
  await voter.getByRole("img", { name: "B", exact: true }).locator("img").waitFor();
  const [a, b] = await posters(study, voter.locator(".task-stage"));
  const isStart = a.every((unit, i) => Math.abs(unit - expected[0][i]) < DIGITS);
  assertNear((isStart ? [a, b] : [b, a]).flat(), expected.flat(), DIGITS);
});
