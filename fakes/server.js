// All the fake platforms, as one HTTP server on loopback.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Clock } from "./clock.js";
import { Connect } from "./connect.js";
import { Faults, requestLine } from "./faults.js";
import { typed } from "./http.js";
import { Clickworker, Microworkers, Sona } from "./link-platforms.js";
import { Prolific } from "./prolific.js";
import { Random } from "./random.js";
import { Site } from "./site.js";

/**
 * @typedef {object} Call
 * @property {string} line "METHOD /path?query BODY".
 * @property {number} at
 * @property {string} [fault]
 * @property {number} [status] What the platform made of it; absent if a fault kept it from acting.
 */

/** Keeps the log of a long session within bounds. */
const MOST_CALLS = 200_000;

export class Fakes {
  url = "";
  clock = new Clock();
  faults = new Faults();
  /** @type {Call[]} The calls to the platforms' APIs, oldest first. */
  log = [];
  #site = new Site(this);
  #server = createServer((incoming, response) =>
    this.#serve(incoming, response).catch((error) => {
      if (!incoming.complete) return;
      console.error(error);
      send(response, typed("text/plain", String(error), 500));
    }),
  );

  /** @param {string | number} seed Decides the ids. */
  constructor(seed) {
    const random = new Random(seed);
    this.prolific = new Prolific(this.clock, random);
    this.connect = new Connect(this.clock, random);
    this.sona = new Sona(random);
    this.microworkers = new Microworkers(random);
    this.clickworker = new Clickworker(random);
  }

  /** @param {number} port With 0, any free one. */
  async listen(port) {
    await once(this.#server.listen(port, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (this.#server.address()).port}`;
    return this;
  }

  async stop() {
    this.#server.close();
    this.#server.closeAllConnections();
    await once(this.#server, "close");
  }

  /** @param {RegExp} pattern Matched against "METHOD /path?query BODY". */
  calls(pattern) {
    return this.log.filter(({ line }) => pattern.test(line));
  }

  /** @param {import("node:http").IncomingMessage} incoming @param {import("node:http").ServerResponse} response */
  async #serve(incoming, response) {
    const { pathname: path, searchParams: query } = new URL(this.url + incoming.url);
    const { method = "GET", headers } = incoming;
    const request = { method, path, query, headers, text: await text(incoming) };
    this.clock.advance(0);
    const platform = [this.prolific, this.connect, this.sona].find(({ base }) => path.startsWith(base));
    if (!platform) return send(response, this.#site.handle(request));

    const fault = this.faults.choose(request);
    /** @type {Call} */
    const call = { line: requestLine(request), at: this.clock.now(), fault: fault?.name };
    if (this.log.push(call) > MOST_CALLS) this.log.splice(0, MOST_CALLS / 2);
    const act = () => {
      const reply = platform.handle(request);
      call.status = reply.status;
      return reply;
    };
    const outcome = fault ? await fault.apply(act) : act();
    if (outcome === "drop") response.destroy();
    else if (outcome !== "hang") send(response, outcome);
  }
}

/** @param {import("node:http").ServerResponse} response @param {import("./http.js").Reply} reply */
function send(response, { status, headers, text }) {
  response.writeHead(status, { ...headers, "content-length": Buffer.byteLength(text) }).end(text);
}

/** @param {{port?: number, seed?: string | number}} [options] */
export const startFakes = ({ port = 0, seed = 1 } = {}) => new Fakes(seed).listen(port);
