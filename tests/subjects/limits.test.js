import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { rowsOf } from "../../static/setup/rows.js";
import { faultOfRules, spaceOf, withStartAllowed } from "../../static/setup/rules.js";
import { constraintText } from "../../static/subjects/limit-words.js";
import { Limits } from "../../static/subjects/limits.js";
import { along, snapped, startDesign, toDesign, toVector } from "../../static/subjects/units.js";
import { allowedTask } from "../../static/tasks/allowed-task.js";

fc.configureGlobal({ seed: 1, numRuns: 300 });

const parameters = [
  { name: "a", label: "A", min: -2, max: 3, start: 0.5 },
  { name: "b", label: "B", min: 0, max: 10, start: 0 },
  { name: "n", label: "N", type: "integer", min: 1, max: 7, start: 3 },
  { name: "on", label: "On", type: "switch", min: 0, max: 1, start: true },
  { name: "font", label: "Font", type: "category", min: 0, max: 2, choices: ["x", "y", "z"], start: "y" },
];
const fixed = { held: 2 };
const start = toVector(parameters, startDesign(parameters));

const sumOf = (terms, design) =>
  Object.entries(terms).reduce(
    (sum, [name, factor]) => sum + factor * Number({ ...fixed, ...design }[name]),
    0,
  );

/** Judges in the parameters' own units, as a designer would. */
const keeps = ({ constraints }, x) =>
  constraints.every(({ terms, min = -Infinity, max = Infinity }) => {
    const sum = sumOf(terms, toDesign(parameters, x));
    return sum >= min - 1e-7 && sum <= max + 1e-7;
  });

const factor = fc.integer({ min: -3, max: 3 });
/** It allows the start, often only just. */
const constraint = fc
  .tuple(fc.record({ a: factor, b: factor, n: factor, on: factor, held: factor }), fc.boolean(), fc.nat(4))
  .map(([terms, isUpper, room]) => {
    const sum = sumOf(terms, startDesign(parameters));
    return isUpper ? { terms, max: sum + room } : { terms, min: sum - room };
  });
const space = fc
  .array(constraint, { maxLength: 3 })
  .map((constraints) => ({ parameters, fixed, constraints }));
const vector = fc.tuple(...parameters.map((each) => fc.nat(1000).map((n) => snapped(each, n / 1000))));

test("the limits allow just what the constraints do, and every move ends within them", () => {
  const flags = fc.array(fc.boolean(), { minLength: 5, maxLength: 5 });
  fc.assert(
    fc.property(space, vector, flags, (study, x, held) => {
      const limits = new Limits(study);
      assert.equal(!limits.broken(x), keeps(study, x));
      for (const moved of [
        limits.approach(start, x),
        limits.reach(start, x, held),
        limits.mended(x) ?? start,
      ])
        assert.ok(keeps(study, moved), `${moved}`);
      if (keeps(study, x)) assert.deepEqual(limits.reach(start, x, held), x);
    }),
  );
});

test("a parameter's span holds all its allowed values, and no others", () => {
  fc.assert(
    fc.property(space, vector, fc.nat(4), (study, x, i) => {
      const { low, high } = new Limits(study).span(start, i);
      const moved = start.map((unit, j) => (j === i ? x[i] : unit));
      assert.equal(x[i] >= low - 1e-9 && x[i] <= high + 1e-9, keeps(study, moved));
    }),
  );
});

test("no design of a made-up task breaks a limit, and its two ends differ", () => {
  fc.assert(
    fc.property(space, vector, vector, fc.boolean(), (study, left, right, isPair) => {
      const task = allowedTask(
        study,
        isPair ? { type: "pair", left, right } : { type: "slider", points: [left, right] },
      );
      const designs = task.points
        ? Array.from({ length: 51 }, (_, t) => along(task.points, t / 50))
        : [task.left, task.right];
      assert.ok(designs.every((x) => keeps(study, x)));
      assert.notDeepEqual(designs[0], designs.at(-1));
      if (task.points) assert.equal(task.points[0][4], task.points[1][4]);
    }),
  );
});

test("a constraint reads as a sentence", () => {
  for (const [given, text] of [
    [{ terms: { a: 1, b: 1 }, max: 1 }, "A + B is at most 1"],
    [{ terms: { b: -1, a: 1 }, max: 0 }, "A is at most B"],
    [{ terms: { a: 1, b: -0.5 }, min: 0 }, "A is at least 0.5 × B"],
    [{ terms: { a: -1, held: 2 }, min: 1, max: 3 }, "2 × held − A is from 1 to 3"],
  ])
    assert.equal(constraintText(given, parameters), text);
});

test("a rule that could not work is explained, and a start outside one is moved", () => {
  const rows = rowsOf([
    ...parameters,
    { name: "extra", label: "Extra", min: 0, max: 1, start: 1, optional: true },
  ]);
  const rule = (names, number, other = null) => ({
    terms: names.map((name) => ({ name, sign: 1 })),
    end: "max",
    number,
    other,
  });
  for (const [given, reason] of [
    [rule(["a"], NaN), /Limit 1 needs a number/],
    [rule(["a"], 1, "a"), /compares a parameter with itself/],
    [rule(["extra"], 2), /about fixed parameters only/],
    [rule(["a", "b"], -2), /“A \+ B is at most -2” leaves nothing to try/],
    [rule(["n"], 1, "b"), /Your start breaks the limit “N is at most B”/],
  ])
    assert.match(faultOfRules(rows, [given]), reason);
  assert.deepEqual(spaceOf(rows, [rule(["a", "extra"], 2)]).fixed, { extra: 1 });
  const rules = [rule(["n", "on"], 2), rule(["a", "b"], 0)];
  assert.equal(faultOfRules(withStartAllowed(rows, rules), rules), null);
});
