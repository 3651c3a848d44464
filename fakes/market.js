// The books of a platform that pays its participants: studies, places, submissions and money.
// Amounts are in cents. Prolific and Connect each put their own API in front of one.
import { MINUTE } from "./clock.js";
import { demand, found } from "./http.js";

/**
 * @typedef {object} Terms
 * @property {string} name
 * @property {number} reward
 * @property {number} places
 * @property {number} timeLimit In minutes.
 * @property {Record<string, any>} fields As the platform's API was given them.
 *
 * @typedef {object} Standing
 * @property {string} id
 * @property {"draft" | "archived" | "publishing" | "live" | "paused" | "stopped"} state
 * @property {number} createdAt
 * @property {number[]} costs Of each place bought, with the fee of that time.
 * @property {Submission[]} submissions
 *
 * @typedef {Terms & Standing} Study
 *
 * @typedef {object} Submission
 * @property {string} id
 * @property {Study} study
 * @property {string} participant
 * @property {"reserved" | "active" | "submitted" | "approved" | "rejected" | "returned" | "timed out"} state
 * @property {number} startedAt
 * @property {number | null} completedAt
 * @property {string | null} code
 *
 * @typedef {object} Payment
 * @property {"reward" | "bonus"} kind
 * @property {Submission} submission
 * @property {number} amount What the participant gets.
 * @property {number} cost What the account loses.
 */

export const sum = (/** @type {number[]} */ numbers) => numbers.reduce((total, each) => total + each, 0);

/** @type {(study: Study, ...states: Submission["state"][]) => number} */
export const count = (study, ...states) => study.submissions.filter((s) => states.includes(s.state)).length;

/** @param {Study} study */
export const placesTaken = (study) => count(study, "reserved", "active", "submitted", "approved");

/** @param {Study} study */
export const isFull = (study) => count(study, "submitted", "approved") >= study.places;

/** @param {Study} study */
export const isOpen = (study) => study.state === "live" && placesTaken(study) < study.places;

/** @param {Submission} submission */
export const isUnderWay = ({ state }) => state === "reserved" || state === "active";

export class Market {
  key = "fake-key";
  /** Includes what running studies have reserved. */
  balance = 100_000;
  /** @type {Map<string, Study>} */
  studies = new Map();
  /** @type {Map<string, Submission>} */
  submissions = new Map();
  /** @type {Payment[]} */
  payments = [];
  /** How long a study takes to go live, and a bonus to arrive, in ms. */
  publishingDelay = 0;
  bonusDelay = 0;

  /**
   * @param {import("./clock.js").Clock} clock
   * @param {{newId: () => string, feeRate: number, approvalDelay: number}} rules
   */
  constructor(clock, { newId, feeRate, approvalDelay }) {
    this.clock = clock;
    this.newId = newId;
    this.feeRate = feeRate;
    this.approvalDelay = approvalDelay;
  }

  /**
   * With the fee, which may leave a fraction of a cent.
   * @param {number} amount
   */
  cost(amount) {
    return Math.round(amount * (1 + this.feeRate) * 1000) / 1000;
  }

  /** @param {Study} study */
  totalCost(study) {
    return study.costs.length > 0 ? sum(study.costs) : this.cost(study.reward) * study.places;
  }

  available() {
    const reserved = (/** @type {Study} */ study) =>
      sum(
        study.costs.slice(
          count(study, "approved"),
          study.state === "stopped" ? placesTaken(study) : undefined,
        ),
      );
    return this.balance - sum([...this.studies.values()].map(reserved));
  }

