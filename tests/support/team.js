// Short ways to play designers, browsers and holders of read-only links through the API.
import assert from "node:assert/strict";

export const PASSWORD = "correct horse battery";
export const tokenOf = (url) => new URL(url).hash.slice(1);

/** The service as seen by a caller who sends these headers in place of the owner's key. */
export function caller(service, own = {}) {
  const headers = { authorization: null, ...own };
  const request = (method, path, body, more) => service.request(method, path, body, { ...headers, ...more });
  return Object.assign(Object.create(service), { headers, request });
}

export const withKey = (service, key) => caller(service, { authorization: `Bearer ${key}` });

/** A browser that holds no cookie. */
export const visitor = (service, headers) => caller(service, { origin: service.url, ...headers });

/** The browser that has posted `body` to `path`, and keeps the cookie that it got. */
export async function browserAfter(service, path, body, headers) {
  const reply = await visitor(service, headers).request("POST", path, body);
  assert.equal(reply.status, 200, reply.body.detail);
  return visitor(service, { cookie: reply.headers.get("set-cookie").split(";")[0] });
}

/** A designer who calls with an API key, and has a signed-in `browser` too. */
export async function designer(service, name) {
  const { id, url } = await service.call("POST", "/members", { name });
  const browser = await browserAfter(service, "/invitation/accept", {
    token: tokenOf(url),
    password: PASSWORD,
  });
  const { key } = await browser.call("POST", "/keys", { name: "Tests" });
  return Object.assign(withKey(service, key), { id, name, browser });
}

export const share = (by, study, member, access) =>
  by.call("PUT", `/studies/${study.id}/sharing/members/${member.id}`, { access });

/** A browser that has opened a new read-only link, which `by` makes. `revoke` ends the link. */
export async function linkHolder(service, by, study, headers) {
  const links = `/studies/${study.id}/sharing/links`;
  const { id, url } = await by.call("POST", links);
  const browser = await browserAfter(service, "/session/view", { token: tokenOf(url) }, headers);
  return Object.assign(browser, { token: tokenOf(url), revoke: () => by.call("DELETE", `${links}/${id}`) });
}

export const allow = (service, member, limit, currency = "GBP") =>
  service.call("PUT", `/members/${member.id}/allowance`, { currency, limit });

/** A request whose reply may be a stream without end. */
export const open = ({ url, headers }, method, path, body) =>
  fetch(url + path, { method, body, headers: Object.entries(headers).filter(([, value]) => value !== null) });
