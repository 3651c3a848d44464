// What the designer's pages share about a study.

import { JSON_EXPORT } from "../subjects/view.js";
import { html, nothing } from "../vendor/lit.js";
import { PLATFORMS } from "./crowd/platforms.js";
import { badge } from "./widgets.js";

/** @import { Platform, Service, Study } from "../types.js" */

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

/** How many answers an owner usually adds to a budget. @param {Study["mode"]} mode */
export const usualExtension = (mode) => (mode === "map" ? 100 : 20);

/** What to call a study's best design. @param {Pick<Study, "state" | "simulated">} study */
export const bestLabel = ({ state, simulated }) =>
  (state === "finished" ? "Best" : "Best so far") + (simulated ? " (simulated)" : "");

/** @param {Pick<Study, "id">} study */
export const pathOf = (study) => `/studies/${encodeURIComponent(study.id)}`;

/**
 * The link to hand out. A platform's placeholders must stay as they are, so it is not passed through URL.
 * @param {Study} study
 * @param {Service} service
 */
export const joinLink = ({ join_token, crowd }, { base_url }) =>
  `${base_url}/join/${join_token}${crowd.entry_query ?? ""}`;

/** Where the owner answers a started study. @param {Study} study */
export const answerPath = (study) => `/join/${study.join_token}?study=${encodeURIComponent(study.id)}`;

/** Whether it is a blind vote. The study that it is on may be gone. @param {Study} study */
export const isVote = ({ id, vote }) => vote?.study === id;

/** Marks a result that no real crowd made. @param {Pick<Study, "simulated">} study */
export const simulatedBadge = (study) =>
  study.simulated ? html`<span class="badge warn">Simulated crowd</span>` : nothing;

/** @param {Study} study */
export function badges(study) {
  const closed =
    study.join_closed && isUnderWay(study) ? html`<span class="badge">Link closed</span>` : nothing;
  const vote = isVote(study) ? html`<span class="badge">Blind vote</span>` : nothing;
  return html`${badge(STATES[study.state])} ${vote} ${closed} ${simulatedBadge(study)}`;
}

/** @param {Pick<Study, "state">} study */
export const isUnderWay = ({ state }) => state === "running" || state === "paused";

/** Whether the owner hands out the study's link. @param {Study} study */
export const isShared = ({ crowd }) =>
  crowd.platform === "link" || Boolean(PLATFORMS[crowd.platform].posting);

/** Whether there is a link to hand out now. @param {Study} study */
export const hasLink = (study) =>
  isShared(study) &&
  Boolean(study.join_token) &&
  !study.join_closed &&
  study.state !== "finished" &&
  study.subject.kind !== "custom";

/** Whether whoever is signed in may change a study. @param {Study} study */
export const canManage = ({ access }) => access !== "view";

/**
 * The files that a design can be saved as. Those that the server makes are for whoever manages the study.
 * @param {Study} study
 * @param {import("../subjects/view.js").View | null} view
 */
export const formatsOf = (study, view) =>
  (view?.exports ?? [JSON_EXPORT]).filter(({ server }) => !server || canManage(study));
