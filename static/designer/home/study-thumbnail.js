import { fetchAsset } from "../../api.js";
import { LightElement } from "../../element.js";
import { icon } from "../../icons.js";
import { openView } from "../../subjects/index.js";
import { startDesign } from "../../subjects/units.js";
import { html } from "../../vendor/lit.js";
import { isVote } from "../studies.js";

/** @import { Study } from "../../types.js" */

const WIDTH = 480;

/** Thumbnails are drawn one at a time, so that a long list never holds more than one study's assets. */
let queue = Promise.resolve();

/** `<study-thumbnail .study>`: a still of the best design, or of the one that a vote is on, drawn once it scrolls into view. */
class StudyThumbnail extends LightElement {
  static properties = { study: { attribute: false }, picture: { state: true } };

  #observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      this.#observer.disconnect();
      // A study that can't be drawn keeps the placeholder; its own page says why.
      queue = queue.then(() => this.#draw()).catch(() => {});
    },
    { rootMargin: "200px" },
  );

  constructor() {
    super();
    /** @type {Study | null} */
    this.study = null;
    /** @type {HTMLCanvasElement | null} */
    this.picture = null;
  }

  connectedCallback() {
    super.connectedCallback();
    this.#observer.observe(this);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#observer.disconnect();
  }

  async #draw() {
    const { study } = this;
    const view = study && this.isConnected && (await openView(study, (id) => fetchAsset(id, "thumb")));
    if (!view) return;
    try {
      const result = isVote(study) ? study.vote?.design : study.best;
      this.picture = await view.still(result ?? startDesign(study.parameters), WIDTH);
    } finally {
      view.dispose();
    }
  }

  render() {
    return html`${this.picture ?? icon("sliders")}`;
  }
}

customElements.define("study-thumbnail", StudyThumbnail);
