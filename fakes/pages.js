// The fakes' own pages. They run no script.
import { html } from "./html.js";
import { isOpen, isUnderWay, placesTaken, sum } from "./market.js";

/** @import { Clickworker, Microworkers, Sona, Visit } from "./link-platforms.js" */
/** @import { Study, Submission } from "./market.js" */
/** @import { PayingPlatform } from "./site.js" */

/**
 * @param {string} title
 * @param {unknown} content
 * @param {number} status
 * @returns {import("./http.js").Reply}
 */
function page(title, content, status) {
  const { source } = html`<!doctype html>
    <html lang="en">
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>${title}</title>
      <link rel="stylesheet" href="/pages.css" />
      <header>
        <b>Fake.</b> No real platform, people or money. All of this is forgotten when you stop it.
      </header>
      <main>
        <h1>${title}</h1>
        ${content}
      </main>
    </html>`;
  const headers = {
    "content-type": "text/html; charset=utf-8",
    "content-security-policy": "default-src 'none'; style-src 'self'; frame-ancestors 'none'",
    "cache-control": "no-store",
  };
  return { status, headers, text: source };
}

/** @type {(title: string, message: string, status?: number) => import("./http.js").Reply} */
export const noticePage = (title, message, status = 200) =>
  page(
    title,
    html`<p>${message}</p>
      <p><a href="/">Back to the fake platforms</a></p>`,
    status,
  );

/** @type {(platform: PayingPlatform, cents: number) => string} */
const money = ({ currency }, cents) => (cents / 100).toLocaleString("en", { style: "currency", currency });

/** @type {(headings: string[], rows: unknown[][]) => unknown} */
function table(headings, rows) {
  if (rows.length === 0) return "";
  return html`<table>
    <tr>
      ${headings.map((heading) => html`<th>${heading}</th>`)}
    </tr>
    ${rows.map(
      (cells) =>
        html`<tr>
          ${cells.map((cell) => html`<td>${cell}</td>`)}
        </tr>`,
    )}
  </table>`;
}

/** @type {(action: string, more: unknown) => unknown} */
const codeBox = (action, more) =>
  html`<form method="post" action="${action}">
    <input name="code" aria-label="Completion code" placeholder="Completion code" autocomplete="off" />
    <button>Submit</button>${more}
  </form>`;

/** @type {(platform: PayingPlatform, submission: Submission) => unknown[]} */
function submissionRow(platform, submission) {
  const path = `/submissions/${submission.id}`;
  const giveBack = html`<button formaction="${path}/return">Return</button>`;
  return [
    html`<code>${submission.participant}</code>`,
    submission.state,
    isUnderWay(submission) ? codeBox(`${path}/submit`, giveBack) : html`<code>${submission.code}</code>`,
    money(platform, sum(platform.paid(submission))),
  ];
}

/** @type {(platform: PayingPlatform, study: Study) => unknown} */
function studyCard(platform, study) {
  const actions = html`<form method="post" action="/studies/${study.id}/simulate">
    <button class="primary">Send in simulated participants</button>
    <button formaction="/studies/${study.id}/take" formtarget="_blank">Take a place yourself</button>
  </form>`;
  const rows = study.submissions.map((submission) => submissionRow(platform, submission));
  return html`<article>
    <h3>${study.name}</h3>
    <p>
      ${platform.status(study)} · ${placesTaken(study)} of ${study.places} places taken ·
      ${money(platform, study.reward)} each · ${study.fields.internal_name ?? study.fields.internalName}
    </p>
    ${isOpen(study) ? actions : ""} ${table(["Participant", "State", "Code", "Paid"], rows)}
  </article>`;
}

/** @param {PayingPlatform} platform */
function payingSection(platform) {
  const published = [...platform.studies.values()].filter(({ costs }) => costs.length > 0).reverse();
  const none = html`<article>
    <p>No study yet. Give crowdtune the key, and confirm a study's price.</p>
  </article>`;
  return html`<section>
    <h2>Fake ${platform.label}</h2>
    <p>
      Key <code>${platform.key}</code> · balance ${money(platform, platform.balance)}, of which
      ${money(platform, platform.available())} is not reserved
    </p>
    ${published.length > 0 ? published.map((study) => studyCard(platform, study)) : none}
  </section>`;
}

/** @type {(platform: Sona | Microworkers | Clickworker, setting: string, value: string) => unknown} */
function linkSection(platform, setting, value) {
  const path = `/links/${platform.label}`;
  const row = (/** @type {Visit} */ { worker, state, code }) => [
    html`<code>${worker}</code>`,
    state,
    "submit" in platform && state !== "accepted"
      ? codeBox(`${path}/submit`, html`<input type="hidden" name="worker" value="${worker}" />`)
      : html`<code>${code ?? "none needed"}</code>`,
  ];
  return html`<section>
    <h2>Fake ${platform.label}</h2>
    <p>${setting} <code>${value}</code></p>
    <article>
      <form method="post" action="${path}/simulate">
        <input
          name="link"
          required
          aria-label="The study's link for ${platform.label}"
          placeholder="The link that crowdtune gives you to post"
          value="${platform.link}"
        />
        <button>Send in a simulated participant</button>
        <button formaction="${path}/take" formtarget="_blank">Take a place yourself</button>
      </form>
      ${table(["Participant", "State", "Code"], platform.visits.map(row))}
    </article>
  </section>`;
}

/**
 * While simulated participants are at work, the page reloads itself.
 * @param {import("./server.js").Fakes} fakes
 * @param {{working: number, trouble: string}} crowd
 */
export function overviewPage(
  { url, prolific, connect, sona, microworkers, clickworker },
  { working, trouble },
) {
  const content = [
    html`<p>
      ${working > 0 ? "Simulated participants are at work." : "Try a paid study without an account."}
      <a href="/">Refresh</a>
    </p>`,
    trouble && html`<p role="alert">A simulated participant gave up: ${trouble}</p>`,
    [prolific, connect].map(payingSection),
    linkSection(sona, "Completion URL", sona.completionUrl(url)),
    linkSection(microworkers, "VCODE secret", microworkers.secret),
    linkSection(clickworker, "Completion code", clickworker.code),
  ];
  const reply = page("Fake crowd platforms", content, 200);
  if (working > 0) reply.headers.refresh = "1";
  return reply;
}
