// Invitations, passwords, sessions and API keys.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { browserAfter, designer, PASSWORD, tokenOf, visitor, withKey } from "../support/team.js";
import { draft, refused, useService } from "./support.js";

const service = await useService();
const stranger = visitor(service);
const signIn = (name, password) => stranger.request("POST", "/session/password", { name, password });
const isIn = async (who) => (await who.request("GET", "/me")).status === 200;

test("a sign-in link works once, and gives a cookie that scripts and other sites can't use", async () => {
  const token = tokenOf(await service.signInLink());
  refused(
    await stranger.request("POST", "/session", { token }, { origin: "http://elsewhere.test" }),
    403,
    /Origin/,
  );
  const cookie = (await stranger.request("POST", "/session", { token })).headers.get("set-cookie");
  assert.match(cookie, /; HttpOnly; SameSite=Strict$/);
  refused(await stranger.request("POST", "/session", { token }), 401, /used/);

  const browser = visitor(service, { cookie: `other=1; ${cookie.split(";")[0]}` });
  assert.equal((await browser.call("GET", "/me")).owner, true);
  for (const origin of [null, "null", "http://elsewhere.test", "http://127.0.0.1:1"])
    refused(await browser.request("POST", "/signin-links", {}, { origin }), 403, /Origin/);
  await browser.call("DELETE", "/session");
  refused(await browser.request("GET", "/studies"), 401, /sign-in/);
});

test("an invitation works once, within a week, and the password then signs its member in", async () => {
  const token = tokenOf((await service.call("POST", "/members", { name: " Zoë " })).url);
  refused(await service.request("POST", "/members", { name: "zoe\u0308" }), 409, /already/);
  refused(await service.request("POST", "/members", { name: " \t" }), 422, /name/);
  refused(await signIn("Zoë", PASSWORD), 401, /name or the password/);
  assert.deepEqual(await stranger.call("POST", "/invitation", { token }), { name: "Zoë" });
  const accept = (password, given = token) =>
    stranger.request("POST", "/invitation/accept", { token: given, password });
  refused(await accept("too short"), 422, /at least 10/);
  const both = await Promise.all([accept("crème brûlée"), accept("crème brûlée")]);
  assert.deepEqual(both.map(({ status }) => status).sort(), [200, 401]);

  const browser = await browserAfter(service, "/session/password", {
    name: "zoë",
    password: "crème brûlée".normalize("NFD"),
  });
  assert.deepEqual(
    { ...(await browser.call("GET", "/me")), id: "" },
    { id: "", name: "Zoë", owner: false, has_password: true, allowances: [] },
  );
  assert.deepEqual((await signIn("Zoë", "wrong")).body, (await signIn("nobody", "wrong")).body);

  const late = tokenOf((await service.call("POST", "/members", { name: "late" })).url);
  await service.sql(
    "UPDATE credential SET expires_at = expires_at - interval '7 days' WHERE kind = 'invitation'",
  );
  refused(await accept(PASSWORD, late), 401, /expired/);
});

test("a new password needs the old one or a new invitation, and signs other browsers out", async () => {
  const member = await designer(service, "changer");
  const second = await browserAfter(service, "/session/password", { name: "changer", password: PASSWORD });
  const change = (body) =>
    member.browser.request("PUT", "/me/password", { password: "another password", ...body });
  refused(await change({}), 422, /current/);
  refused(await change({ current: "wrong" }), 422, /current/);
  assert.equal((await change({ current: PASSWORD })).status, 204);
  assert.deepEqual(await Promise.all([member.browser, second, member].map(isIn)), [true, false, true]);
  assert.equal((await signIn("changer", PASSWORD)).status, 401);

  const invite = async () => tokenOf((await service.call("POST", `/members/${member.id}/invitation`)).url);
  const [replaced, token] = [await invite(), await invite()];
  refused(await stranger.request("POST", "/invitation", { token: replaced }), 401, /invitation/);
  await browserAfter(service, "/invitation/accept", { token, password: "a third password" });
  assert.equal(await isIn(member.browser), false);
  assert.equal((await signIn("changer", "a third password")).status, 200);
});

