import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { changed } from "../support/arrays.js";
import { colour, level, scaleOf } from "../../static/explore/colour.js";
import {
  allowed,
  fromFragment,
  moveTo,
  readValue,
  sameDesign,
  toFragment,
} from "../../static/explore/designs.js";
import { driftUphill, stepUphill } from "../../static/explore/drift.js";
import { History } from "../../static/explore/history.js";
import { ticksOf, unitOfTick } from "../../static/explore/ticks.js";
import { Limits } from "../../static/subjects/limits.js";
import { toDesign, toVector } from "../../static/subjects/units.js";

const check = (...property) => fc.assert(fc.property(...property), { seed: 1 });
const unit = fc.oneof(
  fc.constantFrom(0, 1),
  fc.nat(1e9).map((n) => n / 1e9),
);
const vector = fc.array(unit, { minLength: 4, maxLength: 4 });

const PARAMETERS = [
  { name: "a&b=c #%+", label: "Odd", min: -1, max: 1, scale: "linear", start: 0 },
  {
    name: "__proto__",
    label: "Narrow",
    min: 1e6 + 0.123,
    max: 1e6 + 0.987,
    scale: "linear",
    start: 1e6 + 0.5,
  },
  { name: "あ", label: "Wide", min: 1e-9, max: 1e25, scale: "log", start: 1 },
  { name: "7", label: "Thirds", min: 1 / 3, max: 2 / 3, scale: "linear", start: 0.5 },
];

test("any design survives a link, whatever its names and ranges", () => {
  check(vector, (x) => {
    const design = toDesign(PARAMETERS, x);
    const { hash } = new URL(toFragment(PARAMETERS, design), "http://localhost");
    assert.ok(sameDesign(PARAMETERS, fromFragment(PARAMETERS, hash), design));
  });
});

test("a link may leave parameters out, but not invent them", () => {
  assert.deepEqual(toVector(PARAMETERS, fromFragment(PARAMETERS, "#7=0.6")).slice(0, 1), [0.5]);
  assert.throws(() => fromFragment(PARAMETERS, "#8=0.6"), /no parameter “8”/);
});

test("values are read as people type them", () => {
  const read = (text) => readValue(PARAMETERS[0], text);
  assert.deepEqual([" .5 ", "-0,25", "−1", "1e-2"].map(read), [0.5, -0.25, -1, 0.01]);
  for (const text of ["", " ", "1.01", "half", "NaN", "0.1.2"]) {
    assert.throws(() => read(text), /Odd must be a number from -1 to 1/);
  }
});

test("a move leaves the other values exactly as they were", () => {
  check(vector, unit, (x, to) => {
    const design = toDesign(PARAMETERS, x);
    const moved = moveTo(PARAMETERS, design, changed(toVector(PARAMETERS, design), 0, to));
    for (const { name } of PARAMETERS.slice(1)) assert.equal(moved[name], design[name]);
  });
});

test("the drift only climbs, spares what is held, and rests at the top within the cube", () => {
  const flags = fc.array(fc.boolean(), { minLength: 4, maxLength: 4 });
  check(vector, vector, flags, (start, centre, held) => {
    const peak = centre.map((value) => 1.4 * value - 0.2);
    const weights = [1, 4, 10, 30];
    const model = {
      mean: (x) => -x.reduce((sum, value, i) => sum + weights[i] * (value - peak[i]) ** 2, 0),
      gradient: (x) => Float64Array.from(x, (value, i) => -2 * weights[i] * (value - peak[i])),
    };
    const limits = new Limits({ parameters: PARAMETERS });
    let x = start;
    for (let steps = 0, next; (next = stepUphill({ model, limits }, x, held, 0.015)); x = next) {
      assert.ok(model.mean(next) >= model.mean(x));
      assert.ok(next.every((value, i) => Math.abs(value - x[i]) <= 0.0151));
      assert.ok(++steps < 1000);
    }
    x.forEach((value, i) => {
      if (held[i]) assert.equal(value, start[i]);
      else assert.ok(Math.abs(value - Math.min(1, Math.max(0, peak[i]))) < 0.01);
    });
  });
});

