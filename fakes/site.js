// What a person can do on the fakes' own pages: take a place, hand in a code, send in a simulated crowd.
import { readFileSync } from "node:fs";
import { Refusal, demand, dispatch, found, loopbackUrl, orRefusal, typed } from "./http.js";
import { isOpen, isUnderWay } from "./market.js";
import { noticePage, overviewPage } from "./pages.js";
import { Participant } from "./participant.js";

/** @import { Reply, Request, Route } from "./http.js" */
/** @import { Study } from "./market.js" */
/** @typedef {import("./prolific.js").Prolific | import("./connect.js").Connect} PayingPlatform */

const STYLE = typed("text/css", readFileSync(new URL("pages.css", import.meta.url), "utf8"));

/** How many simulated participants work side by side, and their pause before an answer: slow enough to watch. */
const AT_ONCE = 3;
const PACE_MS = 200;

/** @type {(location: string, headers?: Record<string, string>) => Reply} */
const redirect = (location, headers) => ({ status: 303, headers: { location, ...headers }, text: "" });

/** @type {(request: Request, name: string) => string} */
const field = ({ text }, name) => new URLSearchParams(text).get(name)?.trim() ?? "";

export class Site {
  /** How many simulated participants are at work. */
  #working = 0;
  /** Why a simulated participant last had to give up. */
  #trouble = "";

  /** @param {import("./server.js").Fakes} fakes */
  constructor(fakes) {
    this.fakes = fakes;
  }

  /** @type {Route[]} */
  #routes = [
    ["GET", "/", () => overviewPage(this.fakes, { working: this.#working, trouble: this.#trouble })],
    ["GET", "/pages.css", () => STYLE],
    ["POST", "/studies/:id/take", (_, id) => this.#takePlace(id)],
    ["POST", "/studies/:id/simulate", (_, id) => this.#simulateCrowd(id)],
    ["POST", "/submissions/:id/submit", (request, id) => this.#submit(id, field(request, "code"))],
    ["POST", "/submissions/:id/return", (_, id) => this.#giveBack(id)],
    ["GET", "/prolific/submissions/complete", (request) => this.#complete(request)],
    ["POST", "/links/:id/take", (request, name) => redirect(this.#arrive(name, request).url)],
    ["POST", "/links/:id/simulate", (request, name) => this.#simulateVisit(name, request)],
    ["POST", "/links/:id/submit", (request, name) => this.#submitCode(name, request)],
  ];

  /** @param {Request} request */
  handle(request) {
    return orRefusal(
      () => {
        const { host, origin } = request.headers;
        const own = loopbackUrl(`http://${host}`).origin;
        if (origin && origin !== own) throw new Refusal("Another site sent this request.", { status: 403 });
        return dispatch(this.#routes, "", request);
      },
      ({ status, message }) => noticePage("That did not work", message, status),
    );
  }

  /** @param {string} id Of a study or a submission. */
  #platformOf(id) {
    const { prolific, connect } = this.fakes;
    return found(
      [prolific, connect].find(({ studies, submissions }) => studies.has(id) || submissions.has(id)),
    );
  }

  /** @param {string} id */
  #submission(id) {
    const platform = this.#platformOf(id);
    return { platform, submission: found(platform.submissions.get(id)) };
  }

  /** @param {string} id */
  #takePlace(id) {
    const platform = this.#platformOf(id);
    const { submission, url } = enter(platform, platform.study(id));
    if (platform !== this.fakes.prolific) return redirect(url);
    // Prolific's completion link holds only the code: it knows the participant by their session.
    return redirect(url, { "set-cookie": `fake_submission=${submission.id}; Path=/prolific; HttpOnly` });
  }

  /** @param {Request} request */
  #complete({ headers, query }) {
    const id = headers.cookie?.match(/\bfake_submission=(\w+)/)?.[1];
    demand(id, "This browser has not taken a place. Enter the code beside your submission.");
    return this.#submit(id, query.get("cc") ?? "");
  }

  /** @param {string} id @param {string} code */
  #submit(id, code) {
    const { platform, submission } = this.#submission(id);
    if (!submission.completedAt) platform.submit(submission, code || null);
    const handedIn = submission.code ? `the code ${submission.code}` : "no code";
    return noticePage(
      "Submission received",
      `The fake of ${platform.label} has your work, with ${handedIn}.`,
    );
  }

  /** @param {string} id */
  #giveBack(id) {
    const { platform, submission } = this.#submission(id);
    platform.release(submission, "returned");
    return redirect("/");
  }

  /** @param {string} id */
  #simulateCrowd(id) {
    const platform = this.#platformOf(id);
    const study = platform.study(id);
    demand(isOpen(study), "The study has no free place.");
    for (let i = 0; i < AT_ONCE; i++) this.#inBackground(() => fill(platform, study));
    return redirect("/");
  }

  /** @param {() => Promise<unknown>} work */
  #inBackground(work) {
    this.#working++;
    this.#trouble = "";
    work()
      .catch((error) => (this.#trouble = error.message))
      .finally(() => this.#working--);
  }

  /** @param {string} name */
  #linkPlatform(name) {
    const { sona, microworkers, clickworker } = this.fakes;
    return found([sona, microworkers, clickworker].find(({ label }) => label === name));
  }

  /** @param {string} name @param {Request} request */
  #arrive(name, request) {
    const platform = this.#linkPlatform(name);
    platform.link = field(request, "link");
    return platform.arrive(platform.link);
  }

  /** @param {string} name @param {Request} request */
  #simulateVisit(name, request) {
    const [platform, visit] = [this.#linkPlatform(name), this.#arrive(name, request)];
    this.#inBackground(async () => {
      const done = await new Participant(visit.url, { pace: PACE_MS }).work();
      if ("submit" in platform) platform.submit(visit, done?.code ?? "");
    });
    return redirect("/");
  }

  /** @param {string} name @param {Request} request */
  #submitCode(name, request) {
    const platform = this.#linkPlatform(name);
    demand("submit" in platform, `${name} takes no code.`);
    const visit = found(platform.visits.find(({ worker }) => worker === field(request, "worker")));
    return platform.submit(visit, field(request, "code"))
      ? noticePage("Code accepted", `The fake of ${name} has your work.`)
      : noticePage("Wrong code", `It is not the one that the fake of ${name} expects.`, 400);
  }
}

/**
 * Takes a place, and gives it back if the study's link leads to another machine.
 * @param {PayingPlatform} platform
 * @param {Study} study
 * @param {string} [participant]
 */
function enter(platform, study, participant) {
  const submission = platform.takePlace(study, participant);
  try {
    return { submission, url: loopbackUrl(platform.entryUrl(submission)).href };
  } catch (error) {
    platform.release(submission, "returned");
    throw error;
  }
}

/**
 * Sends in one simulated participant after another, until the study has no free place.
 * @param {PayingPlatform} platform
 * @param {Study} study
 */
async function fill(platform, study) {
  while (isOpen(study)) {
    const { submission, url } = enter(platform, study, `simulated-${platform.newId().slice(0, 8)}`);
    try {
      const code = (await new Participant(url, { pace: PACE_MS }).work())?.code;
      if (!code || !isUnderWay(submission)) return;
      platform.submit(submission, code);
    } finally {
      platform.release(submission, "returned");
    }
  }
}
