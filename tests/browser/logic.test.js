// The pages' pure functions, which need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { parameterValue } from "../../static/designer/format.js";
import { coalesce } from "../../static/designer/study/coalesce.js";
import { keyframes } from "../../static/designer/study/keyframes.js";
import { Trace, TRACE_LIMIT } from "../../static/tasks/trace.js";
import { instruction } from "../../static/tasks/wording.js";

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
