// Workers who, like the worker's page, send each request again until it is answered, and who keep their own record of
// what was acknowledged.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { running, seeded } from "../support/crowd.js";
import { PATIENCE_MS, until } from "../support/service.js";

const AT_ONCE = 12;
const TASKS_EACH = 5;

export class SteadyCrowd {
  /** "worker task value" for each answer that was acknowledged. */
  acknowledged = [];
  /** By worker: their code, and how many answers had been acknowledged when it came. */
  codes = new Map();
  /** The status of each request that had to be sent again, with 0 for no reply. */
  failures = [];
  #allowed = 0;
  #joined = 0;
  #stopped = false;
  #random = seeded(1);

  /** `post` sends a worker's request. By default it goes straight to the service. */
  constructor(service, { post = (path, body) => service.request("POST", path, body), trace } = {}) {
    Object.assign(this, { service, post, trace });
  }

  /** Starts an optimization and a map, which share `answers`. Nobody answers until `advance`. */
  async begin(answers) {
    const spec = {
      crowd: { platform: "link", tasks_per_worker: TASKS_EACH },
      budget: { answers: answers / 2 },
    };
    this.studies = [await running(this.service, spec), await running(this.service, { ...spec, mode: "map" })];
    this.ended = Promise.all(Array.from({ length: AT_ONCE }, (_, i) => this.#fillPlace(this.studies[i % 2])));
    this.ended.catch((error) => (this.error = error));
    return this;
  }

  stop() {
    this.#stopped = true;
  }

  /** Lets this many more answers be given, without waiting for them. */
  allow(answers) {
    this.#allowed = this.acknowledged.length + answers;
  }

  async advance(answers) {
    const target = this.acknowledged.length + answers;
    this.#allowed = Math.max(this.#allowed, target);
    await until(() => this.error || this.acknowledged.length >= target, `${target} answers`);
    assert.ifError(this.error);
  }

  /** Causes a mishap while answers are pouring in, and waits until more have come since. */
  async through(mishap) {
    this.allow(60);
    await this.advance(20);
    await mishap();
    await this.advance(20);
  }

  async #send(route, body) {
    for (const began = Date.now(); !this.#stopped && Date.now() - began < PATIENCE_MS; await sleep(50)) {
      const reply = await this.post(`/worker/${route}`, body).catch(() => ({ status: 0 }));
      if (reply.status === 200) return reply.body;
      assert.ok(reply.status === 0 || reply.status >= 502, `${route}: ${reply.status} ${reply.body?.detail}`);
      this.failures.push(reply.status);
    }
    throw new Error(`${route} was never answered`);
  }

  /** Returns why it ended. */
  async #sit(study, worker) {
    const { sitting } = await this.#send("join", { token: study.join_token, worker });
    for (let answers = 0; ;) {
      await until(
        () => this.#stopped || this.acknowledged.length < this.#allowed,
        "leave to go on",
        Infinity,
      );
      const { type, task, code, reason } = await this.#send("next", { sitting });
      if (type === "done") return (this.codes.set(worker, { code, answers }), reason);
      if (type === "wait") await sleep(30);
      else {
        const value = type === "pair" ? 1 + Math.floor(5 * this.#random()) : this.#random();
        await this.#send("answer", { sitting, task, value, trace: this.trace });
        this.acknowledged.push(`${worker} ${task} ${value}`);
        answers++;
      }
    }
  }

  async #fillPlace(study) {
    while ((await this.#sit(study, `w${++this.#joined}`)) !== "finished");
  }

  /** Lets the studies finish, and holds the database against the workers' own record. */
  async finishAndAudit() {
    this.allow(Infinity);
    await this.ended;
    const ids = this.studies.map(({ id }) => id).join();
    const rows = async (columns, from) =>
      (await this.service.sql(`SELECT ${columns} FROM worker w JOIN ${from} WHERE w.study_id IN (${ids})`))
        .split("\n")
        .map((row) => row.split("|"));
    const stored = await rows("external_id, task_id, value", "answer ON worker_id = w.id");
    assert.deepEqual(
      stored.map(([worker, task, value]) => `${worker} ${task} ${+value}`).sort(),
      [...this.acknowledged].sort(),
    );
    const sittings = await rows("external_id, code, answered", "sitting ON worker_id = w.id");
    assert.deepEqual(
      new Map(sittings.map(([worker, code, answers]) => [worker, { code, answers: +answers }])),
      this.codes,
    );
    for (const { id, budget } of this.studies) {
      const study = await this.service.studyWhen(
        id,
        ({ fitted, problem }) => fitted >= budget.answers && !problem,
      );
      assert.deepEqual(
        [study.state, study.spent, study.answers],
        ["finished", budget.answers, budget.answers],
      );
    }
  }
}
