// Everything that a worker reads.

/** @import { Brief, Goal, Task } from "../types.js" */

const SECONDS_PER_TASK = { slider: 12, pair: 6 };

/**
 * The types of task that a study gives. Choices can't slide, so they are compared in pairs.
 * @param {Pick<Brief, "mode" | "parameters">} study
 * @returns {Task["type"][]}
 */
export function taskTypes({ mode, parameters }) {
  const choices = parameters.filter(({ type }) => type === "category" || type === "switch").length;
  if (mode === "map") return ["pair"];
  if (choices === 0) return ["slider"];
  return choices < parameters.length ? ["slider", "pair"] : ["pair"];
}

/** @param {Goal} goal */
const nounOf = (goal) => goal.noun || "design";

/** @param {string} clause */
const sentence = (clause) => (/[.!?…]$/.test(clause) ? clause : `${clause}.`);

/**
 * What a task asks: a question, and any guidance that the designer added.
 * @param {"slider" | "pair"} type
 * @param {Goal} goal
 */
export function instruction(type, goal) {
  let quality = { slider: "looks best", pair: "looks better" };
  if (goal.adjective) {
    quality = { slider: `looks most ${goal.adjective}`, pair: `looks more ${goal.adjective}` };
  } else if (goal.reference) {
    quality = { slider: "is closest to the reference", pair: "is closer to the reference" };
  } else if (goal.text) {
    quality = { slider: "best fits the goal", pair: "better fits the goal" };
  }
  const question =
    type === "slider"
      ? `Move the slider until the ${nounOf(goal)} ${quality.slider}.`
      : `Which ${nounOf(goal)} ${quality.pair}?`;
  const guidance = [
    goal.text && `Goal: ${sentence(goal.text)}`,
    goal.reference && goal.adjective && "Use the reference as a guide.",
    goal.example && `For example, ${sentence(goal.example.replace(/^for example,?\s*/i, ""))}`,
  ];
  return { question, guidance: guidance.filter(Boolean).join(" ") };
}

export const TASK = {
  design: "Your choice",
  original: "Original",
  reference: "Reference",
  slider: "Adjustment",
  peek: "Hold for original",
  submit: "Next",
  untouched: "Try the whole slider, then leave it at the best spot.",
  sliderKeys: "Arrow keys move the slider, O shows the original, Enter goes on.",
  sides: ["A", "B"],
  scale: "Your answer",
  points: ["Definitely A", "Slightly A", "About equal", "Slightly B", "Definitely B"],
  pairKeys: "Keys 1 to 5 answer too.",
};

/**
 * @param {Brief} study
 * @param {number | null} tasks How many the worker is asked for, if known.
 * @param {boolean} colourCheck Whether the colour-vision check comes first.
 * @param {boolean} asked Whether there are questions about the worker.
 */
export function consent(study, tasks, colourCheck, asked) {
  const invited = study.platform === "link";
  const types = taskTypes(study);
  const minutes = Math.ceil(((tasks ?? 0) * SECONDS_PER_TASK[types[0]]) / 60);
  const shows = {
    slider: `one ${nounOf(study.goal)} and one slider, which you move to the spot you like best`,
    pair: `two versions of the same ${nounOf(study.goal)}, and you choose between them`,
  };
  return {
    title: "Lend a designer your eye",
    length: tasks
      ? `${tasks} quick ${tasks === 1 ? "task" : "tasks"} · about ${minutes === 1 ? "a minute" : `${minutes} minutes`}`
      : "",
    task:
      types.length > 1
        ? `Some tasks show ${shows.slider}. Others show ${shows.pair}.`
        : `${tasks === 1 ? "The" : "Each"} task shows ${shows[types[0]]}.`,
    opinion: `There are no wrong answers.${colourCheck ? " A short check of colour vision comes first." : ""}`,
    stored:
      "Taking part is voluntary, and you can stop at any time. The study's owner gets your answers, " +
      `how long they took, ${types.includes("slider") ? "how you moved the slider, " : ""}` +
      (colourCheck ? "whether you passed the check, " : "") +
      (asked ? "what you choose to say about yourself, " : "") +
      (invited
        ? "and your name if you give one. A random ID stays in this browser so that you can carry on later. "
        : "and your ID on the platform that sent you. ") +
      "No cookies are set.",
    name: invited ? "Your name" : "",
    optional: "(optional)",
    agree: "Agree and start",
  };
}

