import { api, fetchAsset, messageOf } from "../../api.js";
import { icon } from "../../icons.js";
import { openView } from "../../subjects/index.js";
import { html, nothing } from "../../vendor/lit.js";
import { ActingElement } from "../acting-element.js";
import { setTitle } from "../router.js";
import { start } from "../start.js";
import { answerPath, badges, canManage, isShared, isUnderWay, isVote } from "../studies.js";
import { errorNotice, loading } from "../widgets.js";
import { act, copy } from "./actions.js";
import { LiveStudy } from "./live-study.js";
import { share } from "./share-dialog.js";
import { studyMenu } from "./study-menu.js";
import { hasTab, tabLinks, TABS } from "./tabs.js";

/** @import { Study } from "../../types.js" */
/** @import { View } from "../../subjects/index.js" */

const READ_ONLY = html`<span class="badge">${icon("eye")} Read-only</span>`;
const MISSING = html`<section class="card stack narrow">
  <h1>No such study</h1>
  <p>It may have been deleted.</p>
  <p><a href="/">Back to your studies</a></p>
</section>`;

/** `<study-page .studyId .tab>`: one study, live. A tab that changes the study fires `study` with the result. */
class StudyPage extends ActingElement {
  static properties = {
    studyId: { attribute: false },
    tab: { attribute: false },
    view: { state: true },
    loadedTab: { state: true },
    viewError: { state: true },
  };

  /** @type {LiveStudy | null} */
  #live = null;
  #opened = false;
  #accept = (/** @type {Study} */ study) => this.#live?.accept(study);

  constructor() {
    super();
    this.studyId = "";
    this.tab = "";
    /** @type {View | null | undefined} Undefined while it opens, and null if there is none. */
    this.view = undefined;
    /** @type {string | null} */
    this.loadedTab = null;
    this.viewError = "";
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.view?.dispose();
  }

  /** @param {Map<string, unknown>} changed */
  willUpdate(changed) {
    this.#live ??= new LiveStudy(this, `/studies/${this.studyId}`);
    const { study } = this.#live;
    if (!hasTab(study, this.tab)) this.tab = "";
    if (changed.has("tab")) this.attempt(() => this.#loadTab(this.tab));
    setTitle(study?.name);
    if (study && !this.#opened) this.#open(study);
  }

  /** @param {string} tab */
  async #loadTab(tab) {
    await TABS[tab].load?.();
    if (tab === this.tab) this.loadedTab = tab;
  }

  /** @param {Study} study */
  async #open(study) {
    this.#opened = true;
    if (location.search === "?share") {
      history.replaceState(null, "", location.pathname);
      this.#share(study);
    }
    try {
      this.view = await openView(study, fetchAsset);
      if (!this.isConnected) this.view?.dispose();
    } catch (error) {
      this.view = null;
      this.viewError = `The design can't be drawn here. ${messageOf(error)}`;
    }
  }

  // Asked each time, since the dialog's own advice is to restart the service differently.
  /** @param {Study} study */
  #share(study) {
    this.attempt(async () => share(study, await api("GET", "/service")));
  }

  /** @param {Study} draft */
  async #start(draft) {
    const study = await start(draft);
    if (study) this.#accept(study);
  }

  /** @type {(study: Study, action: string, label: unknown, look?: string) => unknown} */
  #button(study, action, label, look) {
    const run = () => this.attempt(() => act(study, action).then(this.#accept));
    return html`<button class=${look ?? nothing} @click=${run}>${label}</button>`;
  }

  /** @param {Study} study */
  #buttons(study) {
    const { state, crowd } = study;
    const byState = {
      draft: html`<button class="primary" @click=${() => this.attempt(() => this.#start(study))}>
        ${icon("play")} ${study.paid ? "See the price and start" : "Start"}
      </button>`,
      running: this.#button(study, "pause", html`${icon("pause")} Pause`),
      paused: this.#button(study, "resume", html`${icon("play")} Resume`, "primary"),
      finished: nothing,
    };
    const answer = html`<a class="button primary" href=${answerPath(study)}
      >${icon("sliders")} Answer tasks</a
    >`;
    const invite = html`<button
      class=${state === "running" ? "primary" : nothing}
      @click=${() => this.#share(study)}
    >
      ${icon("link")} ${crowd.platform === "link" ? "Share" : "Link to post"}
    </button>`;
    const wayIn = isShared(study)
      ? invite
      : crowd.platform === "me" && state === "running"
        ? answer
        : nothing;
    const joinable = isUnderWay(study) && study.subject.kind !== "custom";
    return html`${joinable ? wayIn : nothing} ${byState[state]}`;
  }

  /** @param {Study} study */
  #notices(study) {
    const unreachable = this.#live?.status === "unreachable";
    const forReal = html`<button class="small" @click=${() => copy(study, "link")}>Ask real people…</button>`;
    const rehearsal = html`<div class="notice warn row spread">
      <p>
        This is a rehearsal. Its simulated crowd has a made-up taste and ignores your goal, so the result says
        nothing about what people like.
      </p>
      ${canManage(study) && !isVote(study) ? forReal : nothing}
    </div>`;
    const fake = html`<p class="notice warn">
      This study runs on a fake platform, so no money or credit is real, and its workers may be simulated.
    </p>`;
    return [
      unreachable ? html`<p class="notice warn" role="status">Connection lost. Trying again…</p>` : nothing,
      ...[this.error, study.problem, this.viewError].map(errorNotice),
      study.crowd.platform === "rehearsal" ? rehearsal : study.simulated ? fake : nothing,
    ];
  }

  render() {
    const { study, status } = /** @type {LiveStudy} */ (this.#live);
    if (status === "missing") return MISSING;
    if (!study) return status === "live" ? loading : errorNotice("The study can't be loaded. Trying again…");
    const ready = this.view !== undefined && this.loadedTab === this.tab;
    return html`
      <div class="study-head">
        <div class="study-title">
          <h1>${study.name}</h1>
          <span class="row" role="status">${badges(study)}</span>
        </div>
        <div class="row">
          ${canManage(study) ? this.#buttons(study) : READ_ONLY} ${studyMenu(study, this.#accept)}
        </div>
      </div>
      ${tabLinks(study, this.tab)} ${this.#notices(study)}
      <div @study=${(/** @type {CustomEvent<Study>} */ event) => this.#accept(event.detail)}>
        ${ready ? TABS[this.tab].draw(study, this.view ?? null) : loading}
      </div>
    `;
  }
}

customElements.define("study-page", StudyPage);
