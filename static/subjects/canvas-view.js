import { toNumbers } from "./units.js";
import { fit, stillCanvas, View } from "./view.js";

/** @import { Design } from "../types.js" */
/** @import { Drawable, Painter, Setting, Surface } from "./types.js" */

/** Browsers allow a page only 8 to 16 WebGL contexts, so the views that drew longest ago give theirs up. */
const MOST_CONTEXTS = 4;
const RETRY_FIRST_MS = 100;
const RETRY_LONGEST_MS = 10_000;
/** Finer pixels than these cost time that the eye doesn't repay. */
const MOST_PIXEL_RATIO = 2;
/** The moment that stands for an animation, late enough to be past a fade from black. */
const STILL_SECONDS = 2;

/** @type {Set<CanvasView>} The views that hold a context, least recently used first. */
const holders = new Set();

/** @param {WebGL2RenderingContext} gl */
const discard = (gl) => gl.getExtension("WEBGL_lose_context")?.loseContext();

/** The same for every draw of one animation frame, so that designs side by side keep in step. */
const frameSeconds = () => Number(document.timeline.currentTime ?? 0) / 1000;

export function supportsWebGL2() {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (gl) discard(gl);
  return gl !== null;
}

/** Draws the designs of one study into any number of 2D canvases, through one hidden WebGL context. */
export class CanvasView extends View {
  #drawable;
  /** @type {{gl: WebGL2RenderingContext, painter: Painter} | null} */
  #context = null;
  #born = frameSeconds();
  #retryMs = RETRY_FIRST_MS;
  #lastLoss = -Infinity;
  #retry = 0;
  #frame = 0;
  #disposed = false;

  /**
   * Throws if the subject can't be drawn, as with a shader that doesn't compile.
   * @param {Drawable} drawable
   * @param {Setting} setting
   */
  constructor(drawable, setting) {
    super(setting);
    this.#drawable = drawable;
    this.aspect = drawable.aspects[0];
    this.variants = drawable.aspects.length;
    this.animated = drawable.animated ?? false;
    this.controls = drawable.controls;
    this.choices = drawable.choices ?? [];
    this.notes = drawable.notes ?? [];
    this.takesPictures = drawable.takesPictures ?? false;
    this.exports.unshift(
      ...drawable.exports.map(({ make, ...offer }) => ({
        ...offer,
        make: make && ((/** @type {Design} */ design) => make(toNumbers(this.controls, design))),
      })),
    );
    if (!this.#acquire()) throw new Error("This browser could not start WebGL2, which draws the designs.");
  }

  /** @param {number} variant */
  aspectOf(variant) {
    return this.#drawable.aspects[variant % this.variants];
  }

  /** @returns {Surface} */
  mount() {
    const canvas = document.createElement("canvas");
    canvas.setAttribute("role", "img");
    canvas.addEventListener("contextrestored", () => this.#announce("change"));
    return {
      element: canvas,
      show: ({ design, variant, size, still }) => {
        const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
        const [width, height] = [Math.round(size.width * ratio), Math.round(size.height * ratio)];
        if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
        return this.draw(canvas, design, variant, still ? STILL_SECONDS : undefined);
      },
    };
  }

  /**
   * @param {Design} design
   * @param {number} side
   */
  async still(design, side) {
    const canvas = stillCanvas(this.aspectOf(0), side);
    if (!this.draw(canvas, design)) throw new Error("The picture could not be drawn. Try again in a moment.");
    return canvas;
  }

  /**
   * Paints a design as large as it fits in the middle of a canvas. While WebGL is away the canvas keeps its
   * picture, the result is false, and `change` follows.
   * @param {HTMLCanvasElement} canvas
   * @param {Design} design
   * @param {number} [variant]
   * @param {number} [seconds] A moment of the animation. Without it the present is drawn, and `frame` follows.
   */
  draw(canvas, design, variant = 0, seconds) {
    const target = canvas.getContext("2d");
    if (this.#disposed || !target || !canvas.width || !canvas.height) return false;
    const { width, height } = fit(this.aspectOf(variant), canvas.width, canvas.height);
    const context = this.#acquire();
    context?.painter.paint({
      values: toNumbers(this.controls, this.complete(design)),
      variant: variant % this.variants,
      width,
      height,
      seconds: this.animated ? (seconds ?? frameSeconds() - this.#born) : 0,
    });
    if (!context || context.gl.isContextLost()) {
      this.#recover();
      return false;
    }
    target.clearRect(0, 0, canvas.width, canvas.height);
    target.imageSmoothingQuality = "medium";
    const [left, top] = [(canvas.width - width) >> 1, (canvas.height - height) >> 1];
    target.drawImage(context.gl.canvas, left, top, width, height);
    if (this.animated && seconds === undefined) this.#animate();
    return true;
  }

  dispose() {
    this.#disposed = true;
    clearTimeout(this.#retry);
    cancelAnimationFrame(this.#frame);
    this.#release();
  }

  /** The context to draw with, or null if the browser will not give one now. */
  #acquire() {
    if (this.#retry) return null;
    if (!this.#context) {
      for (const oldest of holders) if (holders.size >= MOST_CONTEXTS) oldest.#release();
      const canvas = document.createElement("canvas");
      const { solid = false } = this.#drawable;
      const gl = canvas.getContext("webgl2", { antialias: solid, depth: solid });
      if (!gl) return null;
      try {
        this.#context = { gl, painter: this.#drawable.attach(gl) };
      } catch (error) {
        if (gl.isContextLost()) return null;
        discard(gl);
        throw error;
      }
      canvas.addEventListener("webglcontextlost", () => this.#context?.gl === gl && this.#recover());
    }
    holders.delete(this);
    holders.add(this);
    return this.#context;
  }

  #release() {
    const context = this.#context;
    this.#context = null;
    holders.delete(this);
    context?.painter.dispose?.();
    if (context) discard(context.gl);
  }

  /**
   * A browser need never restore a lost context, so the next draw takes a new one. The pause grows while losses
   * keep coming, in case the subject itself is what overwhelms the graphics card.
   */
  #recover() {
    this.#release();
    if (this.#retry) return;
    const again = performance.now() - this.#lastLoss < 2 * RETRY_LONGEST_MS;
    this.#lastLoss = performance.now();
    this.#retryMs = again ? Math.min(2 * this.#retryMs, RETRY_LONGEST_MS) : RETRY_FIRST_MS;
    this.#retry = setTimeout(() => {
      this.#retry = 0;
      this.#announce("change");
    }, this.#retryMs);
  }

  #animate() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#announce("frame");
    });
  }

  /** @param {"change" | "frame"} type */
  #announce(type) {
    this.dispatchEvent(new Event(type));
  }
}
