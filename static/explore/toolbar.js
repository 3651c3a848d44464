import "../copy-field.js";
import { showDialog } from "../designer/dialogs.js";
import { menu } from "../designer/menu.js";
import { canManage, formatsOf } from "../designer/studies.js";
import { icon } from "../icons.js";
import { exportDesign } from "../subjects/index.js";
import { html, nothing } from "../vendor/lit.js";
import { exportModel } from "./export-model.js";

/** @import { View } from "../subjects/index.js" */
/** @import { Design, Study } from "../types.js" */

/** @type {(symbol: Parameters<typeof icon>[0], label: string, run: () => void, enabled?: boolean) => unknown} */
const tool = (symbol, label, run, enabled = true) =>
  html`<button class="quiet small" title=${label} ?disabled=${!enabled} @click=${run}>
    ${icon(symbol)} <span class="wordy">${label}</span>
  </button>`;

/** @param {string} link */
const share = (link) =>
  showDialog(
    "Link to this design",
    html`<div class="stack">
      <copy-field label="Link" .value=${link}></copy-field>
      <p class="hint">It opens for anyone who may see this study.</p>
    </div>`,
  );

/**
 * The buttons above the current design.
 * @param {{study: Study, view: View | null, variant: number, taste: string, design: Design, link: string,
 *   canUndo: boolean, canRedo: boolean, exporting: boolean}} state
 * @param {{settle: (action: "undo" | "redo") => void, showVariant: (variant: number) => void, save: () => void,
 *   download: (save: () => Promise<void>) => void}} actions
 */
export function toolbar(state, { settle, showVariant, save, download }) {
  const { study, view, variant, taste, design, link, canUndo, canRedo, exporting } = state;
  const photos = view?.variants ?? 1;
  const nextPhoto = html`<button
    class="quiet small number"
    title="Next photo"
    @click=${() => showVariant((variant + 1) % photos)}
  >
    <span class="wordy">Photo</span> ${variant + 1}/${photos} ${icon("next")}
  </button>`;
  const busy = html`<span class="spinner" role="status" aria-label="Preparing"></span>`;

  const files = [
    ...formatsOf(study, view).map(({ format, label }) => ({
      label,
      make: () => exportDesign(view, study, design, format, variant),
    })),
    { label: "Export model", make: () => exportModel(study, taste) },
  ];
  return html`<div class="tools">
    ${tool("undo", "Undo", () => settle("undo"), canUndo)}
    ${tool("redo", "Redo", () => settle("redo"), canRedo)}
    <span class="gap">${photos > 1 ? nextPhoto : nothing}</span>
    ${canManage(study) ? tool("star", "Save", save) : nothing} ${tool("link", "Link", () => share(link))}
    ${menu(
      html`${exporting ? busy : icon("download")} <span class="wordy">Download</span>`,
      "small",
      files.map(({ label, make }) => ({ label, run: () => download(make) })),
    )}
  </div>`;
}
