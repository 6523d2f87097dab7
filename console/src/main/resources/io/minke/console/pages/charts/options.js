// A chart as ECharts' options. It imports nothing, since a plot's own file holds it too.

/** @typedef {import("../common/types.js").Chart} Chart */

const MOST_NAMED_BARS = 12;
const COLOURS = ["#2b7fd4", "#e8833a", "#2fa37c", "#d1495b", "#8f6fd0", "#b8962e", "#3aa9bd", "#8a8f98"];
const BRIEF = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 5 });

/** @type {(value: number) => string} */
const tick = (value) => (Math.abs(value) >= 1e5 ? BRIEF.format(value) : String(Number(value.toPrecision(8))));

/** @type {(chart: Chart, dark: boolean) => object} */
export function optionsOf(chart, dark) {
  const text = { color: dark ? "#aab4c2" : "#4d5867" };
  const title = chart.titles[0] ?? "";
  const named = chart.series.length > 1 && !["surface", "candlestick"].includes(chart.kind);
  const labels = chart.labels ?? chart.series[0]?.values.map((_, index) => index) ?? [];
  return {
    animation: false,
    color: COLOURS,
    textStyle: text,
    title: { text: title, left: "center", textStyle: { ...text, fontSize: 15 } },
    legend: { show: named, type: "scroll", top: title ? 28 : 0, textStyle: text, itemWidth: 14, itemHeight: 8 },
    // Drawn on the canvas, so that no name is ever read as HTML.
    tooltip: {
      renderMode: "richText",
      confine: true,
      trigger: /pie|scatter|surface/.test(chart.kind) ? "item" : "axis",
    },
    grid: {
      containLabel: true,
      left: 12,
      right: chart.kind === "surface" ? 90 : 36 + (chart.ownAxes ? 44 * (chart.series.length - 2) : 0),
      top: 12 + (title ? 28 : 0) + (named ? 24 : 0) + (chart.titles[2] ? 24 : 0),
      bottom: chart.titles[1] ? 30 : 6,
    },
    ...(chart.kind === "pie" ? pie(chart, labels, text) : onAxes(chart, labels, text, dark ? "#2a3340" : "#e6eaf0")),
  };
}

/** @type {(chart: Chart, labels: unknown[], text: object) => object} */
function pie({ series }, labels, text) {
  const data = series[0].values.map((value, index) => ({ name: String(labels[index]), value }));
  return { series: [{ type: "pie", name: series[0].name, radius: "62%", label: text, data }] };
}

/** @type {(chart: Chart, labels: unknown[], text: object, rule: string) => object} */
function onAxes(chart, labels, text, rule) {
  const { kind, series, titles } = chart;
  const hasBars = /column|bar|histogram/.test(kind);
  const measured =
    /line|area|scatter/.test(kind) && !chart.stacked && labels.every((label) => typeof label === "number");
  const numbers = { type: "value", splitLine: { lineStyle: { color: rule } }, axisLabel: { ...text, formatter: tick } };
  const names = labels.map((label) =>
    kind === "histogram" ? String(Number(Number(label).toPrecision(4))) : String(label ?? ""),
  );
  // A few bars cannot be told apart unless each has its name.
  const spacing = hasBars && names.length <= MOST_NAMED_BARS ? { interval: 0, fontSize: 11 } : {};
  const categories = {
    type: "category",
    data: names,
    axisLabel: { ...text, hideOverlap: true, margin: 10, ...spacing },
  };
  const along = measured ? { ...numbers, scale: true } : categories;
  const across = { ...numbers, scale: !hasBars && kind !== "area" };
  const below = { name: titles[1], nameLocation: "middle", nameGap: 30 };
  const axes = {
    xAxis: { ...(kind === "bar" ? across : along), ...below },
    yAxis: { ...(kind === "bar" ? { ...along, inverse: true } : across), name: titles[2] },
  };
  if (kind === "candlestick") {
    const [open, high, low, close] = series.map((one) => one.values);
    const itemStyle = { color: COLOURS[2], borderColor: COLOURS[2], color0: COLOURS[3], borderColor0: COLOURS[3] };
    const data = labels.map((_, row) => [open[row], close[row], low[row], high[row]]);
    return { ...axes, series: [{ type: kind, barMaxWidth: 16, itemStyle, data }] };
  }
  if (kind === "surface") {
    return { ...axes, ...heatMap(chart, text) };
  }
  const ownAxes = series.map((_, index) => ({
    ...across,
    position: index ? "right" : "left",
    offset: 56 * Math.max(0, index - 1),
    splitLine: { show: false },
    axisLabel: { color: COLOURS[index % COLOURS.length], formatter: tick },
  }));
  return {
    ...axes,
    ...(chart.ownAxes && { yAxis: ownAxes }),
    series: series.map(({ name, values }, index) => ({
      name,
      type: hasBars ? "bar" : kind === "scatter" ? kind : "line",
      data: measured ? values.map((value, row) => [labels[row], value]) : values,
      yAxisIndex: chart.ownAxes ? index : 0,
      stack: chart.stacked ? "all" : undefined,
      areaStyle: kind === "area" ? { opacity: 0.25 } : undefined,
      showSymbol: values.length < 40,
      symbolSize: 5,
      lineStyle: { width: 1.5 },
      ...(kind === "histogram" ? { barCategoryGap: "4%" } : { barMaxWidth: 56 }),
    })),
  };
}

/** @type {(chart: Chart, text: object) => object} */
function heatMap({ series, titles }, text) {
  const data = series.flatMap(({ values }, column) => values.map((value, row) => [row, column, value]));
  const heights = series.flatMap(({ values }) => values.filter((value) => value !== null)).sort((a, b) => a - b);
  const scale = { min: heights[0] ?? 0, max: heights.at(-1) ?? 1, text: [titles[3] ?? "", ""], calculable: true };
  return {
    yAxis: { type: "category", data: series.map((one) => one.name), name: titles[2] },
    visualMap: { ...scale, right: 0, top: "middle", textStyle: text, inRange: { color: ["#dcebfa", "#0b3f78"] } },
    series: [{ type: "heatmap", data }],
  };
}