const MIXED = [
  { name: "a", label: "A", min: 0, max: 1, start: 0 },
  { name: "b", label: "B", min: 0, max: 1, start: 0 },
  { name: "n", label: "N", type: "integer", min: -3, max: 6, start: 0 },
  { name: "on", label: "On", type: "switch", min: 0, max: 1, start: false },
  {
    name: "font",
    label: "Font",
    type: "category",
    min: 0,
    max: 2,
    choices: ["a,b", "1", "true"],
    start: "1",
  },
];
const withinOne = new Limits({
  parameters: MIXED,
  constraints: [
    { terms: { a: 1, b: 1 }, max: 1 },
    { terms: { n: 1 }, max: 4 },
  ],
});

test("the drift slides along a limit, and finds the best levels that it allows", () => {
  const model = {
    mean: ([a, b, n, on, font]) =>
      -((a - 1) ** 2) - (b - 0.6) ** 2 + n + on + [1, 0, 2][Math.floor(3 * font)],
    gradient: ([a, b]) => Float64Array.of(2 * (1 - a), 2 * (0.6 - b), 1, 1, 0),
  };
  let x = toVector(MIXED, { a: 0, b: 1, n: -3, on: false, font: "a,b" });
  for (let frame = 0; frame < 300; frame++) {
    x = driftUphill({ model, limits: withinOne }, x, [], 1);
    assert.ok(x[0] + x[1] <= 1 + 1e-9);
  }
  const { a, b, ...levels } = toDesign(MIXED, x);
  assert.ok(Math.hypot(a - 0.7, b - 0.3) < 0.01, `${a} ${b}`);
  assert.deepEqual(levels, { n: 4, on: true, font: "true" });
});

test("a design on a limit survives a link with all its types, and one beyond it is refused", () => {
  check(unit, unit, unit, (a, on, font) => {
    const design = toDesign(MIXED, [a, 1 - a, 0.5, on, font]);
    const read = allowed(withinOne, fromFragment(MIXED, toFragment(MIXED, design)));
    assert.ok(read.a + read.b <= 1 + 1e-9 && Math.abs(read.a - a) < 1e-4);
    assert.deepEqual([read.n, read.on, read.font], [design.n, design.on, design.font]);
  });
  assert.throws(() => allowed(withinOne, fromFragment(MIXED, "#a=0.6&b=0.5")), /“A \+ B is at most 1”/);
  assert.throws(() => fromFragment(MIXED, "#n=1.5"), /N must be a whole number from -3 to 6/);
  assert.throws(() => fromFragment(MIXED, "#on=2"), /On must be true or false/);
  assert.throws(() => fromFragment(MIXED, "#font=0"), /Font must be one of/);
});

test("each cell of a bar takes its colour from a tick of its own level", () => {
  for (let max = 1; max < 32; max++) {
    const parameter = { name: "n", type: "integer", min: 0, max };
    const levels = ticksOf(parameter).map((tick) => toDesign([parameter], [unitOfTick(parameter, tick)]).n);
    assert.deepEqual(levels, [...Array(max + 1).keys()]);
  }
});

test("undo retraces every committed step, and redo returns", () => {
  check(fc.array(fc.array(fc.nat(3), { minLength: 1 })), (moves) => {
    const history = new History(0);
    for (const move of moves) {
      for (const state of move) history.present = state;
      history.commit();
    }
    const expected = [0, ...moves.map((move) => move.at(-1))].filter((state, i, all) => state !== all[i - 1]);
    const [back, forth] = [[history.present], [0]];
    while (history.canUndo) back.unshift((history.undo(), history.present));
    while (history.canRedo) forth.push((history.redo(), history.present));
    assert.deepEqual([back, forth], [expected, expected]);
  });
});

test("a move after an undo drops the redo, and an unfinished move can be undone", () => {
  const history = new History("a");
  history.present = "b";
  history.undo();
  assert.deepEqual([history.present, history.canRedo], ["a", true]);
  history.present = "c";
  history.redo();
  assert.deepEqual([history.present, history.canRedo], ["c", false]);
});

test("tiny differences stay in the middle of the colours", () => {
  const scale = scaleOf([5, 5.1]);
  assert.ok(level(scale, 5) > 0.45 && level(scale, 5.1) < 0.55);
});

test("colours run from dark purple to yellow, and doubt fades them", () => {
  const data = new Uint8ClampedArray(12);
  colour({ data }, { mean: [0, 10, 10], sd: [0, 0, 50] }, scaleOf([0, 10]), [0, 1, 2]);
  assert.deepEqual([...data], [68, 1, 84, 255, 253, 231, 37, 255, 253, 231, 37, 38]);
});
