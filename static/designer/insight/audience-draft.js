// An audience as its editor holds it: as typed, so that nothing is lost while it is incomplete.

/** @import { Audience } from "../../types.js" */

/**
 * `choices` has one to a line.
 * @typedef {{name: string, text: string, choices: string}} TypedQuestion
 * @typedef {{questions: TypedQuestion[], by: TypedQuestion | null, aim: Audience["aim"], weights: Map<string, number>}} Draft
 */

export const MOST_QUESTIONS = 5;
const MOST_CHOICES = 12;

/** @returns {TypedQuestion} */
export const blankQuestion = () => ({ name: "", text: "", choices: "" });

/** @param {TypedQuestion} question */
export const choicesOf = ({ choices }) =>
  choices
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** What is wrong with a question's choices, if anything. @param {TypedQuestion} question */
export function choicesFault(question) {
  const choices = choicesOf(question);
  if (choices.length < 2 || choices.length > MOST_CHOICES)
    return `Give 2 to ${MOST_CHOICES} choices, one to a line.`;
  const twin = choices.find((choice, i) => choices.indexOf(choice) < i);
  return twin ? `“${twin}” is there twice.` : "";
}

/** A choice counts like any other until its weight is typed. @type {(draft: Draft, choice: string) => number} */
export const weightOf = ({ weights }, choice) => weights.get(choice) ?? 1;

/** @type {(audience: Audience | null) => Draft} */
export function toDraft(audience) {
  const questions = (audience?.questions ?? []).map(({ name, text, choices }) => ({
    name,
    text: text ?? "",
    choices: choices.join("\n"),
  }));
  if (questions.length === 0) questions.push(blankQuestion());
  return {
    questions,
    by: questions.find(({ name }) => name === audience?.by) ?? questions[0],
    aim: audience?.aim ?? "sample",
    weights: new Map(Object.entries(audience?.weights ?? {})),
  };
}

/** @type {(draft: Draft) => Audience} */
export function fromDraft(draft) {
  const { questions, by } = draft;
  const aim = by ? draft.aim : "sample";
  const weights = by && choicesOf(by).map((choice) => [choice, weightOf(draft, choice)]);
  return {
    questions: questions.map((question) => ({
      name: question.name.trim(),
      ...(question.text.trim() && { text: question.text.trim() }),
      choices: choicesOf(question),
    })),
    by: by?.name.trim() ?? null,
    aim,
    ...(weights && aim === "weights" && { weights: Object.fromEntries(weights) }),
  };
}
