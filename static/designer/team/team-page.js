import { api } from "../../api.js";
import { icon } from "../../icons.js";
import { html, nothing } from "../../vendor/lit.js";
import { ActingElement } from "../acting-element.js";
import { ask, showDialog } from "../dialogs.js";
import { menu } from "../menu.js";
import { money, moneyInput, toMinorUnits } from "../paid/money.js";
import { listPlatforms } from "../paid/platform-keys.js";
import { reachWarning } from "../reach.js";
import { setTitle } from "../router.js";
import { errorNotice, loading } from "../widgets.js";
import { roster, settingsHead, shownOnce } from "./parts.js";

/** @import { Member } from "./me.js" */

/** @param {Member} member */
function standing({ owner, has_password, allowances }) {
  if (owner) return "That's you";
  const limits = allowances
    .filter(({ limit }) => limit > 0)
    .map(({ currency, limit, spent }) => `${money(spent, currency)} of ${money(limit, currency)} used`);
  return [...(has_password ? [] : ["Invited"]), ...(limits.length ? limits : ["Can't spend"])].join(" · ");
}

/** @type {(member: Member, currency: string) => unknown} */
function limitField({ allowances }, currency) {
  const { limit = 0, spent = 0 } = allowances.find((each) => each.currency === currency) ?? {};
  return html`<label class="field">
    Limit in ${currency} ${moneyInput(currency, { value: limit, placeholder: "No spending", least: 0 })}
    <span class="hint">This includes the ${money(spent, currency)} used so far.</span>
  </label>`;
}

/** `<team-page>`: where the owner invites and removes designers, and lets them spend. */
class TeamPage extends ActingElement {
  /** @type {Member[] | null} */
  #members = null;

  connectedCallback() {
    super.connectedCallback();
    setTitle("Team");
    this.#load();
  }

  #load() {
    return this.attempt(async () => (this.#members = (await api("GET", "/members")).members));
  }

  /** @type {(path: string, body?: object) => Promise<void>} */
  async #invite(path, body) {
    const { reach } = await api("GET", "/service");
    const { name, url } = await api("POST", path, body);
    await this.#load();
    showDialog(
      `Link for ${name}`,
      html`<div class="stack">
        <p>Send it to them alone. With it they choose a password, once, within a week.</p>
        ${shownOnce("Invitation link", url)} ${reachWarning(reach)}
      </div>`,
    );
  }

  #inviteNew() {
    ask({
      title: "Invite a designer",
      fields: html`<label class="field">
        Name <input name="name" required maxlength="200" autocomplete="off" autofocus />
        <span class="hint">They sign in with it. An email address will do, but nothing is mailed.</span>
      </label>`,
      confirm: "Make the link",
      run: (values) => this.#invite("/members", values),
    });
  }

  /** @param {Member} member */
  async #allow(member) {
    const { platforms } = await listPlatforms();
    const named = [...platforms, ...member.allowances].flatMap(({ currency }) => currency ?? []);
    const title = `Spending by ${member.name}`;
    if (named.length === 0) {
      showDialog(
        title,
        html`<p>First add a key under <a href="/settings">Platforms</a>. A limit is in its currency.</p>`,
      );
      return;
    }
    ask({
      title,
      fields: html`<p>Each price that they confirm counts in full, spare places included.</p>
        ${[...new Set(named)].map((currency) => limitField(member, currency))}`,
      confirm: "Save",
      run: async (values) => {
        for (const [currency, typed] of Object.entries(values)) {
          await api("PUT", `/members/${member.id}/allowance`, { currency, limit: toMinorUnits(typed) });
        }
        await this.#load();
      },
    });
  }

  /** @param {Member} member */
  #remove({ id, name }) {
    ask({
      title: `Remove ${name}?`,
      fields: html`<p>
          They are signed out, and their API keys and read-only links stop working. Their studies become
          yours, and go on.
        </p>
        <p class="hint">
          They may still have a running study's link for workers. You can replace it under Share.
        </p>`,
      confirm: "Remove",
      danger: true,
      run: () => api("DELETE", `/members/${id}`).then(() => this.#load()),
    });
  }

  /** @param {Member} member */
  #menu(member) {
    const invitation = {
      label: member.has_password ? "Link for a new password" : "New invitation link",
      run: () => this.attempt(() => this.#invite(`/members/${member.id}/invitation`)),
    };
    const items = [
      { label: "Spending…", run: () => this.attempt(() => this.#allow(member)) },
      invitation,
      { label: "Remove…", run: () => this.#remove(member), danger: true },
    ];
    const label = html`${icon("more")}<span class="visually-hidden">Actions for ${member.name}</span>`;
    return member.owner && !member.has_password
      ? nothing
      : menu(label, "small", member.owner ? [invitation] : items);
  }

  render() {
    if (!this.#members) return this.error ? errorNotice(this.error) : loading;
    return html`${settingsHead("/team")} ${errorNotice(this.error)}
      <section class="card stack">
        <div class="row spread">
          <h2>Team</h2>
          <button class="primary" @click=${this.#inviteNew}>${icon("plus")} Invite a designer…</button>
        </div>
        <p class="hint">
          Designers see only their own studies and those shared with them, and spend only up to a limit that
          you set. You see every study.
        </p>
        ${roster(this.#members.map((member) => ({ name: member.name, note: standing(member), controls: this.#menu(member) })))}
      </section>`;
  }
}

customElements.define("team-page", TeamPage);
