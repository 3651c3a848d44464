// Reads the Interactive Shader Format, versions 1 and 2: GLSL under a comment that holds a JSON object.

import { blank, isIdentifier, lineAt } from "./text.js";

/** @import { Input, Pass, Shader } from "./types.js" */

/** The first comment, if it opens with a brace. Some files put line comments above it. */
export const ISF_HEADER = /^((?:\s|\/\/[^\r\n]*[\r\n])*\/\*)(\s*\{[^]*?)\*\//;

/** @type {Record<string, {glsl: string, type: Input["type"], usual: number[]}>} */
const TYPES = {
  float: { glsl: "float", type: "float", usual: [NaN] },
  point2D: { glsl: "vec2", type: "vector", usual: [NaN, NaN] },
  color: { glsl: "vec4", type: "colour", usual: [0.5, 0.5, 0.5, 1] },
  long: { glsl: "int", type: "int", usual: [NaN] },
  bool: { glsl: "bool", type: "bool", usual: [0] },
  event: { glsl: "bool", type: "constant", usual: [0] },
};

/**
 * @param {string} source
 * @param {number} offset Where the JSON begins.
 * @param {string} text
 */
function parseHeader(source, offset, text) {
  try {
    return JSON.parse(text);
  } catch (error) {
    // Browsers word the place of a mistake differently, and count lines from the start of the JSON.
    const { message } = /** @type {Error} */ (error);
    const [position, line] = [/position (\d+)/, /line (\d+)/].map((place) => place.exec(message)?.[1]);
    const at = position
      ? lineAt(source, offset + Number(position))
      : lineAt(source, offset) + Number(line) - 1;
    const reason = message.replace(/( in JSON)? at (position|line) .*/s, "");
    throw new Error(`${at ? `Line ${at}: the` : "The"} ISF header is not valid JSON (${reason}).`);
  }
}

/**
 * @param {unknown} list
 * @param {string} key
 * @returns {Record<string, any>[]}
 */
function objectsOf(list, key) {
  if (list === undefined) return [];
  if (Array.isArray(list) && list.every((each) => each instanceof Object)) return list;
  throw new Error(`${key} in the ISF header must be a list of objects.`);
}

/** @param {unknown} name */
function identifier(name) {
  if (typeof name === "string" && isIdentifier(name)) return name;
  throw new Error(`${JSON.stringify(name) ?? "A missing name"} in the ISF header can't be a name in GLSL.`);
}

/**
 * Numbers in quotes, and colours without alpha, are common enough in files that other hosts accept.
 * @param {Record<string, any>} input
 * @param {"DEFAULT" | "MIN" | "MAX"} key
 * @param {number} size
 */
function numbersOf(input, key, size) {
  if (input[key] === undefined || input[key] === null) return undefined;
  const numbers = [input[key]].flat().map((each) => numberOf(each ?? 0));
  if (size === 4 && numbers.length === 3) numbers.push(key === "MIN" ? 0 : 1);
  if (numbers.length === size && numbers.every(Number.isFinite)) return numbers;
  throw new Error(`${key} of the input ${input.NAME} must be ${size > 1 ? `${size} numbers` : "a number"}.`);
}

/** @param {unknown} value */
const numberOf = (value) => (value === "" || value === null || value instanceof Object ? NaN : Number(value));

/**
 * A long's list or range. Other hosts draw a shader whose list makes no sense, so that is left out, not refused.
 * @param {Record<string, any>} input
 * @returns {Pick<Input, "options" | "min" | "max">}
 */
function readLevels({ VALUES, LABELS, MIN, MAX }) {
  const labels = Array.isArray(LABELS) ? LABELS : [];
  const options = (Array.isArray(VALUES) ? VALUES : [])
    .map((value, i) => ({
      value: numberOf(value),
      label: labels[i] instanceof Object ? "" : String(labels[i] ?? ""),
    }))
    .filter(({ value }) => Number.isInteger(value));
  const [min, max] = [MIN, MAX].map(numberOf).map((end) => (Number.isFinite(end) ? [end] : undefined));
  return options.length > 0 ? { options } : { min, max };
}

/**
 * @param {Record<string, any>} input
 * @returns {Input}
 */
function readInput(input) {
  const { type, usual } = TYPES[input.TYPE];
  const read = (/** @type {"DEFAULT" | "MIN" | "MAX"} */ key) => numbersOf(input, key, usual.length);
  const common = { name: input.NAME, label: typeof input.LABEL === "string" ? input.LABEL : undefined, type };
  if (type === "int") {
    const value = read("DEFAULT") ?? (input.VALUES ? [Number(input.VALUES[0]) || 0] : usual);
    return { ...common, value, ...readLevels(input) };
  }
  if (type === "bool" || type === "constant") return { ...common, value: read("DEFAULT") ?? usual };
  return {
    ...common,
    value: read("DEFAULT") ?? usual,
    min: read("MIN"),
    max: read("MAX"),
    inPixels: type === "vector",
  };
}

/**
 * @param {Record<string, any>} header
 * @returns {Pass[]}
 */
function readPasses(header) {
  const passes = objectsOf(header.PASSES, "PASSES");
  const persists = passes.some(({ PERSISTENT }) => PERSISTENT && !/^(0|false)$/.test(PERSISTENT));
  if (persists || Object.keys(header.PERSISTENT_BUFFERS ?? {}).length > 0) {
    throw new Error(
      "The shader has a PERSISTENT buffer, so its picture depends on the designs shown before, and workers " +
        "would not see the same thing. If it doesn't need earlier frames, take PERSISTENT out.",
    );
  }
  return (passes.length > 0 ? passes : [{}]).map(({ TARGET, FLOAT, WIDTH, HEIGHT }) => ({
    target: TARGET === undefined ? undefined : identifier(TARGET),
    float: Boolean(FLOAT),
    width: WIDTH?.toString(),
    height: HEIGHT?.toString(),
  }));
}

/**
 * @param {string} source It must match ISF_HEADER.
 * @returns {Shader}
 */
export function readIsf(source) {
  const [whole, opening, text] = /** @type {RegExpExecArray} */ (ISF_HEADER.exec(source));
  const header = parseHeader(source, opening.length, text);
  const described = objectsOf(header.INPUTS, "INPUTS");
  for (const [i, { NAME, TYPE }] of described.entries()) {
    identifier(NAME);
    if (described.findIndex((each) => each.NAME === NAME) < i)
      throw new Error(`Two inputs are named ${NAME}.`);
    if (/^audio/.test(TYPE)) throw new Error(`The input ${NAME} is sound, which a study doesn't have.`);
    if (TYPE !== "image" && !Object.hasOwn(TYPES, TYPE))
      throw new Error(`The input ${NAME} has an unknown TYPE, ${TYPE}.`);
  }
  const valued = described.filter(({ TYPE }) => TYPE !== "image");
  const passes = readPasses(header);
  const pictures = [
    ...described.filter(({ TYPE }) => TYPE === "image").map(({ NAME }) => ({ name: NAME })),
    // Version 1 lists its imports, each with a NAME.
    ...Object.entries(header.IMPORTED ?? {}).map(([key, file]) => ({
      name: identifier(file?.NAME ?? key),
      path: String(file?.PATH),
    })),
  ];
  const samplers = new Set([
    ...pictures.map(({ name }) => name),
    ...passes.flatMap(({ target }) => target ?? []),
  ]);
  return {
    dialect: "isf",
    body: blank(whole) + source.slice(whole.length),
    declarations: [
      ...valued.map(({ NAME, TYPE }) => `uniform ${TYPES[TYPE].glsl} ${NAME};`),
      ...[...samplers].map(
        (name) => `uniform sampler2D ${name}; uniform vec2 _${name}_imgSize; uniform vec4 _${name}_imgRect;`,
      ),
    ],
    inputs: valued.map(readInput),
    pictures,
    passes,
    notes: [],
    withDefaults(values) {
      const INPUTS = described.map((input) => {
        const value = values.get(input.NAME);
        return value ? { ...input, DEFAULT: value.length > 1 ? value : value[0] } : input;
      });
      // An escaped slash, once parsed, could end the comment.
      const json = JSON.stringify({ ...header, INPUTS }, null, 2).replaceAll("*/", "*\\/");
      return `${opening}${json}*/${source.slice(whole.length)}`;
    },
  };
}
