import { startDesign } from "./units.js";

/** @import { Design, Task } from "../types.js" */
/** @import { Choice, Control, Export, Setting, Surface } from "./types.js" */

/** Every subject has it, even one that can't be drawn here. @type {Export} */
export const JSON_EXPORT = { format: "json", label: "Parameters (JSON)", server: true };

/**
 * Shows the designs of one study, through any number of `<design-view>` elements. Fires `change` when what is
 * shown may be wrong or missing, and `frame` when an animation has moved on.
 * @abstract
 */
export class View extends EventTarget {
  /** @type {number | null} Width over height, or null if a design takes the shape of its box. */
  aspect = null;
  variants = 1;
  animated = false;
  /** @type {Control[]} */
  controls = [];
  /** @type {Choice[]} */
  choices = [];
  /** @type {string[]} */
  notes = [];
  takesPictures = false;
  /** @type {Export[]} */
  exports = [JSON_EXPORT];

  #defaults;

  /** @param {Setting} setting */
  constructor({ parameters = [], fixed }) {
    super();
    this.#defaults = { ...startDesign(parameters), ...fixed };
  }

  /** @type {(variant: number) => number | null} */
  aspectOf() {
    return this.aspect;
  }

  /**
   * A design together with the values of the parameters that are not tuned.
   * @param {Design} design
   * @returns {Design}
   */
  complete(design) {
    const own = this.controls.map(({ name, start, unnamed = start }) => [name, unnamed]);
    return { ...Object.fromEntries(own), ...this.#defaults, ...design };
  }

  /**
   * Makes a place to show designs in.
   * @abstract
   * @returns {Surface}
   */
  mount() {
    throw new Error("This view can't show a design.");
  }

  /**
   * Draws a design into a new canvas whose longer side has so many pixels.
   * @abstract
   * @type {(design: Design, side: number) => Promise<HTMLCanvasElement>}
   */
  async still() {
    throw new Error("This view can't make a still.");
  }

  /**
   * Loads what a task needs, so that all its designs then show at once.
   * @type {(task: Task) => Promise<void>}
   */
  async prepare() {}

  dispose() {}
}

/**
 * The largest size of an aspect within a box. A box that has this aspect but for rounding is filled.
 * @param {number} aspect
 * @param {number} boxWidth
 * @param {number} boxHeight
 */
export function fit(aspect, boxWidth, boxHeight) {
  const side = (/** @type {number} */ exact, /** @type {number} */ box) =>
    Math.max(1, Math.round(exact > box - 1.5 ? box : exact));
  return { width: side(boxHeight * aspect, boxWidth), height: side(boxWidth / aspect, boxHeight) };
}

/**
 * A blank canvas for a still.
 * @param {number} aspect
 * @param {number} side
 */
export const stillCanvas = (aspect, side) =>
  Object.assign(document.createElement("canvas"), fit(aspect, side, side));
