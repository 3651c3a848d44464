// Wraps a designer's shader in what its dialect takes for granted, and compiles it for WebGL2.

import { buildProgram, CompileError, CORNER } from "../gl.js";
import { blank, withoutComments } from "./text.js";

/** @import { Shader } from "./types.js" */

/** How many of the pixels that the shader is told of make one that is drawn. */
export const SCALE = "crowdtune_scale";
const MOST_ERRORS = 3;
/** The usual names of the varying that runs from 0 to 1 across the picture. */
const COORDINATES =
  /\b(?:varying|in)\s+(?:\w+p\s+)?vec2\s+(v_?uv|uv|v_?tex_?coords?|tex_?coords?|vTextureCoord)\s*;/gi;

const ISF_COMMON = `uniform float TIME, TIMEDELTA; uniform int PASSINDEX, FRAMEINDEX; uniform vec2 RENDERSIZE; uniform vec4 DATE;
#define isf_FragNormCoord crowdtune_place
#define vv_FragNormCoord crowdtune_place
#define IMG_SIZE(image) crowdtune_sizeOf(image)
#define IMG_NORM_PIXEL(image, place) texture2D(image, place)
#define IMG_PIXEL(image, place) texture2D(image, (place) / IMG_SIZE(image))
#define IMG_THIS_PIXEL(image) texture2D(image, crowdtune_place)
#define IMG_THIS_NORM_PIXEL(image) texture2D(image, crowdtune_place)`;

/**
 * Shaders in the wild are written for GLSL ES 3.00, for 1.00, or for desktop versions between the two. Most
 * compile as the first, given the old names; the rest as the second.
 */
const VERSIONS = [
  {
    head: "#version 300 es\n#define texture2D texture",
    vertex: "#define attribute in\n#define varying out",
    fragment: "#define varying in",
    output: "out vec4 crowdtune_colour;\n#define gl_FragColor crowdtune_colour",
  },
  { head: "", vertex: "", fragment: "", output: "" },
];

/**
 * Drops the directives that must come first in a file, which this code no longer is.
 * @param {string} source
 */
const embeddable = (source) =>
  withoutComments(source.replace(/\r\n?/g, "\n"))
    .replace(/^[ \t]*#[ \t]*(version|extension)\b.*/gm, blank)
    .replace(/[^\S\n]/g, " ");

/**
 * GLSL ES 1.00 can't ask a sampler its size, so ISF's functions of an image name its size uniform instead.
 * @param {string} code
 * @param {boolean} modern
 */
const withSizes = (code, modern) =>
  modern
    ? code
    : code
        .replace(
          /\bIMG_SIZE\s*\(\s*(\w+)\s*\)/g,
          (call, name) => `_${name}_imgSize${call.replace(/[^\n]/g, "")}`,
        )
        .replace(/\bIMG_PIXEL(\s*\(\s*)(\w+)/g, "crowdtune_pixel$1$2, _$2_imgSize");

/**
 * @param {Shader} shader
 * @param {string | undefined} vertexSource The .vs file of an ISF shader.
 * @param {(typeof VERSIONS)[number]} version
 * @returns {Record<"vertex" | "fragment", {before: string, own: string, after: string}>}
 */
function wrap({ dialect, body, declarations }, vertexSource, version) {
  const modern = version.head !== "";
  const code = embeddable(body);
  const sizes = modern
    ? "vec2 crowdtune_sizeOf(sampler2D image) { return vec2(textureSize(image, 0)); }"
    : "vec4 crowdtune_pixel(sampler2D image, vec2 size, vec2 place) { return texture2D(image, place / size); }";
  const head = (/** @type {"vertex" | "fragment"} */ stage) => [
    ...[
      version.head,
      version[stage],
      "precision highp float; precision highp int; precision highp sampler2D;",
    ],
    ...["varying vec2 crowdtune_place;", ...(dialect === "isf" ? [ISF_COMMON, sizes] : []), ...declarations],
  ];
  const coordinates = vertexSource
    ? []
    : [...new Set([...code.matchAll(COORDINATES)].map(([, name]) => name))];
  const hasOutput = /(^|[;})\n])\s*out\s+(\w+p\s+)?vec4\s+\w+\s*;/.test(code);
  return {
    vertex: {
      before: [
        ...head("vertex"),
        ...coordinates.map((name) => `varying vec2 ${name};`),
        `attribute vec2 ${CORNER};`,
        `void isf_vertShaderInit() { gl_Position = vec4(${CORNER}, 0.0, 1.0);`,
        `${[...coordinates, "crowdtune_place"].join(" = ")} = 0.5 + 0.5 * ${CORNER}; }`,
        "#define vv_vertShaderInit isf_vertShaderInit",
      ].join("\n"),
      own: withSizes(embeddable(vertexSource ?? "void main() { isf_vertShaderInit(); }"), modern),
      after: "",
    },
    fragment: {
      before: [
        ...head("fragment"),
        hasOutput ? "" : version.output,
        // The shader sees the same pixel coordinates however many pixels are really drawn.
        `uniform vec2 ${SCALE};`,
        `#define gl_FragCoord (gl_FragCoord * vec4(${SCALE}, 1.0, 1.0))`,
      ].join("\n"),
      own: withSizes(code, modern),
      after:
        dialect === "shadertoy"
          ? "void main() { vec4 colour = vec4(0.0); mainImage(colour, gl_FragCoord.xy); gl_FragColor = colour; }"
          : "",
    },
  };
}

/**
 * The compiler's errors, each with its line in the designer's file (0 if it has none) and that line's text.
 * @param {CompileError} error
 * @param {{before: string, own: string} | undefined} part
 */
function errorsOf({ message, stage }, part) {
  const lines = part?.own.split("\n") ?? [];
  const skipped = part?.before.split("\n").length ?? 0;
  const found = [...message.matchAll(/^ERROR: (?:-?\d+:(-?\d+): )?(.*)/gm)].map(([, at, reason]) => {
    // An unclosed brace is noticed only past the last line.
    const line = Math.min(Math.max(Number(at ?? 0) - skipped, 0), lines.length);
    const place = line ? `Line ${line}${stage === "vertex" ? " of the vertex shader" : ""}: ` : "";
    return {
      line,
      text: `${place}${reason.replace(/^'' : /, "")}\n    ${lines[line - 1]?.trim() ?? ""}`.trim(),
    };
  });
  return found.length > 0 ? found : [{ line: 0, text: message }];
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Shader} shader
 * @param {string} [vertexSource]
 */
export function compile(gl, shader, vertexSource) {
  const failures = [];
  for (const version of VERSIONS) {
    const parts = wrap(shader, vertexSource, version);
    const [vertex, fragment] = [parts.vertex, parts.fragment].map(
      ({ before, own, after }) => `${before}\n${own}\n${after}`,
    );
    try {
      return buildProgram(gl, { vertex, fragment });
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      const errors = errorsOf(error, error.stage === "link" ? undefined : parts[error.stage]);
      failures.push({
        errors,
        stage: error.stage,
        reached: error.stage === "fragment" ? errors[0].line : Infinity,
      });
    }
  }
  // The version that got further is the one that the shader was written for.
  const { errors, stage } = failures.reduce((a, b) => (b.reached > a.reached ? b : a));
  const firsts = errors.filter(({ line }, i) => i === 0 || line !== errors[i - 1].line).slice(0, MOST_ERRORS);
  const hint =
    stage === "link" && !vertexSource ? ["If it comes with a vertex shader (.vs), add that file."] : [];
  throw new Error(["The shader doesn't compile.", ...firsts.map(({ text }) => text), ...hint].join("\n"));
}
