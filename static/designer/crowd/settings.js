// Form fields for a crowd's settings, and the way back from them.

import { html, keyed, nothing } from "../../vendor/lit.js";
import { moneyInput, toMinorUnits } from "../paid/money.js";
import { PLATFORMS } from "./platforms.js";

/** @import { Crowd, Platform } from "../../types.js" */
/** @import { Setting } from "./platforms.js" */

/** @type {(setting: Setting, value: any, kept: boolean) => unknown} */
function control({ name, type, placeholder = "", least = 1 }, value, kept) {
  if (type === "money") return moneyInput(name, { value, placeholder });
  if (type === "json") {
    const text = value ? JSON.stringify(value) : "";
    return html`<textarea
      name=${name}
      rows="2"
      spellcheck="false"
      placeholder=${placeholder}
      .defaultValue=${text}
    ></textarea>`;
  }
  return html`<input
    name=${name}
    type=${type === "count" ? "number" : "text"}
    min=${type === "count" ? least : nothing}
    ?required=${type === "secret" && !kept}
    value=${value ?? nothing}
    placeholder=${type === "secret" && kept ? "As before" : placeholder}
    autocomplete="off"
    spellcheck="false"
  />`;
}

/** @type {(setting: Setting, crowd?: Crowd) => unknown} */
function field(setting, crowd) {
  const { name, type, label, hint, on } = setting;
  if (type === "flag") {
    return html`<label class="check"
      ><input type="checkbox" name=${name} ?checked=${crowd?.[name] ?? on} />${label}</label
    >`;
  }
  return html`<label class="field ${type === "count" || type === "money" ? "half" : ""}">
    ${label} ${control(setting, crowd?.[name], Boolean(crowd))}
    ${hint ? html`<span class="hint">${hint}</span>` : nothing}
  </label>`;
}

/**
 * Pay follows the minutes, so an earlier study's must not outlast a change in the work.
 * @param {{target: HTMLInputElement}} event
 */
function dropStaleMinutes({ target }) {
  const minutes = /** @type {HTMLInputElement | null} */ (target.form?.elements.namedItem("minutes"));
  const changesWork = target.name === "tasks_per_worker" || target.name === "colour_check";
  if (minutes && changesWork && minutes.value === minutes.defaultValue) minutes.value = "";
}

/**
 * @param {Platform} platform
 * @param {"essential" | "optional"} which
 * @param {Crowd} [earlier] Fills the fields in, if it is of the same platform.
 */
export function settingFields(platform, which, earlier) {
  const settings = PLATFORMS[platform].settings.filter(
    ({ essential }) => !essential === (which === "optional"),
  );
  if (settings.length === 0) return nothing;
  const crowd = earlier?.platform === platform ? earlier : undefined;
  const fields = settings.map((setting) => field(setting, crowd));
  return keyed(platform, html`<div class="crowd-settings" @input=${dropStaleMinutes}>${fields}</div>`);
}

/** @type {(setting: Setting, text: string) => unknown} */
function parse({ type, label }, text) {
  if (type === "flag") return text !== "";
  if (text === "") return undefined;
  if (type === "count") return Number(text);
  if (type === "money") return toMinorUnits(text);
  if (type !== "json") return text;
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`${label} must be JSON. ${/** @type {Error} */ (error).message}`, { cause: error });
  }
}

/**
 * The `crowd` of a request. Without a secret, the server keeps the study's own.
 * @param {Record<string, unknown>} values The form's.
 * @returns {{platform: Platform} & Record<string, unknown>}
 */
export function readCrowd(values) {
  const platform = /** @type {Platform} */ (values.platform);
  const read = PLATFORMS[platform].settings.map((setting) => [
    setting.name,
    parse(setting, String(values[setting.name] ?? "").trim()),
  ]);
  return { platform, ...Object.fromEntries(read) };
}
