import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { evaluate } from "../../static/subjects/shader/formula.js";
import { controlsOf, readShader } from "../../static/subjects/shader/read.js";
import { startDesign, toNumbers } from "../../static/subjects/units.js";
import { View } from "../../static/subjects/view.js";

fc.configureGlobal({ seed: 1, numRuns: 200 });

const SIZE = [1280, 720];
const isf = (header) => `/*${JSON.stringify(header, null, 1)}*/\nvoid main() {}\n`;
const lineCount = (text) => text.split(/\r\n?|\n/).length;
const controls = (source) => controlsOf(readShader(source), SIZE).controls;
const ranges = (source) => Object.fromEntries(controls(source).map((c) => [c.name, [c.min, c.max, c.start]]));

test("ISF: floats, colours and points become parameters", () => {
  const source = isf({
    INPUTS: [
      { NAME: "inputImage", TYPE: "image" },
      { NAME: "gain", LABEL: "Gain dB", TYPE: "float", MIN: -6, MAX: 6, DEFAULT: "1.5" },
      { NAME: "bare", TYPE: "float" },
      { NAME: "beyond", TYPE: "float", MIN: 0, MAX: 1, DEFAULT: 4 },
      { NAME: "pinned", TYPE: "float", MIN: 2, MAX: 2 },
      { NAME: "ink", TYPE: "color", DEFAULT: [1, 0.5, 0] },
      { NAME: "at", TYPE: "point2D", DEFAULT: [100, 0] },
      { NAME: "mode", TYPE: "long", VALUES: [3, 4] },
      { NAME: "on", TYPE: "bool", DEFAULT: true },
    ],
  });
  assert.deepEqual(ranges(source), {
    ...{ gain: [-6, 6, 1.5], bare: [0, 1, 0.5], beyond: [0, 4, 4] },
    ...{ ink_red: [0, 1, 1], ink_green: [0, 1, 0.5], ink_blue: [0, 1, 0], ink_alpha: [0, 1, 1] },
    ...{ at_x: [0, 1280, 100], at_y: [0, 720, 0] },
    ...{ mode: [0, 1, "3"], on: [0, 1, true] },
  });
  const read = controlsOf(readShader(source), SIZE);
  assert.equal(read.controls[0].label, "Gain dB");
  assert.deepEqual(
    read.controls.filter((c) => c.optional).map((c) => c.name),
    ["ink_alpha"],
  );
  const uniforms = read.uniformsFor(toNumbers(read.controls));
  assert.deepEqual(
    ["pinned", "mode", "on"].map((name) => uniforms.get(name)),
    [[2], [3], [1]],
  );
});

test("GLSL: the ways to annotate a uniform", () => {
  const source = `
    uniform float u_time;
    uniform vec2 u_resolution;
    uniform highp float a; // min=0.1 max=10 default=2 log label="The max 3 of them"
    uniform float b; /* Min: -1, Max: 1, Default: .25 */
    uniform float c = 3.0; // the max speed; min 1 max 5
    uniform vec3 d; // default=#ff0000
    uniform vec2 e; // min=(0, -1) max=1 default=vec2(0.5, 0.0)
    uniform int steps; // default=8
    uniform float guessed;
    // uniform float dropped; // min=0 max=1
    void main() {}`;
  assert.deepEqual(ranges(source), {
    ...{ a: [0.1, 10, 2], b: [-1, 1, 0.25], c: [1, 5, 3], e_x: [0, 1, 0.5], e_y: [-1, 1, 0] },
    ...{ d_red: [0, 1, 1], d_green: [0, 1, 0], d_blue: [0, 1, 0], guessed: [0, 1, 0.5], steps: [0, 16, 8] },
  });
  assert.deepEqual([controls(source)[0].scale, controls(source)[0].label], ["log", "The max 3 of them"]);
  assert.deepEqual(
    readShader(source).notes.map((note) => note.split(".")[0]),
    ["Line 9: the range of steps is a guess, so it is unticked", "Line 10: the range of guessed is a guess"],
  );
});

/** The uniforms of a study that names none of the shader's inputs. */
function untouched(source) {
  const { controls, uniformsFor } = controlsOf(readShader(source), SIZE);
  const values = Object.assign(new View({}), { controls }).complete({});
  return Object.fromEntries([...uniformsFor(toNumbers(controls, values))].map(([name, [x]]) => [name, x]));
}

