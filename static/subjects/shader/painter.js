// Runs a compiled shader's passes.

import { aimAtCanvas, coverWith, newTexture, uploadImage } from "../gl.js";
import { clamp } from "../units.js";
import { SUPPLIED } from "./annotated.js";
import { compile, SCALE } from "./compile.js";
import { evaluate } from "./formula.js";

/** @import { Numbers, Painter } from "../types.js" */
/** @import { Pass, Shader } from "./types.js" */

/**
 * A shader with all that it is drawn from.
 * @typedef {object} Show
 * @property {Shader} shader
 * @property {string} [vertex]
 * @property {HTMLImageElement[]} images One for each of the shader's pictures.
 * @property {number[]} size The width and height that the shader is told.
 * @property {(values: Numbers) => Map<string, number[]>} uniformsFor
 */

const FRAME_RATE = 60;
const LARGEST_PASS = 4096;
/** Every worker gets the same date: noon on this day, plus the animation's clock. */
const DATE = [2000, 1, 1];
const NOON = 43_200;

/**
 * Returns a function that sets a uniform by name, whatever its type. One that the program lacks is skipped, and
 * extra numbers are dropped.
 * @param {WebGL2RenderingContext} gl
 * @param {WebGLProgram} program
 */
function uniformSetter(gl, program) {
  /** @type {Map<string, (numbers: number[]) => void>} */
  const setters = new Map();
  for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); i++) {
    const { name = "", type } = gl.getActiveUniform(program, i) ?? {};
    const at = gl.getUniformLocation(program, name);
    setters.set(name, ([x = 0, y = 0, z = 0, w = 0]) => {
      if (type === gl.FLOAT) gl.uniform1f(at, x);
      else if (type === gl.FLOAT_VEC2) gl.uniform2f(at, x, y);
      else if (type === gl.FLOAT_VEC3) gl.uniform3f(at, x, y, z);
      else if (type === gl.FLOAT_VEC4) gl.uniform4f(at, x, y, z, w);
      else gl.uniform1i(at, x);
    });
    if (name !== "iChannelResolution[0]") continue;
    for (let channel = 0; channel < 4; channel++) {
      const element = gl.getUniformLocation(program, `iChannelResolution[${channel}]`);
      setters.set(`iChannel${channel}Resolution`, (numbers) => gl.uniform3fv(element, numbers));
    }
  }
  return (/** @type {string} */ name, /** @type {number[]} */ numbers) => setters.get(name)?.(numbers);
}

/**
 * The size of a pass's buffer.
 * @param {Pass} pass
 * @param {number[]} size
 * @param {Map<string, number[]>} uniforms
 */
export function sizeOfPass({ width, height }, size, uniforms) {
  const variable = (/** @type {string} */ name) =>
    name === "WIDTH" ? size[0] : name === "HEIGHT" ? size[1] : uniforms.get(name)?.[0];
  return [width, height].map((formula, i) =>
    formula ? clamp(Math.floor(evaluate(formula, variable)) || 1, 1, LARGEST_PASS) : size[i],
  );
}

/**
 * The buffer that a pass draws into and later passes read. It has two textures, since a pass may sample its own
 * target, and WebGL refuses to draw into a texture that is bound for reading.
 * @param {WebGL2RenderingContext} gl
 * @param {number} unit
 * @param {boolean} float
 */
function newTarget(gl, unit, float) {
  const precise = float && gl.getExtension("EXT_color_buffer_float");
  const format = !precise ? gl.RGBA8 : gl.getExtension("OES_texture_float_linear") ? gl.RGBA32F : gl.RGBA16F;
  const [blank, framebuffer] = [newTexture(gl, unit), gl.createFramebuffer()];
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 1, 1);
  const sides = [0, 1].map(() => ({ texture: newTexture(gl, unit), size: "" }));
  const bind = (/** @type {WebGLTexture} */ texture) => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, texture);
  };
  let front = blank;
  return {
    /** Forgets the last frame, which showed another design. */
    clear: () => bind((front = blank)),
    /** @type {(size: number[], draw: () => void) => void} */
    fill([width, height], draw) {
      const side = sides[front === sides[0].texture ? 1 : 0];
      if (side.size !== `${width} ${height}`) {
        bind(side.texture);
        gl.texImage2D(
          gl.TEXTURE_2D,
          0,
          format,
          width,
          height,
          0,
          gl.RGBA,
          precise ? gl.FLOAT : gl.UNSIGNED_BYTE,
          null,
        );
        side.size = `${width} ${height}`;
        bind(front);
      }
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, side.texture, 0);
      gl.viewport(0, 0, width, height);
      draw();
      bind((front = side.texture));
    },
  };
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Show} show
 * @returns {Painter}
 */
