// Whose map the page shows. The key of a taste stands in the address, as `?taste=group-2`.

import { api } from "../api.js";
import { canManage, pathOf } from "../designer/studies.js";
import { dropdown } from "../designer/widgets.js";
import { count, percent } from "../format.js";
import { html, nothing } from "../vendor/lit.js";

/** @import { Study } from "../types.js" */

/**
 * @typedef {object} Taste
 * @property {string} key Empty for the one that the study aims at.
 * @property {string} label
 * @property {string} people Who would prefer one design to another, after "60% of". Empty where that is no group of people.
 */

/** @param {string} key */
export const tasteQuery = (key) => (key ? `?${new URLSearchParams({ taste: key })}` : "");

/** @param {Study} study @returns {Taste[]} */
function crowdTastes({ audience, simulated }) {
  const crowd = {
    key: "crowd",
    label: "The whole crowd",
    people: simulated ? "the simulated crowd" : "the crowd",
  };
  if (!audience?.by || audience.aim === "sample") return [{ ...crowd, key: "" }];
  const people = simulated ? "the simulated target audience" : "the target audience";
  return [{ key: "", label: "The target audience", people }, crowd];
}

/**
 * The groups', the segments' and the owner's own, where the study has them.
 * @param {Study} study
 * @returns {Promise<Taste[]>}
 */
export async function fetchTastes(study) {
  const get = (/** @type {string} */ part) => api("GET", `${pathOf(study)}/${part}`);
  const [{ groups, compromise }, { segments }, mine] = await Promise.all([
    get("groups"),
    study.audience?.by ? get("segments") : { segments: [] },
    get("mine"),
  ]);
  const such = study.simulated ? "this simulated" : "this";
  /** @type {Taste[]} */
  const tastes = [];
  for (const [i, { taste, share }] of groups.length > 1 ? groups.entries() : [])
    tastes.push({ key: taste, label: `Group ${i + 1} (${percent(share)})`, people: `${such} group` });
  if (compromise) tastes.push({ key: compromise.taste, label: "The groups' compromise", people: "" });
  for (const { taste, choice, answers } of segments)
    tastes.push({ key: taste, label: `${choice} (${count(answers, "answer")})`, people: `${such} segment` });
  const owner = canManage(study) ? "My" : "The designer's";
  if (mine.fitted) tastes.push({ key: "mine", label: `${owner} taste`, people: "" });
  return tastes;
}

/**
 * All the tastes to choose from, and the one that a key means, which is among them even if the study lacks it.
 * @param {Study} study
 * @param {Taste[]} fetched
 * @param {string} key
 */
export function tastesAround(study, fetched, key) {
  const tastes = [...crowdTastes(study), ...fetched];
  const known = tastes.find((each) => each.key === key) ?? (key === "crowd" ? tastes[0] : null);
  const taste = known ?? { key, label: key, people: "" };
  return { taste, tastes: known ? tastes : [...tastes, taste] };
}

/**
 * @param {ReturnType<typeof tastesAround>} choice
 * @param {(key: string) => void} pick
 */
export function tastePicker({ taste, tastes }, pick) {
  if (tastes.length < 2) return nothing;
  return html`<section class="card panel taste" aria-label="Taste">
    <label>
      <span>Whose map</span>
      ${dropdown(
        tastes.map(({ key, label }) => [key, label]),
        taste.key,
        pick,
      )}
    </label>
    <p class="hint" ?hidden=${taste === tastes[0]}>
      The colours, suggestions, shares and best design follow this taste. The check below and the answers on
      the map are the whole crowd's.
    </p>
  </section>`;
}
