// The tabs of a study's page.

import { html } from "../../vendor/lit.js";
import "../insight/vote-tab.js";
import { canManage, isVote, pathOf } from "../studies.js";
import { tabs } from "../widgets.js";
import "./answers-tab.js";
import "./overview-tab.js";

/** @import { Study } from "../../types.js" */
/** @import { View } from "../../subjects/index.js" */

/** A blind vote is counted, not modelled. @param {Study} study */
const hasModel = (study) => !isVote(study);

/**
 * By the last part of the address. A tab is drawn once `load` is done and the study's view has opened. One
 * without a label is reached by links only. It exists for the studies that pass `when`.
 * @type {Record<string, {label?: string, when?: (study: Study) => boolean, load?: () => Promise<unknown>, draw: (study: Study, view: View | null) => unknown}>}
 */
export const TABS = {
  "": {
    label: "Overview",
    draw: (study, view) =>
      isVote(study)
        ? html`<vote-tab .study=${study} .view=${view}></vote-tab>`
        : html`<overview-tab .study=${study} .view=${view}></overview-tab>`,
  },
  explore: {
    label: "Explore",
    when: hasModel,
    load: () => import("../../explore/explore-page.js"),
    draw: (study, view) => html`<explore-page .study=${study} .view=${view}></explore-page>`,
  },
  insights: {
    label: "Insights",
    when: hasModel,
    load: () => import("../insight/insights-tab.js"),
    draw: (study, view) => html`<insights-tab .study=${study} .view=${view}></insights-tab>`,
  },
  report: {
    when: hasModel,
    load: () => import("../insight/report-tab.js"),
    draw: (study, view) => html`<report-tab .study=${study} .view=${view}></report-tab>`,
  },
  workers: {
    label: "Workers",
    when: canManage,
    load: () => import("../workers/workers-tab.js"),
    draw: (study, view) => html`<workers-tab .study=${study} .view=${view}></workers-tab>`,
  },
  answers: {
    label: "Answers",
    when: canManage,
    draw: (study) => html`<answers-tab .study=${study}></answers-tab>`,
  },
};

/** @type {(study: Study | null, tab: string) => boolean} */
export const hasTab = (study, tab) =>
  Object.hasOwn(TABS, tab) && (!study || (TABS[tab].when?.(study) ?? true));

/** @type {(study: Study, current: string) => unknown} */
export function tabLinks(study, current) {
  const pathTo = (/** @type {string} */ tab) => pathOf(study) + (tab && `/${tab}`);
  /** @type {[string, string][]} */
  const links = Object.entries(TABS).flatMap(([tab, { label }]) =>
    label && hasTab(study, tab) ? [[pathTo(tab), label]] : [],
  );
  return tabs("Study", links, pathTo(current));
}