export function shaderPainter(gl, { shader, vertex, images, size, uniformsFor }) {
  const program = compile(gl, shader, vertex);
  const cover = coverWith(gl, program);
  const set = uniformSetter(gl, program);
  const setSizeOf = (/** @type {string} */ name, /** @type {number[]} */ sides) => {
    for (const uniform of [`_${name}_imgSize`, `${name}Resolution`]) set(uniform, [...sides, 1]);
    set(`_${name}_imgRect`, [0, 0, ...sides]);
  };

  // Shadertoy's textures repeat and have mipmaps; other hosts' do neither.
  const isToy = shader.dialect === "shadertoy";
  shader.pictures.forEach(({ name }, unit) => {
    newTexture(gl, unit, isToy ? gl.REPEAT : gl.CLAMP_TO_EDGE);
    uploadImage(gl, images[unit], { mipmaps: isToy });
    set(name, [unit]);
    setSizeOf(name, [images[unit].naturalWidth, images[unit].naturalHeight]);
  });
  /** @type {Map<string, ReturnType<typeof newTarget>>} */
  const targets = new Map();
  const earlier = shader.passes.slice(0, -1);
  for (const { target, float = false } of shader.passes) {
    if (!target || targets.has(target)) continue;
    const unit = images.length + targets.size;
    targets.set(target, newTarget(gl, unit, float));
    set(target, [unit]);
  }

  return {
    paint({ values, width, height, seconds }) {
      const uniforms = uniformsFor(values);
      /** @type {(index: number, told: number[], drawn: number[]) => void} */
      const run = (index, told, drawn) => {
        for (const name of SUPPLIED.size) set(name, [...told, 1]);
        set(SCALE, [told[0] / drawn[0], told[1] / drawn[1]]);
        set("PASSINDEX", [index]);
        for (const [name, numbers] of uniforms) set(name, numbers);
        cover();
      };
      for (const name of SUPPLIED.time) set(name, [seconds]);
      for (const name of ["FRAMEINDEX", "iFrame"]) set(name, [Math.floor(seconds * FRAME_RATE)]);
      for (const name of ["TIMEDELTA", "iTimeDelta"]) set(name, [1 / FRAME_RATE]);
      for (const name of ["DATE", "iDate"]) set(name, [...DATE, NOON + seconds]);
      set("iFrameRate", [FRAME_RATE]);

      gl.disable(gl.BLEND);
      for (const target of targets.values()) target.clear();
      earlier.forEach((pass, index) => {
        if (!pass.target) return;
        const sides = sizeOfPass(pass, size, uniforms);
        targets.get(pass.target)?.fill(sides, () => run(index, sides, sides));
        setSizeOf(pass.target, sides);
      });

      // A small picture is drawn at twice its size, since detail a pixel wide would otherwise shimmer.
      const scale = clamp(size[0] / width, 1, 2);
      aimAtCanvas(gl, Math.round(width * scale), Math.round(height * scale));
      // Only ISF gives alpha a meaning, and the canvas wants it premultiplied.
      const isOpaque = shader.dialect !== "isf";
      gl.clearColor(0, 0, 0, 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.enable(gl.BLEND);
      gl.blendFuncSeparate(
        isOpaque ? gl.ONE : gl.SRC_ALPHA,
        gl.ZERO,
        isOpaque ? gl.ZERO : gl.ONE,
        isOpaque ? gl.ONE : gl.ZERO,
      );
      run(earlier.length, size, [gl.drawingBufferWidth, gl.drawingBufferHeight]);
    },
  };
}