const levels = (source) =>
  Object.fromEntries(controls(source).map((c) => [c.name, [c.type, c.choices ?? [c.min, c.max], c.start]]));

test("ISF: bools and longs become switches, categories and integers, and keep their defaults", () => {
  const long = (NAME, fields) => ({ NAME, TYPE: "long", ...fields });
  const source = isf({
    INPUTS: [
      { NAME: "on", TYPE: "bool", DEFAULT: 1 },
      { NAME: "tap", TYPE: "event" },
      long("blend", { VALUES: [5, "2", 9], LABELS: ["Add", "Add", 7], DEFAULT: 9 }),
      long("stray", { VALUES: [1, 2, 2], LABELS: ["One"], DEFAULT: 0 }),
      long("only", { VALUES: [4] }),
      long("count", { MIN: 2, MAX: 6 }),
      long("junk", { VALUES: "none", MIN: "low", DEFAULT: 3.7 }),
    ],
  });
  assert.deepEqual(levels(source), {
    on: ["switch", [0, 1], true],
    blend: ["category", ["Add", "Add_2", "7"], "7"],
    stray: ["category", ["One", "2", "0"], "0"],
    count: ["integer", [2, 6], 4],
    junk: ["integer", [0, 6], 3],
  });
  assert.deepEqual(untouched(source), { on: 1, tap: 0, blend: 9, stray: 0, only: 4, count: 0, junk: 3 });
});

test("GLSL: bools and ints become switches, categories and integers, and take new defaults", () => {
  const source = `
    uniform bool on = true;
    uniform bool off; // label="Off by default"
    uniform int blend; // choices="Normal, Soft light, min" default="soft light"
    uniform int tone; // choices=Warm, Cool, default=Cool label="Tone"
    uniform int size; // choices=2,4,8 default=2
    uniform int count; // min=1 max=5
    uniform int bare;
    void main() {}`;
  assert.deepEqual(levels(source), {
    ...{ on: ["switch", [0, 1], true], off: ["switch", [0, 1], false] },
    blend: ["category", ["Normal", "Soft light", "min"], "Soft light"],
    ...{ tone: ["category", ["Warm", "Cool"], "Cool"], size: ["category", ["2", "4", "8"], "8"] },
    ...{ count: ["integer", [1, 5], 3], bare: ["integer", [0, 1], 0] },
  });
  assert.deepEqual(untouched(source), { on: 1, off: 0, blend: 1, tone: 1, size: 2, count: 0, bare: 0 });
  const tuned = { on: 0, off: 1, blend: 2, tone: 0, size: 1, count: 5, bare: 1 };
  const defaults = new Map(Object.entries(tuned).map(([name, x]) => [name, [x]]));
  assert.deepEqual(untouched(readShader(source).withDefaults(defaults)), tuned);
});