export const QUESTIONS = {
  title: "A little about you",
  why: "This shows the designer whether different people like different things. Every question is optional.",
  declined: "Prefer not to say",
  submit: "Continue",
};

export const COLOUR_CHECK = {
  /** @type {(plate: number, plates: number) => string} */
  count: (plate, plates) => `Colour check · ${plate} of ${plates}`,
  question: "Where is the gap in the ring?",
  plate: "A disc of coloured dots, some of which form a ring with a gap",
  answers: { left: "Left", top: "Top", bottom: "Bottom", right: "Right", none: "I see no ring" },
  why:
    "The tasks depend on colour. This is not a medical test. If you can't see the rings, you finish early " +
    "and still get any reward that was promised.",
  decline: "Finish without the check",
};

export const SITTING = {
  title: "A few quick tasks",
  progress: "Progress",
  /** @type {(answered: number, quota: number | null) => string} */
  count: (answered, quota) => (quota ? `${answered} of ${quota} done` : `${answered} done`),
  practice: "Practice: this one doesn't count",
  offline: "Connection lost. Trying again…",
  unsent: "Connection lost. Your answer is kept, and will be sent as soon as possible.",
  /** @type {(answered: number) => string} */
  thanks: (answered) => `Your ${answered === 1 ? "answer is" : `${answered} answers are`} saved.`,
  code: "Completion code",
  codeHint:
    "If you were asked for a code, this is it. Opening the link again in this browser shows it again.",
  credited: "Your credit is granted automatically. You can close this page.",
  leaving: "Taking you back to the platform…",
  leave: "Return to the platform",
  more: "Do some more",
  retry: "Try again",
  back: "Back to the study",
  finish: "Finish now",
  result: "See the result",
};

/** Whole-page messages, by the state of the sitting. */
export const NOTICES = {
  loading: { title: "Getting ready…", text: "" },
  paused: { title: "This study is paused", text: "Keep this page open, and it will carry on by itself." },
  busy: { title: "One moment…", text: "Your next task will appear here as soon as one is free." },
  rendering: {
    title: "Preparing your next task…",
    text: "Its pictures are being drawn on the designer's computer, which can take a while. Keep this page open, and it will carry on by itself.",
  },
  thanks: { title: "Thank you!", text: "" },
  finished: { title: "This study has finished", text: "It needs no more answers. Thank you for coming." },
  ended: { title: "Thank you!", text: "That's all we need from you." },
  withdrawn: {
    title: "Your place is no longer active",
    text: "The platform says that it was returned or timed out. If that is a mistake, message the researcher there.",
  },
  refused: { title: "We couldn't let you in", text: "" },
  badLink: {
    title: "This link doesn't lead to a study",
    text: "It may be incomplete or replaced, or the study may have been deleted. Ask the person who sent it for a new one.",
  },
  deleted: {
    title: "This study has been removed",
    text: "There is nothing more to do. Thank you for your time.",
  },
  noWebGL: {
    title: "This browser can't show the tasks",
    text: "They need WebGL2, which is missing or turned off here. Open the same link in a recent Chrome, Edge, Firefox or Safari.",
  },
  custom: {
    title: "This study has its own app",
    text: "Its designs are drawn by another program, so this page can't show them. Ask the person who invited you where to take part.",
  },
  failed: { title: "Something went wrong", text: "" },
};
