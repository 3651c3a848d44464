import { LightElement } from "../../element.js";
import { uPlot } from "../../vendor/uplot.js";
import { count, hedged, percent } from "../../format.js";

/** @import { Step } from "./evolution.js" */

const HEIGHT = 150;
const DARK = matchMedia("(prefers-color-scheme: dark)");

/**
 * `<convergence-plot .steps>`: the predicted share preferring each step's best to the start.
 * Fires `point` with the step under the pointer, or null.
 */
class ConvergencePlot extends LightElement {
  static properties = { steps: { attribute: false } };

  /** @type {uPlot | null} */
  #plot = null;
  #resizes = new ResizeObserver(() => this.#plot?.setSize({ width: this.clientWidth, height: HEIGHT }));
  #repaint = () => this.#plot?.redraw();

  constructor() {
    super();
    /** @type {Step[]} */
    this.steps = [];
  }

  connectedCallback() {
    super.connectedCallback();
    this.setAttribute("role", "img");
    this.#resizes.observe(this);
    this.listen(DARK, "change", this.#repaint);
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#resizes.disconnect();
    this.#plot?.destroy();
    this.#plot = null;
  }

  /** @returns {uPlot.Options} */
  #options() {
    const token = (/** @type {string} */ name) => () => getComputedStyle(this).getPropertyValue(name);
    const axis = { stroke: token("--muted"), font: `11px ${token("--font")()}`, ticks: { show: false } };
    const edge = { width: 0, points: { show: false } };
    return {
      width: this.clientWidth,
      height: HEIGHT,
      padding: [8, 12, 0, 0],
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
      scales: {
        x: { time: false, range: (_, __, most) => [0, most] },
        y: { range: (_, least) => [least < 0.25 ? 0 : least < 0.5 ? 0.25 : 0.5, 1] },
      },
      axes: [
        {
          ...axis,
          size: 22,
          grid: { show: false },
          incrs: [1, 10, 100, 1e3, 1e4, 1e5].flatMap((n) => [n, 2 * n, 5 * n]),
        },
        {
          ...axis,
          size: 40,
          incrs: [0.25],
          space: 10,
          grid: { stroke: token("--line"), width: 1 },
          values: (_, shares) => shares.map(percent),
        },
      ],
      series: [{}, edge, edge, { stroke: token("--accent"), width: 2, points: { show: false } }],
      bands: [{ series: [1, 2], fill: token("--band") }],
      hooks: { setCursor: [({ cursor }) => this.fire("point", this.steps[cursor.idx ?? -1] ?? null)] },
    };
  }

  updated() {
    const column = (/** @type {Exclude<keyof Step, "best">} */ key) => this.steps.map((step) => step[key]);
    /** @type {uPlot.AlignedData} */
    const data = [column("answers"), column("high"), column("low"), column("share")];
    if (this.#plot) this.#plot.setData(data);
    else if (this.isConnected) this.#plot = new uPlot(this.#options(), data, this);
    const last = this.steps[this.steps.length - 1];
    this.setAttribute(
      "aria-label",
      `Plot of the share preferring the best design to the start: ${hedged(last.share)} after ${count(last.answers, "answer")}`,
    );
  }
}

customElements.define("convergence-plot", ConvergencePlot);
