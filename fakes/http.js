// Requests, replies and route tables, as every fake uses them.

/**
 * @typedef {object} Request
 * @property {string} method
 * @property {string} path
 * @property {URLSearchParams} query
 * @property {import("node:http").IncomingHttpHeaders} headers
 * @property {string} text The body.
 *
 * @typedef {{status: number, headers: Record<string, string>, text: string}} Reply
 * @typedef {[method: string, path: string, handle: (request: Request, id: string) => Reply]} Route
 */

/** A request that a platform turns down. Each platform words it in its own way. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {{status?: number, field?: string}} [details]
   */
  constructor(message, { status = 400, field } = {}) {
    super(message);
    this.status = status;
    this.field = field;
  }
}

/**
 * @param {unknown} condition
 * @param {string} message
 * @param {string} [field]
 * @returns {asserts condition}
 */
export function demand(condition, message, field) {
  if (!condition) throw new Refusal(message, { field });
}

/**
 * @template T
 * @param {T | undefined} thing
 */
export function found(thing) {
  if (thing === undefined) throw new Refusal("Not found.", { status: 404 });
  return thing;
}

/**
 * The reply of `handle`, or else its refusal as `word` puts it.
 * @param {() => Reply} handle
 * @param {(refusal: Refusal) => Reply} word
 */
export function orRefusal(handle, word) {
  try {
    return handle();
  } catch (error) {
    if (error instanceof Refusal) return word(error);
    throw error;
  }
}

/** @type {(type: string, text: string, status?: number) => Reply} */
export const typed = (type, text, status = 200) => ({ status, headers: { "content-type": type }, text });

/** @type {(value: unknown, status?: number) => Reply} */
export const json = (value, status = 200) => typed("application/json", JSON.stringify(value), status);

/**
 * @param {Request} request
 * @returns {Record<string, any>}
 */
export function jsonBody({ headers, text }) {
  if (!headers["content-type"]?.startsWith("application/json"))
    throw new Refusal("The body must be application/json.", { status: 415 });
  let body;
  try {
    body = JSON.parse(text);
  } catch {
    throw new Refusal("The body is not JSON.");
  }
  demand(body?.constructor === Object, "The body must be an object.");
  return body;
}

/**
 * Paths must match exactly, trailing slash included; `:id` stands for one segment.
 * @param {Route[]} routes
 * @param {string} base What comes before the routes' paths.
 * @param {Request} request
 */
export function dispatch(routes, base, request) {
  for (const [method, path, handle] of routes) {
    const match =
      method === request.method && request.path.match(`^${base}${path.replace(":id", "([^/]+)")}$`);
    if (match) return handle(request, match[1]);
  }
  throw new Refusal("There is no such route.", { status: 404 });
}

/**
 * The fakes never contact another machine, and send nobody to one.
 * @param {string} link
 */
export function loopbackUrl(link) {
  const url = URL.canParse(link) ? new URL(link) : null;
  demand(
    url && /^https?:$/.test(url.protocol) && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname),
    `The fakes only open links to this machine, such as http://127.0.0.1:8700/join/…, and not ${link}`,
  );
  return url;
}
