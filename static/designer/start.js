// From a filled-in form to a running study.

import { api, sleep } from "../api.js";
import { buy } from "./paid/quote-dialog.js";
import { navigate } from "./router.js";
import { answerPath, isShared, pathOf } from "./studies.js";

/** @import { Study } from "../types.js" */

const LEAVING_MS = 3000;

/**
 * Starts a draft. A paid one waits for its price to be confirmed, and gives null if it isn't.
 * @param {Study} draft
 * @returns {Promise<Study | null>}
 */
export const start = (draft) => (draft.paid ? buy(draft, {}) : api("POST", `${pathOf(draft)}/start`));

/**
 * Starts a new draft, and goes on to whatever its crowd needs next. Gives false, and stays, if its price isn't confirmed.
 * @param {Study} draft
 */
export async function crowdsource(draft) {
  // If it won't start, the draft's page offers to try again and says why not.
  const study = await start(draft).catch(() => draft);
  if (!study) return false;
  if (!study.join_token || study.crowd.platform !== "me") {
    return navigate(pathOf(study) + (study.join_token && isShared(study) ? "?share" : ""));
  }
  location.assign(answerPath(study));
  // The caller stays busy while the browser leaves, or a double click would start two studies.
  await sleep(LEAVING_MS);
}
