import { SittingElement } from "../worker/sitting-element.js";

/** @import { Brief } from "../types.js" */
/** @import { FetchAsset } from "../subjects/types.js" */
/** @import { View } from "../subjects/view.js" */

/**
 * What a sitting leaves to the element that embeds it.
 * @typedef {object} Embedder
 * @property {(study: Brief, fetchAsset: FetchAsset) => Promise<View>} openView
 * @property {() => boolean} isInUse
 * @property {() => void} restart
 */

/** The worker's page as a guest, which neither reloads its host nor takes the focus from it. */
export class EmbeddedSitting extends SittingElement {
  mainRole = null;
  #embedder;

  /**
   * @param {URL} link
   * @param {Embedder} embedder
   */
  constructor(link, embedder) {
    super();
    this.link = link;
    this.#embedder = embedder;
  }

  get takesFocus() {
    return this.#embedder.isInUse();
  }

  /** A study for its owner alone asks for no consent. @param {Brief} study */
  obstacle(study) {
    if (study.platform !== "me") return null;
    throw new Error(
      "This study is for its owner alone. To embed it, make a copy whose crowd comes by a link.",
    );
  }

  /** @type {Embedder["openView"]} */
  openView(study, fetchAsset) {
    return this.#embedder.openView(study, fetchAsset);
  }

  restart() {
    this.#embedder.restart();
  }
}

customElements.define("crowdtune-sitting", EmbeddedSitting);
