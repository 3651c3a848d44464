import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { changed } from "../support/arrays.js";
import { button, downloadBy, shown } from "../browser/support.js";
import {
  assertNear,
  COLOUR_TOLERANCE,
  colourError,
  dragTo,
  field,
  handles,
  handlesReach,
  mappedStudy,
  pixels,
  predict,
  TICKS,
  type,
  unitsOf,
} from "../explore/support.js";
import {
  assertAccessible,
  closePage,
  launchBrowser,
  openPage,
  PHONE,
  signedInPage,
} from "../support/browser.js";
import { running } from "../support/crowd.js";
import { startService, until } from "../support/service.js";
import { startHost } from "./support.js";

let browser, host, study, means, rehearsal;

// Everything is taken from the service first, and the tests run with it stopped.
before(async () => {
  const service = await startService();
  try {
    [browser, host] = await Promise.all([launchBrowser(), startHost(service)]);
    const exported = async ({ id }) => {
      const page = await signedInPage(browser, service, `/studies/${id}/explore`);
      await page.locator("explore-page summary", { hasText: "Download" }).click();
      const { name, path } = await downloadBy(page, button(page, "Export model"));
      const text = await readFile(path, "utf8");
      await closePage(page);
      return { name, text };
    };
    study = await mappedStudy(service, { fixed: { hue: 140 } });
    host.files["model.json"] = (await exported(study)).text;
    const x = unitsOf(study, study.best);
    const designs = x.flatMap((_, i) => TICKS.map((unit) => changed(x, i, unit)));
    means = (await predict(service, study, designs)).mean;
    const simulated = await running(service, {
      name: "Lamp",
      crowd: { platform: "rehearsal" },
      budget: { answers: 5 },
    });
    rehearsal = await exported(await service.fitted(simulated.id, 5));
  } finally {
    await service.stop();
  }
});
after(() => Promise.all([browser?.close(), host?.stop()]));

async function visit(t, options) {
  const page = await openPage(browser, options);
  t.after(() => closePage(page));
  await page.addInitScript(() => {
    window.heard = [];
    for (const type of ["design-input", "design-change"]) {
      addEventListener(type, ({ detail }) => window.heard.push({ type, detail }));
    }
  });
  await page.goto(`${host.url}/sliders.html`);
  await page.locator("canvas").first().waitFor();
  return page;
}

const heard = (page) => page.evaluate(() => window.heard);
const set = (page, properties) =>
  page.locator("crowdtune-sliders").evaluate((element, all) => void Object.assign(element, all), properties);

test("the sliders open on the best design, over the bars that the service predicted", async (t) => {
  const page = await visit(t);
  await handlesReach(page, unitsOf(study, study.best));
  assert.ok(colourError(await pixels(page.locator("canvas")), means) < COLOUR_TOLERANCE);
  assert.deepEqual(await heard(page), [{ type: "design-input", detail: { ...study.best, hue: 140 } }]);
  await shown(page, "Fresh bread");
  assert.equal(await page.getByText("Simulated").count(), 0);
  await assertAccessible(page);
});

test("a drag tells the page in own units, and the others can follow uphill", async (t) => {
  const page = await visit(t);
  await page.getByRole("checkbox", { name: "Optimize the others as I drag" }).check();
  const [, tilt] = await handles(page);
  await dragTo(page, "Size", 0.15);
  await until(async () => (await handles(page))[1] < tilt - 0.2);
  await page.mouse.up();
  const changes = async () => (await heard(page)).filter(({ type }) => type === "design-change");
  await until(async () => (await changes()).length);
  const [{ detail }, ...more] = await changes();
  assert.deepEqual([detail.hue, more], [140, []]);
  assertNear([detail.size], [16], 0.5);
  await handlesReach(page, unitsOf(study, detail));
  await button(page, "Best design").click();
  await handlesReach(page, unitsOf(study, study.best));
});

test("the page sets values, and one out of range is refused with the reason", async (t) => {
  const page = await visit(t, PHONE);
  await type(page, "Tilt", "0.5");
  await set(page, { design: { size: 20 } });
  await handlesReach(page, unitsOf(study, { ...study.best, size: 20, tilt: 0.5 }));
  await set(page, { design: { size: 99 } });
  await shown(page, "Size must be a number from 10 to 50, not “99”.");
  assert.equal(await field(page, "Size").inputValue(), "20.0");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
});

test("a rehearsal's model says that it is simulated, in its name, its contents and on the page", async (t) => {
  assert.equal(rehearsal.name, "lamp-simulated-model.json");
  const page = await visit(t);
  await set(page, { model: JSON.parse(rehearsal.text) });
  await shown(page, "Simulated crowd");
  assert.equal(await page.getByRole("slider").count(), 2);
  await assertAccessible(page);
});

test("a file that is missing or is no model is explained", async (t) => {
  const page = await visit(t);
  await set(page, { src: "study.json" });
  await shown(page, "It is not a model that this script can read.");
  await set(page, { src: "gone.json" });
  await shown(page, "gone.json answered with HTTP 404.");
  assert.match(page.problems.splice(0).join(), /404/);
  await set(page, { src: "model.json" });
  await handlesReach(page, unitsOf(study, study.best));
});
