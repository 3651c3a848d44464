import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { faultOf, rowsOf, settingOf, settled } from "../../static/setup/rows.js";
import { freeName, labelOf } from "../../static/subjects/controls.js";
import { along, startDesign, toDesign, toVector } from "../../static/subjects/units.js";

fc.configureGlobal({ seed: 1, numRuns: 300 });

const between = (min, max) => fc.double({ min, max, noNaN: true });
const unit = between(0, 1);
const parameter = fc
  .oneof(
    fc
      .tuple(between(-1e3, 1e3), between(1e-3, 1e3))
      .map(([min, span]) => ({ min, max: min + span, scale: "linear" })),
    fc
      .tuple(between(1e-6, 1e3), between(1.01, 1e6))
      .map(([min, ratio]) => ({ min, max: min * ratio, scale: "log" })),
  )
  .map((range) => ({ name: "p", ...range }));

test("known values of both scales", () => {
  const parameters = [
    { name: "a", min: -1, max: 3, start: 0 },
    { name: "b", min: 1, max: 100, scale: "log" },
  ];
  assert.deepEqual(toDesign(parameters, [0.25, 0.5]), { a: 0, b: 10 });
  assert.deepEqual(startDesign(parameters), { a: 0, b: 10 });
});

test("a vector survives the trip through a design, which stays in range", () => {
  fc.assert(
    fc.property(parameter, unit, (p, u) => {
      const design = toDesign([p], [u]);
      assert.ok(design.p >= p.min && design.p <= p.max);
      assert.ok(Math.abs(toVector([p], design)[0] - u) < 1e-8);
      assert.ok(toDesign([p], [0]).p === p.min && toDesign([p], [1]).p === p.max);
    }),
  );
});

test("each level of an integer, a switch and a category owns an equal share, and stands at its middle", () => {
  const parameters = [
    { name: "n", type: "integer", min: -1, max: 2 },
    { name: "on", type: "switch", min: 0, max: 1 },
    { name: "font", type: "category", min: 0, max: 3, choices: ["2", "1", "false", "0"] },
  ];
  const designs = [0, 0.25, 0.74, 1].map((u) => toDesign(parameters, [u, u, u]));
  assert.deepEqual(designs.map(Object.values), [
    [-1, false, "2"],
    [0, false, "1"],
    [1, true, "false"],
    [2, true, "0"],
  ]);
  assert.deepEqual(toVector(parameters, designs[2]), [0.625, 0.75, 0.625]);
});

test("a slider passes through its points, and is straight between them", () => {
  const points = fc.array(fc.tuple(unit, unit), { minLength: 2, maxLength: 9 });
  fc.assert(
    fc.property(points, fc.nat(), unit, (list, pick, share) => {
      const segment = pick % (list.length - 1);
      along(list, (segment + share) / (list.length - 1)).forEach((value, i) => {
        const expected = list[segment][i] + share * (list[segment + 1][i] - list[segment][i]);
        assert.ok(Math.abs(value - expected) < 1e-12);
      });
      assert.deepEqual(
        [along(list, 0), along(list, 1)],
        [list[0], list.at(-1)].map((point) => [...point]),
      );
    }),
  );
});

test("any title gives a short, plain name that is not taken", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 150, size: "max" }), (title) => {
      const first = freeName(title, new Set());
      const second = freeName(title, new Set([first]));
      assert.notEqual(first, second);
      for (const name of [first, second]) {
        assert.match(name, /^\P{Cc}{1,100}$/u);
        assert.equal(name, name.trim());
      }
    }),
  );
  assert.equal(freeName("mouthSmile_L", new Set()), "mouthSmile_L");
  assert.deepEqual(["mouthSmile_L", "eye_size", "あ"].map(labelOf), ["Mouth smile L", "Eye size", "あ"]);
});

test("narrowing a range carries the start along", () => {
  const [row] = rowsOf([{ name: "p", label: "P", min: 0, max: 1, start: 0.5 }]);
  fc.assert(
    fc.property(unit, unit, (min, max) => {
      assert.equal(faultOf(settled({ ...row, min, max })) === null, min < max);
    }),
  );
});

test("an optional control reaches the study only once it is used", () => {
  const control = { label: "", min: -1, max: 1, start: 0 };
  const [plain, optional] = rowsOf([
    { ...control, name: "plain" },
    { ...control, name: "extra", optional: true },
  ]);
  assert.deepEqual(settingOf([{ ...plain, tuned: false }, optional]), {
    parameters: [],
    fixed: { plain: 0 },
  });
  assert.deepEqual(settingOf([{ ...optional, start: 0.5 }]).fixed, { extra: 0.5 });
});
