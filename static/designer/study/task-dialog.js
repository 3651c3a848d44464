import { fetchAsset, messageOf } from "../../api.js";
import { openView } from "../../subjects/index.js";
import { taskTemplate } from "../../tasks/index.js";
import { html, nothing } from "../../vendor/lit.js";
import { showDialog } from "../dialogs.js";
import { errorNotice, loading } from "../widgets.js";

/** @import { Answer, Brief, Task } from "../../types.js" */

/**
 * Shows the designer the workers' own task elements, until `next` has no more or the dialog is closed.
 * @param {string} title
 * @param {Omit<Brief, "platform">} study
 * @param {(answer?: Answer) => Promise<{task: Task, progress?: string} | null>} next Takes each answer, and is
 *   offered it again if it fails.
 */
export async function showTasks(title, study, next) {
  const { dialog, update } = showDialog(title, loading, "task-dialog");
  let image, view;
  try {
    // The view comes last, since it alone must be released if the other fails.
    image = study.goal.reference && (await fetchAsset(study.goal.reference));
    view = await openView(study, fetchAsset);
  } catch (error) {
    update(errorNotice(messageOf(error)));
  }
  if (!view) return;
  const reference = image ? URL.createObjectURL(image) : "";
  const release = () => (view.dispose(), URL.revokeObjectURL(reference));
  if (!dialog.open) return release();
  dialog.addEventListener("close", release);

  /** @param {Answer} [answer] */
  const advance = async (answer) => {
    try {
      const step = await next(answer);
      if (!step) return dialog.close();
      const progress = step.progress
        ? html`<p class="hint number" role="status">${step.progress}</p>`
        : nothing;
      update([progress, taskTemplate(step.task, { study, view, reference })]);
      /** @type {HTMLElement} */ (dialog.querySelector(".task")).focus();
    } catch (error) {
      update(
        html`<div class="stack">
          ${errorNotice(messageOf(error))}
          <p><button @click=${() => (update(loading), advance(answer))}>Try again</button></p>
        </div>`,
      );
    }
  };
  dialog.addEventListener("answer", (event) => advance(/** @type {CustomEvent<Answer>} */ (event).detail));
  await advance();
}
