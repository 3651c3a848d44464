import { startDesign, toDesign } from "../units.js";
import { View } from "../view.js";
import { aspectOfImage, imageBox, loadImage } from "./images.js";

/** @import { Task } from "../../types.js" */
/** @import { FetchAsset, Setting, Surface } from "../types.js" */

/** A rendered subject as a worker sees it: only the designs of the task that was last prepared. */
export class FrameView extends View {
  #parameters;
  #fetchAsset;
  /** @type {Map<string, Promise<Blob>>} By asset. Tasks share their original, and often other frames. */
  #blobs = new Map();
  /** @type {{design: string, image: HTMLImageElement}[]} */
  #frames = [];

  /**
   * @param {Setting} setting
   * @param {FetchAsset} fetchAsset
   */
  constructor(setting, fetchAsset) {
    super(setting);
    this.#parameters = setting.parameters ?? [];
    this.#fetchAsset = fetchAsset;
  }

  /** @param {Task} task */
  async prepare(task) {
    const vectors = task.type === "pair" ? [task.left, task.right] : task.points;
    const designs = vectors.map((vector) => toDesign(this.#parameters, vector));
    const assets = [...(task.frames ?? [])];
    if (assets.length !== designs.length) throw new Error("This task came without its pictures.");
    if (task.type === "slider" && task.original) {
      designs.push(startDesign(this.#parameters));
      assets.push(task.original);
    }
    this.#blobs = new Map(assets.map((id) => [id, this.#blobs.get(id) ?? this.#fetchAsset(id)]));
    const images = await Promise.all(
      assets.map(async (id) => loadImage(/** @type {Blob} */ (await this.#blobs.get(id)))),
    );
    this.#frames = images.map((image, i) => ({ design: JSON.stringify(designs[i]), image }));
    this.aspect = aspectOfImage(images[0]);
  }

  /** @returns {Surface} */
  mount() {
    const element = imageBox("img");
    return {
      element,
      show: ({ design }) => {
        const wanted = JSON.stringify(design);
        // The two sides of a pair may be one design, and an image can be in one place only.
        const frame = this.#frames.find(
          (each) => each.design === wanted && (each.image.parentNode === element || !each.image.isConnected),
        );
        if (frame && frame.image.parentNode !== element) element.replaceChildren(frame.image);
        return frame !== undefined;
      },
    };
  }
}
