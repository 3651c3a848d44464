import { api, fetchAsset, messageOf } from "../../api.js";
import { LightElement } from "../../element.js";
import { icon } from "../../icons.js";
import { openView } from "../../subjects/index.js";
import { html, nothing } from "../../vendor/lit.js";
import { canPutToVote, putToVote } from "../insight/vote.js";
import "../insight/vote-tab.js";
import { navigate, setTitle } from "../router.js";
import { start } from "../start.js";
import { answerPath, badges, canManage, isShared, pathOf } from "../studies.js";
import { errorNotice, loading, menu } from "../widgets.js";
import { act, copy, menuItems } from "./actions.js";
import "./answers-tab.js";
import { LiveStudy } from "./live-study.js";
import "./overview-tab.js";
import { share } from "./share-dialog.js";

/** @import { Study } from "../../types.js" */
/** @import { View } from "../../subjects/index.js" */

/** A blind vote is counted, not modelled. @param {Study} study */
const hasModel = (study) => !study.vote_of;

/**
 * By the last part of the address. A tab is drawn once `load` is done and the study's view has opened. One
 * without a label is reached by links only. It exists for the studies that pass `when`.
 * @type {Record<string, {label?: string, when?: (study: Study) => boolean, load?: () => Promise<unknown>, draw: (study: Study, view: View | null) => unknown}>}
 */
const TABS = {
  "": {
    label: "Overview",
    draw: (study, view) =>
      study.vote_of
        ? html`<vote-tab .study=${study} .view=${view}></vote-tab>`
        : html`<overview-tab .study=${study} .view=${view}></overview-tab>`,
  },
  explore: {
    label: "Explore",
    when: hasModel,
    load: () => import("../../explore/explore-page.js"),
    draw: (study, view) => html`<explore-page .study=${study} .view=${view}></explore-page>`,
  },
  insights: {
    label: "Insights",
    when: hasModel,
    load: () => import("../insight/insights-tab.js"),
    draw: (study, view) => html`<insights-tab .study=${study} .view=${view}></insights-tab>`,
  },
  report: {
    when: hasModel,
    load: () => import("../insight/report-tab.js"),
    draw: (study, view) => html`<report-tab .study=${study} .view=${view}></report-tab>`,
  },
  workers: {
    label: "Workers",
    when: canManage,
    load: () => import("../workers/workers-tab.js"),
    draw: (study, view) => html`<workers-tab .study=${study} .view=${view}></workers-tab>`,
  },
  answers: {
    label: "Answers",
    when: canManage,
    draw: (study) => html`<answers-tab .study=${study}></answers-tab>`,
  },
};

/** @type {(study: Study | null, tab: string) => boolean} */
const hasTab = (study, tab) => Object.hasOwn(TABS, tab) && (!study || (TABS[tab].when?.(study) ?? true));

const MISSING = html`<section class="card stack narrow">
  <h1>No such study</h1>
  <p>It may have been deleted.</p>
  <p><a href="/">Back to your studies</a></p>
</section>`;

/** `<study-page .studyId .tab>`: one study, live. A tab that changes the study fires `study` with the result. */
export class StudyPage extends LightElement {
  static properties = {
    studyId: { attribute: false },
    tab: { attribute: false },
    view: { state: true },
    loadedTab: { state: true },
    viewError: { state: true },
    error: { state: true },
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
    this.error = "";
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
    if (changed.has("tab")) this.#attempt(() => this.#loadTab(this.tab));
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

  /** @param {() => Promise<unknown>} action */
  async #attempt(action) {
    this.error = "";
    await action().catch((error) => (this.error = messageOf(error)));
  }

  // Asked each time, since the dialog's own advice is to restart the service differently.
  /** @param {Study} study */
  #share(study) {
    this.#attempt(async () => share(study, await api("GET", "/service")));
  }

  /** @param {Study} draft */
  async #start(draft) {
    const study = await start(draft);
    if (study) this.#accept(study);
  }

  /** @type {(study: Study, action: string, label: unknown, look?: string) => unknown} */
  #button(study, action, label, look) {
    const run = () => this.#attempt(() => act(study, action).then(this.#accept));
    return html`<button class=${look ?? nothing} @click=${run}>${label}</button>`;
  }

  /** @param {Study} study */
  #buttons(study) {
    const { state, crowd } = study;
    const byState = {
      draft: html`<button class="primary" @click=${() => this.#attempt(() => this.#start(study))}>
        ${icon("play")} ${study.paid ? "See the price and start" : "Start"}
      </button>`,
      running: this.#button(study, "pause", html`${icon("pause")} Pause`),
      paused: this.#button(study, "resume", html`${icon("play")} Resume`, "primary"),
      finished: nothing,
    };
    const answer = html`<a class="button primary" href=${answerPath(study)}
      >${icon("sliders")} Answer tasks</a
    >`;
    const invite = html`<button class="primary" @click=${() => this.#share(study)}>
      ${icon("link")} ${crowd.platform === "link" ? "Share" : "Link to post"}
    </button>`;
    const wayIn = crowd.platform === "me" ? answer : isShared(study) ? invite : nothing;
    const joinable = state === "running" && study.subject.kind !== "custom";
    return html`${joinable ? wayIn : nothing} ${byState[state]}`;
  }

  /** @param {Study} study */
  #menu(study) {
    const items = [
      {
        label: "Report",
        when: study.fitted > 0 && hasTab(study, "report"),
        run: () => navigate(`${pathOf(study)}/report`),
      },
      { label: "Put it to a vote…", when: canPutToVote(study), run: () => putToVote(study) },
    ].filter((item) => item.when);
    const all = [...items, ...menuItems(study, this.#accept)];
    return all.length
      ? menu(html`${icon("more")}<span class="visually-hidden">More actions</span>`, "", all)
      : nothing;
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
      ${canManage(study) && !study.vote_of ? forReal : nothing}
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
        <div class="row">${canManage(study) ? this.#buttons(study) : nothing} ${this.#menu(study)}</div>
      </div>
      <nav class="tabs" aria-label="Study">
        ${Object.entries(TABS)
          .filter(([tab, { label }]) => label && hasTab(study, tab))
          .map(
            ([tab, { label }]) =>
              html`<a
                href=${pathOf(study) + (tab && `/${tab}`)}
                aria-current=${tab === this.tab ? "page" : nothing}
                >${label}</a
              >`,
          )}
      </nav>
      ${this.#notices(study)}
      <div @study=${(/** @type {CustomEvent<Study>} */ event) => this.#accept(event.detail)}>
        ${ready ? TABS[this.tab].draw(study, this.view ?? null) : loading}
      </div>
    `;
  }
}

customElements.define("study-page", StudyPage);
