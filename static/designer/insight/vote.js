// The blind vote of a result against its start.

import { api } from "../../api.js";
import { html, nothing } from "../../vendor/lit.js";
import { readCrowd } from "../crowd/settings.js";
import { ask } from "../dialogs.js";
import { count, percent } from "../format.js";
import { crowdsource } from "../start.js";
import { canManage, pathOf, simulatedBadge } from "../studies.js";
import { answersField, crowdFields } from "../study/actions.js";
import { section } from "./gallery.js";

/** @import { Study, Vote } from "../../types.js" */

const USUAL_VOTERS = 30;

/** @param {Study} study */
export const canPutToVote = (study) =>
  canManage(study) &&
  !study.vote_of &&
  study.fitted > 0 &&
  !["running", "paused"].includes(study.vote?.state ?? "");

/** The study's own crowd, less the pay and places that were worked out for a longer sitting. @param {Study} study */
function votersFields(study) {
  const crowd = { ...study.crowd, minutes: null, reward: null, spare_places: null, max_sittings: null };
  return crowdFields({ ...study, crowd }, crowd.platform === "me" ? "link" : crowd.platform);
}

/** @param {Study} study */
export const putToVote = (study) =>
  ask({
    title: "Put the result to a vote",
    fields: html`<p>
        Each person sees the result and your start once, without being told which is which, and picks one. The
        vote is a small study of its own; a paid one shows its price first.
      </p>
      ${answersField("Votes to collect", USUAL_VOTERS)}
      <div class="stack voters">${votersFields(study)}</div>`,
    confirm: "Start the vote",
    async run(values) {
      const request = { answers: Number(values.answers), crowd: readCrowd(values) };
      await crowdsource(await api("POST", `${pathOf(study)}/vote`, request));
    },
  });

/** @param {Vote} vote */
function verdict({ low, high, state }) {
  if (low > 0.5) return "The result wins.";
  if (high < 0.5) return "The start wins.";
  return state === "finished" ? "Too close to call." : "Too close to call so far.";
}

/** @param {Vote} vote */
export function tally(vote) {
  const { voters, for_result, for_start, ties, share, low, high } = vote;
  if (vote.state === "draft") return html`<p class="hint">The vote hasn't been started.</p>`;
  if (voters === 0) return html`<p class="hint">Nobody has voted yet.</p>`;
  return html`<p class="figure">
      <strong>${percent(share)}</strong> for the result, of ${count(voters, "vote")}
    </p>
    <div class="band even" .style=${`--from: ${low}; --to: ${high}; --at: ${share}`}></div>
    <p>${verdict(vote)}</p>
    <p class="hint">
      ${for_result} for the result, ${for_start} for the start and ${ties} undecided. The 90% interval is
      ${percent(low)} to ${percent(high)}.
    </p>`;
}

/**
 * The vote on a study's result, if there has been one.
 * @param {Study} study
 * @param {boolean} [paper]
 */
export function voteSection(study, paper) {
  const { vote, best, parameters } = study;
  if (!vote) return nothing;
  const outdated = parameters.some(({ name }) => vote.design[name] !== best?.[name]);
  const link = html`<a class="button small" href=${pathOf({ id: vote.study })}>Open the vote</a>`;
  return section(
    "Blind vote",
    html`${vote.simulated ? html`<p>${simulatedBadge(vote)}</p>` : nothing} ${tally(vote)}
    ${outdated ? html`<p class="hint">The best design has moved since this vote was set up.</p>` : nothing}`,
    paper || !canManage(study) ? nothing : link,
  );
}

/** The vote, or the offer of one. @param {Study} study */
export function voteOffer(study) {
  if (study.vote || !canPutToVote(study)) return voteSection(study);
  return section(
    "Blind vote",
    html`<p>Everything else here is a prediction. A vote of the result against your start tests it.</p>
      <p><button class="small" @click=${() => putToVote(study)}>Put it to a vote…</button></p>`,
  );
}
