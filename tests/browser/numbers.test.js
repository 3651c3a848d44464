// Numbers as the pages write and read them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readValue } from "../../static/explore/designs.js";
import * as format from "../../static/format.js";
import { fromUnit } from "../../static/subjects/units.js";

test("the values of a narrow range can be told apart, on either scale and at any size", () => {
  const ranges = [
    [100, 101],
    [1.3, 1.36],
    [1, 1.00001],
    [2e7, 2e7 + 500],
    [1e-9, 1e3],
  ];
  for (const [min, max] of ranges) {
    for (const scale of ["linear", "log"]) {
      const parameter = { min, max, scale };
      const texts = Array.from({ length: 21 }, (_, i) =>
        format.parameterValue(parameter, fromUnit(parameter, i / 20)),
      );
      assert.equal(new Set(texts.map(Number)).size, 21, `${min} to ${max}, ${scale}: ${texts}`);
    }
  }
});

test("a comma is a decimal sign or parts thousands, whichever fits the range, and is refused if both do", () => {
  const read = (type, min, max, text) => readValue({ label: "Size", type, min, max }, text);
  assert.equal(read("real", 0, 2, "1,250"), 1.25);
  assert.equal(read("real", 0, 5000, "0,250"), 0.25);
  assert.equal(read("real", 100, 5000, "1,250"), 1250);
  assert.equal(read("integer", 0, 5000, "1,250"), 1250);
  assert.throws(() => read("real", 0, 5000, "1,250"), /“1,250” could be 1\.25 or 1250/);
  assert.throws(() => read("integer", 0, 5000, "2,000"), /could be 2 or 2000/);
});

test("a predicted share never claims everyone or nobody", () => {
  assert.deepEqual([0.001, 0.5, 0.999].map(format.hedged), ["under 1%", "50%", "over 99%"]);
});
