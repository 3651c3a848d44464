// Reads the comment that describes a uniform, at the end of its line:
//   uniform float speed; // min=0.1 max=10 default=1 log label="Wind speed"
//   uniform int blend;   // choices="Normal, Soft light, Screen" default=Screen

import { blank } from "./text.js";

/** @import { Input } from "./types.js" */

/** @type {Record<string, number>} */
export const SIZES = { float: 1, vec2: 2, vec3: 3, vec4: 4, int: 1, bool: 1 };
const NUMBER = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?f?`;
const NUMBERS = String.raw`${NUMBER}(?:\s*,\s*${NUMBER})*`;
const VALUE = String.raw`(?:\w*[([]\s*${NUMBERS}\s*[)\]]|${NUMBERS}|#[\da-f]{6}(?:[\da-f]{2})?|true|false)`;
const LABEL = /\blabel\s*[=:]\s*["“]([^"”]*)["”]/i;
/** In quotes, or words with commas between them, up to the next key. */
const CHOICES = /\bchoices\s*=\s*(?:["“]([^"”]*)["”]|([^\s,]+(?:\s*,\s*(?!\w+\s*[=:])[^\s,]+)*))/i;
const NAMED_DEFAULT = /\bdefault\s*[=:]\s*(["“][^"”]*["”]|[^\s,]+)/di;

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
export function readUniform({ name, glsl, comment, initial, line }) {
  const size = SIZES[glsl];
  const unlabelled = comment.replace(LABEL, blank).replace(/\s/g, " ");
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

/** Says so if a uniform's range is a guess. @param {{input: Input, line: number}} uniform */
export function noteOn({ input: { name, type, value, min, max, options }, line }) {
  if (type === "bool" || type === "colour" || options || (min && max)) return [];
  const guess = `Line ${line}: the range of ${name} is a guess${type === "int" ? ", so it is unticked" : ""}.`;
  const colour = value.length > 2 ? ", or with // colour if it is one" : "";
  return `${guess} Set it above, or end the line with // min=0 max=${type === "int" ? 8 : 1}${colour}`;
}
