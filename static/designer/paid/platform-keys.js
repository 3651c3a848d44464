// What the pages that take a platform's key share.

import { api } from "../../api.js";
import { html, nothing } from "../../vendor/lit.js";

/** @typedef {{fake: boolean, fakes_url: string | null, platforms: import("../../types.js").Account[]}} Listing */

export const FAKE_KEY = "fake-key";

/** @type {Record<string, string>} */
const WHERE_KEYS_ARE = {
  prolific: "Make an API token in your Prolific account's settings.",
  connect: "Ask CloudResearch's support for a key.",
};

/** @returns {Promise<Listing>} */
export const listPlatforms = () => api("GET", "/platforms");

/**
 * @param {import("../../types.js").Account} account
 * @param {boolean} fake Whether the platform is, in which case its key is filled in.
 */
export const keyField = ({ platform, has_key }, fake) =>
  html`<label class="field">
    API key
    <input
      name="key"
      type="password"
      autocomplete="off"
      ?required=${!has_key}
      value=${fake && !has_key ? FAKE_KEY : nothing}
      placeholder=${has_key ? "Stored. Paste another to replace it." : ""}
    />
    ${has_key ? nothing : html`<span class="hint">${fake ? "The fake platform's key is filled in." : WHERE_KEYS_ARE[platform]}</span>`}
  </label>`;
