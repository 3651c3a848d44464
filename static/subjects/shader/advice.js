// What to tell a designer about a shader that compiles, but would make a poor study.

import { rounded } from "../units.js";
import { lineAt, withoutComments } from "./text.js";

/** @import { Shader } from "./types.js" */

const CONSTANT =
  /^[ \t]*(?:#define[ \t]+(\w+)[ \t]+|const\s+(?:float|int)\s+(\w+)\s*=\s*)(\d+\.?\d*|\.\d+)[ \t]*;?[ \t]*$/gm;

/**
 * Why a shader without inputs is refused, with the mend for one of its own constants where it has any.
 * @param {Shader} shader
 */
export function nothingToTune({ dialect, body }) {
  const refusal = "The shader has nothing to tune.";
  if (dialect === "isf")
    return `${refusal} Add to its INPUTS, such as:\n    {"NAME": "speed", "TYPE": "float", "MIN": 0, "MAX": 2}`;
  const constants = [...withoutComments(body).matchAll(CONSTANT)];
  const found = constants.find(
    ([, macro, name, value]) => Number(value) > 0 && !/PI|TAU|EPS/i.test(macro ?? name),
  );
  if (!found) return `${refusal} Give it an input, such as:\n    uniform float speed; // min=0 max=2`;
  const [, macro, name = macro, value] = found;
  const uniform = `uniform ${value.includes(".") ? "float" : "int"} ${name};`;
  const range = `min=0 max=${rounded(2 * Number(value))} default=${Number(value)}`;
  return `${refusal} Make its constants inputs. For example, change line ${lineAt(body, found.index)} to:\n    ${uniform} // ${range}`;
}

/**
 * The names of the inputs that the code never mentions, so that tuning them would waste the crowd.
 * @param {Shader} shader
 * @param {string} vertex
 */
export function unusedInputs({ body, inputs, passes }, vertex) {
  const code = withoutComments(`${body}\n${vertex}`).replace(/\buniform\b[^;]*;/g, "");
  const words = new Set(
    [code, ...passes.flatMap(({ width, height }) => [width, height])].join(" ").match(/\w+/g),
  );
  return inputs.flatMap(({ name, type }) => (type === "constant" || words.has(name) ? [] : name));
}
