import { api, ApiError, reasonOf } from "../api.js";
import { LightElement } from "../element.js";
import { icon } from "../icons.js";
import { taskTemplate } from "../tasks/index.js";
import { SITTING, taskTypes } from "../tasks/wording.js";
import { html, nothing } from "../vendor/lit.js";
import "./colour-check.js";
import { madeUpTask } from "./made-up-task.js";
import { consentScreen, doneScreen, noticeScreen, questionsScreen } from "./screens.js";
import { Sitting } from "./sitting.js";

/** @import { Answer, Brief, Task } from "../types.js" */
/** @import { View } from "../subjects/index.js" */
/** @import { NOTICES } from "../tasks/wording.js" */
/** @import { Done, Joined, Progress } from "./sitting.js" */

/** Made once, so that polling doesn't move the focus or repeat itself to a screen reader. */
const WAITING = {
  paused: noticeScreen("paused"),
  busy: noticeScreen("busy"),
  rendering: noticeScreen("rendering"),
};

/** Long enough to see the thanks and the code. */
const BEFORE_REDIRECT_MS = 3000;
/** A task whose pictures take longer than this to load gets a notice. */
const SLOW_MS = 400;

/** Whether the worker came back from the platform, probably to read their code. */
function hasComeBack() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return visit?.type === "back_forward";
}

/** One sitting, from arrival to the code. A subclass gives `link` and `openView`. Fires `sitting-done` at the end. */
export class SittingElement extends LightElement {
  static properties = { screen: { state: true }, progress: { state: true }, connected: { state: true } };

  /** The join link, with whatever a platform added to it. */
  link = new URL("about:blank");
  /** @type {string | null} The role of the part that holds the screens. */
  mainRole = "main";

  #sitting = /** @type {Sitting} */ ({});
  /** @type {Brief | null} */
  #study = null;
  /** @type {Promise<Parameters<typeof taskTemplate>[1]> | null} */
  #scene = null;
  /** @type {Task[]} The practice task on show, and any that follow it. */
  #practice = [];
  /** Questions that were skipped are still listed as due. */
  #asked = false;
  /** Joining goes by the link, which may have been replaced. All else goes by the sitting. */
  #joining = false;

  constructor() {
    super();
    /** @type {unknown} */
    this.screen = noticeScreen("loading");
    /** @type {Progress | null} */
    this.progress = null;
    this.connected = true;
  }

  /**
   * @abstract
   * @type {(study: Brief, fetchAsset: (id: string) => Promise<Blob>) => Promise<View | null>}
   */
  async openView() {
    return null;
  }

  /**
   * The notice that says why this study can't be shown here, if it can't.
   * @type {(study: Brief) => keyof typeof NOTICES | null}
   */
  obstacle() {
    return null;
  }

  get takesFocus() {
    return true;
  }

  restart() {
    location.reload();
  }

