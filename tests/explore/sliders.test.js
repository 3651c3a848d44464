import assert from "node:assert/strict";
import { test } from "node:test";
import { changed } from "../support/arrays.js";
import { button, shown, useSite } from "../browser/support.js";
import { PHONE } from "../support/browser.js";
import { draft } from "../support/crowd.js";
import { guessing } from "../support/pairs.js";
import { until } from "../support/service.js";
import {
  assertNear,
  bars,
  COLOUR_TOLERANCE,
  dragTo,
  explore,
  field,
  frames,
  handles,
  handlesReach,
  mappedStudy,
  once,
  PARAMETERS,
  pointOnBar,
  predict,
  slider,
  survey,
  type,
  unitsOf,
} from "./support.js";

const site = useSite();
const lamp = once(() => mappedStudy(site.service));
const optimize = (page) => page.getByLabel("Optimize the others as I drag").check();

/** The highest design on the server's model with some parameters free, by searching each in turn. */
async function summit(study, from, free) {
  let x = from;
  for (const i of [...free, ...free, ...free]) {
    const line = Array.from({ length: 401 }, (_, t) => changed(x, i, t / 400));
    const { mean } = await predict(site.service, study, line);
    x = line[mean.indexOf(Math.max(...mean))];
  }
  return x;
}

test("the bars show the server's goodness, and follow a drag while it lasts", async (t) => {
  const study = await lamp();
  const page = await explore(site, t, study);
  const best = unitsOf(study, study.best);
  assertNear(await handles(page), best, 1e-9);
  const peaks = [];
  for (const unit of [0.1, 0.9]) {
    await dragTo(page, "Size", unit);
    assertNear(await handles(page), changed(best, 0, unit), 0.01);
    const { error, mean } = await bars(site.service, page, study);
    assert.ok(error < COLOUR_TOLERANCE, `colours are off by ${error}`);
    const tilt = mean.slice(32, 64);
    peaks.push(tilt.indexOf(Math.max(...tilt)));
    await page.mouse.up();
  }
  assert.ok(peaks[1] > peaks[0] + 2, `the best tilt should rise with size, but went ${peaks}`);
});

test("bars fade where the server is unsure, and answers make them solid", async (t) => {
  const study = await draft(site.service, { mode: "map", parameters: PARAMETERS });
  const page = await explore(site, t, study);
  await shown(page, /only the prior/);
  const opacity = (pixels) => pixels.reduce((sum, pixel) => sum + pixel[3] / 255, 0) / pixels.length;
  const { painted, sd } = await bars(site.service, page, study);
  const byDoubt = [...sd.keys()].sort((a, b) => sd[a] - sd[b]).map((i) => painted[i]);
  assert.ok(opacity(byDoubt.slice(0, 10)) > 0.9);
  assert.ok(opacity(byDoubt.slice(-10)) < 0.5);

  await survey(site.service, study, 400);
  await until(async () => opacity((await bars(site.service, page, study)).painted) > 0.9);
});

test("with optimization on, the others drift to the top of the server's model", async (t) => {
  const study = await lamp();
  const page = await explore(site, t, study, { fragment: "#size=30&tilt=0.9&gain=8" });
  const before = await handles(page);
  await optimize(page);
  await dragTo(page, "Size", 0.2);
  const [size] = await handles(page);
  assertNear([size], [0.2], 0.01);
  await handlesReach(page, await summit(study, changed(before, 0, size), [1, 2]), 0.01);
  await page.mouse.up();

  await button(page, "Undo").click();
  await frames(page, 5);
  assertNear(await handles(page), before, 1e-9);
});

test("a locked slider keeps its value through a drift", async (t) => {
  const study = await lamp();
  const page = await explore(site, t, study, { fragment: "#size=30&tilt=0.9&gain=8" });
  const before = await handles(page);
  await optimize(page);
  await button(page, "Lock Gain").click();
  assert.ok(await slider(page, "Gain").isDisabled());
  await dragTo(page, "Size", 0.2);
  await handlesReach(page, await summit(study, changed(before, 0, (await handles(page))[0]), [1]), 0.01);
  await page.mouse.up();
  assert.equal((await handles(page))[2], before[2]);
});

