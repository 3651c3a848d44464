import { api, ApiError, messageOf, session } from "../api.js";
import { LightElement } from "../element.js";
import { icon } from "../icons.js";
import { html, keyed, nothing } from "../vendor/lit.js";
import { FileDrop } from "./file-drop.js";
import { followLink, navigate, setTitle } from "./router.js";
import { signedOutPage } from "./signed-out.js";
import { errorNotice, loading } from "./widgets.js";

/** @import { Service } from "../types.js" */

/**
 * The first route whose path matches is drawn, once its module has loaded.
 * @type {{path: RegExp, load: () => Promise<unknown>, draw: (app: DesignerApp, match: string[]) => unknown}[]}
 */
const ROUTES = [
  {
    path: /^\/studies\/([^/]+)\/?([^/]*)/,
    load: () => import("./study/study-page.js"),
    draw: (app, [, id, tab]) => keyed(id, html`<study-page .studyId=${id} .tab=${tab}></study-page>`),
  },
  {
    path: /^\/new/,
    load: () => import("./new/new-page.js"),
    draw: (app) => html`<new-page .files=${app.files} .service=${app.service}></new-page>`,
  },
  {
    path: /^\/settings/,
    load: () => import("./paid/settings-page.js"),
    draw: () => html`<settings-page></settings-page>`,
  },
  {
    path: /^\//,
    load: () => import("./home/home-page.js"),
    draw: () => html`<home-page></home-page>`,
  },
];

/** `<designer-app>`: signs the owner in, and draws the page that the address names. */
export class DesignerApp extends LightElement {
  static properties = {
    service: { state: true },
    signedOut: { state: true },
    error: { state: true },
    files: { state: true },
    page: { state: true },
  };

  #drop = new FileDrop(this, (files) => this.#startWith(files));

  constructor() {
    super();
    /** @type {Service | null} */
    this.service = null;
    this.signedOut = false;
    this.error = "";
    /** @type {File[] | null} Dropped or picked, for the new-study form. */
    this.files = null;
    /** @type {(() => unknown) | null} */
    this.page = null;
  }

  firstUpdated() {
    document.addEventListener("click", followLink);
    addEventListener("popstate", () => this.#route());
    // The sign-in link may well be opened in another tab.
    addEventListener("focus", () => this.signedOut && this.#connect());
    session.addEventListener("signedout", () => (this.signedOut = true));
    this.#route();
  }

  async #signIn() {
    const token = location.hash.slice(1);
    history.replaceState(null, "", "/");
    if (token) await api("POST", "/session", { token }).catch((error) => (this.error = messageOf(error)));
  }

  async #signOut() {
    try {
      await api("DELETE", "/session");
      this.signedOut = true;
    } catch (error) {
      this.error = messageOf(error);
    }
  }

  async #connect() {
    try {
      this.service = await api("GET", "/service");
      this.signedOut = false;
      this.error = "";
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 401)) this.error = messageOf(error);
    }
  }

  async #route() {
    if (location.pathname === "/signin") await this.#signIn();
    const path = location.pathname;
    const route = /** @type {(typeof ROUTES)[0]} */ (ROUTES.find((route) => route.path.test(path)));
    try {
      await Promise.all([route.load(), (!this.service || this.signedOut) && this.#connect()]);
    } catch {
      this.error = "This page couldn't be loaded. Check that crowdtune is running, then reload.";
      return;
    }
    if (path !== location.pathname) return;
    if (path !== "/new") this.files = null;
    if (this.service && !this.signedOut) this.error = "";
    const main = /** @type {HTMLElement} */ (this.querySelector("main"));
    const before = this.page && main.firstElementChild;
    this.page = () => route.draw(this, route.path.exec(path) ?? []);
    await this.updateComplete;
    if (before && !before.isConnected) {
      main.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
  }

  /** @param {File[]} files */
  #startWith(files) {
    if (this.signedOut) return;
    this.files = files;
    if (location.pathname !== "/new") navigate("/new");
  }

  #content() {
    if (this.signedOut) {
      setTitle("Sign in");
      return signedOutPage(this.error);
    }
    return html`${errorNotice(this.error)}${this.service && this.page ? this.page() : this.error ? nothing : loading}`;
  }

  render() {
    const actions = html`<nav class="row" aria-label="Main">
      <a class="button quiet" href="/new">${icon("plus")} New study</a>
      <a class="button quiet muted" href="/settings" aria-label="Settings"
        >${icon("key")}<span class="wide-only">Settings</span></a
      >
      <button class="quiet muted" @click=${this.#signOut}>Sign out</button>
    </nav>`;
    return html`
      <header class="top-bar">
        <a class="brand" href="/"><img src="/static/logo.svg" alt="" width="24" height="24" />crowdtune</a>
        ${this.service && !this.signedOut ? actions : nothing}
      </header>
      <main
        tabindex="-1"
        @files=${(/** @type {CustomEvent<File[]>} */ event) => this.#startWith(event.detail)}
      >
        ${this.#content()}
      </main>
      ${this.#drop.over ? html`<div class="drop-frame"></div>` : nothing}
    `;
  }
}

customElements.define("designer-app", DesignerApp);
