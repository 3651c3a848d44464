import { api, messageOf } from "../../api.js";
import { coalesce } from "../../coalesce.js";
import { count } from "../../format.js";
import { icon } from "../../icons.js";
import { html, nothing, repeat } from "../../vendor/lit.js";
import { isOwnCrowd } from "../crowd/platforms.js";
import { ask, showDialog } from "../dialogs.js";
import { payBonus } from "../paid/bonus.js";
import { sittingsLink } from "../paid/platform-panel.js";
import { pathOf, simulatedBadge } from "../studies.js";
import { StudyElement } from "../study-element.js";
import { errorNotice, loading } from "../widgets.js";
import "./answer-replay.js";
import { belonging, paymentBadge, reasons, trustBadge } from "./standing.js";

/** @import { Worker } from "./standing.js" */

const REFRESH_GAP_MS = 1000;
const ROWS_AT_ONCE = 200;

/** @param {Worker} worker */
const nameOf = ({ name, pseudonym }) => name || pseudonym;

/** `<workers-tab .study .view>`: who answered, how far they are trusted, and what the owner can do about it. */
class WorkersTab extends StudyElement {
  static properties = { workers: { state: true }, rows: { state: true }, listError: { state: true } };

  #refresh = coalesce(async () => {
    if (!this.isConnected) return;
    this.listError = await this.#list("GET", "").then(() => "", messageOf);
  }, REFRESH_GAP_MS);
  #version = 0;

  constructor() {
    super();
    /** @type {Worker[] | null} */
    this.workers = null;
    this.rows = ROWS_AT_ONCE;
    this.listError = "";
  }

  /** @param {Map<string, unknown>} changed */
  willUpdate(changed) {
    if (changed.has("study")) this.#refresh();
  }

  /** Makes a call that answers with the workers. @type {(method: string, path: string) => Promise<void>} */
  async #list(method, path) {
    const version = ++this.#version;
    const { workers } = await api(method, `${pathOf(this.study)}/workers${path}`);
    if (version === this.#version) this.workers = workers;
    // A call that began later may have been answered before this change was made.
    else if (method !== "GET") this.#refresh();
  }

  /** @param {Worker} worker */
  async #replay(worker) {
    const { study, view } = this;
    const { update } = showDialog(`Answers of ${nameOf(worker)}`, loading, "replay");
    try {
      const { answers } = await api("GET", `${pathOf(study)}/workers/${worker.number}/answers`);
      update(html`<answer-replay .study=${study} .view=${view} .answers=${answers}></answer-replay>`);
    } catch (error) {
      update(errorNotice(messageOf(error)));
    }
  }

  /** @param {Worker} worker */
  #erase(worker) {
    ask({
      title: `Erase ${nameOf(worker)}?`,
      fields: html`<p>
        Their ${count(worker.answers, "answer")} and all that identifies them will be gone for good, as when
        someone asks to be forgotten. To only leave their answers out of the result, use Exclude.
      </p>`,
      confirm: "Erase",
      danger: true,
      run: () => this.#list("DELETE", `/${worker.number}`),
    });
  }

  /** @param {Worker} worker */
  #actions(worker) {
    const { study } = this;
    /** @type {(label: unknown, run: () => unknown) => unknown} */
    const button = (label, run) => html`<button class="small" @click=${run}>${label}</button>`;
    const change = (/** @type {string} */ action) => () =>
      this.attempt(() => this.#list("POST", `/${worker.number}/${action}`));
    const canCarryOn = worker.ended === "careless" && isOwnCrowd(study.crowd.platform);
    return html`
      ${button(html`${icon("play")} Replay`, () => this.#replay(worker))}
      ${worker.excluded ? button("Restore", change("restore")) : button("Exclude", change("exclude"))}
      ${canCarryOn && !worker.excluded ? button("Let back in", change("restore")) : nothing}
      ${study.paid && worker.payment ? button("Bonus…", () => payBonus(study, [worker.worker], nameOf(worker))) : nothing}
      ${button("Erase…", () => this.#erase(worker))}
    `;
  }

  /** @type {(worker: Worker, divided: boolean) => unknown} */
  #row(worker, divided) {
    const own = isOwnCrowd(this.study.crowd.platform);
    const alias = own ? worker.name && worker.pseudonym : worker.worker;
    return html`<tr>
      <th scope="row">${nameOf(worker)} <span class="hint">${alias}</span> ${belonging(worker, divided)}</th>
      <td class="number">${count(worker.answers, "answer")}</td>
      <td class="trust">
        <div>${trustBadge(worker)} <span class="hint">${reasons(worker)}</span></div>
      </td>
      <td class="pay">
        ${worker.payment ? paymentBadge(worker) : worker.code ? html`<code>${worker.code}</code>` : nothing}
      </td>
      <td class="actions"><div class="row end">${this.#actions(worker)}</div></td>
    </tr>`;
  }

  /** @param {Worker[]} workers */
  #table(workers) {
    if (workers.length === 0) return html`<p class="muted">Nobody has answered yet.</p>`;
    const divided = workers.some(({ group }) => (group ?? 0) > 1);
    const more = html`<p><button @click=${() => (this.rows += ROWS_AT_ONCE)}>Show more workers</button></p>`;
    return html`<table class="table workers">
        <thead>
          <tr>
            <th>Worker</th>
            <th class="number">Work</th>
            <th>Trust</th>
            <th>${workers.some(({ payment }) => payment) ? "Payment" : "Code"}</th>
            <th><span class="visually-hidden">Actions</span></th>
          </tr>
        </thead>
        <tbody>
          ${repeat(
            workers.slice(0, this.rows),
            ({ number }) => number,
            (worker) => this.#row(worker, divided),
          )}
        </tbody>
      </table>
      ${workers.length > this.rows ? more : nothing}
      <p class="hint">
        Trust is the estimated chance that a worker answers in earnest. The lower it is, the less their
        answers count. Excluding someone takes their answers out of the result, and never changes their pay.
      </p>`;
  }

  render() {
    const { study, workers } = this;
    const paid =
      (study.paid && workers?.filter(({ payment, excluded }) => payment === "paid" && !excluded)) || [];
    const bonusForAll = () =>
      payBonus(
        study,
        paid.map(({ worker }) => worker),
        `the ${paid.length} who are paid and not excluded`,
      );
    return html`<section class="card panel">
      <div class="row spread">
        <div class="row">
          <h2>${count(study.workers, "worker")}</h2>
          ${simulatedBadge(study)}
        </div>
        <div class="row">
          ${paid.length > 1 ? html`<button class="small" @click=${bonusForAll}>Bonus for all…</button>` : nothing}
          ${sittingsLink(study)}
        </div>
      </div>
      ${errorNotice(this.error || this.listError)}
      ${workers ? this.#table(workers) : this.listError ? nothing : loading}
    </section>`;
  }
}

customElements.define("workers-tab", WorkersTab);
