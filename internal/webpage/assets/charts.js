"use strict";

const charts = new Map();

function seriesColour(index) {
  const colours = theme("--series").split(/\s+/);
  return colours[index % colours.length];
}

function axis(label, more) {
  const line = { stroke: theme("--line"), width: 1 };
  return { label, stroke: theme("--faint"), grid: line, ticks: line, labelFont: "13px system-ui", ...more };
}

// chart draws into an element, and again when the width or the theme changes.
function chart(element, describe) {
  charts.get(element)?.plot.destroy();
  const [options, data] = describe();
  const plot = new uPlot({ width: element.clientWidth, height: 280, ...options }, data, element);
  charts.set(element, { plot, describe });
}

function redrawCharts() {
  for (const [element, { describe }] of [...charts]) chart(element, describe);
}

addEventListener("resize", redrawCharts);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redrawCharts);

const percent = (_, value) => (value == null ? "–" : value.toFixed(3) + "%");
const precise = (_, ticks) => ticks.map((tick) => (tick == null ? "" : +tick.toPrecision(7)));

// plot draws lines or dots over one x axis. Each series is {label, values, dots}.
function plot(element, x, y, series, height = 200) {
  const scale = (along) => ({ time: false, distr: along.log ? 3 : 1, range: along.range });
  const ticks = (along) => ({ values: along.names ? (_, all) => all.map((i) => along.names[i] ?? "") : precise, incrs: along.names && [1] });
  const shown = (_, value) => number(value, 3);
  chart(element, () => [
    {
      height, scales: { x: scale(x), y: scale(y) }, legend: { show: series.length > 1 },
      axes: [axis(x.label, { ...ticks(x), space: 60 }), axis(y.label, { ...ticks(y), size: 84 })],
      series: [
        { label: x.label, value: x.names ? (_, i) => x.names[i] ?? "–" : shown },
        ...series.map((s, i) => ({
          label: s.label, stroke: seriesColour(i), width: 2, value: shown,
          ...(s.dots ? { paths: () => null, points: { show: true, size: s.dots, fill: seriesColour(i) } } : { points: { show: false } }),
        })),
      ],
    },
    [x.values, ...series.map((s) => s.values)],
  ]);
}
