import { LightElement } from "../../element.js";
import { html, nothing } from "../../vendor/lit.js";
import { money } from "../paid/money.js";
import { listPlatforms } from "../paid/platform-keys.js";
import { leftToSpend, me } from "../team/me.js";
import { choice, moreOptions } from "../widgets.js";
import { isOwnCrowd, OWN_CROWDS, PLATFORMS } from "./platforms.js";
import { settingFields } from "./settings.js";

/** @import { Account, Crowd, Platform } from "../../types.js" */

const TILES = { ...OWN_CROWDS, platform: { label: "Paid crowd", hint: "Prolific, SONA and others." } };
const ALL = /** @type {Platform[]} */ (Object.keys(PLATFORMS));

/**
 * `<crowd-picker .platform .earlier .between .options>`: the fields of a form that say who answers, for
 * `readCrowd`. The host's own fields go `between` the choice and "More options", or among those `options`.
 * Fires `platform` with each choice.
 */
class CrowdPicker extends LightElement {
  static properties = {
    platform: { attribute: false },
    earlier: { attribute: false },
    between: { attribute: false },
    options: { attribute: false },
    accounts: { state: true },
  };

  /** @type {Platform} What the last tile stands for. */
  #lastPlatform = "prolific";

  constructor() {
    super();
    /** @type {Platform} */
    this.platform = "link";
    /** @type {Crowd | undefined} */
    this.earlier = undefined;
    /** @type {unknown} */
    this.between = nothing;
    /** @type {unknown} */
    this.options = nothing;
    /** @type {Account[]} */
    this.accounts = [];
  }

  // A key is mended in another tab, so that this form isn't lost. If the call fails, the quote will say why.
  #fetchAccounts = () => {
    if (!PLATFORMS[this.platform].paid) return;
    listPlatforms().then(
      ({ platforms }) => (this.accounts = platforms),
      () => {},
    );
  };

  connectedCallback() {
    super.connectedCallback();
    this.listen(window, "focus", this.#fetchAccounts);
  }

  /** @param {Map<string, unknown>} changed */
  willUpdate(changed) {
    if (!isOwnCrowd(this.platform)) this.#lastPlatform = this.platform;
    if (changed.has("platform")) this.#fetchAccounts();
  }

  /** @param {Platform} platform */
  #pick(platform) {
    this.platform = platform;
    this.fire("platform", platform);
  }

  #standing() {
    if (!PLATFORMS[this.platform].paid) return "You post a link there, and pay there.";
    const account = this.accounts.find(({ platform }) => platform === this.platform);
    if (!account) return nothing;
    if (!me.owner) {
      const left = leftToSpend(me, account.currency);
      if (!account.has_key) return "Ask the owner to add a key for it.";
      return left
        ? `You have ${money(left, account.currency)} left to spend.`
        : "Ask the owner to let you spend.";
    }
    if (account.balance !== null) return `Your balance is ${money(account.balance, account.currency)}.`;
    if (!account.has_key) return "You will be asked for your key.";
    return html`<a href="/settings" target="_blank">Check your key in Settings</a>`;
  }

  #platforms() {
    /** @type {(label: string, platforms: Platform[]) => unknown} */
    const group = (label, platforms) =>
      html`<optgroup label=${label}>
        ${platforms.map((each) => html`<option value=${each} ?selected=${each === this.platform}>${PLATFORMS[each].label}</option>`)}
      </optgroup>`;
    /** @param {{target: HTMLSelectElement}} event */
    const picked = ({ target }) => this.#pick(/** @type {Platform} */ (target.value));
    return html`<div class="platform-line">
      <select name="platform" aria-label="Platform" @change=${picked}>
        ${group(
          "crowdtune recruits and pays",
          ALL.filter((each) => PLATFORMS[each].paid),
        )}
        ${group(
          "You post a link",
          ALL.filter((each) => PLATFORMS[each].posting),
        )}
      </select>
      <p class="hint">${this.#standing()}</p>
    </div>`;
  }

  render() {
    const { platform, earlier, options } = this;
    const own = isOwnCrowd(platform);
    const optional = settingFields(platform, "optional", earlier);
    return html`
      ${choice({
        look: "tiles",
        legend: "Who answers?",
        name: "crowd",
        options: TILES,
        value: own ? /** @type {keyof typeof TILES} */ (platform) : "platform",
        pick: (tile) => this.#pick(tile === "platform" ? this.#lastPlatform : tile),
      })}
      ${own ? html`<input type="hidden" name="platform" value=${platform} />` : this.#platforms()}
      ${settingFields(platform, "essential", earlier)} ${this.between}
      ${options === nothing && optional === nothing ? nothing : moreOptions([options, optional])}
    `;
  }
}

customElements.define("crowd-picker", CrowdPicker);
