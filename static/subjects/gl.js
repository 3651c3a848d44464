// The little WebGL that flat subjects need: a program drawn over the whole canvas, and textures.

/** A shader that the browser's compiler refused. The message is the compiler's log. */
export class CompileError extends Error {
  /**
   * @param {"vertex" | "fragment" | "link"} stage
   * @param {string | null} log
   */
  constructor(stage, log) {
    super(log?.replaceAll("\0", "").trim());
    this.stage = stage;
  }
}

/** The attribute that gives a vertex shader the corners of the picture, from -1 to 1. */
export const CORNER = "crowdtune_corner";

/**
 * @param {WebGL2RenderingContext} gl
 * @param {{vertex: string, fragment: string}} sources
 */
export function buildProgram(gl, sources) {
  const program = gl.createProgram();
  for (const stage of /** @type {const} */ (["fragment", "vertex"])) {
    const shader = gl.createShader(stage === "vertex" ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
    if (!shader) throw new Error("WebGL stopped working.");
    gl.shaderSource(shader, sources[stage]);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS))
      throw new CompileError(stage, gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.bindAttribLocation(program, 0, CORNER);
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS))
    throw new CompileError("link", gl.getProgramInfoLog(program));
  return program;
}

/**
 * Puts a program in use, and returns a function that runs it on every pixel of the viewport.
 * @param {WebGL2RenderingContext} gl
 * @param {WebGLProgram} program
 */
export function coverWith(gl, program) {
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 1, -1, -1, 1, 1, 1]), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  return () => gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
}

/**
 * Makes the canvas the target of drawing, at a size.
 * @param {WebGL2RenderingContext} gl
 * @param {number} width
 * @param {number} height
 */
export function aimAtCanvas(gl, width, height) {
  if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
}

/**
 * Binds a new, empty, smoothly filtered texture to a unit.
 * @param {WebGL2RenderingContext} gl
 * @param {number} unit
 * @param {GLenum} [wrap]
 */
export function newTexture(gl, unit, wrap = gl.CLAMP_TO_EDGE) {
  const texture = gl.createTexture();
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wrap);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wrap);
  return texture;
}

/**
 * Fills the bound texture with a picture's own sRGB values, bottom row first.
 * @param {WebGL2RenderingContext} gl
 * @param {HTMLImageElement} image
 * @param {{premultiplied?: boolean, mipmaps?: boolean}} options
 */
export function uploadImage(gl, image, { premultiplied = false, mipmaps = false }) {
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, premultiplied);
  gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
  if (!mipmaps) return;
  gl.generateMipmap(gl.TEXTURE_2D);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
}
