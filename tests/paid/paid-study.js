// A paid study, seen from both sides: as its owner through the API, and in the fake platform's own books.
import assert from "node:assert/strict";
import { isOpen, sum } from "../../fakes/market.js";
import { Participant } from "../../fakes/participant.js";
import { draft } from "../support/crowd.js";
import { until } from "../support/service.js";

const call = (method, path, body = "") => new RegExp(`^${method} \\S+/v1${path}(\\?\\S*)? .*${body}`);

/** The engine's calls by purpose, as patterns for the fakes' log and faults. `id` is the platform's. */
export const CALLS = {
  prolific: (id = "\\w+") => ({
    create: call("POST", "/studies/"),
    publish: call("POST", `/studies/${id}/transition/`, "PUBLISH"),
    pause: call("POST", `/studies/${id}/transition/`, "PAUSE"),
    raise: call("PATCH", `/studies/${id}/`),
    list: new RegExp(`^GET \\S+/submissions/\\?\\S*study=${id}`),
    approve: call("POST", "/submissions/\\w+/transition/", "APPROVE"),
    pay: call("POST", "/bulk-bonus-payments/\\w+/pay/"),
  }),
  connect: (id = "\\w+") => ({
    create: /^POST \S+\/project (?!.*crowdtune-price-)/,
    publish: call("POST", `/project/${id}/update-status`, "Live"),
    pause: call("POST", `/project/${id}/update-status`, "Paused"),
    raise: call("POST", `/project/${id}`),
    list: call("GET", `/assignments/${id}`),
    approve: call("POST", `/assignments/${id}/approve`),
    pay: call("POST", `/assignments/${id}/bonus`),
  }),
};

export async function storeKey(service, platform, body = { key: "fake-key" }) {
  await service.call("PUT", `/platforms/${platform}`, body);
  return until(async () => {
    const { platforms } = await service.call("GET", "/platforms");
    return platforms.find((account) => account.platform === platform && !account.checking);
  });
}

export class PaidStudy {
  /** The total of each quote that was confirmed. */
  confirmed = new Map();

  constructor(service, fakes, platform) {
    Object.assign(this, { service, fakes, platform, market: fakes[platform] });
  }

  /** By default, two places of two tasks each. */
  async create({ answers = 4, study, ...crowd } = {}) {
    const { id } = await draft(this.service, {
      crowd: { platform: this.platform, tasks_per_worker: 2, spare_places: 0, ...crowd },
      budget: { answers },
      ...study,
    });
    return Object.assign(this, { id, path: `/studies/${id}` });
  }

  get = (path = "") => this.service.call("GET", this.path + path);
  post = (path, body) => this.service.call("POST", this.path + path, body);
  when = (test) => this.service.studyWhen(this.id, test);

  /** The reply about a new quote, once it is priced or refused. */
  async askQuote(body = {}) {
    const asked = await this.service.request("POST", `${this.path}/quotes`, body);
    return asked.status === 201 ? this.service.settled("GET", `${this.path}/quotes/${asked.body.id}`) : asked;
  }

  async quote(body) {
    const reply = await this.askQuote(body);
    assert.equal(reply.status, 200, reply.body.detail);
    return reply.body;
  }

  async confirm({ id, total }) {
    this.token = (await this.post(`/quotes/${id}/confirm`, { total })).join_token;
    this.confirmed.set(id, total);
  }

  async buy(body) {
    const quote = await this.quote(body);
    await this.confirm(quote);
    return quote;
  }

  get cap() {
    return sum([...this.confirmed.values()]);
  }

  /** Whatever the platform holds for this study, drafts included, but for those that only ask a price. */
  get counterparts() {
    const isOurs = ({ fields }) => (fields.external_study_url ?? fields.projectUrl)?.includes(this.token);
    const isPriceCheck = ({ fields, costs }) =>
      /^crowdtune-price-/.test(fields.internalName) && costs.length === 0;
    return [...this.market.studies.values()].filter((study) => isOurs(study) && !isPriceCheck(study));
  }

  /** The one that was published last. */
  get remote() {
    return this.counterparts.findLast(({ costs }) => costs.length > 0);
  }

  get calls() {
    return CALLS[this.platform](this.remote?.id);
  }

  async opened() {
    await until(() => this.remote && isOpen(this.remote), `a free place in study ${this.id}`);
    return this;
  }

  /** Someone takes a place on the platform. They have not opened our link yet. */
  async arrive(options) {
    await this.opened();
    const submission = this.market.takePlace(this.remote);
    const participant = new Participant(this.market.entryUrl(submission), options);
    return Object.assign(participant, { id: submission.participant, submission });
  }

  /** Someone takes a place, does our tasks, and hands in the code. */
  async complete(options) {
    const worker = await this.arrive(options);
    worker.done = await worker.work();
    this.market.submit(worker.submission, worker.done.code);
    return worker;
  }

  /** Throws the error again, with how things stand on both sides. */
  async explain(error) {
    const { state, problem } = await this.get();
    const there = [
      this.remote?.state,
      this.remote?.places,
      this.remote?.submissions.map((each) => each.state),
    ];
    const standing = { state, problem, ledger: await this.get("/ledger"), [this.platform]: there };
    throw new Error(`${error.message} ${JSON.stringify(standing)}\n${await this.service.standing()}`, {
      cause: error,
    });
  }

  ledgerWhen(test) {
    const probe = () => this.get("/ledger").then((ledger) => test(ledger) && ledger);
    return until(probe, `the ledger: ${test}`).catch((error) => this.explain(error));
  }

  settled = () => this.ledgerWhen(({ settled }) => settled);

  /** The reason for which the ledger lists a worker, once it does and the reason fits. */
  async listed({ id }, reason) {
    await this.ledgerWhen(({ attention }) =>
      attention.some((row) => row.worker === id && reason.test(row.reason)),
    );
  }

  async row({ id }) {
    return (await this.get("/workers")).workers.find(({ worker }) => worker === id);
  }

  paid(worker) {
    return until(async () => (await this.row(worker)).payment === "paid", `${worker.id} to show as paid`);
  }

  /** Lets the engine look at the study a few more times, to show what it then does not do. */
  polls(count = 3) {
    const { list } = this.calls;
    const target = this.fakes.calls(list).length + count;
    return until(() => this.fakes.calls(list).length >= target, `${count} polls of study ${this.id}`);
  }

  /** What must hold of every study at all times, by the platform's books. */
  audit() {
    const published = this.counterparts.filter(({ costs }) => costs.length > 0);
    assert.ok(published.length <= 1, `study ${this.id} was published ${published.length} times`);
    if (!this.remote) return;
    const exposure = this.market.exposure(this.remote);
    assert.ok(
      exposure <= this.cap + 1e-6,
      `study ${this.id} may cost ${exposure}, past its cap of ${this.cap}`,
    );
  }
}
