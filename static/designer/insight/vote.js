// The blind vote of a result against its start.

import { api } from "../../api.js";
import { count, percent } from "../../format.js";
import { html, nothing } from "../../vendor/lit.js";
import { PLATFORMS } from "../crowd/platforms.js";
import { readCrowd } from "../crowd/settings.js";
import { ask } from "../dialogs.js";
import { navigate } from "../router.js";
import { crowdsource } from "../start.js";
import { canManage, isUnderWay, isVote, pathOf, simulatedBadge } from "../studies.js";
import { answersField, crowdFields } from "../study/actions.js";
import { section } from "./section.js";

/** @import { Study, Vote } from "../../types.js" */

const USUAL_VOTERS = 30;

/** @param {Study} study */
export const canPutToVote = (study) =>
  canManage(study) && !isVote(study) && study.fitted > 0 && !(study.vote && isUnderWay(study.vote));

/**
 * The study's own crowd, less the pay and places that were worked out for a longer sitting. On a platform where the
 * owner posts a link, the vote is another posting, with a secret and a code of its own.
 * @param {Study} study
 */
function votersFields(study) {
  const crowd = { ...study.crowd, minutes: null, reward: null, spare_places: null, max_sittings: null };
  const earlier = PLATFORMS[crowd.platform].posting ? undefined : crowd;
  return crowdFields(earlier, crowd.platform === "me" ? "link" : crowd.platform);
}

/**
 * Deletes a vote whose price wasn't confirmed, or it would hide the study's last tally. If only the reply to the
 * confirmation was lost, the vote is running.
 * @param {Study} vote
 */
async function abandon(vote) {
  if ((await api("GET", pathOf(vote))).state !== "draft") return navigate(pathOf(vote));
  await api("DELETE", pathOf(vote));
  return false;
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
      const vote = await api("POST", `${pathOf(study)}/vote`, request);
      if ((await crowdsource(vote)) === false) return abandon(vote);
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
