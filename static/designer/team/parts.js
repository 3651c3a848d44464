// Small templates that the pages about accounts and sharing use.

import { html, nothing } from "../../vendor/lit.js";
import { copyable, tabs } from "../widgets.js";
import { me } from "./me.js";

const SHORTEST_PASSWORD = 10;

/** @param {string} label */
export const newPasswordField = (label) =>
  html`<label class="field">
    ${label}
    <input
      name="password"
      type="password"
      autocomplete="new-password"
      required
      minlength=${SHORTEST_PASSWORD}
    />
    <span class="hint">At least ${SHORTEST_PASSWORD} characters.</span>
  </label>`;

/** Tells a password manager whose password a form sets. @param {string} name */
export const hiddenName = (name) => html`<input hidden readonly autocomplete="username" value=${name} />`;

/**
 * A key or link that the server keeps only a hash of.
 * @param {string} label
 * @param {string} secret
 */
export const shownOnce = (label, secret) => copyable(label, secret, "Copy it now. It is not shown again.");

/**
 * A list of people, keys or links, each with its controls.
 * @param {{name: string, note?: unknown, controls?: unknown}[]} entries
 */
export const roster = (entries) =>
  entries.length === 0
    ? nothing
    : html`<ul class="roster">
        ${entries.map(
          ({ name, note, controls }) =>
            html`<li>
              <div><strong>${name}</strong> <span class="hint">${note}</span></div>
              ${controls}
            </li>`,
        )}
      </ul>`;

/** @type {(name: string, run: () => unknown) => unknown} */
export const revokeButton = (name, run) =>
  html`<button type="button" class="small danger" aria-label="Revoke ${name}" @click=${run}>Revoke</button>`;

const SETTINGS = { "/settings": "Platforms", "/team": "Team", "/account": "Account" };

/** The head of a page of settings. A designer has only one. @param {keyof typeof SETTINGS} current */
export const settingsHead = (current) =>
  html`<h1>Settings</h1>
    ${me.owner ? tabs("Settings", Object.entries(SETTINGS), current) : nothing}`;
