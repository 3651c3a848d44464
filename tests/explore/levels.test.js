// Integers, switches, categories and limits on the Explore page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { toDesign, toVector } from "../../static/subjects/units.js";
import { inspect, shown, useSite } from "../browser/support.js";
import { changed } from "../support/arrays.js";
import { until } from "../support/service.js";
import {
  assertNear,
  COLOUR_TOLERANCE,
  colourError,
  dragTo,
  explore,
  frames,
  mappedStudy,
  MIXED,
  mixedTaste,
  once,
  pixels,
  predict,
  slider,
  TICKS,
  type,
} from "./support.js";

const site = useSite();
const poster = once(() => mappedStudy(site.service, MIXED, 400, { tastes: [mixedTaste] }));
const AT = { ink: 0.3, glow: 0.4, lines: 4, bold: false, font: "Sans" };

async function open(t) {
  const page = await explore(site, t, await poster(), { fragment: `#${new URLSearchParams(AT)}` });
  await page.evaluate(() => {
    window.seen = [];
    for (const type of ["design-input", "design-change", "preview"])
      addEventListener(type, ({ detail }) => detail && window.seen.push(detail), true);
  });
  return page;
}

const current = (page) => page.locator("goodness-sliders").evaluate(({ design }) => design);
const choice = (page, name) => page.getByRole("radio", { name: new RegExp(`${name}$`) });
const keeps = ({ ink, glow, lines, bold }) => ink + glow <= 1 + 1e-9 && lines + 2 * bold <= 5;

async function assertAllKept(page) {
  const seen = await page.evaluate(() => window.seen);
  assert.ok(seen.length > 0);
  assert.deepEqual(
    seen.filter((design) => !keeps(design)),
    [],
  );
}

test("each level has the server's colour, and what a limit rules out is covered", async (t) => {
  const [page, study] = [await open(t), await poster()];
  const x = toVector(study.parameters, AT);
  const units = [TICKS, TICKS, [0.1, 0.3, 0.5, 0.7, 0.9], [0.25, 0.75], [0.125, 0.375, 0.625, 0.875]];
  const designs = units.flatMap((each, i) => each.map((unit) => changed(x, i, unit)));
  const isKept = (_, i) => keeps(toDesign(study.parameters, designs[i]));
  const painted = await pixels(page.locator("goodness-sliders canvas"));
  const { mean } = await predict(site.service, study, designs.filter(isKept));
  assert.ok(colourError(painted.filter(isKept), mean) < COLOUR_TOLERANCE);

  const widths = await page
    .locator("goodness-sliders .bar .ruled-out")
    .evaluateAll((covers) => covers.map(({ style }) => parseFloat(style.width) / 100));
  assertNear(widths, [0.4, 0.3], 0.01);
  await choice(page, "Ruled out: On").waitFor();
  await shown(page, /Ink \+ Glow is at most 1, and Lines \+ 2 × Bold is at most 5/);
  await inspect(page, "levels");
});

test("levels are picked, and a drag, a choice or a typed value stops at a limit", async (t) => {
  const page = await open(t);
  await dragTo(page, "Ink", 0.95);
  await page.mouse.up();
  assertNear([Number(await slider(page, "Ink").inputValue())], [60], 0.01);
  await choice(page, "On").click();
  await until(() => choice(page, "Off").isChecked());
  await type(page, "Glow", "0.5");
  await shown(page, "That breaks the limit “Ink + Glow is at most 1”.");

  await slider(page, "Lines").press("ArrowLeft");
  await choice(page, "On").click();
  await choice(page, "Script").click();
  await page.waitForURL(/#ink=0.6&glow=0.4&lines=3&bold=true&font=Script$/);
  await page.keyboard.press("Control+z");
  await until(() => choice(page, "Sans").isChecked());
  await assertAllKept(page);
});

test("the drift finds the best levels, and the others give way to a drag at a limit", async (t) => {
  const page = await open(t);
  await page.getByLabel("Optimize the others").check();
  await dragTo(page, "Ink", 0.8);
  await until(async () => {
    const { ink, glow, lines, bold, font } = await current(page);
    return Math.hypot(ink - 0.8, glow - 0.2) < 0.02 && lines === 2 && bold && font === "Mono";
  });
  await page.mouse.up();
  await assertAllKept(page);
});

test("the map covers what is ruled out, and neither it nor a suggestion leads there", async (t) => {
  const page = await open(t);
  const plot = page.locator("goodness-map .plot");
  const axes = async (across, up) => {
    await page.getByLabel("Across").selectOption(across);
    await page.getByRole("combobox", { name: /^Up/ }).selectOption(up);
    await plot.scrollIntoViewIfNeeded();
  };
  const pointAt = async (across, up) => {
    const { x, y, width, height } = await plot.boundingBox();
    return [x + across * width, y + (1 - up) * height];
  };
  const isCovered = async (...at) =>
    page.evaluate(
      (point) => document.elementsFromPoint(...point).some((each) => each.matches(".ruled-out")),
      await pointAt(...at),
    );

  await axes("Ink", "Glow");
  assert.deepEqual([await isCovered(0.78, 0.18), await isCovered(0.82, 0.22)], [false, true]);
  await page.mouse.click(...(await pointAt(0.9, 0.5)));
  await frames(page);
  const { ink, glow } = await current(page);
  assertNear([ink, glow], [0.7, 0.3], 0.01);
  await inspect(page, "map-reals");

  await axes("Lines", "Bold");
  assert.deepEqual(
    [await isCovered(0.58, 0.9), await isCovered(0.62, 0.52), await isCovered(0.9, 0.48)],
    [false, true, false],
  );
  await page.mouse.click(...(await pointAt(0.9, 0.9)));
  await axes("Font", "Ink");
  await plot.press("ArrowRight");
  assert.equal((await current(page)).font, "Mono");
  await inspect(page, "map-levels");

  await page.getByLabel("Lock Ink").click();
  const tiles = page.locator(".suggestions[aria-busy=false] button");
  await tiles.first().waitFor();
  for (const tile of await tiles.all()) await tile.click();
  assertNear([(await current(page)).ink], [ink], 1e-9);
  await assertAllKept(page);
});
