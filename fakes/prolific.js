// A fake of Prolific's API.
import { DAY } from "./clock.js";
import { checkFields, oneOf, text, whole } from "./fields.js";
import { Refusal, demand, dispatch, found, json, jsonBody, orRefusal } from "./http.js";
import { Market, count, isFull, placesTaken, sum } from "./market.js";
import { PRICE_FIELDS, prolificTerms } from "./prolific-terms.js";

/** @import { Request, Route } from "./http.js" */
/** @import { Study, Submission } from "./market.js" */

const STUDY_STATUS = {
  draft: "UNPUBLISHED",
  archived: "UNPUBLISHED",
  publishing: "PUBLISHING",
  live: "ACTIVE",
  paused: "PAUSED",
};

const SUBMISSION_STATUS = {
  reserved: "RESERVED",
  active: "ACTIVE",
  submitted: "AWAITING REVIEW",
  approved: "APPROVED",
  rejected: "REJECTED",
  returned: "RETURNED",
  "timed out": "TIMED-OUT",
};

/** @type {Record<string, {from: string[], to: Study["state"]}>} */
const TRANSITIONS = {
  PUBLISH: { from: ["UNPUBLISHED"], to: "publishing" },
  PAUSE: { from: ["ACTIVE"], to: "paused" },
  START: { from: ["PAUSED"], to: "live" },
  STOP: { from: ["ACTIVE", "PAUSED"], to: "stopped" },
};

const EDITABLE_ONCE_PUBLISHED = ["internal_name", "total_available_places", "submissions_config"];

/** Prolific gives times with three or six digits after the point. */
const time = (/** @type {number} */ ms) => new Date(ms).toISOString().replace("Z", ms % 2 ? "000Z" : "Z");

export class Prolific extends Market {
  label = "Prolific";
  base = "/prolific/api/v1";
  /** @type {"GBP" | "USD"} */
  currency = "GBP";
  /** The most rows on a page, however many are asked for. */
  pageLimit = 20;
  /** Whether a page of studies links to the next. Only `results` is documented. */
  linksStudyPages = true;
  /** @type {Map<string, string>} By id: a status to show in place of the true one, such as PROCESSING. */
  disguises = new Map();
  /** @type {Map<string, {submission: Submission, amount: number, cost: number}[]>} */
  #bonusBatches = new Map();

  /** @param {import("./clock.js").Clock} clock @param {import("./random.js").Random} random */
  constructor(clock, random) {
    super(clock, { newId: () => random.hex(24), feeRate: 0.428, approvalDelay: 21 * DAY });
    this.workspace = this.newId();
    this.project = this.newId();
  }

