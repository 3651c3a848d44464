import { api, messageOf, sleep } from "../../api.js";
import { LightElement } from "../../element.js";
import { html, nothing } from "../../vendor/lit.js";
import { PLATFORMS } from "../crowd/platforms.js";
import { ask } from "../dialogs.js";
import { setTitle } from "../router.js";
import { settingsHead } from "../team/parts.js";
import { errorNotice, loading } from "../widgets.js";
import { money } from "./money.js";
import { FAKE_KEY, keyField, listPlatforms } from "./platform-keys.js";

/** @import { Account } from "../../types.js" */

const POLL_MS = 300;

/** @param {Account} account */
function standing({ has_key, checking, problem, balance, currency }) {
  if (!has_key) return html`<span class="badge">No key</span>`;
  if (checking) return html`<span class="spinner"></span><span class="hint">Checking…</span>`;
  if (problem || balance === null) return html`<span class="badge bad">Not working</span>`;
  return html`<span>Balance <strong class="number">${money(balance, currency)}</strong></span>
    <span class="badge good">Key works</span>`;
}

/** @type {(label: string, name: string, value: string | null) => unknown} */
const idField = (label, name, value) =>
  html`<label class="field">
    ${label}
    <input name=${name} value=${value ?? ""} placeholder="Your first" autocomplete="off" spellcheck="false" />
  </label>`;

/** `<settings-page>`: the keys to the paid platforms. A key goes in and never comes back. */
class SettingsPage extends LightElement {
  static properties = { listing: { state: true }, errors: { state: true } };

  #version = 0;

  constructor() {
    super();
    /** @type {import("./platform-keys.js").Listing | null} */
    this.listing = null;
    /** @type {Record<string, string>} By platform, or under `page`. */
    this.errors = {};
  }

  connectedCallback() {
    super.connectedCallback();
    setTitle("Settings");
    this.#follow();
  }

  /** Fetches the accounts until no check is under way, or a later call takes over. */
  async #follow() {
    const version = ++this.#version;
    try {
      for (; this.isConnected; await sleep(POLL_MS)) {
        const listing = await listPlatforms();
        if (version !== this.#version) return;
        this.listing = listing;
        if (!this.listing?.platforms.some(({ checking }) => checking)) return;
      }
    } catch (error) {
      this.errors = { page: messageOf(error) };
    }
  }

  /** @type {(event: SubmitEvent & {target: HTMLFormElement}, account: Account) => Promise<void>} */
  async #save(event, account) {
    event.preventDefault();
    const form = event.target;
    // What is left as it was is left out, so that a new key or workspace finds its own project.
    const changed = [...form.querySelectorAll("input")].filter(
      ({ name, value, defaultValue }) => value.trim() && (name === "key" || value !== defaultValue),
    );
    this.errors = {};
    try {
      const body = Object.fromEntries(changed.map(({ name, value }) => [name, value.trim()]));
      this.listing = await api("PUT", `/platforms/${account.platform}`, body);
      form.reset();
      await this.#follow();
    } catch (error) {
      this.errors = { [account.platform]: messageOf(error) };
    }
  }

  /** @param {Account} account */
  #forget({ platform }) {
    ask({
      title: "Forget this key?",
      fields: html`<p>
        crowdtune deletes its copy. The key itself stays valid until you revoke it on
        ${PLATFORMS[platform].label}.
      </p>`,
      confirm: "Forget",
      danger: true,
      run: () => api("DELETE", `/platforms/${platform}`).then(() => this.#follow()),
    });
  }

  /** @param {Account} account */
  #card(account) {
    const { platform, has_key, workspace, project, problem } = account;
    const { label } = PLATFORMS[platform];
    const place = html`<div class="field-pair">
      ${idField("Workspace ID", "workspace", workspace)} ${idField("Project ID", "project", project)}
    </div>`;
    const forget = html`<button type="button" class="quiet danger" @click=${() => this.#forget(account)}>
      Forget key…
    </button>`;
    return html`<form
      class="card stack"
      aria-label=${label}
      @submit=${(/** @type {any} */ event) => this.#save(event, account)}
    >
      <div class="row spread">
        <h2>${label}</h2>
        <div class="row" role="status">${standing(account)}</div>
      </div>
      ${errorNotice(this.errors[platform] ?? problem)} ${keyField(account, Boolean(this.listing?.fake))}
      ${platform === "prolific" && has_key ? place : nothing}
      <div class="row spread">
        <button class=${has_key ? nothing : "primary"}>Save and check</button>
        ${has_key ? forget : nothing}
      </div>
    </form>`;
  }

  render() {
    if (!this.listing) return this.errors.page ? errorNotice(this.errors.page) : loading;
    const { fake, platforms } = this.listing;
    const untried = platforms
      .filter(({ tried_live }) => !tried_live)
      .map(({ platform }) => PLATFORMS[platform].label);
    const banner = html`<p class="notice warn">
      crowdtune is talking to <strong>fake platforms</strong> on this computer. No real people or money are
      involved. Use the key <code>${FAKE_KEY}</code>, not a real one.
    </p>`;
    return html`
      ${settingsHead("/settings")} ${fake ? banner : nothing} ${errorNotice(this.errors.page)}
      <p class="muted">
        With a platform's key, crowdtune recruits and pays workers there. It spends nothing until you confirm
        a price. Keys are stored encrypted, and are never shown again.
      </p>
      <p class="notice">
        The clients for ${untried.join(", ")} and SONA have never run against a live account, only against
        fakes. Start with a small budget, and watch the platform's own pages.
      </p>
      ${platforms.map((account) => this.#card(account))}
      <p class="hint">
        SONA, Microworkers, Clickworker and other platforms need no key here. Choose them in a
        <a href="/new">new study</a>, under “Paid crowd”.
      </p>
    `;
  }
}

customElements.define("settings-page", SettingsPage);
