import { fetchAsset, messageOf } from "../../api.js";
import { openView } from "../../subjects/index.js";
import { taskTemplate } from "../../tasks/index.js";
import { madeUpTask } from "../../worker/made-up-task.js";
import { showDialog } from "../dialogs.js";
import { errorNotice, loading } from "../widgets.js";

/** @import { Brief } from "../../types.js" */

/**
 * Lets the designer try the workers' own task element. Answers go nowhere.
 * @param {Omit<Brief, "platform">} study
 * @param {string} reference The URL of the reference image, if any.
 */
export async function previewTask(study, reference) {
  const { dialog, update } = showDialog("What workers see", loading, "task-preview");
  try {
    const view = await openView(study, fetchAsset);
    if (!view || !dialog.open) return view?.dispose();
    dialog.addEventListener("close", () => view.dispose());
    let shown = 0;
    const next = () => {
      update(taskTemplate(madeUpTask(study, shown++), { study, view, reference }));
      /** @type {HTMLElement} */ (dialog.querySelector(".task")).focus();
    };
    dialog.addEventListener("answer", next);
    next();
  } catch (error) {
    update(errorNotice(messageOf(error)));
  }
}
