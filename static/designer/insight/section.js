import { html } from "../../vendor/lit.js";

/**
 * One finding, under its heading.
 * @param {string} title
 * @param {unknown} content
 * @param {unknown} [action] Shown beside the heading.
 */
export const section = (title, content, action) =>
  html`<section class="card panel finding" aria-label=${title}>
    <div class="row spread">
      <h2>${title}</h2>
      ${action}
    </div>
    ${content}
  </section>`;
