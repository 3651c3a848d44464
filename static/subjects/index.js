// What pages know of subjects. A subject's code is fetched only when one is opened.

import { CanvasView } from "./canvas-view.js";
import { fetchStatic } from "./files.js";
import { kinds } from "./kinds.js";
import { FrameView } from "./rendered/frame-view.js";
import { PictureView } from "./rendered/picture-view.js";
import { startDesign } from "./units.js";

/** @import { Subject } from "../types.js" */
/** @import { View } from "./view.js" */
/** @import { Control, Descriptor, FetchAsset, Setting } from "./types.js" */

export { supportsWebGL2 } from "./canvas-view.js";
export { exportDesign } from "./export.js";
export { View } from "./view.js";

/**
 * @param {string} kind
 * @returns {Promise<Descriptor>}
 */
export async function descriptorOf(kind) {
  return (await fetchStatic(`subjects/${kind}.json`)).json();
}

/**
 * The server can't look inside a model or a shader, and a parameter that moves nothing would waste the crowd.
 * @param {Setting} setting
 * @param {Control[]} controls
 */
function requireDrawable({ parameters = [], fixed = {} }, controls) {
  const choices = parameters.flatMap(({ name, choices = [] }) => choices.map((value) => ({ name, value })));
  const values = Object.entries({ ...startDesign(parameters), ...fixed });
  for (const { name, value } of [...values.map(([name, value]) => ({ name, value })), ...choices]) {
    const control = controls.find((each) => each.name === name);
    if (!control) {
      const offered = controls.map((each) => each.name).join(", ");
      throw new Error(`The study has a parameter “${name}”, but its subject has only: ${offered}.`);
    }
    if (control.choices ? !control.choices.some((each) => each === value) : Number.isNaN(Number(value))) {
      const taken = control.choices ? `a category of: ${control.choices.join(", ")}` : "a number";
      throw new Error(`The study sets “${name}” to “${value}”, but its subject takes ${taken}.`);
    }
  }
}

/**
 * Safari before 16.4 can run a page, but not parse three.js or the reader of shaders.
 * @param {unknown} error
 * @returns {never}
 */
function explainUnloaded(error) {
  if (!(error instanceof SyntaxError)) throw error;
  throw new Error(
    "This browser is too old to draw the design. Use a recent Chrome, Edge, Firefox or Safari.",
    { cause: error },
  );
}

/**
 * Loads a study's subject with all its files. Rejects with a sentence fit to show.
 * @param {Setting} setting
 * @param {FetchAsset} fetchAsset
 * @returns {Promise<View | null>} Null for a custom subject, which its owner draws.
 */
export async function openView(setting, fetchAsset) {
  const { kind } = setting.subject;
  if (kind === "custom") return null;
  if (kind === "rendered") return setting.id ? PictureView.open(setting) : new FrameView(setting, fetchAsset);
  if (!Object.hasOwn(kinds, kind)) throw new Error(`There is no subject of the kind “${kind}”.`);
  const [{ load }, { fields, parameters = [] }] = await Promise.all([
    kinds[kind].module().catch(explainUnloaded),
    descriptorOf(kind),
  ]);

  /** @type {Subject} */
  const subject = { ...setting.subject };
  for (const [name, field] of Object.entries(fields)) subject[name] ??= field.choices?.[0];
  const controls = parameters.filter(({ when = {} }) =>
    Object.entries(when).every(([field, values]) => values.includes(subject[field])),
  );
  const drawable = await load(subject, fetchAsset, controls);

  requireDrawable(setting, drawable.controls);
  return new CanvasView(drawable, setting);
}
