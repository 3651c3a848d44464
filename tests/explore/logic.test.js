import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { changed } from "../support/arrays.js";
import { colour, level, scaleOf } from "../../static/explore/colour.js";
import { fromFragment, moveTo, readValue, sameDesign, toFragment } from "../../static/explore/designs.js";
import { stepUphill } from "../../static/explore/drift.js";
import { History } from "../../static/explore/history.js";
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
    let x = start;
    for (let steps = 0, next; (next = stepUphill(model, x, held, 0.015)); x = next) {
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
  colour({ data }, { mean: [0, 10, 10], sd: [0, 0, 50] }, scaleOf([0, 10]));
  assert.deepEqual([...data], [68, 1, 84, 255, 253, 231, 37, 255, 253, 231, 37, 38]);
});
