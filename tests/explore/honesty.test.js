// What the page says about its own worth, and how it bears odd studies and failures.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, shown, useSite } from "../browser/support.js";
import { assertAccessible, PHONE } from "../support/browser.js";
import { draft, running, unitParameters } from "../support/crowd.js";
import { guessing } from "../support/pairs.js";
import { explore, explorePath, mappedStudy, PARAMETERS, saveAs, slider, survey, type } from "./support.js";

const site = useSite();
const verdict = (page) => page.getByRole("region", { name: "How far to trust the map" }).innerText();

test("the verdict goes from the prior, through too few answers, to the held-out accuracy", async (t) => {
  const study = await draft(site.service, { mode: "map", parameters: PARAMETERS });
  const page = await explore(site, t, study);
  assert.match(await verdict(page), /No answers yet[^]*only the prior/);
  await type(page, "Size", "15");
  await shown(page, "There is no prediction until answers arrive.");

  await survey(site.service, study, 8);
  await shown(page, "Too few answers to tell");
  await shown(page, "A guess: few answers.");
  assert.doesNotMatch(await verdict(page), /%/);

  await survey(site.service, study, 500, { seed: 2 });
  await shown(page, "A clear signal");
  const { held_out, accuracy, low, high } = (await site.current(study)).check;
  const [right, from, to] = [accuracy, low, high].map((share) => Math.round(100 * share));
  assert.match(await verdict(page), new RegExp(`${held_out} answers .* ${right}% .* ${from}% to ${to}%`));
  await assertAccessible(page);
});

test("random answers are reported as carrying no signal", async (t) => {
  const page = await explore(site, t, await mappedStudy(site.service, {}, 400, { tastes: [guessing] }));
  assert.match(await verdict(page), /These answers carry no signal[^]*Don't rely on/);
  await type(page, "Size", "15");
  await shown(page, "Unreliable: no signal.");
  await shown(page, "Only guesses");
  const opacities = await page
    .locator("canvas")
    .evaluateAll((all) => all.map((each) => getComputedStyle(each).opacity));
  assert.ok(opacities.length === 4 && opacities.every((opacity) => opacity < 0.5));
  await assertAccessible(page);
});

test("a rehearsal is called simulated on every card that shows its result", async (t) => {
  const study = await running(site.service, { crowd: { platform: "rehearsal" }, budget: { answers: 12 } });
  await site.service.fitted(study.id, 12);
  const page = await explore(site, t, study);
  await shown(page, "of the simulated crowd would prefer this");
  const cards = await page.locator("explore-page .card").allInnerTexts();
  assert.equal(cards.length, 6);
  for (const text of cards) assert.match(text, /simulated/i);
});

test("labels and names stay text", async (t) => {
  const [label, name] = ["<img src=x onerror=alert(1)>", `</option><b>"bold"</b> & ${"long".repeat(20)}`];
  const parameters = PARAMETERS.map((each, i) => (i ? each : { ...each, label }));
  const page = await explore(site, t, await draft(site.service, { parameters }), PHONE);
  await slider(page, label).waitFor();
  await saveAs(page, name);
  await page.getByRole("combobox", { name: "Compared with" }).selectOption(name);
  await button(page, "Side by side").click();
  assert.deepEqual(await page.locator("figcaption").allInnerTexts(), [name, name]);
  await button(page, `Remove ${name}`).click();
  assert.ok((await page.getByRole("dialog").innerText()).includes(name));
  assert.equal(await page.locator(":is(explore-page, dialog) :is(img, b)").count(), 0);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
});

test("many parameters fit a phone, accessibly", async (t) => {
  const page = await explore(site, t, await draft(site.service, { parameters: unitParameters(20) }), PHONE);
  await button(page, "Suggestion 9").waitFor();
  await assertAccessible(page);
  await type(page, "p19", "0.25");
  const [stage, last] = [await page.locator(".stage").boundingBox(), await slider(page, "p19").boundingBox()];
  assert.ok(stage.y >= 0 && last.y > stage.y + stage.height, "the design and the slider are both in sight");
});

test("a model that can't be fetched is reported, and fetched again", async (t) => {
  const study = await draft(site.service);
  const page = await site.owner(t, null);
  await page.route("**/model", (route) => route.abort());
  await page.goto(site.service.url + explorePath(study));
  await shown(page, /map couldn't be loaded\. The server can't be reached/);
  await page.unroute("**/model");
  await slider(page, "p0").waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
});
