"use strict";

const ranked = data.runs.toSorted((a, b) => (a.rank || data.runs.length + 1) - (b.rank || data.runs.length + 1));

const meanText = (mean) => number(mean, Math.abs(mean) < 1e5 ? 2 : 0);

function showRanking() {
  const isPartial = ranked.some((run) => run.rank && run.labels.length !== data.shared);
  if (isPartial) {
    byId("ranking-note").textContent = `Scores and wins are on the ${number(data.shared)} cases that the ranked runs share. ` +
      "Cases, failures and times are those of each whole run. To rank on more cases, name some runs: yaki report A B.";
  }
  const hasMean = data.scoring === "raw" || !hasBestKnown();
  if (hasMean && ranked.some((run) => run.failed)) {
    byId("ranking-note").append(" The plain mean leaves out the cases that failed. For the order, a failure counts as worse than any score.");
  }
  if (instanceRows().some((row) => row.best_known === 0)) {
    byId("ranking-note").append(" Where the best known score is 0, each point away from it counts as a gap of 100%.");
  }
  const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
  const ifRanked = (cell) => (run) => (run.rank ? cell(run) : "–"), hasNoise = ranked.some((run) => run.noise) && !hasBestKnown();
  const collapses = (run) => [...new Set(run.noise?.collapsed.map((c) => c.instance ?? c.seed))].slice(0, 5).join(", ");
  fill(byId("ranking"), [
    ["#", ifRanked((run) => run.rank)],
    [data.isHistory ? "run" : "algorithm", (run) => run.name, "left"],
    ["cases", (run) => number(run.labels.length)],
    data.valueHeading && [data.valueHeading, ifRanked((run) => (data.scoring === "raw" ? meanText(run.value) : run.value.toFixed(4)))],
    hasMean && ["mean", ifRanked((run) => meanText(run.mean))],
    ["relative", ifRanked((run) => run.relative.toFixed(3) + "%")],
    ["its 95% interval", ifRanked((run) => (run.margin == null ? "–" : "± " + run.margin.toFixed(3)))],
    hasBestKnown() && ["gap", ifRanked((run) => gapText(run.gap))],
    ["wins", ifRanked((run) => number(run.wins) + (isPartial ? " of " + number(data.shared) : ""))],
    ["failed", (run) => number(run.failed), (run) => (run.failed ? "worse" : "")],
    ["slowest, s", (run) => run.max_seconds.toFixed(3)],
    hasNoise && ["solver's noise", (run) => (run.noise ? `± ${run.noise.solver.toFixed(2)}%` : "–")],
    hasNoise && ["inputs' spread", (run) => (run.noise ? `± ${run.noise.inputs.toFixed(2)}%` : "–")],
    hasNoise && ranked.some(collapses) && ["collapsed on", (run) => collapses(run) || "–"],
    ranked.some((run) => run.moves_per_second) && ["moves/s", (run) => (run.moves_per_second ? compact.format(run.moves_per_second) : "–")],
  ].filter(Boolean), ranked);
}

function showHistory() {
  historyChart(byId("history-chart"), data.runs.filter((run) => run.rank));
  fill(byId("history"), [
    ["run", (run) => run.name, "left"],
    ["started", (run) => new Date(run.started).toLocaleString("sv"), "left"],
    data.runs.some((run) => run.commit) && ["commit", (run) => run.commit.slice(0, 8) + (run.dirty ? " + changes" : ""), "left"],
    data.runs.some((run) => run.set) && ["parameters", (run) => (run.set ?? []).join(" "), "left wraps"],
    data.runs.some((run) => run.note) && ["note", (run) => run.note, "left wraps"],
    ["relative", (run) => (run.rank ? run.relative.toFixed(3) + "%" : "–")],
  ].filter(Boolean), data.runs.toReversed());
}

function showRuns() {
  showRanking();
  if (data.course) showCourse(data.course);
  showInstances();

  byId("comparison-section").hidden = data.comparisons.length === 0;
  byId("comparison").append(...data.comparisons.map((c) => element("option", {}, `${c.b} against ${c.a}`)));
  byId("comparison").onchange = () => {
    showComparison();
    byId("run").selectedIndex = ranked.findIndex((run) => run.name === comparison().b);
    showCases(true);
  };
  if (data.comparisons.length) showComparison();

  byId("time-section").hidden = byId("history-section").hidden = !data.isHistory || data.shared === 0;
  if (!byId("history-section").hidden) {
    timeChart(byId("time-chart"), data.curves);
    showHistory();
  }

  byId("run").append(...ranked.map((run) => element("option", { selected: data.isHistory && run === data.runs.at(-1) }, run.name)));
  byId("run").onchange = () => showCases(true);
  byId("order").onchange = () => { byId("cases").sortedBy = null; fromFirstPage(); };
  byId("previous").onclick = () => { page--; showCases(); };
  byId("next").onclick = () => { page++; showCases(); };
  showCases();
}