test("values are typed in their own units, and a bad one is refused", async (t) => {
  const page = await explore(site, t, await lamp());
  await type(page, "Size", "20");
  await type(page, "Tilt", "-0,8");
  await type(page, "Gain", "1");
  assertNear(await handles(page), [0.25, 0.1, 0.5], 1e-9);
  assert.equal(await slider(page, "Tilt").getAttribute("aria-valuetext"), "-0.80");

  await type(page, "Size", "51");
  assert.match(await page.getByRole("alert").innerText(), /Size must be a number from 10 to 50, not “51”/);
  assert.equal(await field(page, "Size").inputValue(), "20.0");
  assertNear(await handles(page), [0.25, 0.1, 0.5], 1e-9);
});

test("keys move a slider, and bring a drift uphill", async (t) => {
  const study = await lamp();
  const page = await explore(site, t, study, { fragment: "#size=30&tilt=1&gain=10" });
  await slider(page, "Size").press("ArrowRight");
  await until(async () => (await field(page, "Size").inputValue()) === "30.4");
  assertNear(await handles(page), [0.51, 1, 1], 1e-9);

  await optimize(page);
  // The drift lasts for a set time, of which a busy machine would use few frames.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt("2000-01-01");
  await slider(page, "Size").press("Home");
  await page.clock.runFor(2000);
  await until(() => page.url().includes("size=10&"));
  const { mean } = await predict(site.service, study, [await handles(page)], [0, 1, 1]);
  assert.ok(mean[0] > 0.5, `the drift gained ${mean}`);
});

async function swipe(page, from, to) {
  const touch = await page.context().newCDPSession(page);
  const send = (type, touchPoints) => touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", [from]);
  await frames(page);
  for (const share of [0.25, 0.5, 1]) {
    await send("touchMove", [{ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) }]);
    await frames(page);
  }
  await send("touchEnd", []);
}

test("a finger drags a slider, but scrolls over one without moving it", async (t) => {
  const page = await explore(site, t, await lamp(), { ...PHONE, fragment: "#size=30&tilt=0&gain=1" });
  await slider(page, "Tilt").evaluate((input) => input.scrollIntoView());
  await swipe(page, await pointOnBar(page, "Tilt", 0.5), await pointOnBar(page, "Tilt", 0.8));
  await handlesReach(page, [0.5, 0.8, 0.5], 0.01);
  await until(() => /tilt=0\.[56]/.test(page.url()));

  const from = await pointOnBar(page, "Gain", 0.1);
  const before = await page.evaluate(() => scrollY);
  await swipe(page, from, { ...from, y: from.y + 100 });
  await until(async () => (await page.evaluate(() => scrollY)) < before);
  await frames(page);
  assertNear(await handles(page), [0.5, 0.8, 0.5], 0.01);
});

test("new answers repaint the bars without disturbing a drag", async (t) => {
  const study = await mappedStudy(site.service, {}, 100, { tastes: [guessing] });
  const page = await explore(site, t, study);
  await dragTo(page, "Size", 0.9);
  const held = await handles(page);
  await survey(site.service, study, 600, { seed: 2 });
  await shown(page, "A clear signal");
  await until(async () => (await bars(site.service, page, study)).error < COLOUR_TOLERANCE);
  assert.deepEqual(await handles(page), held);

  const { x, y } = await pointOnBar(page, "Size", 0.3);
  await page.mouse.move(x, y);
  await handlesReach(page, changed(held, 0, 0.3), 0.01);
});

test("the sliders work by themselves, without the server", async (t) => {
  const study = await lamp();
  const exported = await site.service.call("GET", `/studies/${study.id}/model`);
  const page = await site.visitor(t);
  await page.goto(site.service.url);
  await page.evaluate(
    async ([exported, design]) => {
      const { Model } = await import("/static/model.js");
      const { Limits } = await import("/static/subjects/limits.js");
      await import("/static/explore/goodness-sliders.js");
      const sliders = document.createElement("goodness-sliders");
      Object.assign(sliders, {
        model: new Model({ ...exported, parameters: exported.parameters.length }),
        limits: new Limits(exported),
        design,
      });
      sliders.addEventListener("design-change", ({ detail }) => (window.changed = detail));
      document.body.replaceChildren(sliders);
    },
    [exported, study.best],
  );
  await page.context().setOffline(true);
  await dragTo(page, "Tilt", 0.25);
  await page.mouse.up();
  const { tilt, ...others } = await page.evaluate(() => window.changed);
  assertNear([tilt], [-0.5], 0.01);
  assert.deepEqual(others, { size: study.best.size, gain: study.best.gain });
  assert.ok((await bars(site.service, page, study)).error < COLOUR_TOLERANCE);
});
