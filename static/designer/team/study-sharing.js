import { api } from "../../api.js";
import { html, live, nothing } from "../../vendor/lit.js";
import { showDialog } from "../dialogs.js";
import { day } from "../../format.js";
import { reachWarning } from "../reach.js";
import { pathOf } from "../studies.js";
import { errorNotice, loading } from "../widgets.js";
import { ActingElement } from "../acting-element.js";
import { me } from "./me.js";
import { revokeButton, roster, shownOnce } from "./parts.js";

/** @import { Service, Study } from "../../types.js" */
/** @import { Member } from "./me.js" */

/**
 * @typedef {object} Sharing
 * @property {string} author
 * @property {{id: string, access: string}[]} members
 * @property {{id: string, name: string, by: string, created_at: string}[]} links
 */

const ACCESS = { "": "No access", view: "Can view", manage: "Can manage" };

/** `<study-sharing path>`: the colleagues and read-only links that the study at `path` is shared with. */
class StudySharing extends ActingElement {
  static properties = { path: {} };

  /** @type {Sharing | null} */
  #sharing = null;
  /** @type {Member[]} */
  #members = [];
  /** @type {Service["reach"]} */
  #reach = "public";
  /** @type {{id: string, url: string} | null} */
  #newLink = null;
  /** Changes are sent in turn, so that the last one picked is the one that holds. */
  #changes = Promise.resolve();

  constructor() {
    super();
    this.path = "";
  }

  firstUpdated() {
    this.attempt(async () => {
      const replies = await Promise.all(
        [`${this.path}/sharing`, "/members", "/service"].map((path) => api("GET", path)),
      );
      [this.#sharing, { members: this.#members }, { reach: this.#reach }] = replies;
    });
  }

  /** @type {(method: string, part: string, body?: object) => Promise<void>} */
  #change(method, part, body) {
    const send = async () => (this.#sharing = await api(method, `${this.path}/sharing/${part}`, body));
    return (this.#changes = this.#changes.then(() => this.attempt(send)));
  }

  /** @param {object} values */
  async #addLink(values) {
    this.#newLink = await api("POST", `${this.path}/sharing/links`, values);
    this.#sharing = await api("GET", `${this.path}/sharing`);
  }

  /** @type {(member: Member, sharing: Sharing) => Parameters<typeof roster>[0][0]} */
  #colleague({ id, name, owner }, { author, members }) {
    if (id === author || owner)
      return { name, note: id === author ? "Made this study" : "Manages every study" };
    const access = members.find((each) => each.id === id)?.access ?? "";
    /** @param {{target: HTMLSelectElement}} event */
    const picked = ({ target: { value } }) =>
      this.#change(value ? "PUT" : "DELETE", `members/${id}`, value ? { access: value } : undefined);
    const controls = html`<select aria-label="Access for ${name}" @change=${picked}>
      ${Object.entries(ACCESS).map(([value, label]) => html`<option value=${value} .selected=${live(value === access)}>${label}</option>`)}
    </select>`;
    return { name, note: id === me.id ? "That's you" : "", controls };
  }

  render() {
    const sharing = this.#sharing;
    if (!sharing) return this.error ? errorNotice(this.error) : loading;
    const links = sharing.links.map(({ id, name, by, created_at }) => ({
      name,
      note: `Made by ${by}, ${day(created_at)}`,
      controls: revokeButton(name, () => this.#change("DELETE", `links/${id}`)),
    }));
    const fresh = sharing.links.some(({ id }) => id === this.#newLink?.id) && this.#newLink;
    const alone = html`<p>Only you. <a href="/team">Invite designers</a> to share with them.</p>`;
    return html`<div class="stack">
      <p class="hint">
        To view is to see the design and its results, but nothing of workers, their link or money. To manage
        is to do all that you can.
      </p>
      ${errorNotice(this.error)}
      <h3>Colleagues</h3>
      ${this.#members.length > 1 ? roster(this.#members.map((member) => this.#colleague(member, sharing))) : alone}
      <h3 class="ruled">Read-only links</h3>
      ${roster(links)}
      ${fresh ? [shownOnce("Read-only link", fresh.url), reachWarning(this.#reach)] : nothing}
      <form class="field-and-button" @submit=${this.submit((values) => this.#addLink(values))}>
        <input
          name="name"
          maxlength="200"
          autocomplete="off"
          aria-label="Who is the link for?"
          placeholder="Who is it for?"
        />
        <button>Make a link</button>
      </form>
      <p class="hint">Anyone who has such a link can view the study, with no account, until you revoke it.</p>
    </div>`;
  }
}

customElements.define("study-sharing", StudySharing);

/** @param {Study} study */
export const showSharing = (study) =>
  showDialog("Who can see this study", html`<study-sharing path=${pathOf(study)}></study-sharing>`);
