import { api, ApiError, messageOf, session } from "../api.js";
import { LightElement } from "../element.js";
import { icon } from "../icons.js";
import { html, nothing } from "../vendor/lit.js";
import { importArchive, isArchive } from "./archives.js";
import { FileDrop } from "./file-drop.js";
import { followLink, navigate, setTitle } from "./router.js";
import { routeOf } from "./routes.js";
import { pathOf } from "./studies.js";
import { fetchMe, me } from "./team/me.js";
import "./team/sign-in-page.js";
import { errorNotice, loading } from "./widgets.js";

/** @import { Service } from "../types.js" */

const FORM_KEPT =
  "Your sign-in has ended. Your new study is kept while you sign in here, or open a sign-in link in another tab.";

/** Throws any other error again. A valid sign-in is never limited, so a 429 is for one that has ended. @param {unknown} error */
function unlessSignedOut(error) {
  if (!(error instanceof ApiError && [401, 429].includes(error.status))) throw error;
}

/** `<designer-app>`: signs the visitor in, and draws the page that the address names. */
class DesignerApp extends LightElement {
  static properties = {
    service: { state: true },
    visitor: { state: true },
    error: { state: true },
    files: { state: true },
    page: { state: true },
  };

  #drop = new FileDrop(this, (files) => this.#startWith(files));
  #connecting = false;
  /** Whether the New study form waits, hidden, for its designer to sign in again. */
  #keepsForm = false;

  constructor() {
    super();
    /** @type {Service | null} */
    this.service = null;
    /** @type {"member" | "guest" | "stranger" | null} A guest has a read-only link to this page's study. Null until known. */
    this.visitor = null;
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
    addEventListener("focus", () => this.visitor === "stranger" && this.#route());
    session.addEventListener("signedout", () => {
      if (this.#connecting) return;
      if (this.visitor === "guest") this.#recheckLink();
      else if (this.visitor === "member") this.#shutOut(location.pathname === "/new");
    });
    this.#route();
  }

  /** @param {boolean} keepsForm */
  #shutOut(keepsForm) {
    this.#keepsForm = keepsForm;
    if (!keepsForm) this.files = null;
    this.visitor = "stranger";
  }

  async #recheckLink() {
    await this.#connect();
    if (this.visitor === "stranger") this.error = "This read-only link no longer works. Ask for a new one.";
  }

  /**
   * Trades the secret of a sign-in link or a read-only link for a cookie, and takes it out of the address. Gives the
   * reason if it is refused.
   * @param {boolean} isReadOnly
   */
  async #openLink(isReadOnly) {
    const token = location.hash.slice(1);
    history.replaceState(null, "", "/");
    try {
      const opened = token && (await api("POST", isReadOnly ? "/session/view" : "/session", { token }));
      if (opened.study) history.replaceState(null, "", pathOf({ id: opened.study }));
      this.visitor = null;
      return "";
    } catch (error) {
      return messageOf(error);
    }
  }

  async #signOut() {
    try {
      await api("DELETE", "/session");
    } catch (error) {
      if (this.visitor === "member") return void (this.error = messageOf(error));
    }
    this.#shutOut(false);
    this.requestUpdate();
  }

  async #identify() {
    // Both must have settled, or a late 401 would be taken for the end of a sign-in.
    const before = me.id;
    const asked = [api("GET", "/service"), fetchMe()];
    await Promise.allSettled(asked);
    if (me.id !== before) this.files = null;
    try {
      [this.service] = await Promise.all(asked);
      return "member";
    } catch (error) {
      unlessSignedOut(error);
    }
    const study = /^\/studies\/\d+/.exec(location.pathname)?.[0];
    return study && (await api("GET", study).catch(unlessSignedOut)) ? "guest" : "stranger";
  }

  async #connect() {
    this.#connecting = true;
    try {
      this.visitor = await this.#identify();
      if (this.visitor === "member") this.error = "";
    } catch (error) {
      this.error = messageOf(error);
    }
    this.#connecting = false;
  }

  async #route() {
    const isReadOnly = location.pathname === "/view";
    const refusal = isReadOnly || location.pathname === "/signin" ? await this.#openLink(isReadOnly) : "";
    const path = location.pathname;
    const route = routeOf(path);
    const isKnown = this.visitor === "member" || (this.visitor === "guest" && path.startsWith("/studies/"));
    try {
      await Promise.all([route.load(), isKnown || route.open || this.#connect()]);
    } catch {
      this.error = "This page couldn't be loaded. Check that crowdtune is running, then reload.";
      return;
    }
    if (path !== location.pathname) return;
    if (route.ownersOnly && this.visitor === "member" && !me.owner)
      return navigate("/account", { replace: true });
    if (path !== "/new") this.files = null;
    this.#keepsForm &&= path === "/new";
    if (isKnown) this.error = "";
    // A spent sign-in link is no matter to someone who is signed in.
    if (refusal && (isReadOnly || this.visitor !== "member")) this.error = refusal;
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
    if (this.visitor !== "member") return;
    if (isArchive(files[0])) return importArchive(files[0]);
    this.files = files;
    if (location.pathname !== "/new") navigate("/new");
  }

  #content() {
    const { open } = routeOf(location.pathname);
    const isShutOut = this.visitor === "stranger" && !open;
    const hasPage = isShutOut ? this.#keepsForm : this.visitor || open;
    const page = hasPage && this.page ? this.page() : isShutOut || this.error ? nothing : loading;
    if (isShutOut) setTitle("Sign in");
    else if (this.#keepsForm) setTitle("New study");
    const signIn = html`<sign-in-page
      .refusal=${this.error || (this.#keepsForm ? FORM_KEPT : "")}
      @signedin=${this.#route}
    ></sign-in-page>`;
    return html`${isShutOut ? signIn : errorNotice(this.error)}${page}`;
  }

  render() {
    const actions = html`<nav class="row" aria-label="Main">
      <a class="button quiet" href="/new">${icon("plus")} New study</a>
      <a class="button quiet muted" href=${me.owner ? "/settings" : "/account"} aria-label="Settings"
        >${icon("key")}<span class="wide-only">Settings</span></a
      >
      <button class="quiet muted" @click=${this.#signOut}>Sign out</button>
    </nav>`;
    return html`
      <header class="top-bar">
        <a class="brand" href="/"><img src="/static/logo.svg" alt="" width="24" height="24" />crowdtune</a>
        ${this.visitor === "member" ? actions : nothing}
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
