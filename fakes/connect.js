// A fake of CloudResearch Connect's API. What is not known about the real one is a switch here.
import { DAY } from "./clock.js";
import { checkFields, link, listOf, oneOf, optional, shaped, text, whole } from "./fields.js";
import { Refusal, demand, dispatch, json, jsonBody, orRefusal } from "./http.js";
import { Market, isFull, isUnderWay, sum } from "./market.js";

/** @import { Reply, Request, Route } from "./http.js" */
/** @import { Study, Submission, Terms } from "./market.js" */

const STATUS = {
  draft: "Unpublished",
  archived: "Archived",
  publishing: "Live",
  live: "Live",
  paused: "Paused",
  stopped: "Closed",
};

/** @type {Record<string, Study["state"]>} */
const TRANSITIONS = {
  "Unpublished to Live": "publishing",
  "Unpublished to Archived": "archived",
  "Live to Paused": "paused",
  "Paused to Live": "live",
  "Paused to Closed": "stopped",
};

/** @type {Partial<Record<Submission["state"], string>>} */
const REVIEWED = { approved: "Approved", rejected: "Rejected" };

/** @type {Reply} */
const EMPTY = { status: 200, headers: {}, text: "" };

const cents = (/** @type {number} */ dollars) => Math.round(dollars * 100);

/** @type {import("./fields.js").Check} */
const dollars = (value) =>
  typeof value === "number" && value > 0 && Math.abs(value * 100 - cents(value)) < 1e-6;

const PROJECT_FIELDS = {
  name: text(500),
  payment: dollars,
  estimatedTimeInMinutes: whole(2),
  participants: whole(1),
  projectUrl: optional(link),
  internalName: optional(text()),
  summary: optional(text(5000)),
  maxTimeInMinutes: optional(whole(1)),
  deviceRequirements: optional(listOf(oneOf("Desktop", "Tablet", "Mobile"))),
  demographicTargeting: optional(shaped({})),
  completionSettings: optional(shaped({ projectCompletionType: oneOf("CompletionCode", "RedirectUrl") })),
};

/** @type {(fields: Record<string, any>) => Terms} */
function connectTerms(fields) {
  checkFields(fields, PROJECT_FIELDS);
  const timeLimit = fields.maxTimeInMinutes ?? 5 * fields.estimatedTimeInMinutes;
  demand(timeLimit > fields.estimatedTimeInMinutes, "It must exceed the estimate.", "maxTimeInMinutes");
  return { name: fields.name, reward: cents(fields.payment), places: fields.participants, timeLimit, fields };
}

export class Connect extends Market {
  label = "CloudResearch Connect";
  base = "/connect/api/v1";
  currency = "USD";
  /** The most projects on a page, however many are asked for. */
  pageLimit = 100;
  honoursIdempotency = true;
  /** Whether a project says its status. Without, only the list's filter tells it. */
  showsStatus = false;
  /** Whether work under way is listed, as Pending. */
  listsUnfinished = false;
  /** Whether places can be added to a project that has filled up. */
  reopensCompleted = true;
  /** @type {Map<string, Reply>} By idempotency token. */
  #replies = new Map();

  /** @param {import("./clock.js").Clock} clock @param {import("./random.js").Random} random */
  constructor(clock, random) {
    super(clock, { newId: () => random.hex(32).toUpperCase(), feeRate: 0.25, approvalDelay: 14 * DAY });
  }

