"use strict";

const LABEL_LENGTH = 14;

// shortNames keeps what tells names apart: it cuts what all begin and end with, and then the middle.
// Where that is not enough, a name gets its number.
function shortNames(names) {
  if (names.every((name) => name.length <= LABEL_LENGTH)) return names;
  const shared = (letters) => Math.max(0, letters[0].findIndex((letter, i) => letters.some((other) => other[i] !== letter)) - 3);
  const letters = names.map((name) => [...name]), head = shared(letters), tail = shared(letters.map((name) => name.toReversed()));
  const short = letters.map((name) => {
    const core = [...(head ? "…" : ""), ...name.slice(head, Math.max(head + 1, name.length - tail)), ...(tail ? "…" : "")];
    return (core.length <= LABEL_LENGTH ? core : [...core.slice(0, 6), "…", ...core.slice(-7)]).join("");
  });
  return short.map((name, i) => (short.indexOf(name) === short.lastIndexOf(name) ? name : `${i + 1}: ${name}`));
}

// byName is an x axis whose whole numbers stand for names.
function byName(label, names) {
  const short = shortNames(names), longest = short.reduce((most, name) => Math.max(most, name.length), 0);
  return {
    scale: { time: false, range: [-0.5, names.length - 0.5] },
    series: { label, value: (_, i) => names[i] ?? "" },
    axis: axis(label, {
      incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 1e5],
      space: 24 + 7 * longest,
      values: (_, ticks) => ticks.map((i) => short[i] ?? ""),
    }),
  };
}

function timeChart(element, curves) {
  const seconds = (point) => Math.max(point[0], 1e-4);
  const times = [...new Set(curves.flatMap((curve) => curve.points.map(seconds)))].sort((a, b) => a - b);
  const column = (curve) => times.map((time) => curve.points.find((point) => seconds(point) === time)?.[1] ?? null);
  chart(element, () => [
    {
      scales: { x: { time: false, distr: 3, range: () => [times[0] / 1.3, times.at(-1) * 1.3] } },
      axes: [
        axis("mean seconds a case", logTicks(9)),
        axis("relative score, %", { values: precise, size: 64 }),
      ],
      series: [
        { label: "seconds", value: (_, value) => value?.toPrecision(3) ?? "" },
        ...curves.map((curve, i) => ({
          label: curve.name, stroke: seriesColour(i), width: 2, spanGaps: true, value: percent,
          points: { show: true, size: 8, fill: seriesColour(i) },
        })),
      ],
    },
    [times, ...curves.map(column)],
  ]);
}

function seedChart(element, comparison, open) {
  const bars = (label, colour) => ({
    label, stroke: theme(colour), fill: theme(colour), value: (_, gain) => (gain == null ? "" : signed(gain)),
    paths: uPlot.paths.bars({ size: [0.7, 40, 1] }), points: { show: false },
  });
  chart(element, () => {
    const x = byName("case", comparison.labels);
    return [
      {
        scales: { x: x.scale, y: { range: (_, low, high) => (low || high ? [1.1 * Math.min(low, 0), 1.1 * Math.max(high, 0)] : [-1, 1]) } },
        axes: [x.axis, axis("gain", { values: precise, size: 72 })],
        hooks: { ready: [(u) => (u.over.onclick = (event) => open(comparison.labels[Math.round(u.posToVal(event.offsetX, "x"))]))] },
        series: [x.series, bars("better", "--good"), bars("worse", "--bad")],
      },
      [comparison.byCase.map((_, i) => i), comparison.byCase.map((d) => (d >= 0 ? d : null)), comparison.byCase.map((d) => (d < 0 ? d : null))],
    ];
  });
}

function historyChart(element, runs) {
  chart(element, () => {
    const x = byName("run", runs.map((run) => run.name));
    const colour = seriesColour(0);
    return [
      {
        scales: { x: x.scale },
        axes: [x.axis, axis("relative score, %", { values: precise, size: 64 })],
        series: [x.series, { label: "relative", stroke: colour, width: 2, value: percent, points: { show: true, size: 8, fill: colour } }],
      },
      [runs.map((_, i) => i), runs.map((run) => run.relative)],
    ];
  });
}
