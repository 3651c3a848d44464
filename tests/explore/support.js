// Studies to explore, and ways to work the Explore page and read what it shows.

import assert from "node:assert/strict";
import { interpolateViridis } from "d3-scale-chromatic";
import { fromUnit, toVector } from "../../static/subjects/units.js";
import { changed } from "../support/arrays.js";
import { draft } from "../support/crowd.js";
import { groupsOf, importPairs, judging } from "../support/pairs.js";
import { until } from "../support/service.js";

/** One parameter of each type, and a limit. */
export const MIXED = {
  parameters: [
    { name: "ink", label: "Ink", min: 0, max: 1, start: 0.2 },
    { name: "glow", label: "Glow", min: 0, max: 1, start: 0.2 },
    { name: "lines", label: "Lines", type: "integer", min: 1, max: 5 },
    { name: "bold", label: "Bold", type: "switch" },
    { name: "font", label: "Font", type: "category", choices: ["Serif", "Sans", "Mono", "Script"] },
  ],
  constraints: [
    { terms: { ink: 1, glow: 1 }, max: 1 },
    { terms: { lines: 1, bold: 2 }, max: 5 },
  ],
};

/** It wants more ink and glow than the limit allows, and the third font. */
export const mixedTaste = judging(
  ([ink, glow, lines, bold, font]) =>
    5 * (ink + glow) -
    6 * (ink - glow) ** 2 -
    16 * Math.abs(lines - 0.3) +
    4 * bold +
    [1, -2, 4, 0][Math.floor(4 * font)],
);

export const PARAMETERS = [
  { name: "size", label: "Size", min: 10, max: 50 },
  { name: "tilt", label: "Tilt", min: -1, max: 1 },
  { name: "gain", label: "Gain", min: 0.1, max: 10, scale: "log" },
];

/** Its goodness has a ridge, so that the best second parameter rises with the first. */
const lampTaste = judging(
  (x) =>
    -10 * (x[0] - 0.6) ** 2 -
    16 * ((x[1] ?? x[0]) - x[0]) ** 2 -
    x.slice(2).reduce((sum, unit) => sum + 8 * (unit - 0.3) ** 2, 0),
);

/** Imports about `count` pairs from simulated workers, who rate up to ten each and take `tastes` in turn. */
export function survey(service, study, count, { tastes = [lampTaste], seed } = {}) {
  const workers = Array.from({ length: Math.ceil(count / 10) }, (_, i) => tastes[i % tastes.length]);
  return importPairs(service, study, workers, { each: Math.min(count, 10), seed });
}

/** A study whose answers are fitted and checked, and whose model and groups have stopped changing. */
export async function mappedStudy(service, spec = {}, count = 400, options = {}) {
  const empty = await draft(service, { name: "Lamp", mode: "map", parameters: PARAMETERS, ...spec });
  const study = await survey(service, empty, count, options);
  await groupsOf(service, study);
  return study;
}

export const explorePath = (study) => `/studies/${study.id}/explore`;

/** Opens a study's Explore page, and waits for its bars. */
export async function explore(site, t, study, { fragment = "", ...options } = {}) {
  const viewport = { width: 1100, height: 700 };
  const page = await site.owner(t, explorePath(study) + fragment, { viewport, ...options });
  await page.locator("goodness-sliders canvas").first().waitFor();
  return page;
}

export const slider = (page, name) => page.getByRole("slider", { name, exact: true });
export const field = (page, name) => page.getByRole("textbox", { name: `${name} value`, exact: true });

export async function type(page, name, text) {
  await field(page, name).fill(text);
  await field(page, name).press("Enter");
}

/** Where the handles are, in the unit cube. */
export const handles = (page) =>
  page.getByRole("slider").evaluateAll((sliders) => sliders.map((each) => each.valueAsNumber / 100));

export const unitsOf = ({ parameters }, design) => toVector(parameters, design);

