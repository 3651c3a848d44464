// The pages' client of the HTTP API. Every path is relative to API_ROOT.

export const API_ROOT = "/api/v1";

/** A refusal by the server, or with status 0 a request that got no reply. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {string} detail A sentence fit to show.
   * @param {boolean} [transient] Whether the same request may succeed later.
   */
  constructor(status, detail, transient = status === 0 || status === 429 || status >= 500) {
    super(detail);
    this.name = "ApiError";
    this.status = status;
    this.detail = detail;
    this.transient = transient;
  }
}

/** Fires `signedout` whenever the server answers 401. */
export const session = new EventTarget();

const NO_REPLY = "The server can't be reached. Check the connection and try again.";
const POLL_FIRST_MS = 50;
const POLL_LONGEST_MS = 1000;

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {unknown} error Anything caught. */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** As `messageOf`, less the name of the request's field that a refusal may begin with. @param {unknown} error */
export const reasonOf = (error) =>
  messageOf(error).replace(/^[a-z_.]+: (.)/, (_, first) => first.toUpperCase());

/** @returns {never} */
function unreachable() {
  throw new ApiError(0, NO_REPLY);
}

/** @param {Response} response */
async function refusal(response) {
  const { status } = response;
  const problem = await response.json().catch(() => null);
  if (typeof problem?.detail === "string") return new ApiError(status, problem.detail);
  if (status === 413) return new ApiError(status, "The file is too large.");
  // Without a problem document this is probably a proxy speaking, such as a tunnel that is down.
  return new ApiError(status, `The server answered with HTTP ${status}.`, true);
}

/**
 * Sends one request, and throws an ApiError unless it succeeds.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body] A Blob goes as it is, under its own type; anything else as JSON.
 * @param {RequestInit & {origin?: string}} [options] With `origin`, the server is not this page's own.
 */
export async function request(method, path, body, options) {
  /** @type {RequestInit} */
  const init = { ...options, method };
  if (body instanceof Blob) {
    init.body = body;
  } else if (method !== "GET" && method !== "HEAD" && method !== "DELETE") {
    init.body = JSON.stringify(body ?? {});
    init.headers = { "Content-Type": "application/json" };
  }
  const response = await fetch((options?.origin ?? "") + API_ROOT + path, init).catch(unreachable);
  if (response.status === 401) session.dispatchEvent(new Event("signedout"));
  if (!response.ok) throw await refusal(response);
  return response;
}

/**
 * Repeats a request for as long as the server answers 202.
 * @type {typeof request}
 */
export async function whenReady(method, path, body, options) {
  for (let pause = POLL_FIRST_MS; ; pause = Math.min(pause * 1.5, POLL_LONGEST_MS)) {
    const response = await request(method, path, body, options);
    if (response.status !== 202) return response;
    await sleep(pause);
  }
}

/**
 * Calls the API, waiting out a 202, and returns its JSON reply, or null if it has none.
 * @param {Parameters<typeof request>} call
 * @returns {Promise<any>}
 */
export async function api(...call) {
  return readJson(await whenReady(...call));
}

/**
 * @param {Response} response
 * @returns {Promise<any>}
 */
export async function readJson(response) {
  // A reply that isn't JSON was cut off, or came from something like a Wi-Fi login page.
  return response.status === 204 ? null : response.json().catch(unreachable);
}

/**
 * Fetches a file, waiting until the server has made it.
 * @param {Parameters<typeof request>} call
 */
export async function fetchBlob(...call) {
  const response = await whenReady(...call);
  return response.blob().catch(unreachable);
}

/**
 * Fetches an asset as workers see it.
 * @param {string} id
 * @param {"thumb"} [size]
 */
export function fetchAsset(id, size) {
  return fetchBlob("GET", `/assets/${encodeURIComponent(id)}/preview${size ? `?size=${size}` : ""}`);
}

/**
 * Stores a file. Resolves once its preview is ready, so an unusable file rejects here.
 * @param {Blob} file
 * @returns {Promise<{id: string, kind: "image" | "model"}>}
 */
export async function upload(file) {
  const asset = await api("POST", "/assets", file);
  await fetchAsset(asset.id, asset.kind === "image" ? "thumb" : undefined);
  return asset;
}
