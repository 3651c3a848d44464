import { api } from "../../api.js";
import { html, nothing } from "../../vendor/lit.js";
import { ask, showDialog } from "../dialogs.js";
import { day } from "../../format.js";
import { money } from "../paid/money.js";
import { setTitle } from "../router.js";
import { errorNotice, figures, loading } from "../widgets.js";
import { ActingElement } from "../acting-element.js";
import { fetchMe, leftToSpend, me } from "./me.js";
import { hiddenName, newPasswordField, revokeButton, roster, settingsHead, shownOnce } from "./parts.js";

/** @typedef {{id: string, name: string, scope: "all" | "metrics", created_at: string}} Key */

function spending() {
  const rows = me.allowances
    .filter(({ limit }) => limit > 0)
    .map(({ currency, limit, spent }) => ({
      label: "Left to spend",
      note: `${money(spent, currency)} of your limit of ${money(limit, currency)} is used`,
      value: money(leftToSpend(me, currency), currency),
    }));
  return html`<section class="card stack">
    <h2>Paid crowds</h2>
    ${rows.length ? figures(rows) : html`<p>You have no right to spend. The owner can set you a limit.</p>`}
  </section>`;
}

/** `<account-page>`: a member's own password, API keys and right to spend. */
class AccountPage extends ActingElement {
  /** @type {Key[] | null} */
  #keys = null;

  connectedCallback() {
    super.connectedCallback();
    setTitle("Account");
    this.#load();
  }

  #load() {
    return this.attempt(
      async () => ([{ keys: this.#keys }] = await Promise.all([api("GET", "/keys"), fetchMe()])),
    );
  }

  #changePassword() {
    const current = html`<label class="field">
      Current password
      <input name="current" type="password" autocomplete="current-password" required autofocus />
    </label>`;
    ask({
      title: me.has_password ? "Change your password" : "Choose a password",
      fields: html`${hiddenName(me.name)} ${me.has_password ? current : nothing}
        ${newPasswordField("New password")}
        <p class="hint">Your other browsers will be signed out.</p>`,
      confirm: "Save",
      run: async (values) => {
        await api("PUT", "/me/password", values);
        await this.#load();
        showDialog("Password saved", html`<p>Sign in with it and the name <strong>${me.name}</strong>.</p>`);
      },
    });
  }

  #addKey() {
    const metrics = html`<label class="check">
      <input type="checkbox" name="scope" value="metrics" />Only for reading /metrics
    </label>`;
    ask({
      title: "New API key",
      fields: html`<label class="field">
          Name <input name="name" required maxlength="200" autofocus placeholder="Blender on my laptop" />
        </label>
        ${me.owner ? metrics : nothing}`,
      confirm: "Make the key",
      run: async (values) => {
        const { key } = await api("POST", "/keys", values);
        await this.#load();
        showDialog("Your new key", shownOnce("API key", key));
      },
    });
  }

  /** @param {Key} key */
  #revoke({ id, name }) {
    const file = "For a new one, delete that file from the data folder and restart crowdtune.";
    ask({
      title: "Revoke this key?",
      fields: html`<p>
        “${name}” stops working at once, and so do any keys, links and sign-ins that were made with it.
        ${name === "owner.key" ? file : ""}
      </p>`,
      confirm: "Revoke",
      danger: true,
      run: () => api("DELETE", `/keys/${id}`).then(() => this.#load()),
    });
  }

  render() {
    if (!this.#keys) return this.error ? errorNotice(this.error) : loading;
    const keys = this.#keys.map((key) => ({
      name: key.name,
      note: `${key.scope === "metrics" ? "Only for /metrics · " : ""}Made ${day(key.created_at)}`,
      controls: revokeButton(key.name, () => this.#revoke(key)),
    }));
    return html`${settingsHead("/account")} ${errorNotice(this.error)}
      <section class="card stack">
        <div class="row spread">
          <h2>Signed in as ${me.name}</h2>
          <button @click=${this.#changePassword}>
            ${me.has_password ? "Change password…" : "Choose a password…"}
          </button>
        </div>
        ${me.has_password ? nothing : html`<p class="hint">With a password, you can sign in without a link.</p>`}
      </section>
      ${me.owner ? nothing : spending()}
      <section class="card stack">
        <div class="row spread">
          <h2>API keys</h2>
          <button @click=${this.#addKey}>New key…</button>
        </div>
        <p class="hint">A key lets the command line, Blender or a script do whatever you can.</p>
        ${roster(keys)}
      </section>`;
  }
}

customElements.define("account-page", AccountPage);
