import { api, ApiError, messageOf } from "../api.js";
import { LightElement } from "../element.js";
import { icon } from "../icons.js";
import { openView, supportsWebGL2 } from "../subjects/index.js";
import { taskTemplate } from "../tasks/index.js";
import { SITTING } from "../tasks/wording.js";
import { html, nothing } from "../vendor/lit.js";
import { codeScreen, consentScreen, noticeScreen } from "./screens.js";
import { Sitting } from "./sitting.js";

/** @import { Answer, Brief } from "../types.js" */
/** @import { Done, Progress } from "./sitting.js" */

/** Made once, so that polling doesn't move the focus or repeat itself to a screen reader. */
const WAITING = { paused: noticeScreen("paused"), busy: noticeScreen("busy") };

/** `<worker-page>`: one sitting at /join/TOKEN. An owner who answers alone arrives with `?study=ID`. */
export class WorkerPage extends LightElement {
  static properties = { screen: { state: true }, progress: { state: true }, connected: { state: true } };

  #sitting = new Sitting(location.pathname.split("/")[2], (connected) => (this.connected = connected));
  #studyId = new URLSearchParams(location.search).get("study");
  /** @type {Brief | null} */
  #study = null;
  /** @type {Promise<Parameters<typeof taskTemplate>[1]> | null} */
  #scene = null;

  constructor() {
    super();
    /** @type {unknown} */
    this.screen = noticeScreen("loading");
    /** @type {Progress | null} */
    this.progress = null;
    this.connected = true;
  }

  get #alone() {
    return this.#study?.platform === "me";
  }

  get #studyPath() {
    return this.#studyId ? `/studies/${encodeURIComponent(this.#studyId)}` : "/";
  }

  firstUpdated() {
    document.title = SITTING.title;
    this.#run(() => this.#arrive());
  }

  /** @param {Map<string, unknown>} changed */
  updated(changed) {
    if (changed.has("screen")) /** @type {HTMLElement | null} */ (this.querySelector(".task, h1"))?.focus();
  }

  /**
   * Takes one step of the sitting, and explains it if the step fails.
   * @param {() => Promise<unknown>} step
   */
  async #run(step) {
    try {
      await step();
    } catch (error) {
      this.progress = null;
      if (error instanceof ApiError && error.status === 404) {
        this.screen = noticeScreen(this.#study ? "deleted" : "badLink");
      } else {
        const retry = html`<button class="large" @click=${() => location.reload()}>${SITTING.retry}</button>`;
        this.screen = noticeScreen(
          "failed",
          html`<p class="muted">${messageOf(error)}</p>
            ${retry}`,
        );
      }
    }
  }

  async #arrive() {
    // Checked before joining, so that a browser which can't take part uses up nobody's place.
    if (!supportsWebGL2()) return void (this.screen = noticeScreen("noWebGL"));
    const { study, consented, answered, quota } = await this.#sitting.join();
    this.#study = study;
    if (study.subject.kind === "custom") return void (this.screen = noticeScreen("custom"));
    // The pictures load while the worker reads. A failure shows when the first task needs them.
    this.#scene = this.#loadScene(study);
    this.#scene.catch(() => {});
    const nothingLeft = quota !== null && quota <= answered;
    if (consented || nothingLeft) await this.#advance();
    else if (this.#alone) await this.#agree("");
    else this.screen = consentScreen(study, quota, (name) => this.#run(() => this.#agree(name)));
  }

  /** @param {Brief} study */
  async #loadScene(study) {
    const [view, reference] = await Promise.all([
      openView(study, (id) => this.#sitting.asset(id)),
      study.goal.reference ? this.#sitting.asset(study.goal.reference).then(URL.createObjectURL) : "",
    ]);
    return { study, reference, view: /** @type {NonNullable<typeof view>} */ (view) };
  }

  /** @param {string} name */
  async #agree(name) {
    this.screen = noticeScreen("loading");
    await this.#sitting.join({ consent: true, name: name || undefined });
    await this.#advance();
  }

  /** @param {Answer} [answer] */
  async #advance(answer) {
    // The scene comes first, so that a slow download doesn't eat into the task's lease.
    const scene = await this.#scene;
    const next = await this.#sitting.next(answer);
    this.progress = next.type === "done" ? null : { answered: next.answered, quota: next.quota };
    if (next.type === "done") {
      this.screen = this.#doneScreen(next);
    } else if (next.type === "wait") {
      this.screen = WAITING[next.reason];
      setTimeout(() => this.#run(() => this.#advance()), next.retry_ms);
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
  #doneScreen({ answered, code, more }) {
    if (!this.#alone) return codeScreen(answered, code, more ? () => this.#run(() => this.#more()) : null);
    return noticeScreen(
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
        ${quota ? html`<progress aria-label=${SITTING.progress} max=${quota} value=${answered}></progress>` : nothing}
        <span class="hint number" role="status">${SITTING.count(answered, quota)}</span>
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
      <main @answer=${answer}>
        ${this.screen}
        ${this.connected ? nothing : html`<p class="notice warn offline" role="alert">${trouble}</p>`}
      </main>
    `;
  }
}

customElements.define("worker-page", WorkerPage);