  /** @type {Route[]} */
  #routes = [
    [
      "GET",
      "/users/me/",
      () => json({ id: "owner", email: "owner@example.com", currency_code: this.currency }),
    ],
    ["GET", "/workspaces/", () => json({ results: [{ id: this.workspace, title: "Fake workspace" }] })],
    ["GET", "/workspaces/:id/projects/", (_, id) => this.#projects(id)],
    ["GET", "/workspaces/:id/balance/", (_, id) => this.#funds(id)],
    ["POST", "/study-cost-calculator/", (request) => this.#calculate(jsonBody(request))],
    ["GET", "/projects/:id/studies/", (request, id) => this.#listStudies(request, id)],
    ["POST", "/studies/", (request) => this.#create(jsonBody(request))],
    ["GET", "/studies/:id/", (_, id) => json(this.#showStudy(this.study(id)))],
    ["PATCH", "/studies/:id/", (request, id) => this.#edit(this.study(id), jsonBody(request))],
    ["DELETE", "/studies/:id/", (_, id) => this.#delete(this.study(id))],
    [
      "POST",
      "/studies/:id/transition/",
      (request, id) => this.#transition(this.study(id), jsonBody(request)),
    ],
    ["GET", "/submissions/", (request) => this.#listSubmissions(request)],
    ["GET", "/submissions/:id/", (_, id) => json(this.#showSubmission(found(this.submissions.get(id))))],
    ["POST", "/submissions/:id/transition/", (request, id) => this.#review(id, jsonBody(request))],
    ["POST", "/submissions/bonus-payments/", (request) => this.#setUpBonuses(jsonBody(request))],
    ["POST", "/bulk-bonus-payments/:id/pay/", (_, id) => this.#payBatch(id)],
  ];

  /** @param {Request} request */
  handle(request) {
    return orRefusal(
      () => {
        if (request.headers.authorization !== `Token ${this.key}`)
          throw new Refusal("The token is not valid.", { status: 401 });
        return dispatch(this.#routes, this.base, request);
      },
      ({ status, message, field }) => {
        const detail = field ? { [field]: [message] } : message;
        return json({ error: { status, error_code: 140000, title: "The request failed.", detail } }, status);
      },
    );
  }

  /** @param {Study} study */
  status(study) {
    if (study.state !== "stopped" && !isFull(study)) return STUDY_STATUS[study.state];
    return count(study, "submitted") > 0 ? "AWAITING REVIEW" : "COMPLETED";
  }

  /**
   * Where a participant is sent to do the study.
   * @param {Submission} submission
   * @returns {string}
   */
  entryUrl({ id, study, participant }) {
    return study.fields.external_study_url
      .replaceAll("{{%PROLIFIC_PID%}}", participant)
      .replaceAll("{{%STUDY_ID%}}", study.id)
      .replaceAll("{{%SESSION_ID%}}", id);
  }

  /** @param {string} workspace */
  #projects(workspace) {
    demand(workspace === this.workspace, "There is no such workspace.");
    return json({ results: [{ id: this.project, title: "Fake project", type: "PRIVATE" }] });
  }

  /** @param {string} workspace */
  #funds(workspace) {
    demand(workspace === this.workspace, "There is no such workspace.");
    const [total_balance, available_balance] = [this.balance, this.available()].map(Math.floor);
    return json({ currency_code: this.currency, total_balance, available_balance });
  }

  /** @param {Record<string, any>} body */
  #calculate(body) {
    checkFields(body, PRICE_FIELDS);
    return json({ total_cost: this.cost(body.reward * body.total_available_places) });
  }

  /** @param {Study} study */
  #summarize(study) {
    return {
      id: study.id,
      name: study.name,
      internal_name: study.fields.internal_name ?? null,
      status: this.disguises.get(study.id) ?? this.status(study),
      reward: study.reward,
      total_available_places: study.places,
      places_taken: placesTaken(study),
      total_cost: Number(this.totalCost(study).toFixed(3)),
      date_created: time(study.createdAt),
      publish_at: null,
    };
  }

  /** @param {Study} study */
  #showStudy(study) {
    return { ...study.fields, ...this.#summarize(study) };
  }

  /** @param {Request} request @param {string} project */
  #listStudies(request, project) {
    demand(project === this.project, "There is no such project.");
    const page = this.#page(request, [...this.studies.values()], (study) => this.#summarize(study));
    return json(this.linksStudyPages ? page : { results: page.results });
  }

  /**
   * @template T
   * @param {Request} request
   * @param {T[]} rows Oldest first.
   * @param {(row: T) => object} show
   */
  #page({ path, query, headers }, rows, show) {
    const number = Number(query.get("page") ?? 1);
    const size = Math.min(Number(query.get("page_size") ?? 20), this.pageLimit);
    if (!whole(1)(number) || !whole(1)(size) || (number > 1 && (number - 1) * size >= rows.length))
      throw new Refusal("Invalid page.", { status: 404 });
    // The order of a list that asks for none is not documented, so it is the one that shifts as rows are added.
    const ordered = /^\w/.test(query.get("ordering") ?? "") ? rows : [...rows].reverse();
    const next = new URLSearchParams({ ...Object.fromEntries(query), page: String(number + 1) });
    return {
      results: ordered.slice((number - 1) * size, number * size).map(show),
      _links: {
        next: { href: number * size < rows.length ? `http://${headers.host}${path}?${next}` : null },
      },
      meta: { count: rows.length },
    };
  }

  /** @param {Record<string, any>} body */
  #create(body) {
    demand((body.project ?? this.project) === this.project, "There is no such project.", "project");
    return json(this.#showStudy(this.draft(prolificTerms(body, this.currency))), 201);
  }

  /** @param {Study} study @param {Record<string, any>} body */
  #edit(study, body) {
    const terms = prolificTerms({ ...study.fields, ...body }, this.currency);
    if (study.state !== "draft") {
      for (const field of Object.keys(body))
        demand(EDITABLE_ONCE_PUBLISHED.includes(field), "It is fixed once the study is published.", field);
      this.raise(study, terms.places);
    }
    return json(this.#showStudy(Object.assign(study, terms)));
  }

  /** @param {Study} study */
  #delete(study) {
    demand(study.state === "draft", "Only a draft can be deleted.");
    this.studies.delete(study.id);
    return json({});
  }

  /** @param {Study} study @param {Record<string, any>} body */
  #transition(study, body) {
    checkFields(body, { action: oneOf(...Object.keys(TRANSITIONS)) });
    const { from, to } = TRANSITIONS[body.action];
    demand(from.includes(this.status(study)), `A study that is ${this.status(study)} cannot ${body.action}.`);
    if (to === "publishing") this.publish(study);
    else study.state = to;
    return json(this.#showStudy(study));
  }

  /** @param {Submission} submission */
  #progress({ id, state, startedAt, completedAt }) {
    return {
      id,
      status: this.disguises.get(id) ?? SUBMISSION_STATUS[state],
      started_at: time(startedAt),
      completed_at: completedAt && time(completedAt),
      return_requested: null,
    };
  }

  /** @param {Request} request */
  #listSubmissions(request) {
    const study = request.query.get("study");
    const rows = study ? this.study(study).submissions : [...this.submissions.values()];
    return json(
      this.#page(request, rows, (submission) => ({
        ...this.#progress(submission),
        participant_id: submission.participant,
        study_code: submission.code,
        has_siblings: false,
      })),
    );
  }

  /** @param {Submission} submission */
  #showSubmission(submission) {
    return {
      ...this.#progress(submission),
      participant: submission.participant,
      entered_code: submission.code,
      study_id: submission.study.id,
      parent_study_id: null,
      bonus_payments: this.paid(submission, "bonus"),
    };
  }

  /** @param {string} id @param {Record<string, any>} body */
  #review(id, body) {
    const submission = found(this.submissions.get(id));
    checkFields(body, { action: oneOf("APPROVE", "REJECT") });
    if (body.action === "APPROVE") this.approve(submission);
    else {
      checkFields(body, { rejection_category: text() });
      demand(body.message?.length >= 100, "It must have at least 100 characters.", "message");
      this.reject(submission);
    }
    return json(this.#showSubmission(submission));
  }

  /** @param {Record<string, any>} body */
  #setUpBonuses(body) {
    checkFields(body, { study_id: text(), csv_bonuses: text() });
    const study = this.study(body.study_id);
    const lines = String(body.csv_bonuses).trim().split("\n");
    const bonuses = lines.map((line) => {
      // Here alone, amounts are in pounds or dollars.
      const [, id, units] = line.match(/^([^,]+),(\d+(?:\.\d\d?)?)$/) ?? [];
      demand(Number(units) > 0, "Each line must hold an id and an amount.", "csv_bonuses");
      const amount = Math.round(Number(units) * 100);
      return { submission: this.submissionIn(study, id), amount, cost: this.cost(amount) };
    });
    const [id, amount] = [this.newId(), sum(bonuses.map((bonus) => bonus.amount))];
    this.#bonusBatches.set(id, bonuses);
    const total_amount = this.cost(amount);
    return json({ id, study: study.id, amount, fees: total_amount - amount, vat: 0, total_amount }, 201);
  }

  /** @param {string} id */
  #payBatch(id) {
    this.payBonuses(found(this.#bonusBatches.get(id)));
    return json("The bonuses will be paid shortly.", 202);
  }
}
