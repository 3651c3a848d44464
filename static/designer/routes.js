// The designer's pages, by their addresses.

import { html, keyed } from "../vendor/lit.js";
import { me } from "./team/me.js";

/** @import { Service } from "../types.js" */

/**
 * The first route whose path matches is drawn, once its module has loaded. An `open` one needs no sign-in.
 * @type {{path: RegExp, open?: boolean, ownersOnly?: boolean, load: () => Promise<unknown>, draw: (app: {files: File[] | null, service: Service | null}, match: string[]) => unknown}[]}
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
    draw: (app) => keyed(me.id, html`<new-page .files=${app.files} .service=${app.service}></new-page>`),
  },
  {
    path: /^\/settings/,
    load: () => import("./paid/settings-page.js"),
    draw: () => html`<settings-page></settings-page>`,
    ownersOnly: true,
  },
  {
    path: /^\/team/,
    load: () => import("./team/team-page.js"),
    draw: () => html`<team-page></team-page>`,
    ownersOnly: true,
  },
  {
    path: /^\/account/,
    load: () => import("./team/account-page.js"),
    draw: () => html`<account-page></account-page>`,
  },
  {
    path: /^\/invitation/,
    load: () => import("./team/invitation-page.js"),
    draw: () => keyed(location.hash, html`<invitation-page></invitation-page>`),
    open: true,
  },
  {
    path: /^\//,
    load: () => import("./home/home-page.js"),
    draw: () => html`<home-page></home-page>`,
  },
];

/** @param {string} path */
export const routeOf = (path) =>
  /** @type {(typeof ROUTES)[0]} */ (ROUTES.find((route) => route.path.test(path)));
