// Reads GLSL whose uniforms are described by the comment at the end of their line:
//   uniform float speed; // min=0.1 max=10 default=1 log label="Wind speed"
//   uniform int blend;   // choices="Normal, Soft light, Screen" default=Screen

import { blank, lineAt, withoutComments } from "./text.js";

/** @import { Input, Shader } from "./types.js" */

/** @type {Record<string, number>} */
const SIZES = { float: 1, vec2: 2, vec3: 3, vec4: 4, int: 1, bool: 1 };
const UNIFORM = /\buniform\s+(?:(?:lowp|mediump|highp)\s+)?(\w+)\s+([^;{]+);/dg;
const DECLARATOR = /^(\w+)\s*(?:=\s*(\S[^]*))?$/d;
const NUMBER = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?f?`;
const NUMBERS = String.raw`${NUMBER}(?:\s*,\s*${NUMBER})*`;
const VALUE = String.raw`(?:\w*[([]\s*${NUMBERS}\s*[)\]]|${NUMBERS}|#[\da-f]{6}(?:[\da-f]{2})?|true|false)`;
const LABEL = /\blabel\s*[=:]\s*["“]([^"”]*)["”]/i;
/** In quotes, or words with commas between them, up to the next key. */
const CHOICES = /\bchoices\s*=\s*(?:["“]([^"”]*)["”]|([^\s,]+(?:\s*,\s*(?!\w+\s*[=:])[^\s,]+)*))/i;
const NAMED_DEFAULT = /\bdefault\s*[=:]\s*(["“][^"”]*["”]|[^\s,]+)/di;

/** The uniforms that other players fill, under the names that they use. */
export const SUPPLIED = {
  time: ["TIME", "iTime", "iGlobalTime", "u_time", "uTime", "time"],
  size: ["RENDERSIZE", "iResolution", "u_resolution", "uResolution", "resolution"],
  mouse: ["iMouse", "u_mouse", "uMouse", "mouse"],
};

/** @type {Record<string, string>} */
const SHADERTOY = {
  ...{ iResolution: "vec3 iResolution", iMouse: "vec4 iMouse", iDate: "vec4 iDate", iFrame: "int iFrame" },
  ...Object.fromEntries(
    ["iTime", "iGlobalTime", "iTimeDelta", "iFrameRate"].map((name) => [name, `float ${name}`]),
  ),
  ...{ iChannelResolution: "vec3 iChannelResolution[4]", iChannelTime: "float iChannelTime[4]" },
};
const CHANNELS = ["iChannel0", "iChannel1", "iChannel2", "iChannel3"];

/** @typedef {{from: number, to: number}} Span */

/**
 * @param {string} text A match of VALUE.
 * @param {number} size
 * @returns {number[] | null}
 */
function numbersOf(text, size) {
  if (/^(true|false)$/i.test(text)) return size === 1 ? [Number(/true/i.test(text))] : null;
  const numbers = text.startsWith("#")
    ? (text.match(/\w\w/g) ?? []).map((pair) => parseInt(pair, 16) / 255)
    : text
        .replace(/^\w*[([]/, "")
        .split(",")
        .map(parseFloat);
  if (numbers.length === 1) numbers.push(...Array(size - 1).fill(numbers[0]));
  if (numbers.length === 3 && size === 4) numbers.push(1);
  return numbers.length === size && numbers.every(Number.isFinite) ? numbers : null;
}

/**
 * An int's choices, which stand for 0, 1, 2 and so on, and its default if that is the name of one.
 * @param {string} words
 */
function readChoices(words) {
  const [, quoted, bare] = CHOICES.exec(words) ?? [];
  const options = (quoted ?? bare)?.split(",").map((label, value) => ({ label: label.trim(), value }));
  const found = NAMED_DEFAULT.exec(words);
  const name = found?.[1].replace(/["“”]/g, "").toLowerCase();
  // A number is always the uniform's own value, even where a choice is called by it.
  const option = Number.isNaN(Number(name)) && options?.find(({ label }) => label.toLowerCase() === name);
  const [from, to] = found?.indices?.[1] ?? [0, 0];
  return { options, named: option ? { numbers: [option.value], from, to } : undefined };
}

/**
 * One uniform with its comment.
 * @param {{name: string, glsl: string, comment: string, initial?: string, line: number}} uniform
 * @returns {{input: Input, written?: Span}} `written` is where in the comment the default stands.
 */
function readUniform({ name, glsl, comment, initial, line }) {
  const size = SIZES[glsl];
  const unlabelled = comment.replace(LABEL, blank);
  const { options, named } = readChoices(glsl === "int" ? unlabelled : "");
  const words = options ? unlabelled.replace(CHOICES, blank) : unlabelled;
  /** @type {(key: string, text: string) => number[]} */
  const parse = (key, text) => {
    const numbers = new RegExp(`^${VALUE}$`, "i").test(text) && numbersOf(text, size);
    if (numbers) return numbers;
    const single = options ? "one of its choices" : "one number, with a point for decimals";
    const wanted = size > 1 ? `one number or ${size}` : single;
    throw new Error(`Line ${line}: ${key} of ${name} must be ${wanted}, not “${text}”.`);
  };
  // After a colon or an equals sign anything is meant as a value; after a space it may be prose.
  const [min, max, value] = ["min", "max", "default"].map((key) => {
    if (key === "default" && named) return named;
    const whole = String.raw`${VALUE}(?![.,]?\w)`;
    const found = new RegExp(String.raw`\b${key}(?:\s*[=:]\s*(${whole}|\S*)|\s+(${whole}))`, "di").exec(
      words,
    );
    if (!found?.indices) return undefined;
    const [from, to] = found.indices[1] ?? found.indices[2];
    return { numbers: parse(key, words.slice(from, to)), from, to };
  });
  if (min?.numbers.some((low, i) => max && low >= max.numbers[i])) {
    throw new Error(`Line ${line}: min of ${name} must be below its max.`);
  }
  const isColour = size > 2 && (/colou?r/i.test(name) || /\bcolou?r\b|#[\da-f]{6}/i.test(words));
  const type = glsl === "int" || glsl === "bool" || glsl === "float" ? glsl : isColour ? "colour" : "vector";
  const usual = type === "bool" ? [0] : isColour ? [0.5, 0.5, 0.5, 1].slice(0, size) : Array(size).fill(NaN);
  const log = /(?<![\w-])log\b(?![(-])/i.test(words);
  if (log && !min?.numbers.every((low) => low > 0))
    throw new Error(`Line ${line}: log needs a min above 0 for ${name}.`);
  return {
    input: {
      ...{ name, type, log, options, label: LABEL.exec(comment)?.[1], min: min?.numbers, max: max?.numbers },
      value: value?.numbers ?? (initial === undefined ? usual : parse("the initial value", initial)),
    },
    written: value,
  };
}

/**
 * @param {string} source
 * @param {(Span & {text: string})[]} edits They must not overlap.
 */
function edited(source, edits) {
  return [...edits]
    .sort((a, b) => b.from - a.from)
    .reduce((text, edit) => text.slice(0, edit.from) + edit.text + text.slice(edit.to), source);
}

/**
 * The uniforms of a shader, each with the comment that ends its line.
 * @param {string} source
 * @param {string} code The source without comments.
 */
function* uniformsOf(source, code) {
  for (const match of code.matchAll(UNIFORM)) {
    const [whole, glsl, rest] = match;
    const end = match.index + whole.length;
    const [tail] = /** @type {string[]} */ (/^[^\r\n]*/.exec(source.slice(end)));
    const isLast = code.slice(end, end + tail.length).trim() === "";
    const [, opening = "", comment = ""] = (isLast && /^(\s*\/[/*])(.*?)(\*\/\s*)?$/.exec(tail)) || [];
    // A comma outside brackets parts the names of one declaration.
    const declarators = rest.split(/,(?![^(]*\))/);
    for (const declarator of declarators) {
      const [, name = declarator.replace(/\[[^]*/, "").trim(), initial] =
        DECLARATOR.exec(declarator.trim()) ?? [];
      yield {
        ...{ name, glsl, comment, initial, opening, end, line: lineAt(source, match.index) },
        isArray: declarator.includes("["),
        isAlone: isLast && declarators.length === 1,
        initialAt: { from: code.indexOf("=", match.index), to: end - 1 },
      };
    }
  }
}

/**
 * @param {string} source
 * @returns {Shader}
 */
export function readAnnotated(source) {
  const code = withoutComments(source);
  const uniforms = [...uniformsOf(source, code)];
  const isToy = /\bmainImage\s*\(/.test(code) && !/\bvoid\s+main\s*\(/.test(code);
  const lacks = (/** @type {string} */ name) => isToy && !uniforms.some((each) => each.name === name);
  const channels = CHANNELS.filter((name) => lacks(name) && new RegExp(`\\b${name}\\b`).test(code));
  const samplers = uniforms.filter(({ glsl }) => glsl === "sampler2D").map(({ name }) => name);
  const supplied = [
    ...Object.values(SUPPLIED).flat(),
    ...Object.keys(SHADERTOY),
    ...samplers.map((name) => `${name}Resolution`),
  ];
  const own = uniforms.filter(
    ({ name, glsl, comment }) =>
      glsl !== "sampler2D" && (!supplied.includes(name) || /\b(min|max|default)\s*[=:]/i.test(comment)),
  );
  const read = own.map((uniform) => {
    const { name, glsl, line } = uniform;
    if (uniform.isArray || !Object.hasOwn(SIZES, glsl)) {
      throw new Error(
        `Line ${line}: nothing can set the uniform ${name}. Make it a float, a vector or a constant.`,
      );
    }
    if (!uniform.isAlone)
      throw new Error(`Line ${line}: give ${name} a line of its own, to hold its range and default.`);
    return { ...uniform, ...readUniform(uniform) };
  });
  const guessed = read.filter(
    ({ input: { type, min, max } }) => (type === "float" || type === "vector") && !(min && max),
  );

  return {
    dialect: isToy ? "shadertoy" : "glsl",
    // WebGL doesn't allow a uniform an initial value.
    body: edited(
      source,
      read.flatMap(({ initial, initialAt: at }) =>
        initial ? { ...at, text: blank(source.slice(at.from, at.to)) } : [],
      ),
    ),
    declarations: [
      ...Object.keys(SHADERTOY).flatMap((name) => (lacks(name) ? `uniform ${SHADERTOY[name]};` : [])),
      ...channels.map((name) => `uniform sampler2D ${name};`),
    ],
    inputs: read.map(({ input }) => input),
    pictures: [...samplers, ...channels].map((name) => ({ name })),
    passes: [{}],
    notes: guessed.map(
      ({ name, line }) => `Line ${line}: the range of ${name} is a guess. Set it with // min=0 max=1`,
    ),
    withDefaults(values) {
      const edits = read.flatMap(({ name, glsl, initial, initialAt, opening, comment, end, written }) => {
        const text = values.get(name)?.join(",");
        if (!text) return [];
        const at = end + opening.length;
        const changes = [];
        if (initial) changes.push({ ...initialAt, text: `= ${glsl}(${text})` });
        // A colour that was known only by its hexadecimal default must stay one.
        const hint =
          written && comment[written.from] === "#" && !/\bcolou?r\b/i.test(comment) ? " colour" : "";
        if (written) changes.push({ from: at + written.from, to: at + written.to, text: text + hint });
        const after = at + comment.trimEnd().length;
        if (!written && !initial)
          changes.push({ from: after, to: after, text: `${opening ? "" : " //"} default=${text}` });
        return changes;
      });
      return edited(source, edits);
    },
  };
}
