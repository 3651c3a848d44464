// What the designer's pages share about a study.

import { api, sleep } from "../api.js";
import { html, nothing } from "../vendor/lit.js";
import { navigate } from "./router.js";

/** @import { Platform, Study } from "../types.js" */

/** @type {Record<Platform, {label: string, hint: string}>} */
export const CROWDS = {
  me: { label: "Just me", hint: "You answer every task yourself." },
  link: { label: "People I invite", hint: "Share a link or a QR code." },
  rehearsal: { label: "Rehearsal", hint: "A simulated crowd tries it out." },
};

const LEAVING_MS = 3000;

const STATES = {
  draft: { label: "Draft", tone: "" },
  running: { label: "Running", tone: "accent" },
  paused: { label: "Paused", tone: "" },
  finished: { label: "Finished", tone: "good" },
};

/**
 * A budget that suits who answers: one person tires long before a crowd does.
 * @param {Study["mode"]} mode
 * @param {Platform} platform
 */
export function usualBudget(mode, platform) {
  if (mode === "map") return platform === "me" ? 100 : 500;
  return platform === "me" ? 30 : 105;
}

/** @param {Pick<Study, "id">} study */
export const pathOf = (study) => `/studies/${encodeURIComponent(study.id)}`;

/** Where the owner answers a started study. @param {Study} study */
export const answerPath = (study) => `/join/${study.join_token}?study=${encodeURIComponent(study.id)}`;

/** Marks a result that no real person's answers made. @param {Study} study */
export const simulatedBadge = (study) =>
  study.simulated ? html`<span class="badge warn">Simulated crowd</span>` : nothing;

/** @param {Study} study */
export function badges(study) {
  const { label, tone } = STATES[study.state];
  return html`<span class="badge ${tone}">${label}</span> ${simulatedBadge(study)}`;
}

/**
 * Creates and starts a study, and goes on to whatever its crowd needs next.
 * @param {object} body
 */
export async function crowdsource(body) {
  const draft = await api("POST", "/studies", body);
  // If it won't start, the draft's page offers to try again and says why not.
  /** @type {Study} */
  const study = await api("POST", `${pathOf(draft)}/start`).catch(() => draft);
  const platform = study.join_token && study.crowd.platform;
  if (platform !== "me") return navigate(pathOf(study) + (platform === "link" ? "?share" : ""));
  location.assign(answerPath(study));
  // The caller stays busy while the browser leaves, or a double click would start two studies.
  await sleep(LEAVING_MS);
}
