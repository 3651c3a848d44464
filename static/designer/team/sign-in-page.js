import { api } from "../../api.js";
import "../../copy-field.js";
import { html } from "../../vendor/lit.js";
import { errorNotice } from "../widgets.js";
import { ActingElement } from "../acting-element.js";

/** `<sign-in-page .refusal>`: fires `signedin`. `refusal` is why a link did not work, if one was tried. */
class SignInPage extends ActingElement {
  static properties = { refusal: { attribute: false } };

  constructor() {
    super();
    this.refusal = "";
  }

  render() {
    const signIn = this.submit((values) =>
      api("POST", "/session/password", values).then(() => this.fire("signedin")),
    );
    return html`<section class="card stack narrow">
      <h1>Sign in</h1>
      ${errorNotice(this.error || this.refusal)}
      <form class="stack" @submit=${signIn}>
        <label class="field">
          Name <input name="name" autocomplete="username" autocapitalize="none" required />
        </label>
        <label class="field">
          Password <input name="password" type="password" autocomplete="current-password" required />
          <span class="hint">Forgotten it? The owner can send you a link to choose another.</span>
        </label>
        <button class="primary">Sign in</button>
      </form>
      <h2 class="ruled">Is this your own crowdtune?</h2>
      <p>
        Then you need no password: open the sign-in link that it printed when it started. Each link works
        once. For a new one, run this where it is installed:
      </p>
      <copy-field label="Command" value="build/crowdtune signin"></copy-field>
      <p class="hint">Invited to answer a few tasks? Use the link that you were sent. It needs no sign-in.</p>
    </section>`;
  }
}

customElements.define("sign-in-page", SignInPage);