const near = (actual, expected, tolerance) =>
  actual.length === expected.length && actual.every((value, i) => Math.abs(value - expected[i]) <= tolerance);

export function assertNear(actual, expected, tolerance) {
  assert.ok(near(actual, expected, tolerance), `${actual} is not within ${tolerance} of ${expected}`);
}

export async function handlesReach(page, expected, tolerance = 1e-4) {
  await until(async () => near(await handles(page), expected, tolerance), `handles at ${expected}`);
}

/** The point on the screen where a slider's bar shows `unit`. */
export async function pointOnBar(page, name, unit) {
  await slider(page, name).scrollIntoViewIfNeeded();
  const { x, y, width, height } = await slider(page, name).locator("xpath=..//canvas").boundingBox();
  return { x: x + (width * (0.5 + 31 * unit)) / 32, y: y + height / 2 };
}

/** Takes a slider's handle to `unit`, and keeps the button down. */
export async function dragTo(page, name, unit) {
  const from = await pointOnBar(page, name, Number(await slider(page, name).inputValue()) / 100);
  const to = await pointOnBar(page, name, unit);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 5 });
  await frames(page);
}

export const frames = (page, count = 2) =>
  page.evaluate(async (count) => {
    while (count--) await new Promise(requestAnimationFrame);
  }, count);

/** Every pixel of some canvases, as [red, green, blue, alpha]. */
export const pixels = (canvases) =>
  canvases.evaluateAll((all) =>
    all.flatMap((canvas) => {
      // Reading a copy leaves the browser's handling of the original alone.
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
      return Array.from({ length: data.length / 4 }, (_, i) => [...data.subarray(4 * i, 4 * i + 4)]);
    }),
  );

/** The server's prediction for vectors in the unit cube. */
export function predict(service, { id, parameters }, vectors, against) {
  const own = (x) => x.map((unit, i) => fromUnit(parameters[i], unit));
  return service.call("POST", `/studies/${id}/predict`, {
    designs: vectors.map(own),
    against: against && own(against),
  });
}

const VIRIDIS = Array.from({ length: 256 }, (_, i) =>
  interpolateViridis(i / 255)
    .match(/\w\w/g)
    .map((hex) => parseInt(hex, 16)),
);

/** Where on viridis a pixel's colour lies, from 0 to 1. */
function levelOf(pixel) {
  const distances = VIRIDIS.map((shade) => Math.hypot(...shade.map((value, i) => value - pixel[i])));
  const nearest = Math.min(...distances);
  assert.ok(nearest < 8, `${pixel} is not a colour of viridis`);
  return distances.indexOf(nearest) / 255;
}

/** How far, at worst, the colours are from showing these means on a scale that spans them. */
export function colourError(painted, means) {
  assert.equal(painted.length, means.length);
  const [low, high] = [Math.min(...means), Math.max(...means)];
  return Math.max(...painted.map((pixel, i) => Math.abs(levelOf(pixel) - (means[i] - low) / (high - low))));
}

/** A canvas rounds a faded colour, by up to a few of viridis's 256 shades. */
export const COLOUR_TOLERANCE = 0.02;

export const TICKS = Array.from({ length: 32 }, (_, t) => t / 31);

/** The bars as they are painted, and as the server predicts them from where the handles are. */
export async function bars(service, page, study) {
  const x = await handles(page);
  const designs = x.flatMap((_, i) => TICKS.map((unit) => changed(x, i, unit)));
  const painted = await pixels(page.locator("goodness-sliders canvas"));
  const { mean, sd } = await predict(service, study, designs, x);
  return { painted, mean, sd, error: colourError(painted, mean) };
}

/** Makes something when it is first asked for, so that a file's tests can share it. */
export function once(make) {
  let made;
  return () => (made ??= make());
}

export async function saveAs(page, name) {
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await page.getByRole("textbox", { name: "Name" }).fill(name);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name, exact: true }).waitFor();
}
