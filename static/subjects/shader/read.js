// A shader file's inputs, as parameters.

import { freeName, labelOf } from "../controls.js";
import { fromUnit, rounded } from "../units.js";
import { readAnnotated } from "./annotated.js";
import { ISF_HEADER, readIsf } from "./isf.js";

/** @import { Design } from "../../types.js" */
/** @import { Control } from "../types.js" */
/** @import { Input, Shader } from "./types.js" */

const COMPONENTS = { colour: ["red", "green", "blue", "alpha"], vector: ["x", "y", "z", "w"] };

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
  return { ...range, start: Number.isNaN(given) ? rounded(fromUnit({ name: "", ...range }, 0.5)) : given };
}

/**
 * One control for each component that has room to move, and a function from their values to the uniforms'.
 * @param {Shader} shader
 * @param {number[]} size The picture's, in pixels.
 */
export function controlsOf({ inputs }, size) {
  /** @type {Control[]} */
  const controls = [];
  // A float keeps its own name, even where another input's component would want it.
  const taken = new Set(inputs.map(({ name }) => name));
  const sources = inputs.map((input) =>
    input.value.map((constant, i) => {
      if (input.type === "constant") return constant;
      const range = rangeOf(input, i, size);
      if (range.min === range.max) return range.min;
      const component = input.type === "float" ? "" : COMPONENTS[input.type][i];
      if (!component) taken.delete(input.name);
      const name = freeName(component ? `${input.name}_${component}` : input.name, taken);
      const label = `${input.label?.trim() || labelOf(input.name)} ${component}`.trim();
      taken.add(name);
      controls.push({
        name,
        label,
        ...range,
        least: -Infinity,
        most: Infinity,
        optional: component === "alpha",
      });
      return name;
    }),
  );
  /** @type {(values: Design) => Map<string, number[]>} */
  const uniformsFor = (values) =>
    new Map(
      inputs.map(({ name }, i) => [
        name,
        sources[i].map((each) => (typeof each === "string" ? values[each] : each)),
      ]),
    );
  return { controls, uniformsFor };
}
