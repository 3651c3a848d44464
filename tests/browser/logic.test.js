// The pages' pure functions, which need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { parameterValue } from "../../static/format.js";
import { choicesFault, fromDraft, toDraft } from "../../static/designer/insight/audience-draft.js";
import { tellingParameters } from "../../static/designer/insight/telling.js";
import { coalesce } from "../../static/coalesce.js";
import { keyframes } from "../../static/designer/study/keyframes.js";
import { Trace, TRACE_LIMIT } from "../../static/tasks/trace.js";
import { consent, instruction } from "../../static/tasks/wording.js";

const range = (length) => Array.from({ length }, (_, i) => i);

test("a trace of any length fits the limit, keeps both ends, and is thinned evenly", () => {
  const trace = new Trace();
  for (const ms of range(4200)) {
    trace.add(ms, 0.5);
    const times = trace.points.map(([time]) => time);
    assert.ok(times.length <= TRACE_LIMIT && times.length >= Math.min(ms + 1, TRACE_LIMIT / 2));
    assert.deepEqual([times[0], times.at(-1)], [0, ms]);
    assert.ok(times.slice(0, -1).every((time, i) => time === i * (times[1] ?? 0)));
  }
});

test("a filmstrip has distinct frames in order, from the first step to the last", () => {
  for (const length of range(220).slice(1)) {
    const frames = keyframes(range(length), 8);
    assert.equal(frames.length, Math.min(length, 8));
    assert.deepEqual([frames[0], frames.at(-1)], [0, length - 1]);
    assert.ok(frames.every((frame, i) => i === 0 || frame > frames[i - 1]));
  }
});

test("a value is shown to within 1% of its range, at any magnitude", () => {
  for (const exponent of range(25)) {
    const max = 3 * 10 ** (exponent - 12);
    for (const share of [0, 0.013, 0.5, 0.987]) {
      const text = parameterValue({ min: 0, max, scale: "linear" }, share * max);
      assert.ok(Math.abs(text / max - share) <= 0.01 && text.length <= 9, `${text} for ${share * max}`);
    }
  }
  assert.equal(parameterValue({ min: -1, max: 1, scale: "linear" }, -0.001), "0.00");
  assert.equal(parameterValue({ min: 0.001, max: 100, scale: "log" }, 0.00234), "0.00234");
});

test("a discrete value is shown as itself", () => {
  assert.equal(parameterValue({ type: "integer", min: 0, max: 4 }, 3), "3");
  assert.equal(parameterValue({ type: "switch", min: 0, max: 1 }, false), "Off");
  assert.equal(parameterValue({ type: "category", min: 0, max: 1, choices: ["1.5", "b"] }, "1.5"), "1.5");
});

test("an audience comes out of its editor as it went in", () => {
  const word = fc.oneof(
    fc.constantFrom("__proto__", "constructor", "a, b"),
    fc.string({ minLength: 1 }).filter((text) => text === text.trim()),
  );
  const choices = fc.uniqueArray(word, { minLength: 2, maxLength: 12 });
  const question = fc.record({ name: word, text: word, choices }, { requiredKeys: ["name", "choices"] });
  const questions = fc.uniqueArray(question, { minLength: 1, maxLength: 5, selector: ({ name }) => name });
  const property = fc.property(questions, fc.nat(), (questions, index) => {
    const by = questions[index % questions.length];
    const weights = Object.fromEntries(by.choices.map((choice, i) => [choice, i]));
    const audience = {
      questions: questions.map((each) => ({ ...each })),
      by: by.name,
      aim: "weights",
      weights,
    };
    const draft = toDraft(audience);
    assert.deepEqual(fromDraft(draft), audience);
    assert.ok(draft.questions.every((each) => choicesFault(each) === ""));
  });
  fc.assert(property, { seed: 1 });
  assert.match(choicesFault({ choices: "one\n \n" }), /2 to 12/);
  assert.match(choicesFault({ choices: "a\nb\n a" }), /“a” is there twice/);
});

test("designs are told apart by their widest gaps, and a category's neighbours are far apart", () => {
  const parameters = [
    { name: "wide", min: 0, max: 1000 },
    { name: "narrow", min: 0, max: 1 },
    { name: "font", type: "category", min: 0, max: 9, choices: [..."abcdefghij"] },
  ];
  const designs = [
    { wide: 0, narrow: 0, font: "a" },
    { wide: 200, narrow: 0.5, font: "b" },
  ];
  assert.deepEqual(tellingParameters(parameters, designs, 2), parameters.slice(1));
});

test("consent describes the tasks that a study gives, and all that it collects", () => {
  const words = (types, asked) =>
    consent({ mode: "optimize", goal: {}, parameters: types.map((type) => ({ type })) }, 10, false, asked);
  assert.match(words(["real", "integer"]).task, /^Each task shows one design/);
  assert.match(words(["real", "switch"]).task, /^Some tasks .* slider.* Others show two versions/);
  assert.match(words(["category"]).task, /^Each task shows two versions/);
  assert.doesNotMatch(words(["category"]).stored, /slider|yourself/);
  assert.match(words(["real"], true).stored, /slider, what you choose to say about yourself/);
});

test("triggers during a run are answered by exactly one more", async () => {
  const runs = [];
  const trigger = coalesce(() => new Promise((finish) => runs.push(finish) > 1 && finish()), 0);
  const idle = trigger();
  range(5).forEach(() => trigger());
  assert.equal(runs.length, 1);
  runs[0]();
  await idle;
  assert.equal(runs.length, 2);
});

test("an instruction reads as a sentence with whatever the goal has", () => {
  const read = (type, goal) => Object.values(instruction(type, goal)).join(" ").trim();
  assert.equal(read("slider", {}), "Move the slider until the design looks best.");
  assert.equal(read("pair", { noun: "face", reference: "a" }), "Which face is closer to the reference?");
  assert.equal(
    read("pair", { text: "Make it pop!" }),
    "Which design better fits the goal? Goal: Make it pop!",
  );
  assert.equal(
    read("pair", { noun: "photo", adjective: "natural", example: "For example skin isn't orange" }),
    "Which photo looks more natural? For example, skin isn't orange.",
  );
});
