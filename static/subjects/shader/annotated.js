// Reads GLSL and Shadertoy shaders, whose inputs are their uniforms.

import { noteOn, readUniform, SIZES } from "./annotation.js";
import { blank, lineAt, withoutComments } from "./text.js";

/** @import { Span } from "./annotation.js" */
/** @import { Shader } from "./types.js" */

const UNIFORM = /\buniform\s+(?:(?:lowp|mediump|highp)\s+)?(\w+)\s+([^;{]+);/dg;
const DECLARATOR = /^(\w+)\s*(?:=\s*(\S[^]*))?$/d;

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
    notes: read.flatMap(noteOn),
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
