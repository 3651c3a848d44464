// A subject opened for the designer to set up.

import { fetchAsset } from "../api.js";
import { labelOf } from "../subjects/controls.js";
import { descriptorOf, openView } from "../subjects/index.js";
import { kinds } from "../subjects/kinds.js";
import { rowsOf } from "./rows.js";
import { summable } from "./rules.js";

/** @import { Subject } from "../types.js" */
/** @import { Choice } from "../subjects/types.js" */
/** @import { Row } from "./rows.js" */
/** @import { Rule } from "./rules.js" */

/**
 * @typedef {object} Source
 * @property {Subject} subject
 * @property {File[]} files What it was made from.
 * @property {string} name A name for the study.
 * @property {string} [noun] What to call it, if there is a better word than its kind's.
 */

/**
 * @typedef {Source & {view: import("../subjects/view.js").View, rows: Row[], rules: Rule[], choices: Choice[]}} Draft
 */

/**
 * The fields that can be picked from lists: the kind, where a file suits several, and then that kind's own.
 * @param {Subject} subject
 * @returns {Promise<Choice[]>}
 */
async function choicesFor({ kind, asset }) {
  const suited = Object.keys(kinds).filter((each) =>
    asset ? kinds[each].takes === kinds[kind].takes : each === kind,
  );
  const descriptors = await Promise.all(suited.map(descriptorOf));
  const options = suited.map((value, i) => ({ value, label: descriptors[i].label }));
  const own = Object.entries(descriptors[suited.indexOf(kind)].fields).map(
    ([field, { label, choices = [] }]) => ({
      field,
      label: label ?? labelOf(field),
      options: choices.map((value) => ({ value, label: labelOf(value) })),
    }),
  );
  return [{ field: "kind", label: "Tune", options }, ...own];
}

/**
 * @param {Source} source
 * @returns {Promise<Draft>} The caller disposes of its view.
 */
export async function openDraft(source) {
  const choices = await choicesFor(source.subject);
  const view = await openView(source, fetchAsset);
  if (!view) throw new Error("A custom subject is set up through the API.");
  const offered = [...choices, ...view.choices].filter(({ options }) => options.length > 1);
  return { ...source, view, rows: rowsOf(view.controls), rules: [], choices: offered };
}

/**
 * Opens a draft again with one choice changed. It keeps what it can of the designer's edits.
 * @param {Draft} draft
 * @param {string} field
 * @param {string} value Empty to leave the field out.
 */
export async function reopenDraft(draft, field, value) {
  const { subject, files, name, noun } = draft;
  const next = await openDraft(
    field === "kind"
      ? { subject: { kind: value, asset: subject.asset }, files, name }
      : { subject: { ...subject, [field]: value || undefined }, files, name, noun },
  );
  return keepRows(draft, next);
}

/**
 * Carries over the designer's rows for the controls that haven't changed, and the rules whose parameters remain.
 * @param {Draft | null} old
 * @param {Draft} next
 * @returns {Draft}
 */
export function keepRows(old, next) {
  if (!old) return next;
  const edited = new Map(old.view.controls.map((control, i) => [JSON.stringify(control), old.rows[i]]));
  const rows = next.view.controls.map((control, i) => edited.get(JSON.stringify(control)) ?? next.rows[i]);
  const remains = (/** @type {string | null} */ name) =>
    name === null || summable(rows).some((row) => row.name === name);
  const rules = old.rules.filter(({ terms, other }) =>
    [other, ...terms.map(({ name }) => name)].every(remains),
  );
  return { ...next, rows, rules };
}