  /** @param {number} cost */
  #afford(cost) {
    demand(cost <= this.available(), "There are not enough funds in the account.");
  }

  /** @param {string} id */
  study(id) {
    return found(this.studies.get(id));
  }

  /** @param {Terms} terms */
  draft(terms) {
    const [id, createdAt] = [this.newId(), this.clock.now()];
    /** @type {Study} */
    const study = { ...terms, id, createdAt, state: "draft", costs: [], submissions: [] };
    this.studies.set(id, study);
    return study;
  }

  /** @param {Study} study */
  publish(study) {
    this.#buy(study, study.places);
    study.state = "publishing";
    this.clock.after(this.publishingDelay, () => (study.state = "live"));
  }

  /**
   * More places also reopen a study that is full or stopped.
   * @param {Study} study
   * @param {number} places The new total.
   */
  raise(study, places) {
    demand(places >= study.places, "The places of a published study can only be increased.");
    if (places === study.places) return;
    const reopens = study.state === "stopped" || isFull(study);
    this.#buy(study, places);
    if (reopens) study.state = "live";
  }

  /** @type {(study: Study, places: number) => void} */
  #buy(study, places) {
    const added = Array(places - study.costs.length).fill(this.cost(study.reward));
    const released = study.state === "stopped" ? study.costs.slice(placesTaken(study)) : [];
    this.#afford(sum(added) + sum(released));
    study.costs.push(...added);
    study.places = places;
  }

  /** @param {Study} study */
  takePlace(study, participant = this.newId()) {
    demand(isOpen(study), "The study has no free place.");
    demand(!study.submissions.some((s) => s.participant === participant), "Nobody may take part twice.");
    const [id, startedAt] = [this.newId(), this.clock.now()];
    /** @type {Submission} */
    const submission = { id, study, participant, startedAt, state: "active", completedAt: null, code: null };
    study.submissions.push(submission);
    this.submissions.set(id, submission);
    this.clock.after(study.timeLimit * MINUTE, () => this.release(submission, "timed out"));
    return submission;
  }

  /**
   * Frees the place of a submission, if it is still under way.
   * @param {Submission} submission
   * @param {"returned" | "timed out"} state
   */
  release(submission, state) {
    if (isUnderWay(submission)) submission.state = state;
  }

  /**
   * @param {Submission} submission
   * @param {string | null} code Any code is taken: judging it is up to the study's owner.
   */
  submit(submission, code) {
    demand(isUnderWay(submission), `The submission is already ${submission.state}.`);
    Object.assign(submission, { state: "submitted", code, completedAt: this.clock.now() });
    this.clock.after(this.approvalDelay, () => submission.state === "submitted" && this.approve(submission));
  }

  /**
   * Repeating it changes nothing.
   * @param {Submission} submission
   */
  approve(submission) {
    if (submission.state === "approved") return;
    demand(submission.state === "submitted", `A submission that is ${submission.state} cannot be approved.`);
    const { study } = submission;
    this.#pay({
      kind: "reward",
      submission,
      amount: study.reward,
      cost: study.costs[count(study, "approved")],
    });
    submission.state = "approved";
  }

  /** @param {Submission} submission */
  reject(submission) {
    demand(submission.state === "submitted", `A submission that is ${submission.state} cannot be rejected.`);
    submission.state = "rejected";
  }

  /**
   * Pays all or none, as often as it is asked.
   * @param {{submission: Submission, amount: number, cost?: number}[]} bonuses At today's fee, unless priced.
   */
  payBonuses(bonuses) {
    const costed = bonuses.map((bonus) => ({ cost: this.cost(bonus.amount), ...bonus }));
    this.#afford(sum(costed.map(({ cost }) => cost)));
    this.clock.after(this.bonusDelay, () =>
      costed.forEach((bonus) => this.#pay({ kind: "bonus", ...bonus })),
    );
  }

  /** @param {Payment} payment */
  #pay(payment) {
    this.balance -= payment.cost;
    this.payments.push(payment);
  }

  /**
   * @param {Study} study
   * @param {string} id Of the submission or of its participant.
   */
  submissionIn(study, id) {
    const submission = study.submissions.find((s) => s.id === id || s.participant === id);
    demand(submission, `${id} has not taken part in this study.`);
    return submission;
  }

  /** @type {(submission: Submission, kind?: Payment["kind"]) => number[]} The amounts that have arrived. */
  paid(submission, kind) {
    return this.payments
      .filter((payment) => payment.submission === submission && payment.kind === (kind ?? payment.kind))
      .map(({ amount }) => amount);
  }

  /**
   * What a study costs if all its places are filled, with the bonuses paid so far.
   * @param {Study} study
   */
  exposure(study) {
    const bonuses = this.payments.filter(
      ({ kind, submission }) => kind === "bonus" && submission.study === study,
    );
    return sum(study.costs) + sum(bonuses.map(({ cost }) => cost));
  }
}
