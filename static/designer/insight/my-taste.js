import { api } from "../../api.js";
import { count, percent } from "../../format.js";
import { Remote } from "../../remote.js";
import { html, live, nothing } from "../../vendor/lit.js";
import { ask } from "../dialogs.js";
import { pathOf } from "../studies.js";
import { showTasks } from "../study/task-dialog.js";
import { valueList } from "../study/values.js";
import { StudyElement } from "../study-element.js";
import { me } from "../team/me.js";
import { errorNotice, loading } from "../widgets.js";
import { designActions, framed } from "./gallery.js";
import { section } from "./section.js";

/** @import { Design, Task } from "../../types.js" */
/** @typedef {{answers: number, blends: {blend: number, best: Design}[]}} Mine */

const TASKS = 10;
const GAP_MS = 500;

/** @param {number} blend */
function blendName(blend) {
  if (blend === 0) return "The crowd's taste";
  return blend === 1 ? "My answers alone" : `${percent(blend)} mine`;
}

/** `<my-taste .study .view>`: the owner answers a few tasks, and blends their taste with the crowd's. */
class MyTaste extends StudyElement {
  static properties = { blend: { state: true } };

  /** @type {Remote<Mine>} */
  #mine = new Remote(this, GAP_MS);

  constructor() {
    super();
    this.blend = 0.5;
  }

  get #path() {
    return `${pathOf(this.study)}/mine`;
  }

  /** Whatever is done here by a colleague or the owner is done to the author's taste too. */
  get #sharedNotice() {
    const { author } = this.study;
    return author === me.name
      ? nothing
      : html`<p class="hint">
          A study keeps one such taste, shared by all who manage it, ${author} included.
        </p>`;
  }

  #refresh() {
    this.#mine.renew(() => api("GET", this.#path));
  }

  /** @param {Map<string, unknown>} changed */
  willUpdate(changed) {
    if (changed.has("study")) this.#refresh();
  }

  #answer() {
    /** @type {Omit<Task, "task"> | null} The task that is still to be answered. */
    let open = null;
    let done = 0;
    showTasks("My taste", this.study, async (answer) => {
      if (answer && open) {
        await api("POST", this.#path, { ...open, value: answer.value });
        open = null;
        done++;
        this.#refresh();
      }
      if (done === TASKS) return null;
      open = await api("GET", `${this.#path}/task`);
      return { task: /** @type {Task} */ ({ ...open, task: done }), progress: `${done} of ${TASKS} done` };
    });
  }

  /** @param {number} answers */
  #forget(answers) {
    ask({
      title: "Forget your answers?",
      fields: html`<p>Your ${count(answers, "answer")} will be gone for good. The crowd's stay.</p>
        ${this.#sharedNotice}`,
      confirm: "Forget",
      danger: true,
      run: () => api("DELETE", this.#path).then(() => this.#refresh()),
    });
  }

  /** @param {Mine} mine */
  #blender({ answers, blends }) {
    const { study, view } = this;
    const last = blends.length - 1;
    const stop = Math.round(this.blend * last);
    const { blend, best } = blends[stop];
    const title = blendName(blend);
    return html`<div class="blender">
      ${framed({ study, view }, best, title)}
      <div class="stack">
        <div>
          <input
            type="range"
            max=${last}
            aria-label="Blend of the crowd's taste and mine"
            aria-valuetext=${title}
            .value=${live(String(stop))}
            @input=${(/** @type {{target: HTMLInputElement}} */ { target }) => (this.blend = target.valueAsNumber / last)}
          />
          <div class="row spread hint" aria-hidden="true"><span>The crowd</span><span>Me</span></div>
        </div>
        <p class="hint">
          From ${count(answers, "answer")} of yours. Halfway is the best guess at your taste: your answers
          lead, and the crowd fills in the rest.
        </p>
        ${valueList(study.parameters, blends[0].best, best)}
        ${designActions({ study, view }, { title, design: best, taste: "mine" })}
      </div>
    </div>`;
  }

  render() {
    const { value: mine, error } = this.#mine;
    if (!mine) return errorNotice(error);
    if (mine.answers === 0) {
      return section(
        "My taste",
        html`<p>
            Answer ${TASKS} tasks yourself, then blend your taste with the crowd's. They use no budget, and
            don't change the result.
          </p>
          ${this.#sharedNotice}
          <p><button class="small" @click=${this.#answer}>Answer ${TASKS} tasks…</button></p>`,
      );
    }
    return section(
      "My taste",
      [
        errorNotice(error),
        this.#sharedNotice,
        mine.blends.length ? this.#blender(mine) : error ? nothing : loading,
      ],
      html`<div class="row">
        <button class="small" @click=${this.#answer}>Answer more…</button>
        <button class="small" @click=${() => this.#forget(mine.answers)}>Forget…</button>
      </div>`,
    );
  }
}

customElements.define("my-taste", MyTaste);
