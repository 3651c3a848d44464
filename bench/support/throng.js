// Many simulated workers at once, each on a connection of their own.
import { setTimeout as sleep } from "node:timers/promises";

import { seeded } from "../../tests/support/crowd.js";
import { Line } from "./line.js";

const random = seeded(101);
const TRACE = Array.from({ length: 10 }, (_, i) => [200 * i, i / 8 - i / 32]);

/** Likes designs near 0.3 in every parameter, through some noise, so that nobody is sent away as careless. */
function choose({ points, left, right }) {
  const liking = (design) => design.reduce((sum, value) => sum - (value - 0.3) ** 2, 0.02 * random());
  if (!points) return liking(left) > liking(right) ? 1 : 5;
  const likings = points.map(liking);
  return likings.indexOf(Math.max(...likings)) / (points.length - 1);
}

let joined = 0;

/** `count` workers, spread evenly over the studies. Each comes from an address of their own, as people do. */
export async function gather(service, studies, count) {
  const workers = [];
  for (let i = 0; i < count; i++, joined++) {
    const line = new Line(service, `127.0.${1 + (joined >> 7)}.${1 + (joined & 127)}`);
    const token = studies[i % studies.length].join_token;
    workers.push({ line, ...(await line.post("join", { token, worker: `simulated-${joined}` })) });
  }
  return workers;
}

export const dismiss = (workers) => workers.forEach(({ line }) => line.socket.destroy());

/**
 * Has every worker answer once each `everyMs`, or without a pause if that is 0, and take the next task. A paced
 * answer is timed from when it was due, so that a stall counts against every request that it put off.
 */
export async function work(workers, seconds, everyMs) {
  const tally = { next: [], answer: [], waits: 0, errors: [] };
  const began = performance.now();
  const end = began + 1000 * seconds;

  async function takeTask({ line, sitting }) {
    while (performance.now() < end) {
      const asked = performance.now();
      const task = await line.post("next", { sitting });
      tally.next.push(performance.now() - asked);
      if (task.type === "done") throw new Error(`A worker was sent away: ${task.reason}.`);
      if (task.type !== "wait") return task;
      tally.waits++;
      await sleep(task.retry_ms);
    }
  }

  async function play(worker) {
    let due = began + random() * everyMs;
    if (everyMs) await sleep(due - performance.now());
    for (let task; (task = await takeTask(worker));) {
      due = everyMs ? due + everyMs : performance.now();
      if (due > end) return;
      if (everyMs) await sleep(due - performance.now());
      const trace = task.points && TRACE;
      const answer = {
        sitting: worker.sitting,
        task: task.task,
        value: choose(task),
        elapsed_ms: 5000,
        trace,
      };
      await worker.line.post("answer", answer);
      tally.answer.push(performance.now() - due);
    }
  }

  await Promise.all(workers.map((worker) => play(worker).catch((error) => tally.errors.push(error.message))));
  // Nobody answers during the first pause.
  return { ...tally, seconds: (performance.now() - began - everyMs) / 1000 };
}
