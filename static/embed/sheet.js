// The styles of crowdtune's own pages, for a shadow root in someone else's.

import base from "../base.css";
import controls from "../controls.css";
import choices from "../explore/choices.css";
import legend from "../explore/legend.css";
import sliders from "../explore/sliders.css";
import subjects from "../subjects/subjects.css";
import tasks from "../tasks/tasks.css";
import worker from "../worker/worker.css";
import embed from "./embed.css";

/** Custom properties that scripts set, and those that a page may. */
const KEPT_NAMES = /^--(aspect|cells|letters|crowdtune-.*)$/;

/**
 * Closes the two gaps in a shadow root. A rem follows the page's font size. Custom properties pass through it,
 * so a page's `--accent` would colour the controls, and ours the page's own designs.
 * @param {string} css
 */
const insulate = (css) =>
  css
    .replace(/@import .*;/g, "")
    .replace(/([\d.]+)rem\b/g, (_, rems) => `${16 * rems}px`)
    .replace(/--[a-z][a-z-]*/g, (name) => (KEPT_NAMES.test(name) ? name : `--ct${name}`));

/** A constructed sheet needs no leave from the page's Content Security Policy. */
export const sheet = new CSSStyleSheet();
sheet.replaceSync(
  insulate([controls, base, subjects, tasks, worker, choices, legend, sliders, embed].join("\n")),
);
