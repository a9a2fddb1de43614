"use strict";

const CHART_HEIGHT = 340;
const charts = new Map();

function seriesColour(index) {
  const colours = theme("--series").split(/\s+/);
  return colours[index % colours.length];
}

function axis(label, more) {
  const line = { stroke: theme("--line"), width: 1 };
  return { label, stroke: theme("--faint"), grid: line, ticks: line, labelFont: "13px system-ui", labelSize: 20, size: 32, ...more };
}

// markerStyle gives a line's box in the legend the dashes of the line.
const markerStyle = (u, series) => ["solid", "dotted", "dashed"][Math.min(2, Math.floor((u.series[series].dash?.[0] ?? 0) / 2))];

// chart draws into an element, and again when the width or the theme changes.
function chart(element, describe) {
  charts.get(element)?.plot.destroy();
  const [options, data] = describe();
  const legend = { markers: { dash: markerStyle }, ...options.legend };
  const plot = new uPlot({ width: element.clientWidth, height: CHART_HEIGHT, ...options, legend }, data, element);
  charts.set(element, { plot, describe });
  return plot;
}

function redrawCharts() {
  for (const [element, { describe }] of [...charts]) chart(element, describe);
}

addEventListener("resize", redrawCharts);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redrawCharts);

const percent = (_, value) => (value == null ? "" : value.toFixed(3) + "%");
const precise = (_, ticks) => ticks.map((tick) => (tick == null ? "" : tickText(tick)));

function tickText(tick) {
  const size = Math.abs(tick), rounded = +tick.toPrecision(10);
  if (size >= 1e6 && size < 1e10) return +(tick / 1e6).toPrecision(10) + "M";
  if (size >= 1e5 && size < 1e6) return +(tick / 1e3).toPrecision(10) + "k";
  return size >= 1e10 || (size > 0 && size < 1e-3) ? rounded.toExponential().replace("e+", "e") : String(rounded);
}

// asDots draws a series with no line. The legend takes the fill too.
function asDots(series, colour) {
  const fill = series.hollow ? theme("--page") : colour;
  return { paths: () => null, fill, points: { show: true, size: series.dots, fill, width: 1 } };
}

// lonePoints finds those that no line reaches. A line joins points across undefined, and ends at null.
function lonePoints(values) {
  const defined = [...values.keys()].filter((i) => values[i] !== undefined), has = (at) => values[defined[at]] != null;
  return defined.filter((_, at) => has(at) && !has(at - 1) && !has(at + 1));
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

// drawLevel rules a line across a chart, at a value that separates better from worse.
function drawLevel(u, level) {
  const y = u.valToPos(level, "y", true);
  if (y >= u.bbox.top && y <= u.bbox.top + u.bbox.height) strokeLine(u, theme("--faint"), [u.bbox.left, y], [u.bbox.left + u.bbox.width, y]);
}

function drawWhiskers(u, series) {
  for (const { values, whiskers, colour } of series) {
    whiskers?.forEach((ends, i) => {
      if (ends && values[i] !== null) strokeLine(u, theme(colour), ...ends.map((end) => [u.valToPos(u.data[0][i], "x", true), u.valToPos(end, "y", true)]));
    });
  }
}

function strokeLine({ ctx }, colour, from, to, dash = []) {
  ctx.save();
  Object.assign(ctx, { strokeStyle: colour, lineWidth: 1.5 * devicePixelRatio });
  ctx.setLineDash(dash.map((length) => length * devicePixelRatio));
  ctx.beginPath();
  ctx.moveTo(...from);
  ctx.lineTo(...to);
  ctx.stroke();
  ctx.restore();
}

// plot draws lines or dots over one x axis.
//   - An axis has a label, and perhaps a range, log, names for its whole numbers, or text and splits for ticks of its own.
//   - x has the values. x.mark gives the place of a line, x.pick hears of clicks, x.zoom of a stretch that is dragged over, or null after a
//     double click, and x.tell gives the text for a hovered dot in place of the legend's values. x.draw may draw more. y.level is as drawLevel's.
//   - A series has a label and values, and perhaps a colour or the index of one, a dash, or a size of dots, which may be hollow or have whiskers.
function plot(holder, x, y, series, height = CHART_HEIGHT) {
  const scale = (along) => ({ time: false, distr: along.log ? 3 : 1, range: along.range });
  const ticks = (along, most) => {
    if (along.log) return logTicks(most);
    if (along.text) return { values: (_, all) => all.map(along.text), ...(along.splits ? { splits: () => along.splits } : { incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 1e4] }) };
    return along.names ? { values: (_, all) => all.map((i) => along.names[i] ?? ""), incrs: [1], space: 20 } : { values: precise };
  };
  const shown = (_, value) => (value == null ? "" : number(value, 3)), hovered = element("p", { className: "note hovered" });
  const ready = (u) => {
    if (x.pick) u.over.onclick = (event) => x.pick(u.posToVal(event.offsetX, "x"));
    if (x.zoom) u.over.ondblclick = () => x.zoom(null);
    if (x.tell) u.root.append(hovered);
    if (!x.mark) return;
    const mark = u.over.appendChild(element("div", { className: "mark" }));
    u.moveMark = () => {
      mark.hidden = x.mark() < u.scales.x.min || x.mark() > u.scales.x.max;
      mark.style.left = u.valToPos(x.mark(), "x") - 1 + "px";
    };
    u.moveMark();
  };
  const tell = (u) => {
    const dot = nearestDot(u);
    hovered.textContent = dot === null ? "" : x.tell(dot);
  };
  // The chart is drawn anew, which must wait until it has done with the event.
  const zoom = (u) => {
    const stretch = [u.select.left, u.select.left + u.select.width].map((position) => u.posToVal(position, "x"));
    if (u.select.width > 0) setTimeout(() => x.zoom(stretch));
  };
  const drawMore = (u) => {
    if (y.level !== undefined) drawLevel(u, y.level);
    drawWhiskers(u, series);
    x.draw?.(u);
  };
  chart(holder, () => [
    {
      height, scales: { x: scale(x), y: scale(y) }, legend: { live: !x.tell },
      cursor: { drag: { x: Boolean(x.zoom), setScale: false, dist: 6 }, ...(x.tell && { points: { show: false } }) },
      hooks: { ready: [ready], setCursor: x.tell ? [tell] : [], setSelect: x.zoom ? [zoom] : [], drawAxes: [drawMore] },
      axes: [axis(x.label, { space: 60, ...ticks(x, 6) }), axis(y.label, { ...ticks(y, 4), size: 92 })],
      series: [
        { label: x.label, value: x.names ? (_, i) => x.names[i] ?? "" : shown },
        ...series.map((s, i) => {
          const colour = s.colour ? theme(s.colour) : seriesColour(s.index ?? i);
          return {
            label: s.label, stroke: colour, width: 2, value: shown, dash: s.dash,
            ...(s.dots ? asDots(s, colour) : { points: { show: false, filter: () => lonePoints(s.values), fill: colour } }),
          };
        }),
      ],
    },
    [x.values, ...series.map((s) => s.values)],
  ]);
}
