import { html } from "../vendor/lit.js";
import "./pair-task.js";
import "./slider-task.js";

/** @import { Brief, Task } from "../types.js" */
/** @import { View } from "../subjects/index.js" */

/**
 * Renders a task with the element for its type, whose `answer` event bubbles.
 * @param {Task} task
 * @param {{study: Pick<Brief, "parameters" | "goal">, view: View, reference: string}} scene
 */
export function taskTemplate(task, { study, view, reference }) {
  return task.type === "pair"
    ? html`<pair-task
        class="task"
        .study=${study}
        .view=${view}
        .reference=${reference}
        .task=${task}
      ></pair-task>`
    : html`<slider-task
        class="task"
        .study=${study}
        .view=${view}
        .reference=${reference}
        .task=${task}
      ></slider-task>`;
}
