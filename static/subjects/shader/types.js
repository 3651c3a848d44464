// A shader as it is read from either kind of file. This module holds types only.

/**
 * A uniform that the file describes. Numbers come one for each component.
 * @typedef {object} Input
 * @property {string} name
 * @property {string} [label]
 * @property {"float" | "vector" | "colour" | "int" | "bool" | "constant"} type A constant keeps its default.
 * @property {number[]} value The default, or NaN if the file gives none.
 * @property {{label: string, value: number}[]} [options] The values that an int may take, if they are listed.
 * @property {number[]} [min]
 * @property {number[]} [max]
 * @property {boolean} [log]
 * @property {boolean} [inPixels] Whether its range, if it has none, is the picture's size rather than 0 to 1.
 */

/**
 * @typedef {object} Pass
 * @property {string} [target] The buffer that later passes can read.
 * @property {boolean} [float]
 * @property {string} [width] A formula.
 * @property {string} [height]
 */

/**
 * @typedef {object} Shader
 * @property {"isf" | "glsl" | "shadertoy"} dialect
 * @property {string} body The code, on the same lines as in the file.
 * @property {string[]} declarations What the host must declare for it.
 * @property {Input[]} inputs
 * @property {{name: string, path?: string}[]} pictures Its samplers; one that it imports has a path.
 * @property {Pass[]} passes
 * @property {string[]} notes
 * @property {(values: Map<string, number[]>) => string} withDefaults The file, with new defaults for some inputs.
 */

export {};
