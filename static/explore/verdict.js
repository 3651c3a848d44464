// How far the map can be trusted, from the server's check on held-out answers.

import { count, percent } from "../format.js";
import { simulatedBadge } from "../designer/studies.js";
import { html, nothing } from "../vendor/lit.js";

/** @import { Check, Study } from "../types.js" */

/** The server checks no study with fewer answers than about this. */
const FIRST_CHECK = 30;

const VERDICTS = {
  prior: {
    tone: "warn",
    title: "No answers yet",
    advice:
      "This is only the prior: a guess that extremes are rarely best. It says nothing about anyone's taste.",
  },
  unchecked: {
    tone: "",
    title: "Not checked yet",
    advice: "The map is about to be tested on answers that it was not fitted to.",
  },
  too_few: {
    tone: "warn",
    title: "Too few answers to tell",
    advice: "There aren't enough yet to test the map, so take it as a guess.",
  },
  none: {
    tone: "bad",
    title: "These answers carry no signal",
    advice:
      "Don't rely on the colours, suggestions or shares. People may disagree, see no difference, or be guessing.",
  },
  weak: { tone: "warn", title: "A weak signal", advice: "Trust only the broad trends." },
  clear: { tone: "good", title: "A clear signal", advice: "" },
};

/** The accuracy within its interval, against a coin toss in the middle. @param {Check} check */
const meter = ({ accuracy, low, high }) =>
  html`<span
    class="accuracy"
    aria-hidden="true"
    .style=${`--at: ${accuracy}; --low: ${low}; --high: ${high}`}
  >
    <span></span>
  </span>`;

/** @param {Check} check */
const figures = ({ accuracy, low, high, held_out }) =>
  `Tested on ${count(held_out, "answer")} that it was not fitted to, the map was right ${percent(accuracy)} of the ` +
  `time (likely ${percent(low)} to ${percent(high)}). Guessing gets 50%.`;

/** @param {Study} study */
export function verdict(study) {
  const { check, fitted } = study;
  const signal = check?.signal ?? (fitted < FIRST_CHECK ? "too_few" : "unchecked");
  const { tone, title, advice } = VERDICTS[fitted ? signal : "prior"];
  const measured = check && check.signal !== "too_few" && check.held_out > 0;
  const narrow = study.near_best || study.mode === "optimize";
  const sentences = [
    measured && figures(check),
    measured &&
      study.mode === "optimize" &&
      "Sliders are chosen to be close calls, so even a good map is right only a little more often.",
    advice,
    measured &&
      narrow &&
      check.signal !== "none" &&
      "Most answers lie near the best design, so it knows less elsewhere.",
  ];
  return html`<section class="card panel verdict ${tone}" aria-label="How far to trust the map">
    <div class="row">
      <h2 aria-live="polite">${title}</h2>
      ${simulatedBadge(study)} ${measured ? meter(check) : nothing}
    </div>
    <p class="hint">${sentences.filter(Boolean).join(" ")}</p>
  </section>`;
}
