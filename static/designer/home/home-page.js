import { api, messageOf } from "../../api.js";
import { LightElement } from "../../element.js";
import { icon } from "../../icons.js";
import "../../setup/sample-gallery.js";
import { prepareSample } from "../../setup/samples.js";
import { html, nothing, repeat } from "../../vendor/lit.js";
import { ARCHIVE_ENDING, importArchive } from "../archives.js";
import { OWN_CROWDS } from "../crowd/platforms.js";
import { count, day } from "../../format.js";
import { listPlatforms } from "../paid/platform-keys.js";
import { setTitle } from "../router.js";
import { crowdsource } from "../start.js";
import { badges, pathOf, usualBudget } from "../studies.js";
import { me } from "../team/me.js";
import { choice, errorNotice, fileButton, loading } from "../widgets.js";
import "./study-thumbnail.js";

/** @import { Study } from "../../types.js" */

const PAGE_SIZE = 12;

const FAKE_CROWDS = { ...OWN_CROWDS, prolific: { label: "Fake Prolific" } };
const FAKE_NOTICE = html`<p class="notice warn">
  The paid platforms here are <strong>fakes</strong>, with no real people or money. To try a paid study, pick
  a sample below, confirm its price, and send in simulated workers.
</p>`;

/** @param {Study} study */
const studyCard = (study) =>
  html`<li>
    <a class="study-card" href=${pathOf(study)}>
      <study-thumbnail .study=${study}></study-thumbnail>

      <h3>${study.name}</h3>
      <span class="hint"
        >${count(study.answers, "answer")} ·
        ${day(study.created_at)}${study.author === me.name ? nothing : ` · by ${study.author}`}</span
      >
      <span class="row">${badges(study)}</span>
    </a>
  </li>`;

const importButton = () =>
  fileButton(
    html`${icon("upload")} Import a study`,
    { accept: ARCHIVE_ENDING, look: "quiet small" },
    ([file]) => importArchive(file),
  );

/** `<home-page>`: the studies so far, and the ways to start one. Fires `files` when some are picked. */
class HomePage extends LightElement {
  static properties = {
    studies: { state: true },
    next: { state: true },
    platform: { state: true },
    fake: { state: true },
    starting: { state: true },
    listError: { state: true },
    sampleError: { state: true },
  };

  #listing = false;

  constructor() {
    super();
    /** @type {Study[] | null} */
    this.studies = null;
    /** @type {string | null} */
    this.next = null;
    /** @type {keyof typeof FAKE_CROWDS} */
    this.platform = "me";
    this.fake = false;
    this.starting = false;
    this.listError = "";
    this.sampleError = "";
  }

  connectedCallback() {
    super.connectedCallback();
    setTitle();
    this.#listMore();
    // If this fails, so does the list, which says why.
    listPlatforms().then(
      ({ fake }) => fake && ([this.fake, this.platform] = [true, "prolific"]),
      () => {},
    );
  }

  async #listMore() {
    if (this.#listing) return;
    this.#listing = true;
    try {
      const before = this.next ? `&before=${encodeURIComponent(this.next)}` : "";
      const page = await api("GET", `/studies?limit=${PAGE_SIZE}${before}`);
      this.studies = [...(this.studies ?? []), ...page.studies];
      this.next = page.next;
      this.listError = "";
    } catch (error) {
      this.listError = messageOf(error);
    }
    this.#listing = false;
  }

  /** @param {CustomEvent<string>} event */
  async #startSample({ detail: id }) {
    if (this.starting) return;
    this.starting = true;
    this.sampleError = "";
    try {
      /** @type {Partial<Study>} */
      const sample = await prepareSample(id);
      const budget = { answers: usualBudget(sample.mode ?? "optimize", this.platform) };
      await crowdsource(
        await api("POST", "/studies", { ...sample, budget, crowd: { platform: this.platform } }),
      );
    } catch (error) {
      this.sampleError = messageOf(error);
    }
    this.starting = false;
  }

  /** @param {boolean} first Whether there are no studies yet. */
  #welcome(first) {
    return html`<section class="welcome ${first ? "first" : ""}">
      <div>
        <h1>${first ? "Let a crowd tune your design" : "What shall we tune?"}</h1>
        <p class="muted">
          ${first ? html`People each move a slider a few times, and crowdtune finds the settings they like best.<br />` : nothing}
          Drop a photo, a 3D model or a shader anywhere on this page.
        </p>
      </div>
      ${fileButton(
        html`${icon("upload")} Choose a file`,
        { multiple: true, look: "primary large" },
        (files) => this.fire("files", files),
      )}
    </section>`;
  }

  /** @param {Study[]} studies */
  #list(studies) {
    return html`<section class="stack">
      <div class="row spread">
        <h2>Your studies</h2>
        ${importButton()}
      </div>

      <ul class="study-grid">
        ${repeat(studies, (study) => study.id, studyCard)}
      </ul>
      ${this.next ? html`<p><button @click=${this.#listMore}>Show older studies</button></p>` : nothing}
    </section>`;
  }

  #samples() {
    return html`<section class="stack">
      <div class="row spread">
        <h2>Try a sample</h2>
        <div class="row">
          ${this.starting ? html`<span class="row hint" role="status"><span class="spinner"></span>Starting…</span>` : nothing}
          <span class="hint" aria-hidden="true">Who answers?</span>
          ${choice({
            look: "segments",
            legend: "Who answers the sample?",
            name: "platform",
            options: /** @type {typeof FAKE_CROWDS} */ (this.fake ? FAKE_CROWDS : OWN_CROWDS),
            value: this.platform,
            pick: (platform) => (this.platform = platform),
          })}
        </div>
      </div>
      ${errorNotice(this.sampleError)}
      <sample-gallery aria-busy=${this.starting} @pick=${this.#startSample}></sample-gallery>
    </section>`;
  }

  render() {
    if (!this.studies) return this.listError ? errorNotice(this.listError) : loading;
    const first = this.studies.length === 0;
    return html`${this.fake ? FAKE_NOTICE : nothing} ${this.#welcome(first)}
    ${first ? nothing : this.#list(this.studies)} ${errorNotice(this.listError)} ${this.#samples()}
    ${first ? html`<p>${importButton()}</p>` : nothing}`;
  }
}

customElements.define("home-page", HomePage);
