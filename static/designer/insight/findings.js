// What the server has learnt about a study, beyond its best design.

import { api } from "../../api.js";
import { Remote } from "../../remote.js";
import { pathOf, usualExtension } from "../studies.js";

/** @import { Design, Study, Value } from "../../types.js" */
/** @import { Mark } from "../../explore/map-marks.js" */

/**
 * @typedef {{taste: string, best: Design}} Taste
 * @typedef {{groups: (Taste & {share: number, workers: string[]})[], compromise: Taste | null}} Groups
 * @typedef {{taste: string, choice: string, workers: number, answers: number, sample_share: number, weight: number, best: Design | null}} Segment
 * @typedef {{by: string | null, segments: Segment[], sample_best: Design | null}} Segments
 * @typedef {{alternatives: {design: Design, chance: number}[]}} Alternatives
 * @typedef {{more: number, gain: number, settled: boolean, share: number, low: number, high: number}} Outlook
 * @typedef {{name: string, importance: number, low: Value, high: Value, accepted?: Value[]}} Relevance
 * @typedef {{best: Design, parameters: Relevance[]}} Explanation
 * @typedef {{groups: Groups, segments: Segments, alternatives: Alternatives, outlook: Outlook, explanation: Explanation, marks: {marks: Mark[]}}} Replies By route.
 */

const GAP_MS = 1500;

/** The answers that are still to come, or else as many as an owner usually adds. @param {Study} study */
function answersAhead({ state, budget, spent, mode }) {
  if (state !== "finished" && budget.answers > spent) return budget.answers - spent;
  return usualExtension(mode);
}

/** Fetches each finding that its host reads, and again whenever the host's study changes. */
export class Findings {
  #host;
  /** @type {Map<keyof Replies, Remote<any>>} */
  #remotes = new Map();
  /** @type {Study | null} */
  #study = null;
  /** Counts the study's events, since groups, segments and the shares that add them up change after `fitted` has stopped. */
  #revision = 0;

  /** @param {import("lit").LitElement & {study: Study}} host */
  constructor(host) {
    this.#host = host;
  }

  /**
   * The latest reply of a route, or null until there is one.
   * @template {keyof Replies} Route
   * @param {Route} route
   * @returns {Replies[Route] | null}
   */
  read(route) {
    const { study } = this.#host;
    if (study !== this.#study) this.#revision++;
    this.#study = study;
    if (route === "segments" ? !study.audience?.by : study.fitted === 0) return null;
    const remote = this.#remotes.get(route) ?? new Remote(this.#host, GAP_MS);
    this.#remotes.set(route, remote);
    const query = route === "outlook" ? `?more=${answersAhead(study)}` : "";
    const trails = ["groups", "segments", "outlook"].includes(route);
    remote.want(trails ? this.#revision : [study.fitted, study.best, query], () =>
      api("GET", `${pathOf(study)}/${route}${query}`),
    );
    return remote.value;
  }

  /** Whether all that was read has come at least once. */
  get complete() {
    return [...this.#remotes.values()].every(({ value }) => value);
  }

  get error() {
    return [...this.#remotes.values()].find(({ error }) => error)?.error ?? "";
  }
}
