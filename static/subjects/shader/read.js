// A shader file's inputs, as parameters.

import { freeName, labelOf } from "../controls.js";
import { fromUnit, rounded } from "../units.js";
import { readAnnotated } from "./annotated.js";
import { ISF_HEADER, readIsf } from "./isf.js";

/** @import { Control, Numbers } from "../types.js" */
/** @import { Input, Shader } from "./types.js" */

/** @type {Partial<Record<Input["type"], string[]>>} */
const COMPONENTS = { colour: ["red", "green", "blue", "alpha"], vector: ["x", "y", "z", "w"] };
/** As in `u_gain` and `uGain`. */
const UNIFORM_PREFIX = /^u(_(?=[A-Za-z])|(?=[A-Z]))/;

/**
 * @param {string} file The text of an ISF, GLSL or Shadertoy shader.
 * @returns {Shader}
 */
export function readShader(file) {
  const source = file.replace(/^\uFEFF/, "");
  return ISF_HEADER.test(source) ? readIsf(source) : readAnnotated(source);
}

/**
 * The range of one component, which always holds its default.
 * @param {Input} input
 * @param {number} i
 * @param {number[]} size The picture's, in pixels.
 */
function rangeOf(input, i, size) {
  const given = input.value[i];
  const span = input.inPixels ? size[i] : 1;
  // Where the file gives no end, it is put as far beyond the default as 0 is short of it.
  const reach = input.inPixels || Math.abs(given) <= 1 ? given : 2 * given;
  const top = input.max?.[i];
  const low = input.min?.[i] ?? Math.min(top !== undefined && top <= 0 ? top - span : 0, reach || 0);
  const high = top ?? Math.max(low >= span ? low + span : span, reach || 0);
  const ends = Number.isNaN(given) ? [low, high] : [low, high, given];
  const [min, max] = [Math.min(...ends), Math.max(...ends)];
  /** @type {Pick<Control, "min" | "max" | "scale">} */
  const range = { min, max, scale: input.log && min > 0 ? "log" : "linear" };
  return {
    ...range,
    start: Number.isNaN(given) ? rounded(Number(fromUnit({ name: "", ...range }, 0.5))) : given,
  };
}

/**
 * What a component can be: the fields of its control, and for a category the number behind each choice.
 * @typedef {Omit<Control, "name" | "label"> & {numbers?: number[]}} Freedom
 */

/**
 * An int's list, which always holds its default.
 * @param {NonNullable<Input["options"]>} options
 * @param {number} usual
 * @returns {Freedom}
 */
function categoryOf(options, usual) {
  const numbers = [...new Set([...options.map(({ value }) => value), usual])];
  const names = new Set();
  for (const number of numbers) {
    names.add(freeName(options.find(({ value }) => value === number)?.label.trim() || String(number), names));
  }
  const choices = [...names];
  return {
    type: "category",
    min: 0,
    max: numbers.length - 1,
    choices,
    numbers,
    start: choices[numbers.indexOf(usual)],
  };
}

/**
 * @param {Input} input
 * @param {number} i
 * @param {number[]} size The picture's, in pixels.
 * @returns {Freedom}
 */
function freedomOf(input, i, size) {
  // GLSL drops an int's fraction, and leaves at 0 a uniform that nobody sets.
  const usual = Math.trunc(input.value[i]) || 0;
  if (input.type === "bool") return { type: "switch", min: 0, max: 1, start: usual !== 0 };
  if (input.options) return categoryOf(input.options, usual);
  const open = { least: -Infinity, most: Infinity };
  if (input.type !== "int") return { ...rangeOf(input, i, size), ...open };
  const range = rangeOf({ ...input, log: false, value: [Math.trunc(input.value[0])] }, 0, size);
  const [min, max] = [Math.floor(range.min), Math.ceil(range.max)];
  // An int may well count a loop's turns, so a range that is only a guess waits for the designer's tick.
  const optional = !(input.min && input.max);
  const start = optional && usual >= min && usual <= max ? usual : Math.round(range.start);
  return { type: "integer", min, max, start, ...open, optional, unnamed: usual };
}

/**
 * One control for each component that has room to move, and a function from their values to the uniforms'.
 * @param {Shader} shader
 * @param {number[]} size The picture's, in pixels.
 * @param {string[]} [unused] The inputs to tune only if asked.
 */
export function controlsOf({ inputs }, size, unused = []) {
  /** @type {Control[]} */
  const controls = [];
  // A float keeps its own name, even where another input's component would want it.
  const taken = new Set(inputs.map(({ name }) => name));
  /** @type {((values: Numbers) => number)[][]} */
  const sources = inputs.map((input) =>
    input.value.map((constant, i) => {
      if (input.type === "constant") return () => constant;
      const { numbers, ...freedom } = freedomOf(input, i, size);
      if (freedom.min === freedom.max) return () => numbers?.[0] ?? Number(freedom.unnamed ?? freedom.min);
      const component = COMPONENTS[input.type]?.[i] ?? "";
      if (!component) taken.delete(input.name);
      const name = freeName(component ? `${input.name}_${component}` : input.name, taken);
      const label =
        `${input.label?.trim() || labelOf(input.name.replace(UNIFORM_PREFIX, ""))} ${component}`.trim();
      taken.add(name);
      const optional = freedom.optional || component === "alpha" || unused.includes(input.name);
      controls.push({ name, label, ...freedom, optional });
      return (values) => (numbers ? numbers[values[name]] : values[name]);
    }),
  );
  /** @type {(values: Numbers) => Map<string, number[]>} */
  const uniformsFor = (values) =>
    new Map(inputs.map(({ name }, i) => [name, sources[i].map((source) => source(values))]));
  return { controls, uniformsFor };
}
