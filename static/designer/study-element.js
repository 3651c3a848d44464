import { ActingElement } from "./acting-element.js";

/** @import { Study } from "../types.js" */
/** @import { View } from "../subjects/index.js" */

/** A part of a study's page. It is given the `study`, and its `view` unless the subject can't be drawn here. */
export class StudyElement extends ActingElement {
  /** @type {import("lit").PropertyDeclarations} */
  static properties = { study: { attribute: false }, view: { attribute: false } };

  constructor() {
    super();
    this.study = /** @type {Study} */ ({});
    /** @type {View | null} */
    this.view = null;
  }
}
