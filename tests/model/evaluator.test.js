// static/model.js against the server's predictions, which come from bo/.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Model, TICKS } from "../../static/model.js";
import { draft, favouring, seeded, unitParameters, useService } from "../api/support.js";
import { importPairs } from "../support/pairs.js";

const service = await useService();
const random = seeded(11);

/** The server sums its features in single precision. */
const MEAN_TOLERANCE = 2e-3;

const modelOf = (study) => service.call("GET", `/studies/${study.id}/model`);
const predict = (study, body) => service.call("POST", `/studies/${study.id}/predict`, body);
const moved = (x, i, tick) => x.map((value, j) => (j === i ? tick / (TICKS - 1) : value));
const ticks = [...Array(TICKS).keys()];

function near(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

/** Imports enough random pairs for scales to be learnt, which change the terms. One in seven is a tie. */
async function teach(study, pairs, rate = favouring(study.parameters.map(random))) {
  const terms = async () => (await modelOf(study)).arrays.weights.length;
  const before = await terms();
  const worker = (pair, random) => (random() < 1 / 7 ? 3 : rate(pair, random));
  await importPairs(service, study, Array(10).fill(worker), { each: pairs / 10 });
  assert.notEqual(await terms(), before);
}

/** A study whose start is off centre. */
async function mapped(n, pairs, rate) {
  const parameters = unitParameters(n).map((parameter, i) => ({ ...parameter, start: [0, 0.7][i % 2] }));
  const study = await draft(service, { mode: "map", parameters });
  if (pairs) await teach(study, pairs, rate);
  return study;
}

/** Means must agree. Uncertainties come from a few draws, so only their overall size must. */
async function agrees(study, x, designs, { mean, sd }) {
  const expected = await predict(study, { designs });
  expected.mean.forEach((value, i) => near(mean[i], value, MEAN_TOLERANCE));
  const change = await predict(study, { designs, against: x });
  near(Math.log2(Math.hypot(...sd) / Math.hypot(...change.sd)), 0, 1);
}

/** Rates a pair by how near each design is to either of two peaks. */
function byTwoPeaks({ left, right }, random) {
  const goodness = (x) =>
    Math.max(...[0.25, 0.75].map((at) => -20 * Math.hypot(...x.map((value) => value - at)) ** 2));
  return Math.min(5, Math.max(1, Math.round(3 + (goodness(right) - goodness(left)) / 3 + 2 * random() - 1)));
}

for (const [n, pairs, rate] of [
  [1, 0],
  [4, 0],
  [4, 300],
  [4, 800, byTwoPeaks],
  [53, 300],
]) {
  test(`the evaluator agrees with the server for ${n} parameters and ${pairs} pairs`, async () => {
    const study = await mapped(n, pairs, rate);
    const model = new Model(await modelOf(study));
    if (rate) assert.ok(model.peaks.each.length >= 2);
    const x = Array.from({ length: n }, random);
    near(model.mean(x), (await predict(study, { designs: [x] })).mean[0], MEAN_TOLERANCE);

    model.gradient(x).forEach((slope, i) => {
      const at = (step) => model.mean(x.map((value, j) => (j === i ? value + step : value)));
      near(slope, (at(1e-5) - at(-1e-5)) / 2e-5, 1e-5);
    });

    await agrees(
      study,
      x,
      x.flatMap((_, i) => ticks.map((t) => moved(x, i, t))),
      model.bars(x),
    );
    if (n === 1) return;
    const cells = ticks.flatMap((up) => ticks.map((across) => moved(moved(x, 0, up), 3, across)));
    await agrees(study, x, cells, model.grid(x, 3, 0));
  });
}

test("the evaluator agrees with the server for every type of parameter", async () => {
  const choices = ["a", "b", "c", "d", "e"];
  const study = await draft(service, {
    mode: "map",
    parameters: [
      { name: "font", type: "category", choices },
      { name: "size", min: 0, max: 1 },
      { name: "columns", type: "integer", min: 1, max: 4 },
      { name: "bold", type: "switch" },
      { name: "blend", type: "category", choices },
    ],
  });
  const level = (value, levels) => Math.min(levels - 1, Math.floor(value * levels));
  const own = ([font, size, columns, bold, blend]) => [
    choices[level(font, 5)],
    size,
    1 + level(columns, 4),
    bold >= 0.5,
    choices[level(blend, 5)],
  ];
  const named = (x) => Object.fromEntries(own(x).map((value, i) => [study.parameters[i].name, value]));
  await teach(study, 300);
  const model = new Model(await modelOf(study));
  const x = [0.7, 0.3, 0.375, 0.75, 0.1];
  const bars = x.flatMap((_, i) => ticks.map((t) => named(moved(x, i, t))));
  await agrees(study, named(x), bars, model.bars(x));
  for (const [across, up] of [
    [0, 2],
    [1, 4],
  ]) {
    const cells = ticks.flatMap((u) => ticks.map((a) => named(moved(moved(x, up, u), across, a))));
    await agrees(study, named(x), cells, model.grid(x, across, up));
  }
  const at = (step) => model.mean(x.map((value, i) => (i === 1 ? value + step : value)));
  near(model.gradient(x)[1], (at(1e-5) - at(-1e-5)) / 2e-5, 1e-5);
  assert.equal(model.gradient(x)[0], 0);
});

test("there is no uncertainty about staying put", async () => {
  const { sd } = new Model(await modelOf(await mapped(2, 0))).bars([0, 1]);
  near(sd[0], 0, 1e-9);
  near(sd[2 * TICKS - 1], 0, 1e-9);
  assert.ok(sd[TICKS - 1] > 1);
});

test("a model in another form is refused", async () => {
  const { arrays } = await modelOf(await mapped(2, 0));
  assert.throws(() => new Model({ arrays: { ...arrays, weights: arrays.weights.slice(1) } }), /Reload/);
});

test("a model that version 0.1.0 exported gives the goodness that its server gave", () => {
  const { model, designs, mean } = JSON.parse(readFileSync(new URL("fixtures/0.1.0.json", import.meta.url)));
  designs.forEach((design, i) => near(new Model(model).mean(design), mean[i], MEAN_TOLERANCE));
});