  /** @type {Route[]} */
  #routes = [
    ["GET", "/account", () => json({ accountBalance: this.available() / 100 })],
    ["GET", "/project", ({ query }) => this.#list(query)],
    [
      "POST",
      "/project",
      (request) => json({ project: this.#show(this.draft(connectTerms(jsonBody(request)))) }),
    ],
    ["GET", "/project/:id", (_, id) => json({ project: this.#show(this.study(id)) })],
    ["POST", "/project/:id", (request, id) => this.#edit(this.study(id), connectTerms(jsonBody(request)))],
    ["POST", "/project/:id/update-status", (request, id) => this.#move(this.study(id), jsonBody(request))],
    ["GET", "/assignments/:id", (_, id) => this.#assignments(this.study(id))],
    ["POST", "/assignments/:id/approve", (request, id) => this.#review(id, jsonBody(request), "approve")],
    ["POST", "/assignments/:id/reject", (request, id) => this.#review(id, jsonBody(request), "reject")],
    ["POST", "/assignments/:id/bonus", (request, id) => this.#bonus(this.study(id), jsonBody(request))],
  ];

  /** @param {Request} request */
  handle(request) {
    return orRefusal(
      () => {
        if (request.headers["x-api-key"] !== this.key)
          throw new Refusal("The key is not valid.", { status: 401 });
        const token =
          this.honoursIdempotency && request.method === "POST" && request.headers["idempotency-token"];
        const reply =
          (token && this.#replies.get(String(token))) || dispatch(this.#routes, this.base, request);
        if (token) this.#replies.set(String(token), reply);
        return reply;
      },
      (refusal) => {
        // Only these two statuses are documented.
        const status = refusal.status === 401 ? 401 : 400;
        const detail = refusal.field ? `${refusal.field}: ${refusal.message}` : refusal.message;
        return json(
          { error: { type: null, title: "The request failed.", status, detail, instance: null } },
          status,
        );
      },
    );
  }

  /**
   * @override
   * @param {number} amount
   */
  cost(amount) {
    return Math.round(super.cost(amount));
  }

  /** @param {Study} study */
  status(study) {
    return study.state !== "stopped" && isFull(study) ? "Completed" : STATUS[study.state];
  }

  /**
   * Where a participant is sent to do the project.
   * @param {Submission} submission
   */
  entryUrl({ id, study, participant }) {
    const query = new URLSearchParams({ participantId: participant, assignmentId: id, projectId: study.id });
    const { projectUrl } = study.fields;
    return `${projectUrl}${projectUrl.includes("?") ? "&" : "?"}${query}`;
  }

  /** @param {Study} study */
  #show(study) {
    return {
      ...study.fields,
      projectId: study.id,
      totalCost: this.totalCost(study) / 100,
      createdAt: new Date(study.createdAt).toISOString(),
      status: this.showsStatus ? this.status(study) : undefined,
    };
  }

  /** @param {URLSearchParams} query */
  #list(query) {
    const [status, token, size] = [
      query.get("Status"),
      query.get("NextToken"),
      Number(query.get("Size") ?? 10),
    ];
    demand(whole(1)(size) && size <= 100, "It must be from 1 to 100.", "Size");
    // The token holds characters that must be escaped in a query.
    const tokenOf = (/** @type {Study} */ study) => `${study.id}+/=`;
    const all = [...this.studies.values()].reverse();
    const from = token ? all.findIndex((study) => tokenOf(study) === token) : 0;
    demand(from >= 0, "It is not valid.", "NextToken");
    const rest = all.slice(from).filter((study) => !status || this.status(study) === status);
    const page = rest.splice(0, Math.min(size, this.pageLimit));
    return json({
      projects: page.map((study) => this.#show(study)),
      nextToken: rest[0] ? tokenOf(rest[0]) : null,
    });
  }

  /** @param {Study} study @param {Terms} terms */
  #edit(study, terms) {
    const status = this.status(study);
    if (status !== "Unpublished") {
      const isEditable = ["Live", "Paused", this.reopensCompleted && "Completed"].includes(status);
      demand(isEditable, `A project that is ${status} cannot be edited.`);
      for (const field of ["payment", "estimatedTimeInMinutes"])
        demand(terms.fields[field] === study.fields[field], "It is fixed once the project is live.", field);
      this.raise(study, terms.places);
    }
    // The project is replaced, so a field that is left out is lost.
    return json({ project: this.#show(Object.assign(study, terms)) });
  }

  /** @param {Study} study @param {Record<string, any>} body */
  #move(study, { status }) {
    const change = `${this.status(study)} to ${status}`;
    const to = TRANSITIONS[change];
    demand(to, `A project cannot go from ${change}.`);
    if (to === "publishing") {
      checkFields(study.fields, { projectUrl: link });
      this.publish(study);
    } else study.state = to;
    return EMPTY;
  }

  /** @param {Study} study */
  #assignments(study) {
    const listed = study.submissions.filter((s) => s.completedAt || (this.listsUnfinished && isUnderWay(s)));
    const assignments = listed.map((submission) => ({
      participantId: submission.participant,
      assignmentId: submission.id,
      status: REVIEWED[submission.state] ?? "Pending",
      startTime: new Date(submission.startedAt).toISOString(),
      completionTime: submission.completedAt && new Date(submission.completedAt).toISOString(),
      payment: study.reward / 100,
      bonus: sum(this.paid(submission, "bonus")) / 100,
      completion: { completionCode: submission.code, submissionType: "CompletionCode" },
    }));
    return json({ assignments: assignments.length > 0 ? assignments : null });
  }

  /** @param {string} project @param {Record<string, any>} body @param {"approve" | "reject"} verdict */
  #review(project, body, verdict) {
    const message = verdict === "reject" ? text() : optional(text());
    checkFields(body, { participants: listOf(shaped({ id: text(), message }), 1) });
    for (const { id } of body.participants) this[verdict](this.submissionIn(this.study(project), id));
    return EMPTY;
  }

  /** @param {Study} study @param {Record<string, any>} body */
  #bonus(study, body) {
    checkFields(body, { bonusPayment: listOf(shaped({ id: text(), amount: dollars }), 1) });
    /** @type {{id: string, amount: number}[]} */
    const rows = body.bonusPayment;
    this.payBonuses(
      rows.map((row) => ({ submission: this.submissionIn(study, row.id), amount: cents(row.amount) })),
    );
    return EMPTY;
  }
}
