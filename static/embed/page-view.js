import { messageOf } from "../api.js";
import { View } from "../subjects/view.js";

/** @import { Design } from "../types.js" */
/** @import { Setting, Surface } from "../subjects/types.js" */

/**
 * A page's own drawing of a design. It fills `box`, or returns a node to put there, and may be asynchronous.
 * @typedef {(design: Design, box: HTMLElement) => unknown} Render
 */

/** What a box would otherwise inherit from the task around it, rather than from the page. */
const INHERITED =
  `--aspect color direction font-family font-size font-style font-weight letter-spacing line-height
  text-align text-transform white-space word-spacing`.split(/\s+/);

let boxes = 0;

/** Designs that the embedding page draws. Each box is a child of `host`, where the page's styles reach it. */
export class PageView extends View {
  #host;
  #render;
  #fail;

  /**
   * @param {Setting} setting
   * @param {{host: HTMLElement, aspect: number | null, render: Render, fail: (error: Error) => void}} page
   */
  constructor(setting, { host, aspect, render, fail }) {
    super(setting);
    this.aspect = aspect;
    this.#host = host;
    this.#render = render;
    this.#fail = fail;
  }

  /** @returns {Surface} */
  mount() {
    const [slot, box] = [document.createElement("slot"), document.createElement("div")];
    slot.name = box.slot = `design-${++boxes}`;
    slot.setAttribute("role", "group");
    const inherited = getComputedStyle(this.#host);
    for (const name of INHERITED) slot.style.setProperty(name, inherited.getPropertyValue(name) || "initial");
    // A computed line height is a length, which would not grow with the design's own type.
    slot.style.lineHeight = String(
      parseFloat(inherited.lineHeight) / parseFloat(inherited.fontSize) || "normal",
    );
    this.#host.append(box);

    /** @type {Design | null} The design to draw next. A slow drawing skips those that came meanwhile. */
    let due = null;
    const catchUp = async () => {
      slot.setAttribute("aria-busy", "true");
      while (due) {
        const design = due;
        due = null;
        await this.#draw(design, box);
      }
      slot.removeAttribute("aria-busy");
    };
    return {
      element: slot,
      show: ({ design }) => {
        due = design;
        if (!slot.hasAttribute("aria-busy")) catchUp();
        return true;
      },
      dispose: () => {
        due = null;
        box.remove();
      },
    };
  }

  /**
   * @param {Design} design
   * @param {HTMLElement} box
   */
  async #draw(design, box) {
    try {
      const drawn = await this.#render(this.complete(design), box);
      if (drawn instanceof Node && !box.contains(drawn)) box.replaceChildren(drawn);
    } catch (error) {
      // Nobody may answer about a design that they were not shown.
      this.#fail(new Error(`This page could not draw a design: ${messageOf(error)}`));
      reportError(error);
    }
  }
}
