"use strict";

const gapText = (gap) => (gap == null ? "–" : gap.toFixed(3).replace("-0.000", "0.000") + "%");
const instanceRows = () => ranked.flatMap((run) => (run.instances ?? []).map((row) => ({ ...row, name: run.name })));
const hasBestKnown = () => data.runs.some((run) => run.instances?.some((row) => row.best_known != null));

// Colours repeat after eight runs, so later ones are dashed.
// The legend shows each line's last value, until the pointer chooses another.
function stepLine(run, index, text) {
  const value = (u, shown, series, at) => text(u, at == null ? u.data[series].at(-1) : shown);
  const colours = theme("--series").split(/\s+/).length, dash = [[], [7, 4], [2, 3]][Math.floor(index / colours) % 3];
  return { label: run.name, stroke: seriesColour(index), width: 2, dash, value, paths: uPlot.paths.stepped({ align: 1 }), points: { show: false } };
}

function timeAxis(first, last) {
  const isLog = byId("time-axis").value === "log";
  return {
    scale: { time: false, distr: isLog ? 3 : 1, range: () => [isLog ? first : 0, last] },
    axis: axis("seconds", isLog ? logTicks(9) : { values: precise }),
    series: { label: "seconds", value: (_, value) => (value ?? last).toPrecision(3) },
  };
}

// gapScale is logarithmic far from zero, and even within the smallest final gap, as a gap may be zero or below.
function gapScale(lines) {
  const gaps = lines.flatMap((line) => line.gaps).filter((gap) => gap != null);
  const finals = lines.map((line) => Math.abs(line.gaps.at(-1) ?? 0)).filter(Boolean);
  const unit = 10 ** Math.floor(Math.log10(Math.min(1, ...finals)));
  const high = Math.max(unit, ...gaps), least = Math.min(high, ...gaps), low = least * (least > 0 ? 0.8 : 1.2);
  const decades = Math.log10((high - Math.min(low, 0)) / Math.max(low, unit));
  const factors = decades < 1 ? [1, 1.5, 2, 3, 4, 5, 7] : decades < 2 ? [1, 2, 5] : decades < 4 ? [1, 3] : [1], ticks = [0];
  for (let size = unit; size <= Math.max(high, -low); size *= 10) ticks.push(...factors.flatMap((factor) => [-factor * size, factor * size]));
  const splits = () => ticks.filter((tick) => tick >= low && tick <= high).sort((a, b) => a - b);
  return { scale: { distr: 4, asinh: unit, range: () => [low, 1.05 * high] }, ticks: { splits, filter: (_, all) => all, values: precise } };
}

function gapChart(course, stretch) {
  chart(byId("gap-chart"), () => {
    const x = timeAxis(course.seconds[0], course.seconds.at(-1)), y = gapScale(stretch.lines);
    return [
      {
        scales: { x: x.scale, y: y.scale }, axes: [x.axis, axis("gap, %", { ...y.ticks, size: 56 })],
        series: [x.series, ...data.runs.map((run, i) => ({ ...stepLine(run, i, percent), points: lastPoint(stretch.lines[i], i) }))],
      },
      [course.seconds, ...stretch.lines.map((line) => line.gaps)],
    ];
  });
}

// lastPoint marks where a line ends, which is all that shows of a run with no curve.
function lastPoint(line, index) {
  return { show: false, size: 7, fill: seriesColour(index), filter: () => (line.gaps.at(-1) == null ? null : [line.gaps.length - 1]) };
}

function targetChart(course, stretch) {
  const [first, last] = [course.seconds[0], course.seconds.at(-1)];
  const within = (time) => Math.min(Math.max(time, first), last);
  const times = [...new Set([first, ...stretch.lines.flatMap((line) => line.hits.map(within)), last])].sort((a, b) => a - b);
  const shares = (line) => {
    let reached = 0;
    return times.map((time) => {
      while (reached < line.hits.length && within(line.hits[reached]) <= time) reached++;
      return (100 * reached) / line.tries;
    });
  };
  const share = (_, value) => (value == null ? "" : value.toFixed(0) + "%");
  chart(byId("target-chart"), () => {
    const x = timeAxis(first, last);
    return [
      {
        scales: { x: x.scale, y: { range: [-2, 102] } }, axes: [x.axis, axis("share of runs, %", { size: 48 })],
        series: [x.series, ...data.runs.map((run, i) => stepLine(run, i, share))],
      },
      [times, ...stretch.lines.map(shares)],
    ];
  });
}

function courseNote(stretch) {
  const best = stretch.isKnown ? "the best known score" : "the best score of these runs";
  const mean = stretch.inputs > 1 ? `the mean over ${number(stretch.inputs)} inputs and their repeats` : "the mean over the repeats";
  const failed = data.runs.filter((_, i) => stretch.lines[i].gaps.at(-1) == null).map((run) => run.name);
  const missing = failed.length ? ` There is no line for ${failed.join(", ")}, which failed in some run.` : "";
  const target = stretch.hasTarget ? "" : " That score is the target too.";
  return `The gap is to ${best}.${target} A line is ${mean}, and begins once each has a solution.${missing}`;
}

function showCourse(course) {
  const stretches = [course.set, ...(course.instances.length > 1 ? course.instances : [])];
  const show = () => {
    const stretch = stretches[byId("stretch").selectedIndex];
    byId("course-note").textContent = courseNote(stretch);
    gapChart(course, stretch);
    targetChart(course, stretch);
  };
  byId("course-section").hidden = false;
  byId("stretch").append(...stretches.map((stretch) => element("option", {}, stretch.name || "the whole set")));
  byId("stretch").onchange = byId("time-axis").onchange = show;
  show();
}

function openInstance(row) {
  const at = [...byId("stretch").options].findIndex((option, i) => i > 0 && option.textContent === row.instance);
  if (at < 0) return openCase(row.name, row.instance);
  byId("stretch").selectedIndex = at;
  byId("stretch").onchange();
  byId("course-section").scrollIntoView({ block: "nearest" });
}

function showInstances() {
  const rows = instanceRows().sort((a, b) => compareKeys(a.instance, b.instance)), has = (field) => rows.some((row) => row[field]);
  if (rows.length === 0) return;
  byId("instances-section").hidden = false;
  const records = [...new Set(rows.filter((row) => row.record).map((row) => row.instance))];
  byId("instances-note").replaceChildren(
    records.length ? element("strong", { className: "better" }, `The best known score is beaten on ${records.join(", ")}. `) : "",
    "Click a row to see its instance against time.");
  fill(byId("instances"), [
    ["instance", (row) => row.instance, "left"],
    hasBestKnown() && ["best known", (row) => number(row.best_known, 4)],
    [data.isHistory ? "run" : "algorithm", (row) => row.name, "left"],
    has("verdict") && ["verdict", (row) => row.verdict ?? "", (row) => (row.verdict === "ahead" ? "better" : "")],
    ["best", (row) => number(row.best, 4), (row) => (row.record ? "better" : "")],
    ["mean", (row) => number(row.mean, 1)],
    has("deviation") && ["deviation", (row) => number(row.deviation, 1)],
    hasBestKnown() && ["gap", (row) => gapText(row.gap)],
    rows.some((row) => row.hits != null) && ["hits", (row) => (row.hits == null ? "–" : `${row.hits} of ${row.repeats}`)],
    has("seconds_to_target") && ["to target, s", (row) => number(row.seconds_to_target, 2)],
    has("failed") && ["failed", (row) => row.failed || "", "worse"],
  ].filter(Boolean), rows, { open: openInstance });
}
