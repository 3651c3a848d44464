// The one place where the pages spend money.

import { api, ApiError, reasonOf } from "../../api.js";
import { html, nothing } from "../../vendor/lit.js";
import { PLATFORMS } from "../crowd/platforms.js";
import { showDialog, valuesOf } from "../dialogs.js";
import { count } from "../../format.js";
import { isVote, pathOf } from "../studies.js";
import { fetchMe, leftToSpend, me } from "../team/me.js";
import { errorNotice, figures } from "../widgets.js";
import { money } from "./money.js";
import { keyField, listPlatforms } from "./platform-keys.js";

/** @import { Study } from "../../types.js" */

/**
 * @typedef {{id: string, currency: string, total: number, expected: number, balance: number}} Price
 * @typedef {{kind: "places", answers: number, places: number, spare_places: number, tasks_per_worker: number, minutes: number, reward: number, hourly: number}} Places
 * @typedef {{kind: "bonus", bonus: number, workers: string[]}} Bonus
 * @typedef {Price & (Places | Bonus)} Quote
 */

const UNCLEAR =
  "No reply came, so this may or may not have gone through. Confirm again to be sure: it is charged only once.";

/** @param {Quote} quote */
function breakdown(quote) {
  const sum = (/** @type {number} */ amount) => money(amount, quote.currency);
  const [people, each] =
    quote.kind === "bonus" ? [quote.workers.length, quote.bonus] : [quote.places, quote.reward];
  const fees = quote.expected - people * each;
  const pay = `${count(people, "person", "people")} at ${sum(each)}`;
  const work =
    quote.kind === "places" &&
    `${count(quote.tasks_per_worker, "task")} each in about ${quote.minutes} minutes, which is ${sum(quote.hourly)} an hour`;
  const spares =
    quote.kind === "places" &&
    quote.spare_places > 0 &&
    `With ${count(quote.spare_places, "spare place")}, bought only to replace people who stop early`;
  return figures([
    { label: pay, note: work, value: sum(people * each) },
    // A later quote is for the whole study less what is bought already, which may be more than was used.
    { label: fees < 0 ? "Fees, less what is already bought" : "Platform fees", value: sum(fees) },
    { label: "Expected cost", value: sum(quote.expected), strong: true },
    { label: "At most", note: spares, value: sum(quote.total), strong: true },
    me.owner
      ? { label: "Your balance", value: sum(quote.balance) }
      : { label: "Left of your limit", value: sum(leftToSpend(me, quote.currency)) },
  ]);
}

/**
 * Shows the price of a request, and carries it out if it is confirmed.
 * @param {Study} study
 * @param {{answers?: number, map?: boolean} | {bonus: number, workers: string[]}} request
 * @returns {Promise<Study | null>} Null if the dialog was closed first.
 */
export function buy(study, request) {
  const path = pathOf(study);
  const { label } = PLATFORMS[study.crowd.platform];
  const { dialog, update } = showDialog(`Price on ${label}`, nothing, "quote");
  /** @type {Promise<Study | null>} */
  let bought = Promise.resolve(null);

  /** @type {(content: unknown, actions: unknown) => unknown} */
  const show = (content, actions) =>
    update(
      html`<div class="stack">
        ${content}
        <div class="row end"><button @click=${() => dialog.close()}>Back</button>${actions}</div>
      </div>`,
    );

  /** @param {unknown} error */
  const refuse = (error) =>
    show(
      html`${errorNotice(reasonOf(error))}
        <p class="hint">
          Nothing was
          spent${study.state === "draft" && !isVote(study) ? ", and the study is kept as a draft" : ""}. Your
          ${me.owner ? "key and balance are" : "limit is"} under
          <a href="/settings" target="_blank">Settings</a>.
        </p>`,
      html`<button class="primary" @click=${price}>Try again</button>`,
    );

  /** @type {(quote: Quote, state?: {busy?: boolean, error?: string}) => unknown} */
  const offer = (quote, { busy, error } = {}) =>
    show(
      html`${study.simulated ? html`<p class="notice warn">This is a fake ${label}, so the money isn't real.</p>` : nothing}
        ${breakdown(quote)}
        <p class="hint">
          ${quote.kind === "bonus" ? "A bonus can't be taken back." : "Keep crowdtune running until the study is settled: it shows the tasks and pays the workers."}
        </p>
        ${errorNotice(error)}`,
      html`<button class="primary" ?disabled=${busy} @click=${() => confirm(quote)}>
        Confirm: spend up to ${money(quote.total, quote.currency)}
      </button>`,
    );

  // A failure keeps this quote on offer: confirming it twice is harmless, while a second quote would be paid too.
  /** @param {Quote} quote */
  async function confirm(quote) {
    offer(quote, { busy: true });
    const sent = api("POST", `${path}/quotes/${quote.id}/confirm`, { total: quote.total });
    bought = sent.catch(() => null);
    await sent.then(
      () => dialog.close(),
      (error) =>
        offer(quote, { error: error instanceof ApiError && error.transient ? UNCLEAR : reasonOf(error) }),
    );
  }

  async function price() {
    show(
      html`<p class="row muted" role="status"><span class="spinner"></span>Asking for the price…</p>`,
      nothing,
    );
    try {
      const form = me.owner && (await keyForm());
      if (form)
        return show(form, html`<button class="primary" form="platform-key">Save and see the price</button>`);
      const { id } = await api("POST", `${path}/quotes`, request);
      const [quote] = await Promise.all([api("GET", `${path}/quotes/${id}`), me.owner || fetchMe()]);
      offer(quote);
    } catch (error) {
      refuse(error);
    }
  }

  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  function saveKey(event) {
    event.preventDefault();
    api("PUT", `/platforms/${study.crowd.platform}`, valuesOf(event.target)).then(price, refuse);
  }

  /** The form for the platform's key, if the owner has yet to give one. */
  async function keyForm() {
    const { fake, platforms } = await listPlatforms();
    const account = platforms.find(({ platform }) => platform === study.crowd.platform);
    if (!account || account.has_key) return null;
    return html`<form id="platform-key" class="stack" @submit=${saveKey}>
      <p>
        To ask ${label} for a price, crowdtune needs your key. It is stored encrypted, and nothing is spent
        yet.
      </p>
      ${keyField(account, fake)}
    </form>`;
  }

  price();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(bought)));
}