for (const [source, reason] of [
  ["uniform int a; // choices=Red,Green default=Blue", /default of a must be one of its choices/],
  ["\nuniform float a; // min=0,5 max=1", /Line 2: min of a must be one number, with a point/],
  ["uniform float a; // min=0 max=fast", /Line 1: max of a .* not “fast”/],
  ["uniform float a; // min=0 max=1e999", /max of a must be/],
  ["uniform float a; // min=2 max=1", /min of a must be below/],
  ["uniform float a; // min=0 max=1 log", /log needs a min above 0/],
  ["uniform float a, b; // min=0 max=1", /give a a line of its own/],
  ["\r\n\r\nuniform mat4 m;", /Line 3: nothing can set the uniform m/],
  ['\n/*{\n"INPUTS": [\n{"NAME": "a" "TYPE": "float"}]}*/', /Line 4: the ISF header is not valid JSON/],
  [isf({ INPUTS: [{ NAME: "a b", TYPE: "float" }] }), /"a b" in the ISF header can't be a name/],
  [isf({ INPUTS: [{ NAME: "a", TYPE: "float", MIN: "low" }] }), /MIN of the input a must be a number/],
  [isf({ INPUTS: [{ NAME: "a", TYPE: "audioFFT" }] }), /The input a is sound/],
  [isf({ INPUTS: [1, 2].map(() => ({ NAME: "a", TYPE: "float" })) }), /Two inputs are named a/],
  [isf({ PASSES: [{ TARGET: "last", PERSISTENT: true }] }), /PERSISTENT/],
]) {
  test(`refuses: ${reason.source}`, () => assert.throws(() => readShader(source), reason));
}

const number = fc.integer({ min: -1e6, max: 1e6 }).map((n) => n / 1000);
const input = fc.record({
  size: fc.constantFrom(1, 2),
  numbers: fc.uniqueArray(number, { minLength: 4, maxLength: 4 }).map((list) => list.sort((a, b) => a - b)),
  style: fc.nat(3),
});
const files = fc.tuple(
  fc.array(input, { minLength: 1, maxLength: 5 }),
  fc.boolean(),
  fc.constantFrom("\n", "\r\n", "\r"),
);

function write(inputs, asIsf) {
  const spread = (size, value) => (size > 1 ? Array(size).fill(value) : value);
  const INPUTS = inputs.map(({ size, numbers: [min, start, , max] }, i) => ({
    ...{ NAME: `v${i}`, TYPE: size > 1 ? "point2D" : "float" },
    ...{ MIN: spread(size, min), MAX: spread(size, max), DEFAULT: spread(size, start) },
  }));
  const lines = inputs.map(({ size, numbers: [min, start, , max], style }, i) => {
    const head = `uniform ${size > 1 ? "vec2" : "float"} v${i}`;
    return [
      `${head}; // min=${min} max=${max} default=${start}`,
      `\t${head} ; /* default: ${start}, max: ${max}, min: ${min} */ `,
      `${head} = ${start}; // min ${min} max ${max}`,
      `${head};//max=${max} min=${min} default=[${spread(size, start)}] label="é" and prose`,
    ][style];
  });
  return asIsf ? isf({ INPUTS }) : `${lines.join("\n")}\nvoid main() {}\n`;
}

test("a shader is read as written, keeps its lines, and takes new defaults", () => {
  fc.assert(
    fc.property(files, fc.boolean(), ([inputs, asIsf, lineEnd], marked) => {
      const source = (marked ? "\uFEFF" : "") + write(inputs, asIsf).replaceAll("\n", lineEnd);
      const expected = (pick) =>
        inputs.flatMap(({ size, numbers }) => Array(size).fill([numbers[0], numbers[3], numbers[pick]]));
      const shader = readShader(source);
      assert.deepEqual(Object.values(ranges(source)), expected(1));
      assert.equal(lineCount(shader.body), lineCount(source));
      const defaults = new Map(inputs.map(({ size, numbers }, i) => [`v${i}`, Array(size).fill(numbers[2])]));
      assert.deepEqual(Object.values(ranges(shader.withDefaults(defaults))), expected(2));
    }),
  );
});

test("a damaged shader is either refused in words or gives sound ranges", () => {
  const damage = fc.tuple(fc.nat(), fc.nat(6), fc.constantFrom(...'\n"{}[],;:=-#/*e9 ', "null", "*/", ""));
  fc.assert(
    fc.property(files, damage, ([inputs, asIsf], [place, length, text]) => {
      const whole = write(inputs, asIsf);
      const at = place % whole.length;
      let read = [];
      try {
        read = controls(whole.slice(0, at) + text + whole.slice(at + length));
      } catch (error) {
        assert.equal(error.constructor, Error, error.stack);
      }
      for (const { min, max, start } of read) {
        assert.ok(Number.isFinite(max - min) && min < max && min <= start && start <= max);
      }
    }),
    { numRuns: 2000 },
  );
});

test("new defaults reach a uniform that had none, and a colour stays a colour", () => {
  const shader = readShader("uniform float a;\nuniform vec3 b; // default=#102030\nvoid main() {}");
  const written = shader.withDefaults(new Map(Object.entries({ a: [0.25], b: [0.1, 0.2, 0.3] })));
  assert.deepEqual(startDesign(controls(written)), { a: 0.25, b_red: 0.1, b_green: 0.2, b_blue: 0.3 });
});

test("the size of a pass is arithmetic and nothing else", () => {
  const variable = (name) => ({ WIDTH: 100, blur: 4 })[name];
  assert.equal(evaluate("max(floor($WIDTH / 3.0), 1) - -2 * (1 + $blur)", variable), 43);
  for (const formula of ["alert(1)", "constructor(1)", "1 +", "$other", "(1", "1 2"]) {
    assert.throws(() => evaluate(formula, variable), /is not a formula/);
  }
});
