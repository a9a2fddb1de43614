"use strict";

const interval = (e) => (e.low == null ? "too few cases" : `${signed(e.low)} to ${signed(e.high)}`);

const ranked = data.runs.toSorted((a, b) => b.relative - a.relative);

function showRanking() {
  const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
  fill(byId("ranking"), [
    ["#", (_, i) => i + 1],
    [data.isHistory ? "run" : "algorithm", (run) => run.name, "left"],
    ["cases", (run) => number(run.labels.length)],
    ["mean", (run) => number(run.mean, Math.abs(run.mean) < 1e5 ? 2 : 0)],
    ["relative", (run) => run.relative.toFixed(3) + "%"],
    ["95% interval", (run) => (run.margin == null ? "–" : "± " + run.margin.toFixed(3))],
    ranked.some((run) => run.gap != null) && ["gap", (run) => (run.gap == null ? "–" : run.gap.toFixed(3) + "%")],
    ["wins", (run) => number(run.wins)],
    ["failed", (run) => number(run.failed), (run) => (run.failed ? "worse" : "")],
    ["slowest, s", (run) => run.max_seconds.toFixed(3)],
    ranked.some((run) => run.moves_per_second) && ["moves/s", (run) => compact.format(run.moves_per_second)],
  ].filter(Boolean), ranked);
}

function showComparison() {
  const c = data.comparisons[byId("comparison").selectedIndex];
  const verdict = c.verdict === "unclear" ? `No clear difference between ${c.b} and ${c.a}` : `${c.b} is ${c.verdict} than ${c.a}`;
  byId("verdict").replaceChildren(
    element("strong", { className: c.verdict }, verdict),
    `: ${signed(c.difference)} relative points (95% interval: ${interval(c)}); ${c.wins} wins, ${c.losses} losses, ${c.ties} ties.`,
    c.more_seeds ? ` A difference of this size needs about ${number(c.more_seeds)} more seeds.` : "");
  seedChart(byId("seed-chart"), c);
  byId("splits").replaceChildren(...c.splits.map((split) => {
    const table = element("table");
    fill(table, [
      [split.feature, (group) => group.label, "left"],
      ["cases", (group) => number(group.cases)],
      ["difference", (group) => signed(group.difference), (group) => (group.low > 0 ? "better" : group.high < 0 ? "worse" : "")],
      ["95% interval", interval],
    ], split.groups);
    return element("div", {}, element("h3", {}, "By " + split.feature), table);
  }));
}

function showHistory() {
  historyChart(byId("history-chart"), data.runs);
  fill(byId("history"), [
    ["run", (run) => run.name, "left"],
    ["started", (run) => new Date(run.started).toLocaleString("sv"), "left"],
    ["commit", (run) => run.commit.slice(0, 8) + (run.dirty ? " + changes" : ""), "left"],
    ["parameters", (run) => (run.set ?? []).join(" "), "left"],
    ["relative", (run) => run.relative.toFixed(3) + "%"],
  ], data.runs.toReversed());
}

const pageSize = 15;
let page = 0;
let chosenLabel = null;

function showCases() {
  const run = ranked[byId("run").selectedIndex];
  const order = { seed: (a, b) => a - b, worst: (a, b) => run.shares[a] - run.shares[b], slowest: (a, b) => run.seconds[b] - run.seconds[a] };
  const all = run.labels.map((_, i) => i).sort(order[byId("order").value]);
  const pages = Math.max(1, Math.ceil(all.length / pageSize));
  page = Math.min(page, pages - 1);
  const shown = all.slice(page * pageSize, (page + 1) * pageSize);
  const rows = fill(byId("cases"), [
    ["case", (i) => run.labels[i], "left"],
    ["verdict", (i) => run.verdicts[i], (i) => (run.scores[i] == null ? "worse" : "")],
    ["score", (i) => number(run.scores[i], 4)],
    ["relative", (i) => run.shares[i].toFixed(3) + "%"],
    ["seconds", (i) => run.seconds[i].toFixed(3)],
    run.max_memory_kib && ["MiB", (i) => (run.memory[i] / 1024).toFixed(1)],
  ].filter(Boolean), shown);
  const choose = (at) => {
    chosenLabel = run.labels[shown[at]];
    rows.forEach((row, i) => row.classList.toggle("chosen", i === at));
    showDetail(run, shown[at]);
  };
  rows.forEach((row, at) => Object.assign(row, { tabIndex: 0, onclick: () => choose(at), onfocus: () => choose(at) }));
  byId("position").textContent = `page ${page + 1} of ${pages}`;
  byId("previous").disabled = page === 0;
  byId("next").disabled = page === pages - 1;
  byId("pager").hidden = pages === 1;
  if (shown.length) choose(Math.max(0, shown.findIndex((i) => run.labels[i] === chosenLabel)));
  else byId("detail").replaceChildren();
}

function showDetail(run, i) {
  const attached = run.attached[i];
  const parts = [element("h3", {}, `${run.name}, case ${run.labels[i]}`)];
  if (run.messages[i]) parts.push(element("p", { className: "worse" }, run.messages[i]));
  if (attached?.svg) {
    parts.push(element("img", { alt: "The solution", src: "data:image/svg+xml," + encodeURIComponent(attached.svg.toWellFormed()) }));
  } else if (attached?.html) {
    // An official page may animate, but gets no access to this one or the network.
    parts.push(element("iframe", { title: "The solution", sandbox: "allow-scripts", srcdoc: attached.html }));
  }
  if (attached?.log) parts.push(element("pre", {}, attached.log));
  if (!attached) parts.push(element("p", { className: "note" }, "This case's picture and log are left out, to keep the page small."));
  byId("detail").replaceChildren(...parts);
}

function showRuns() {
  showRanking();
  timeChart(byId("time-chart"), data.curves);

  byId("comparison-section").hidden = data.comparisons.length === 0;
  byId("comparison").append(...data.comparisons.map((c) => element("option", {}, `${c.b} against ${c.a}`)));
  byId("comparison").onchange = showComparison;
  if (data.comparisons.length) showComparison();

  byId("history-section").hidden = !data.isHistory;
  if (data.isHistory) showHistory();

  byId("run").append(...ranked.map((run) => element("option", { selected: data.isHistory && run === data.runs.at(-1) }, run.name)));
  byId("run").onchange = showCases;
  byId("order").onchange = () => { page = 0; chosenLabel = null; showCases(); };
  byId("previous").onclick = () => { page--; showCases(); };
  byId("next").onclick = () => { page++; showCases(); };
  showCases();
}

byId("runs").hidden = ranked.length === 0;
if (ranked.length) showRuns();
if (data.tuning) showTuning(data.tuning);