test("a designer's sign-in link signs in the designer, and keys are each member's own", async () => {
  const member = await designer(service, "keyed");
  const browser = await browserAfter(service, "/session", { token: tokenOf(await member.signInLink()) });
  assert.equal((await browser.call("GET", "/me")).name, "keyed");
  const [ownerKey] = (await service.call("GET", "/keys")).keys;
  assert.equal(ownerKey.name, "owner.key");
  assert.deepEqual(
    (await member.call("GET", "/keys")).keys.map(({ name }) => name),
    ["Tests"],
  );
  refused(await member.request("DELETE", `/keys/${ownerKey.id}`), 404, /no API key/);
  refused(await member.request("POST", "/keys", { name: "m", scope: "metrics" }), 403, /owner/);
  for (const listed of (await member.call("GET", "/members")).members)
    assert.deepEqual(Object.keys(listed), ["id", "name", "owner"]);
});

test("revoking a key ends whatever was made with it", async () => {
  const { id, key } = await service.call("POST", "/keys", { name: "Laptop" });
  const laptop = withKey(service, key);
  const browser = await browserAfter(service, "/session", { token: tokenOf(await laptop.signInLink()) });
  const child = withKey(service, (await browser.call("POST", "/keys", { name: "Child" })).key);
  assert.deepEqual(await Promise.all([laptop, browser, child].map(isIn)), [true, true, true]);
  await service.call("DELETE", `/keys/${id}`);
  assert.deepEqual(await Promise.all([laptop, browser, child, service].map(isIn)), [
    false,
    false,
    false,
    true,
  ]);
});

test("a removed designer's studies pass to the owner, and not to a namesake", async () => {
  const leaver = await designer(service, "leaver");
  const { id } = await draft(leaver);
  await service.call("DELETE", `/members/${leaver.id}`);
  assert.equal((await signIn("leaver", PASSWORD)).status, 401);
  assert.equal((await service.call("GET", `/studies/${id}`)).author, "owner");
  assert.deepEqual((await (await designer(service, "leaver")).call("GET", "/studies")).studies, []);
  refused(await service.request("DELETE", "/members/1"), 409, /owner/);
});

test("the database and the log hold no key, session or password", async () => {
  const { headers, browser } = await designer(service, "secretive");
  const stored = await service.sql(
    "SELECT encode(hash, 'escape') || c::text FROM credential c UNION ALL SELECT m::text FROM member m",
  );
  assert.match(stored, /\$argon2id\$v=19\$m=65536/);
  for (const secret of [
    service.key,
    headers.authorization.slice(7),
    browser.headers.cookie.split("=")[1],
    PASSWORD,
  ])
    assert.ok(!(stored + service.log).includes(secret));
});

test("the key, session and studies from before there were members become the owner's", async () => {
  const folder = new URL("../../db/migrations/", import.meta.url);
  const files = readdirSync(folder).sort();
  const migrations = (from, to) =>
    files.slice(from, to).map((name) => readFileSync(new URL(name, folder), "utf8"));
  // The functions name tables without their schema, so they find these.
  const found = await service.sql(`
    BEGIN; CREATE SCHEMA old; SET LOCAL search_path = old;
    ${migrations(0, 3).join("")}
    INSERT INTO credential VALUES ('k', 'key', 'infinity'), ('s', 'session', 'infinity');
    INSERT INTO study (name, mode, method, seed, subject, parameters, fixed, goal, crowd, budget)
    VALUES ('', 'map', 'classic', 1, '{}', '[]', '{}', '{}', '{}', 1);
    ${migrations(3, 5).join("")}
    SET LOCAL search_path = old, crowdtune;
    SELECT (authenticate('k', true, NULL, 'owner', 0)).is_owner, (authenticate('s', false, NULL, 'owner', 0)).is_owner,
           author_id = owner_id(), list_keys(owner_id()) #>> '{keys,0,name}' FROM study;
    ROLLBACK`);
  assert.equal(found, "t|t|t|owner.key");
});

test("each data folder keeps its own owner key, and a revoked one stays revoked", async () => {
  const set = (hash, holder) => service.sql(`SELECT set_owner_key('${hash}', '${holder}')`);
  const live = () =>
    service.sql(
      "SELECT string_agg(encode(hash, 'escape'), ' ' ORDER BY hash) FROM credential WHERE kind = 'key' AND length(hash) = 2",
    );
  for (const [hash, holder] of [
    ["a1", "a"],
    ["b1", "b"],
    ["b1", "c"],
    ["a2", "a"],
  ])
    await set(hash, holder);
  assert.equal(await live(), "a2 b1");
  await set("b2", "b");
  await service.sql("SELECT revoke_key(1, id) FROM credential WHERE hash = 'a2'");
  await set("a2", "a");
  assert.equal(await live(), "b2");
  assert.ok(await isIn(service));
});
