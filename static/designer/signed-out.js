import "../copy-field.js";
import { html } from "../vendor/lit.js";
import { errorNotice } from "./widgets.js";

/** @param {string} error Why signing in failed, if it was tried. */
export const signedOutPage = (error) =>
  html`<section class="card stack narrow">
    <h1>Sign in</h1>
    ${errorNotice(error)}
    <p>
      There is no password: open the sign-in link that crowdtune printed when it started. Each link works
      once. For a new one, run this where crowdtune is installed:
    </p>
    <copy-field label="Command" value="build/crowdtune signin"></copy-field>
    <p class="hint">Invited to answer a few tasks? Use the link that you were sent. It needs no sign-in.</p>
  </section>`;
