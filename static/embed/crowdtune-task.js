import { sleep } from "../api.js";
import { FrameView } from "../subjects/rendered/frame-view.js";
import { parseUrl } from "../url.js";
import { EmbeddedSitting } from "./embedded-sitting.js";
import { PageView } from "./page-view.js";
import { sheet } from "./sheet.js";

/** @import { Brief } from "../types.js" */
/** @import { FetchAsset } from "../subjects/types.js" */
/** @import { Render } from "./page-view.js" */

/** The page's own script may load later than this one. */
const RENDER_PATIENCE_MS = 5000;
const LOOK_AGAIN_MS = 20;

/** @param {string} text */
function readLink(text) {
  const link = parseUrl(text, document.baseURI);
  return link && /^\/join\/[^/]+$/.test(link.pathname) ? link : null;
}

/** Reads "1.5" or "16/9". @param {string | null} text */
function readAspect(text) {
  const [width, height = 1] = (text ?? "").split("/").map(Number);
  return width / height > 0 && Number.isFinite(width / height) ? width / height : null;
}

/**
 * `<crowdtune-task link aspect .render>`: a sitting whose designs the page draws. It fires `done` with
 * `{answered, reason, code}`. It isn't a Lit element, since `render` is the page's.
 */
class CrowdtuneTask extends HTMLElement {
  static observedAttributes = ["link"];

  #shell = Object.assign(document.createElement("div"), { className: "shell", lang: "en" });
  #seen = false;
  #touched = false;

  /** Nothing is sent or stored for a visitor who never comes this far. */
  #sightings = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    this.#sightings.disconnect();
    this.#seen = true;
    this.#start();
  });

  #notePress = (/** @type {Event} */ event) => (this.#touched = event.composedPath().includes(this));

  constructor() {
    super();
    /** @type {Render | undefined} The page may have set it before this class was defined. */
    this.render = Reflect.get(this, "render");
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#shell);
    for (const type of ["answer", "verdict", "sitting-done"]) {
      root.addEventListener(type, (event) => event.stopPropagation());
    }
    root.addEventListener("sitting-done", (event) => {
      const { answered, reason, code } = /** @type {CustomEvent} */ (event).detail;
      this.dispatchEvent(new CustomEvent("done", { detail: { answered, reason, code }, bubbles: true }));
    });
  }

  connectedCallback() {
    this.#sightings.observe(this);
    for (const type of ["pointerdown", "keydown", "click"]) addEventListener(type, this.#notePress, true);
  }

  disconnectedCallback() {
    this.#sightings.disconnect();
    for (const type of ["pointerdown", "keydown", "click"]) removeEventListener(type, this.#notePress, true);
    this.#seen = false;
    this.#shell.replaceChildren();
  }

  attributeChangedCallback() {
    if (this.#seen) this.#start();
  }

  #start() {
    const link = readLink(this.getAttribute("link") ?? "");
    if (!link) {
      const textContent = "This element's link must be a study's join link, such as https://HOST/join/TOKEN.";
      const notice = Object.assign(document.createElement("p"), { textContent, role: "alert" });
      notice.className = "screen centred";
      return this.#shell.replaceChildren(notice);
    }
    /** @type {EmbeddedSitting} */
    const sitting = new EmbeddedSitting(link, {
      openView: (study, fetchAsset) => this.#openView(study, fetchAsset, sitting),
      isInUse: () =>
        this.#touched && (this.matches(":focus-within") || document.activeElement === document.body),
      restart: () => this.#start(),
    });
    this.#shell.replaceChildren(sitting);
  }

  /**
   * @param {Brief} study
   * @param {FetchAsset} fetchAsset
   * @param {EmbeddedSitting} sitting
   */
  async #openView(study, fetchAsset, sitting) {
    if (study.subject.kind === "rendered") return new FrameView(study, fetchAsset);
    for (let waited = 0; typeof this.render !== "function"; waited += LOOK_AGAIN_MS) {
      if (waited > RENDER_PATIENCE_MS) throw new Error("This page gave <crowdtune-task> no render function.");
      await sleep(LOOK_AGAIN_MS);
    }
    return new PageView(study, {
      host: this,
      aspect: readAspect(this.getAttribute("aspect")),
      render: (design, box) => this.render?.(design, box),
      fail: (error) => sitting.fail(error),
    });
  }
}

customElements.define("crowdtune-task", CrowdtuneTask);
