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
  return plot;
}

function redrawCharts() {
  for (const [element, { describe }] of [...charts]) chart(element, describe);
}

addEventListener("resize", redrawCharts);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redrawCharts);

const percent = (_, value) => (value == null ? "–" : value.toFixed(3) + "%");
const precise = (_, ticks) => ticks.map((tick) => (tick == null ? "" : tickText(tick)));

function tickText(tick) {
  const size = Math.abs(tick), rounded = +tick.toPrecision(10);
  if (size >= 1e6 && size < 1e10) return +(tick / 1e6).toPrecision(10) + "M";
  return size >= 1e10 || (size > 0 && size < 1e-3) ? rounded.toExponential().replace("e+", "e") : String(rounded);
}

// logTicks keeps a logarithmic axis to a few labels, however many decades it spans.
function logTicks(most) {
  const splits = (_, __, low, high) => {
    const first = Math.floor(Math.log10(low)), decades = Math.log10(high / low), step = Math.ceil(decades / most) || 1;
    const factors = decades < 0.5 ? [1, 1.5, 2, 3, 4, 5, 6, 7, 8, 9] : decades < most / 3 ? [1, 2, 5] : [1], ticks = [];
    for (let power = step * Math.floor(first / step); 10 ** power <= high * 1.001; power += step) ticks.push(...factors.map((factor) => +(factor + "e" + power)));
    const within = ticks.filter((tick) => tick >= low * 0.999 && tick <= high * 1.001);
    return within.length > 1 ? within : [low, high].map((end) => +end.toPrecision(3));
  };
  return { splits, filter: (_, ticks) => ticks, values: (_, ticks) => ticks.map((tick) => (tick >= 1e5 ? tick.toExponential().replace("e+", "e") : tickText(tick))) };
}

// nearestDot returns the index of the dot that is closest to the pointer, which may share its x with others.
function nearestDot(u) {
  let nearest = null, least = 30;
  for (const values of u.data.slice(1)) {
    values.forEach((value, i) => {
      const distance = value === null ? Infinity : Math.hypot(u.valToPos(u.data[0][i], "x") - u.cursor.left, u.valToPos(value, "y") - u.cursor.top);
      if (distance < least) [nearest, least] = [i, distance];
    });
  }
  return nearest;
}

// moveMarks puts each chart's mark where its x axis says.
function moveMarks() {
  for (const { plot } of charts.values()) plot.moveMark?.();
}

// plot draws lines or dots over one x axis. Each series is {label, values, dots}. x.mark gives the place of a
// line, text and splits give an axis labels and ticks of its own, x.pick hears of clicks, and x.tell gives the text for a hovered dot in place of the legend's values.
function plot(holder, x, y, series, height = 200) {
  const scale = (along) => ({ time: false, distr: along.log ? 3 : 1, range: along.range });
  const ticks = (along, most) => {
    if (along.log) return logTicks(most);
    if (along.text) return { values: (_, all) => all.map(along.text), ...(along.splits ? { splits: () => along.splits } : { incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 1e4] }) };
    return along.names ? { values: (_, all) => all.map((i) => along.names[i] ?? ""), incrs: [1], space: 20 } : { values: precise };
  };
  const shown = (_, value) => number(value, 3), hovered = element("p", { className: "note hovered" });
  const ready = (u) => {
    if (x.pick) u.over.onclick = (event) => x.pick(u.posToVal(event.offsetX, "x"));
    if (x.tell) u.root.append(hovered);
    if (!x.mark) return;
    const mark = u.over.appendChild(element("div", { className: "mark" }));
    u.moveMark = () => (mark.style.left = u.valToPos(x.mark(), "x") - 1 + "px");
    u.moveMark();
  };
  const tell = (u) => {
    const dot = nearestDot(u);
    hovered.textContent = dot === null ? "" : x.tell(dot);
  };
  chart(holder, () => [
    {
      height, scales: { x: scale(x), y: scale(y) }, legend: { live: !x.tell },
      cursor: { drag: { x: !x.pick }, ...(x.tell && { points: { show: false } }) }, hooks: { ready: [ready], setCursor: x.tell ? [tell] : [] },
      axes: [axis(x.label, { space: 60, ...ticks(x, 6) }), axis(y.label, { ...ticks(y, 4), size: 92 })],
      series: [
        { label: x.label, value: x.names ? (_, i) => x.names[i] ?? "–" : shown },
        ...series.map((s, i) => {
          const colour = s.colour ? theme(s.colour) : seriesColour(i);
          return {
            label: s.label, stroke: colour, width: 2, value: shown,
            ...(s.dots ? { paths: () => null, points: { show: true, size: s.dots, fill: s.hollow ? theme("--page") : colour, width: 1 } } : { points: { show: s.values.length < 3 } }),
          };
        }),
      ],
    },
    [x.values, ...series.map((s) => s.values)],
  ]);
}
