import { api, API_ROOT } from "../../api.js";
import { count, moment } from "../../format.js";
import { icon } from "../../icons.js";
import { Remote } from "../../remote.js";
import { html, nothing } from "../../vendor/lit.js";
import { PLATFORMS } from "../crowd/platforms.js";
import { pathOf } from "../studies.js";
import { StudyElement } from "../study-element.js";
import { badge, errorNotice, figures } from "../widgets.js";
import { payBonus } from "./bonus.js";
import { money } from "./money.js";
import { listPlatforms } from "./platform-keys.js";

/** @import { Study } from "../../types.js" */

/**
 * @typedef {object} Ledger
 * @property {string | null} currency
 * @property {keyof typeof STATUSES | null} status
 * @property {boolean} settled
 * @property {number} cap
 * @property {number} committed
 * @property {number} approved
 * @property {number} places
 * @property {number} places_taken
 * @property {{at: string, detail: string, amount: number, state: keyof typeof ENTRY_STATES}[]} entries
 * @property {{worker: string, reason: string}[]} attention
 */

const REFRESH_GAP_MS = 500;

const STATUSES = {
  planned: { label: "Publishing", tone: "" },
  drafted: { label: "Publishing", tone: "" },
  live: { label: "Published", tone: "accent" },
  paused: { label: "Paused", tone: "" },
  closed: { label: "Closed", tone: "" },
};
const SETTLED = { label: "Settled", tone: "good" };
const ENTRY_STATES = {
  planned: "to be sent",
  sent: "sent",
  done: "done",
  unclear: "outcome unknown",
  refused: "refused",
};

/** @param {Study} study */
export const sittingsLink = (study) =>
  html`<a class="button small" href="${API_ROOT}${pathOf(study)}/sittings.csv" download
    >${icon("download")} Sittings CSV</a
  >`;

/** `<platform-panel .study>`: how a started study stands on its platform. A paid one shows its ledger. */
class PlatformPanel extends StudyElement {
  /** @type {Remote<Ledger>} */
  #ledger = new Remote(this, REFRESH_GAP_MS);
  /** @type {Remote<import("./platform-keys.js").Listing>} */
  #platforms = new Remote(this, 0);

  /** @param {Map<string, unknown>} changed */
  willUpdate(changed) {
    if (changed.has("study")) this.#ledger.renew(() => api("GET", `${pathOf(this.study)}/ledger`));
    if (this.study.simulated) this.#platforms.want("once", listPlatforms);
  }

  /** @param {Ledger["attention"]} attention */
  #attention(attention) {
    if (attention.length === 0) return nothing;
    /** @param {string} worker */
    const bonus = (worker) =>
      html`<button class="small" @click=${() => payBonus(this.study, [worker], worker)}>Bonus…</button>`;
    return html`<div class="notice warn attention">
      <h3>${count(attention.length, "worker needs", "workers need")} your attention</h3>
      <ul tabindex=${attention.length > 2 ? 0 : nothing}>
        ${attention.map(
          ({ worker, reason }) =>
            html`<li>
              <div class="row spread"><code>${worker}</code>${this.study.paid ? bonus(worker) : nothing}</div>
              ${reason}
            </li>`,
        )}
      </ul>
    </div>`;
  }

  /** @param {Ledger} ledger */
  #books({ currency, cap, committed, approved, places, places_taken, entries, settled }) {
    const sum = (/** @type {number} */ amount) => money(amount, currency);
    const rows = entries.map(({ at, detail, amount, state }) => ({
      label: detail,
      note: `${moment(at)} · ${ENTRY_STATES[state]}`,
      value: state === "refused" ? html`<s>${sum(amount)}</s>` : sum(amount),
    }));
    return html`<p class="figure">
        <strong>${sum(committed)}</strong> committed with fees, of at most ${sum(cap)}
      </p>
      <p class="hint">
        ${places_taken} of ${count(places, "place")} taken, and ${sum(approved)} in rewards approved.
        ${settled ? "" : "Keep crowdtune running until this is settled."}
      </p>
      ${rows.length ? figures(rows) : nothing}`;
  }

  render() {
    const { study } = this;
    const { value: ledger, error } = this.#ledger;
    const fakesUrl = this.#platforms.value?.fakes_url;
    const { label } = PLATFORMS[study.crowd.platform];
    const status = ledger?.status && (ledger.settled ? SETTLED : STATUSES[ledger.status]);
    const fakes = html`<p>
      <a class="button primary" href=${fakesUrl} target="_blank" rel="noopener"
        >Send in workers on the fakes' page</a
      >
    </p>`;
    const review = html`<p class="hint">
        To review the work there, check it against each sitting's ID, code and trust.
      </p>
      <p>${sittingsLink(study)}</p>`;
    return html`<section class="card panel">
      <div class="row spread">
        <h2>${study.paid ? `Ledger: ${label}` : label}</h2>
        ${status ? badge(status) : nothing}
      </div>
      ${study.state === "running" && fakesUrl ? fakes : nothing}
      ${errorNotice(error || this.#platforms.error)} ${ledger ? this.#attention(ledger.attention) : nothing}
      ${study.paid ? ledger && this.#books(ledger) : review}
    </section>`;
  }
}

customElements.define("platform-panel", PlatformPanel);
