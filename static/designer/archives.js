// A study as one file, out and in.

import { api, API_ROOT, messageOf, request } from "../api.js";
import { download } from "../subjects/export.js";
import { html, nothing } from "../vendor/lit.js";
import { ask, showDialog } from "./dialogs.js";
import { navigate } from "./router.js";
import { pathOf } from "./studies.js";
import { errorNotice, loading } from "./widgets.js";

/** @import { Study } from "../types.js" */

export const ARCHIVE_ENDING = ".crowdtune";
const MEMORY_STAYS = html`<p class="notice warn">
  What it took from earlier studies stays behind, so the imported study's result may differ.
</p>`;

/** @param {File} [file] */
export const isArchive = (file) => Boolean(file?.name.endsWith(ARCHIVE_ENDING));

/** @param {Study} study */
export const exportArchive = (study) =>
  ask({
    title: "Export this study",
    fields: html`<p>
        One file holds the study, its uploads and its answers, with workers under pseudonyms.
        <strong>Import a study</strong>, on the home page of any crowdtune, opens it.
      </p>
      ${study.start_from.length > 0 ? MEMORY_STAYS : nothing}
      <label class="check"><input type="checkbox" name="ids" />Use workers' real IDs instead</label>`,
    confirm: "Download",
    async run({ ids }) {
      const path = `${pathOf(study)}/archive${ids ? "?workers=ids" : ""}`;
      // A browser would show a refusal only as a download that failed.
      const trial = new AbortController();
      await request("GET", path, undefined, { signal: trial.signal });
      trial.abort();
      download(API_ROOT + path, "");
    },
  });

/** Goes on to the imported study, or only offers to if part was left out or the dialog was closed meanwhile. @param {File} file */
export async function importArchive(file) {
  const title = "Import a study";
  const { dialog, update } = showDialog(title, loading);
  const tell = (/** @type {unknown} */ news) => (dialog.open ? update(news) : showDialog(title, news));
  try {
    const study = await api("POST", "/archives", file);
    if (dialog.open && !study.left_out) return navigate(pathOf(study));
    tell(
      html`<div class="stack">
        <p><a href=${pathOf(study)}>${study.name}</a> has been imported.</p>
        ${study.left_out ? html`<p class="notice warn">${study.left_out}</p>` : nothing}
      </div>`,
    );
  } catch (error) {
    tell(errorNotice(`Nothing was imported from ${file.name}: ${messageOf(error)}`));
  }
}
