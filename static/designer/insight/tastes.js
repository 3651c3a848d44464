// Taste groups, and the best design of each.

import { count, list, percent } from "../../format.js";
import { html, nothing } from "../../vendor/lit.js";
import { pathOf } from "../studies.js";
import { gallery } from "./gallery.js";
import { section } from "./section.js";

/** @import { Groups } from "./findings.js" */
/** @import { Scene } from "./gallery.js" */

/** "60% prefer one design and 40% another". @param {Groups} found */
function split({ groups }) {
  const parts = groups.map(({ share }, i) => `${percent(share)} ${i ? "another" : "prefer one design"}`);
  return `The crowd is divided: ${list(parts)}.`;
}

/**
 * Warns that one best design hides a divided crowd.
 * @param {Scene} scene
 * @param {Groups | null} found
 */
export function groupsNotice({ study, paper }, found) {
  if (!found || found.groups.length < 2) return nothing;
  const link = html`<a href="${pathOf(study)}/insights">See the taste groups</a>`;
  return html`<p class="notice accent">${split(found)} ${paper ? nothing : link}</p>`;
}

/**
 * @param {Scene} scene
 * @param {Groups | null} found
 */
export function groupsSection(scene, found) {
  if (!found || found.groups.length < 2) return nothing;
  const { groups, compromise } = found;
  const exhibits = groups.map(({ taste, share, best, workers }, i) => ({
    title: `${percent(share)} prefer this`,
    note: `Group ${i + 1}${workers.length ? ` · ${count(workers.length, "person", "people")}` : ""}`,
    design: best,
    taste,
  }));
  if (compromise) {
    const { taste, best } = compromise;
    exhibits.push({ title: "Best compromise", note: "Leaves no group far behind", design: best, taste });
  }
  return section("Taste groups", [html`<p>${split(found)}</p>`, gallery(scene, exhibits)]);
}
