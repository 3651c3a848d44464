// The designs that have names: the start, the best, and the owner's favourites.

import { api } from "../api.js";
import { ask } from "../designer/dialogs.js";
import { bestLabel, pathOf } from "../designer/studies.js";
import { nameField } from "../designer/widgets.js";
import { icon } from "../icons.js";
import { startDesign } from "../subjects/units.js";
import { html, nothing, repeat } from "../vendor/lit.js";
import { sameDesign } from "./designs.js";
import { aspectStyle, picture } from "./picture.js";

/** @import { Design, Study } from "../types.js" */
/** @import { Look } from "./picture.js" */

/** @typedef {{id: string, name: string, design: Design, favourite?: boolean}} Kept */

/**
 * @param {Study} study
 * @param {Kept[]} favourites
 * @returns {Kept[]}
 */
export function keptDesigns(study, favourites) {
  const { parameters, best } = study;
  return [
    { id: "start", name: "Start", design: startDesign(parameters) },
    ...(best ? [{ id: "best", name: bestLabel(study), design: best }] : []),
    ...favourites.map((each) => ({ ...each, favourite: true })),
  ];
}

/**
 * @param {Study} study
 * @param {Design} design
 * @param {Kept[]} kept
 * @param {() => void} done
 */
export function saveFavourite(study, design, kept, done) {
  let number = 1;
  while (kept.some(({ name }) => name === `Favourite ${number}`)) number++;
  ask({
    title: "Save as a favourite",
    fields: nameField(`Favourite ${number}`),
    confirm: "Save",
    run: ({ name }) => api("POST", `${pathOf(study)}/favourites`, { name: name.trim(), design }).then(done),
  });
}

/**
 * @param {Study} study
 * @param {Kept} favourite
 * @param {() => void} done
 */
export function removeFavourite(study, { id, name }, done) {
  ask({
    title: "Remove this favourite?",
    fields: html`<p>“${name}” will be gone for good.</p>`,
    confirm: "Remove",
    danger: true,
    run: () => api("DELETE", `${pathOf(study)}/favourites/${encodeURIComponent(id)}`).then(done),
  });
}

/**
 * @param {Look} look
 * @param {Kept[]} kept
 * @param {Design} current
 * @param {{load: (design: Design) => void, remove?: (favourite: Kept) => void}} actions
 */
export function shelf(look, kept, current, { load, remove }) {
  /** @param {Kept} each */
  const item = (each) => {
    const cross = html`<button class="remove" aria-label="Remove ${each.name}" @click=${() => remove?.(each)}>
      ${icon("close")}
    </button>`;
    return html`<li>
      <button
        class="load"
        title=${each.name}
        aria-pressed=${sameDesign(look.parameters, each.design, current)}
        @click=${() => load(each.design)}
      >
        <span class="thumbnail">${picture(look, each.design)}</span>
        <span class="name">${each.name}</span>
      </button>
      ${each.favourite && remove ? cross : nothing}
    </li>`;
  };
  return html`<ul class="shelf" .style=${aspectStyle(look)}>
    ${repeat(kept, ({ id }) => id, item)}
    ${!remove || kept.some(({ favourite }) => favourite) ? nothing : html`<li class="hint">Designs that you save appear here.</li>`}
  </ul>`;
}