  get #studyId() {
    return this.link.searchParams.get("study");
  }

  get #alone() {
    return this.#study?.platform === "me";
  }

  get #practising() {
    return this.#practice.length > 0;
  }

  get #studyPath() {
    return this.#studyId ? `/studies/${encodeURIComponent(this.#studyId)}` : "/";
  }

  firstUpdated() {
    this.classList.add("sitting");
    this.#sitting = new Sitting(this.link, (connected) => (this.connected = connected));
    this.#run(() => this.#arrive());
  }

  /** @param {Map<string, unknown>} changed */
  updated(changed) {
    if (!changed.has("screen") || !this.takesFocus) return;
    /** @type {HTMLElement | null} */ (this.querySelector(".task, h1"))?.focus();
  }

  /** Explains why the sitting can't go on. @param {unknown} error */
  fail(error) {
    this.progress = null;
    if (error instanceof ApiError && error.status === 404) {
      return void (this.screen = noticeScreen(this.#joining ? "badLink" : "deleted"));
    }
    this.screen = noticeScreen(
      error instanceof ApiError && !this.#study ? "refused" : "failed",
      html`<p class="muted">${reasonOf(error)}</p>
        <button class="large" @click=${() => this.restart()}>${SITTING.retry}</button>`,
    );
  }

  /** Takes one step of the sitting. @param {() => Promise<unknown>} step */
  #run(step) {
    return step().catch((error) => this.fail(error));
  }

  /** @type {Sitting["join"]} */
  async #join(report) {
    this.#joining = true;
    const joined = await this.#sitting.join(report);
    this.#joining = false;
    return joined;
  }

  async #arrive() {
    const joined = await this.#join();
    const { study } = joined;
    this.#study = study;
    const obstacle = this.obstacle(study);
    if (obstacle) return void (this.screen = noticeScreen(obstacle));
    // The pictures load while the worker reads. A failure shows when the first task needs them.
    this.#scene = this.#loadScene(study);
    this.#scene.catch(() => {});
    await this.#prepare(joined);
  }

  /**
   * Shows the first that is still due of consent, the colour check, questions, practice and the tasks.
   * @param {Joined} joined
   */
  async #prepare(joined) {
    const { study, consented, colour_check, questions, practice, answered, quota } = joined;
    if ((quota !== null && quota <= answered) || this.#sitting.hasUnsent) {
      await this.#advance();
    } else if (!consented) {
      const agree = (name = "") => this.#report({ consent: true, name: name || undefined });
      if (this.#alone) await agree();
      else this.screen = consentScreen(joined, agree);
    } else if (colour_check && !this.#alone) {
      const report = (/** @type {CustomEvent<boolean>} */ { detail }) =>
        this.#report({ colour_vision: detail });
      this.screen = html`<colour-check class="screen centred" @verdict=${report}></colour-check>`;
    } else if (questions.length > 0 && answered === 0 && !this.#asked && !this.#alone) {
      this.#asked = true;
      this.screen = questionsScreen(questions, (audience) => this.#report({ audience }));
    } else {
      const scene = await this.#scene;
      if (!practice || !scene) return this.#advance();
      this.#practice = taskTypes(study).map((_, i) => madeUpTask(study, i));
      this.progress = { answered, quota };
      this.screen = taskTemplate(this.#practice[0], scene);
    }
  }

  /** @param {Brief} study */
  async #loadScene(study) {
    const [view, reference] = await Promise.all([
      this.openView(study, (id) => this.#sitting.asset(id)),
      study.goal.reference ? this.#sitting.asset(study.goal.reference).then(URL.createObjectURL) : "",
    ]);
    return { study, reference, view: /** @type {NonNullable<typeof view>} */ (view) };
  }

  /** @param {Parameters<Sitting["join"]>[0]} report */
  #report(report) {
    this.screen = noticeScreen("loading");
    return this.#run(async () => this.#prepare(await this.#join(report)));
  }

  /** @param {Answer} [answer] */
  async #advance(answer) {
    // The scene comes first, so that a slow download doesn't eat into the task's lease.
    const scene = await this.#scene;
    if (scene && this.#practice.length > 1) {
      this.#practice.shift();
      return void (this.screen = taskTemplate(this.#practice[0], scene));
    }
    const next = await this.#sitting.next(this.#practising ? undefined : answer);
    if (next.type === "slider" || next.type === "pair") {
      const slow = setTimeout(() => (this.screen = noticeScreen("loading")), SLOW_MS);
      await scene?.view.prepare(next).finally(() => clearTimeout(slow));
    }
    this.#practice = [];
    this.progress = next.type === "done" ? null : { answered: next.answered, quota: next.quota };
    if (next.type === "done") {
      this.#end(next);
      this.fire("sitting-done", next);
    } else if (next.type === "wait") {
      this.screen = WAITING[next.reason];
      setTimeout(() => this.isConnected && this.#run(() => this.#advance()), next.retry_ms);
    } else if (scene) {
      this.screen = taskTemplate(next, scene);
    }
  }

  async #more() {
    this.screen = noticeScreen("loading");
    await this.#sitting.more();
    await this.#advance();
  }

  async #finish() {
    await api("POST", `${this.#studyPath}/finish`);
    location.assign(this.#studyPath);
  }

  /** @param {Done & Progress} done */
  #end(done) {
    const { answered, redirect } = done;
    const leaving = redirect !== null && !hasComeBack();
    if (leaving) setTimeout(() => location.assign(redirect), BEFORE_REDIRECT_MS);
    if (!this.#alone)
      return void (this.screen = doneScreen(done, () => this.#run(() => this.#more()), leaving));
    this.screen = noticeScreen(
      answered ? "thanks" : "finished",
      html`${answered ? html`<p class="muted">${SITTING.thanks(answered)}</p>` : nothing}
        <a class="button primary large" href=${this.#studyPath}>${SITTING.result}</a>`,
    );
  }

  /** @param {Progress} progress */
  #header({ answered, quota }) {
    const back = html`<a class="button quiet small" href=${this.#studyPath} aria-label=${SITTING.back}>
      ${icon("back")} <span class="wide-only">${SITTING.back}</span>
    </a>`;
    const finish = html`<button class="small" @click=${() => this.#run(() => this.#finish())}>
      ${SITTING.finish}
    </button>`;
    return html`<header class="sitting-bar">
      <div>${this.#alone ? back : nothing}</div>
      <div class="sitting-progress">
        ${quota && !this.#practising ? html`<progress aria-label=${SITTING.progress} max=${quota} value=${answered}></progress>` : nothing}
        <span class=${this.#practising ? "badge accent" : "hint number"} role="status"
          >${this.#practising ? SITTING.practice : SITTING.count(answered, quota)}</span
        >
      </div>
      <div>${this.#alone && this.#studyId ? finish : nothing}</div>
    </header>`;
  }

  render() {
    const trouble = this.#sitting.hasUnsent ? SITTING.unsent : SITTING.offline;
    /** @param {CustomEvent<Answer>} event */
    const answer = ({ detail }) => this.#run(() => this.#advance(detail));
    return html`
      ${this.progress ? this.#header(this.progress) : nothing}
      <div class="sitting-main" role=${this.mainRole ?? nothing} @answer=${answer}>
        ${this.screen}
        ${this.connected ? nothing : html`<p class="notice warn offline" role="alert">${trouble}</p>`}
      </div>
    `;
  }
}
