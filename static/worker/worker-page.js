import { openView, supportsWebGL2 } from "../subjects/index.js";
import { SITTING } from "../tasks/wording.js";
import { SittingElement } from "./sitting-element.js";

/** `<worker-page>`: one sitting at /join/TOKEN. An owner who answers alone arrives with `?study=ID`. */
class WorkerPage extends SittingElement {
  link = new URL(location.href);

  /** @type {SittingElement["openView"]} */
  openView(study, fetchAsset) {
    return openView(study, fetchAsset);
  }

  /** @type {SittingElement["obstacle"]} */
  obstacle({ subject }) {
    if (subject.kind === "custom") return "custom";
    return subject.kind === "rendered" || supportsWebGL2() ? null : "noWebGL";
  }
}

document.title = SITTING.title;
customElements.define("worker-page", WorkerPage);
