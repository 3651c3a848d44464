// A worker's trust and pay, in plain words.

import { percent } from "../../format.js";
import { html, nothing } from "../../vendor/lit.js";
import { badge } from "../widgets.js";

/**
 * @typedef {object} Worker
 * @property {string} worker Their id, which a platform gives.
 * @property {number} number
 * @property {string} pseudonym
 * @property {string | null} name
 * @property {number} answers
 * @property {number | null} trust
 * @property {(keyof typeof DOUBTS)[]} doubts
 * @property {number | null} group Their taste group, from 1.
 * @property {Record<string, string> | null} audience Their choice, by question.
 * @property {boolean} excluded
 * @property {keyof typeof ENDINGS | null} ended
 * @property {string | null} code
 * @property {keyof typeof PAYMENTS | null} payment
 */

const DOUBTFUL_TRUST = 0.5;

const DOUBTS = {
  hasty: "Answers faster than anyone can look.",
  unmoved: "Leaves the slider where it began.",
  alike: "Always gives the same answer.",
  inconsistent: "Contradicts their own answers when a task is repeated.",
  unlike_crowd: "Disagrees with the others, which may just be their taste.",
  proven: "This has happened too often to be chance.",
};

const ENDINGS = {
  careless: "Thanked and sent away early.",
  colour_vision: "Didn't pass the colour check.",
  withdrawn: "Returned their place, or timed out.",
};

const PAYMENTS = {
  working: { label: "Working", tone: "" },
  due: { label: "Due", tone: "accent" },
  paid: { label: "Paid", tone: "good" },
  unpaid: { label: "Unpaid", tone: "warn" },
  review: { label: "To review", tone: "warn" },
};

/** @param {Worker} worker */
export function trustBadge({ trust, excluded }) {
  if (excluded) return html`<span class="badge">Excluded</span>`;
  if (trust === null) return "–";
  return html`<span class="badge ${trust < DOUBTFUL_TRUST ? "warn" : "good"}">${percent(trust)}</span>`;
}

/** @param {Worker} worker */
export function reasons({ trust, doubts, excluded, ended }) {
  const found = doubts.map((doubt) => DOUBTS[doubt]);
  if (found.length === 0 && trust !== null && !excluded) {
    found.push(
      trust < DOUBTFUL_TRUST ? "Their answers fit the rest poorly so far." : "No sign of carelessness.",
    );
  }
  if (doubts.includes("proven") && doubts.includes("unlike_crowd"))
    found.splice(doubts.indexOf("unlike_crowd"), 1);
  return [excluded && "Their answers are left out of the result.", ...found, ended && ENDINGS[ended]]
    .filter(Boolean)
    .join(" ");
}

/**
 * A worker's taste group and segments.
 * @param {Worker} worker
 * @param {boolean} divided Whether the study has more than one group.
 */
export const belonging = ({ group, audience }, divided) =>
  [divided && group && `Group ${group}`, ...Object.entries(audience ?? {}).map((entry) => entry.join(": "))]
    .filter(Boolean)
    .map((text) => html`<span class="badge">${text}</span> `);

/** @param {Worker} worker */
export const paymentBadge = ({ payment }) => (payment ? badge(PAYMENTS[payment]) : nothing);
