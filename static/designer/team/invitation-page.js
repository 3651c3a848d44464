import { api } from "../../api.js";
import { html, nothing } from "../../vendor/lit.js";
import { setTitle } from "../router.js";
import { errorNotice, loading } from "../widgets.js";
import { ActingElement } from "../acting-element.js";
import { hiddenName, newPasswordField } from "./parts.js";

/** `<invitation-page>`: where someone whom the owner invited chooses a password. */
class InvitationPage extends ActingElement {
  #token = location.hash.slice(1);
  #name = "";

  connectedCallback() {
    super.connectedCallback();
    setTitle("Invitation");
    this.attempt(async () => (this.#name = (await api("POST", "/invitation", { token: this.#token })).name));
  }

  /** @param {string} password */
  async #accept(password) {
    await api("POST", "/invitation/accept", { token: this.#token, password });
    location.replace("/");
  }

  render() {
    if (!this.#name && !this.error) return loading;
    const form = html`<form class="stack" @submit=${this.submit(({ password }) => this.#accept(password))}>
      <p>From now on, you sign in here with the name <strong>${this.#name}</strong> and this password.</p>
      ${hiddenName(this.#name)} ${newPasswordField("Choose a password")}
      <button class="primary">Save and sign in</button>
    </form>`;
    return html`<section class="card stack narrow">
      <h1>Welcome to crowdtune</h1>
      ${errorNotice(this.error)} ${this.#name ? form : nothing}
      ${this.#name ? nothing : html`<p>Chosen your password already? <a href="/">Sign in</a>.</p>`}
    </section>`;
  }
}

customElements.define("invitation-page", InvitationPage);
