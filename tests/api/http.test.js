// The service as an HTTP server: its pages' headers, and requests that are odd or too large.
import { once } from "node:events";
import assert from "node:assert/strict";
import { test } from "node:test";
import { rawSocket } from "../limits/support.js";
import { refused, useService } from "./support.js";

const service = await useService();

test("pages come with a strict policy, compressed, and only from their own list", async () => {
  const page = await fetch(`${service.url}/join/anything`);
  assert.match(
    page.headers.get("content-security-policy"),
    /default-src 'none'; script-src 'self' 'wasm-unsafe-eval';/,
  );
  const script = await fetch(`${service.url}/static/api.js`);
  assert.equal(script.headers.get("content-encoding"), "gzip");
  const headers = { "if-none-match": script.headers.get("etag") };
  assert.equal((await fetch(`${service.url}/static/api.js`, { headers })).status, 304);
  for (const path of [
    "/static/../db/prepare.sql",
    "/static/../templates/worker.html",
    "/static/%2e%2e/config/kore.conf",
  ]) {
    const { socket, hears } = await rawSocket(service, `GET ${path} HTTP/1.1\r\nHost: x\r\n\r\n`);
    assert.match(await hears(/\r\n\r\n/), /^HTTP\/1.1 404/);
    socket.destroy();
  }
  refused(await service.request("GET", "/nothing"), 404, /nothing/);
  refused(await service.request("PUT", "/studies", {}), 405, /GET, POST/);
});

test("a body that is too large, or not the owner's, is refused before it is sent", async () => {
  const post = (path, length, more = "") =>
    rawSocket(service, `POST /api/v1${path} HTTP/1.1\r\nHost: x\r\nContent-Length: ${length}\r\n${more}\r\n`);
  for (const [sent, expected] of [
    [post("/worker/join", 70000), /413[^]*limit here is 64/],
    [post("/assets", 2 ** 31, `Authorization: Bearer ${service.key}\r\n`), /413[^]*limit here is 1.0.GiB/u],
    [post("/assets", 2 ** 29, "Authorization: Bearer wrong\r\n"), /401[^]*not valid/],
    [
      post("/assets", 2 ** 20, `Authorization: Bearer ${service.key}\r\nExpect: 100-continue\r\n`),
      /100 Continue/,
    ],
  ]) {
    const { socket, hears } = await sent;
    await hears(expected);
    socket.destroy();
  }
  refused(await service.request("POST", "/studies", Buffer.alloc(20 << 20, " ")), 413, /16.0.MiB/);
});

test("requests that plain Kore refuses are served: no length, many headers, odd headers", async () => {
  const clutter = Array.from({ length: 40 }, (_, i) => `X-Hop-${i}: 1\r\n`).join("");
  const { socket, hears } = await rawSocket(
    service,
    `POST /api/v1/signin-links HTTP/1.1\r\nHost: x\r\n${clutter}X-Empty:\r\nCookie: a=\xe9\r\n` +
      `Authorization: Bearer ${service.key}\r\n\r\n`,
  );
  assert.match(await hears(/\r\n\r\n/), /^HTTP\/1.1 201/);
  socket.destroy();
});

test("a body longer than its stated length ends the connection", async () => {
  const { socket } = await rawSocket(
    service,
    "POST /api/v1/worker/next HTTP/1.1\r\nHost: x\r\nContent-Length: 1\r\n\r\n{}{}",
  );
  await once(socket, "close");
  assert.equal((await fetch(`${service.url}/healthz`)).status, 200);
});

test("the body of a GET is never taken for another request", async () => {
  const smuggled = "GET /static/api.js HTTP/1.1\r\nHost: x\r\n\r\n";
  const { socket, hears } = await rawSocket(
    service,
    `GET /healthz HTTP/1.1\r\nHost: x\r\nContent-Length: ${smuggled.length}\r\n\r\n`,
  );
  await hears(/connection: close[^]*"ok"/);
  socket.write(smuggled);
  await service.call("GET", "/service");
  assert.doesNotMatch(await hears(/ok/), /javascript/);
  socket.destroy();
});
