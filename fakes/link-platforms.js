// Fakes of the platforms on which the owner posts a link: SONA, Microworkers and Clickworker.
import { createHash } from "node:crypto";
import { demand, dispatch, loopbackUrl, orRefusal, typed } from "./http.js";

/**
 * @typedef {object} Visit
 * @property {string} worker
 * @property {string} url The posted link, as this worker gets it.
 * @property {string | null} code What the worker handed in.
 * @property {"under way" | "accepted" | "refused"} state
 */

class LinkPlatform {
  /** @type {Visit[]} */
  visits = [];
  /** The link last posted. */
  link = "";

  /** @param {import("./random.js").Random} random */
  constructor(random) {
    this.random = random;
  }

  /** @param {string} worker @param {string} url */
  admit(worker, url) {
    /** @type {Visit} */
    const visit = { worker, url: loopbackUrl(url).href, code: null, state: "under way" };
    this.visits.push(visit);
    return visit;
  }

  /** @param {Visit} visit @param {string} code @param {boolean} isRight */
  judge(visit, code, isRight) {
    demand(visit.state !== "accepted", "This work has already been accepted.");
    Object.assign(visit, { code, state: isRight ? "accepted" : "refused" });
    return isRight;
  }
}

export class Sona extends LinkPlatform {
  label = "SONA";
  base = "/sona/services/SonaAPI.svc";
  experiment = "123";
  creditToken = this.random.hex(32);

  /**
   * What the owner copies from SONA into crowdtune.
   * @param {string} origin The address of the fakes.
   */
  completionUrl(origin) {
    const query = `experiment_id=${this.experiment}&credit_token=${this.creditToken}&survey_code=XXXX`;
    return `${origin}/sona/webstudy_credit.aspx?${query}`;
  }

  /** @param {string} link */
  arrive(link, worker = String(10001 + this.visits.length)) {
    return this.admit(worker, link.replaceAll("%SURVEY_CODE%", worker));
  }

  /**
   * A failure also has the status 200.
   * @param {import("./http.js").Request} request
   */
  handle(request) {
    return orRefusal(
      () => dispatch([["GET", "/WebstudyCredit", ({ query }) => this.#credit(query)]], this.base, request),
      ({ message }) =>
        creditReply(`<a:Errors><b:string>${message}</b:string></a:Errors><a:Result i:nil="true"/>`),
    );
  }

  /** @param {URLSearchParams} query */
  #credit(query) {
    const isOurs =
      query.get("experiment_id") === this.experiment && query.get("credit_token") === this.creditToken;
    demand(isOurs, "Invalid experiment_id or credit_token.");
    const visit = this.visits.find(({ worker }) => worker === query.get("survey_code"));
    demand(visit && query.getAll("survey_code").length === 1, "Invalid survey_code.");
    demand(visit.state !== "accepted", "You have already received credit for this study.");
    visit.state = "accepted";
    return creditReply('<a:Errors i:nil="true"/><a:Result><a:credit_status>G</a:credit_status></a:Result>');
  }
}

/** @param {string} result */
function creditReply(result) {
  const prefixes =
    'xmlns:a="urn:sona" xmlns:b="urn:arrays" xmlns:i="http://www.w3.org/2001/XMLSchema-instance"';
  const inner = `<WebstudyCreditResult ${prefixes}>${result}</WebstudyCreditResult>`;
  return typed("application/xml", `<WebstudyCreditResponse>${inner}</WebstudyCreditResponse>`);
}

export class Microworkers extends LinkPlatform {
  label = "Microworkers";
  secret = "fake-secret";
  campaign = this.random.hex(12);
  /** A Hire Group campaign also hashes a key that it draws for each worker. */
  isHireGroup = false;
  /** @type {Map<Visit, string>} */
  #codes = new Map();

  /** @param {string} link */
  arrive(link, worker = this.random.hex(8)) {
    const key = this.isHireGroup ? this.random.hex(16) : "";
    const visit = this.admit(
      worker,
      link
        .replaceAll("{{CAMP_ID}}", this.campaign)
        .replaceAll("{{MW_ID}}", worker)
        .replaceAll("{{RAND_KEY}}", key),
    );
    const hash = createHash("sha256").update(this.campaign + worker + key + this.secret);
    this.#codes.set(visit, `mw-${hash.digest("hex")}`);
    return visit;
  }

  /** @param {Visit} visit @param {string} code */
  submit(visit, code) {
    return this.judge(visit, code, code === this.#codes.get(visit));
  }
}

export class Clickworker extends LinkPlatform {
  label = "Clickworker";
  /** The one code that the order accepts. */
  code = "FAKE-CODE";

  /** @param {string} link */
  arrive(link, worker = String(500001 + this.visits.length)) {
    const url = loopbackUrl(link);
    url.searchParams.append("user_id", worker);
    return this.admit(worker, url.href);
  }

  /** @param {Visit} visit @param {string} code */
  submit(visit, code) {
    return this.judge(visit, code, code === this.code);
  }
}
