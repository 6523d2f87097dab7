import { element } from "../common/dom.js";
import { optionsOf } from "./options.js";

/** @typedef {{setOption: (options: object, how: object) => void, resize: () => void, dispose: () => void}} Canvas */

/** @type {{init: (view: HTMLElement) => Canvas}} */
const echarts = Reflect.get(window, "echarts");
const dark = matchMedia("(prefers-color-scheme: dark)");

/** An element that draws a chart, at its own size and in the colours of the page. */
export class ChartView {
  view = element("div", { class: "chart", role: "img", "data-kept": true });
  /** @type {Canvas | null} */
  #canvas = null;
  /** @type {import("../common/types.js").Chart | null} */
  #chart = null;

  /** @param {AbortSignal} signal Frees it. */
  constructor(signal) {
    const sizes = new ResizeObserver(() => (this.#canvas ? this.#canvas.resize() : this.#draw()));
    sizes.observe(this.view);
    dark.addEventListener("change", () => this.#draw(), { signal });
    signal.addEventListener("abort", () => {
      sizes.disconnect();
      this.#canvas?.dispose();
    });
  }

  /** @param {import("../common/types.js").Chart} chart */
  show(chart) {
    this.#chart = chart;
    const lastValues = chart.series.map(({ name, values }) => `${name} ${values.at(-1) ?? "none"}`);
    this.view.ariaLabel = `A ${chart.kind} chart of ${chart.series[0]?.values.length} points. Last: ${lastValues.join(", ")}`;
    this.#draw();
  }

  #draw() {
    if (this.#chart && this.view.clientWidth > 0) {
      this.#canvas ??= echarts.init(this.view);
      // Merging keeps the series that the user has switched off.
      this.#canvas.setOption(optionsOf(this.#chart, dark.matches), { replaceMerge: ["series"] });
    }
  }
}
