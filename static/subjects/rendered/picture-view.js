import { startDesign } from "../units.js";
import { stillCanvas, View } from "../view.js";
import { aspectOfImage, loadImage, USUAL_ASPECT } from "./images.js";
import { PictureSurface } from "./picture-surface.js";
import { Pictures } from "./pictures.js";

/** @import { Design } from "../../types.js" */
/** @import { Setting } from "../types.js" */

/** How long a page is held back to learn the pictures' shape, and how long a list of studies waits for one. */
const SHAPE_PATIENCE_MS = 1000;
const STILL_PATIENCE_MS = 5000;

/** A rendered subject as its owner sees it: any design, once the renderer has drawn it. */
export class PictureView extends View {
  #pictures;
  #parameters;
  #measured = false;
  #disposed = false;

  /** @param {Setting} setting */
  static async open(setting) {
    const view = new PictureView(setting);
    // Whatever is wrong is told where the pictures would be.
    await view.#image(startDesign(view.#parameters), SHAPE_PATIENCE_MS).catch(() => {});
    return view;
  }

  /** @param {Setting} setting */
  constructor(setting) {
    super(setting);
    this.#pictures = new Pictures(String(setting.id));
    this.#parameters = setting.parameters ?? [];
    this.aspect = USUAL_ASPECT;
    this.exports.unshift({
      format: "picture",
      label: "Picture",
      make: (values) => this.#blob(values, Infinity),
    });
  }

  mount() {
    return new PictureSurface(this.#pictures, (image) => this.#measure(image));
  }

  /**
   * @param {Design} design
   * @param {number} side
   */
  async still(design, side) {
    const image = await this.#image(design, STILL_PATIENCE_MS);
    const canvas = stillCanvas(aspectOfImage(image), side);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas;
  }

  dispose() {
    this.#disposed = true;
  }

  /**
   * @param {Design} values
   * @param {number} patienceMs
   */
  async #blob(values, patienceMs) {
    const design = Object.fromEntries(this.#parameters.map(({ name }) => [name, values[name]]));
    const deadline = performance.now() + patienceMs;
    const blob = await this.#pictures.fetch(design, () => !this.#disposed && performance.now() < deadline);
    if (!blob) throw new Error("The renderer has not drawn this design yet.");
    return blob;
  }

  /**
   * @param {Design} design
   * @param {number} patienceMs
   */
  async #image(design, patienceMs) {
    const image = await loadImage(await this.#blob(design, patienceMs));
    this.#measure(image);
    return image;
  }

  /** The first picture gives every box its shape. @param {HTMLImageElement} image */
  #measure(image) {
    if (this.#measured) return;
    this.#measured = true;
    this.aspect = aspectOfImage(image);
    this.dispatchEvent(new Event("change"));
  }
}
