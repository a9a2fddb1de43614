"use strict";

const interval = (e) => (e.low == null ? "too few cases" : `${signed(e.low)} to ${signed(e.high)}`);

const ranked = data.runs.toSorted((a, b) => b.relative - a.relative);

function rankingAnswer() {
  const [first, second] = ranked;
  if (second) return data.verdict;
  const figure = first.gap == null ? `a mean of ${number(first.mean)}` : `a mean gap of ${first.gap.toFixed(3)}%`;
  return `${first.name} has ${figure}, with ${number(first.failed)} of ${number(first.labels.length)} cases failed.`;
}

function showRanking() {
  if (ranked.some((run) => run.labels.length !== data.shared)) {
    byId("ranking-note").textContent = data.shared ? `The figures are for the ${number(data.shared)} cases that these runs share. To compare on more, name some runs.` : "These runs share no case, so each has its own figures.";
  }
  if (instanceRows().some((row) => row.best_known === 0)) {
    byId("ranking-note").append(" Where the best known score is 0, each point away from it counts as a gap of 100%.");
  }
  const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
  fill(byId("ranking"), [
    ["#", (_, i) => i + 1],
    [data.isHistory ? "run" : "algorithm", (run) => run.name, "left"],
    ["cases", (run) => number(run.labels.length)],
    !hasBestKnown() && ["mean", (run) => number(run.mean, Math.abs(run.mean) < 1e5 ? 2 : 0)],
    ["relative", (run) => run.relative.toFixed(3) + "%"],
    ["95% interval", (run) => (run.margin == null ? "–" : "± " + run.margin.toFixed(3))],
    hasBestKnown() && ["gap", (run) => gapText(run.gap)],
    ["wins", (run) => number(run.wins)],
    ["failed", (run) => number(run.failed), (run) => (run.failed ? "worse" : "")],
    ["slowest, s", (run) => run.max_seconds.toFixed(3)],
    ranked.some((run) => run.noise) && !hasBestKnown() && ["solver's noise", (run) => (run.noise ? `± ${run.noise.solver.toFixed(2)}%` : "–")],
    ranked.some((run) => run.noise) && !hasBestKnown() && ["inputs' spread", (run) => (run.noise ? `± ${run.noise.inputs.toFixed(2)}%` : "–")],
    ranked.some((run) => run.noise?.collapsed.length) && !hasBestKnown() && ["collapsed on", (run) => [...new Set(run.noise?.collapsed.map((c) => c.instance ?? c.seed))].slice(0, 5).join(", ") || "–"],
    ranked.some((run) => run.moves_per_second) && ["moves/s", (run) => (run.moves_per_second ? compact.format(run.moves_per_second) : "–")],
  ].filter(Boolean), ranked);
}

const comparison = () => data.comparisons[byId("comparison").selectedIndex];

function movedMost(c) {
  const table = element("table", { id: "movers" }), moved = c.labels.map((_, i) => i).filter((i) => c.bySeed[i] !== 0);
  const scoreOf = (name, i) => {
    const run = ranked.find((other) => other.name === name), at = run.labels.indexOf(name === c.a ? c.labelsA[i] : c.labels[i]);
    return run.scores[at] == null ? run.verdicts[at] : number(run.scores[at], 4);
  };
  fill(table, [
    ["case", (i) => c.labels[i], "left"], ["before", (i) => scoreOf(c.a, i)], ["after", (i) => scoreOf(c.b, i)],
    ["difference", (i) => signed(c.bySeed[i]), (i) => (c.bySeed[i] > 0 ? "better" : "worse")],
  ], moved.sort((i, j) => Math.abs(c.bySeed[j]) - Math.abs(c.bySeed[i])).slice(0, 5), { open: (i) => openCase(c.b, c.labels[i]) });
  return element("div", { hidden: moved.length === 0 }, element("h3", {}, "Moved most"), table);
}

function showComparison() {
  const c = comparison();
  const verdict = c.verdict === "unclear" ? `No clear difference between ${c.b} and ${c.a}` : `${c.b} is ${c.verdict} than ${c.a}`;
  byId("verdict").replaceChildren(
    element("strong", { className: c.verdict }, verdict),
    `: ${signed(c.difference)} relative points (95% interval: ${interval(c)}); ${c.wins} won, ${c.losses} lost, ${c.ties} tied. ${c.reason ?? ""}`,
    c.more_seeds ? ` A difference of this size needs about ${number(c.more_seeds)} more inputs.` : "");
  seedChart(byId("seed-chart"), c, (label) => label !== undefined && openCase(c.b, label));
  byId("splits").replaceChildren(movedMost(c), ...c.splits.map((split) => {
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

// changes returns a run's lead on each case over the run that it is compared with, if there is one.
function changes(run) {
  const involves = (c) => c && (c.a === run.name || c.b === run.name);
  const c = [comparison(), ...data.comparisons].find(involves);
  if (!c) return null;
  const [other, labels, sign] = c.b === run.name ? [c.a, c.labels, 1] : [c.b, c.labelsA, -1];
  return { other, of: new Map(labels.map((label, i) => [label, sign * c.bySeed[i] + 0])) };
}

function openCase(name, label) {
  byId("run").selectedIndex = ranked.findIndex((run) => run.name === name);
  chosenLabel = label;
  showCases(true);
  byId("detail").scrollIntoView({ block: "nearest" });
}

// showCases turns to the page of the chosen case, if it is told to follow it.
function showCases(follow = false) {
  const run = ranked[byId("run").selectedIndex], against = changes(run), change = (i) => against?.of.get(run.labels[i]);
  const key = {
    seed: (i) => i, slowest: (i) => -run.seconds[i], moved: (i) => -Math.abs(change(i) ?? 0),
    worst: (i) => (run.scores[i] == null ? -1e9 : against ? (change(i) ?? 0) : run.shares[i]),
  }[byId("order").value];
  const all = run.labels.map((_, i) => i).sort((a, b) => key(a) - key(b)), pages = Math.max(1, Math.ceil(all.length / pageSize));
  const pick = (sorted) => {
    if (follow) page = Math.floor(Math.max(0, sorted.findIndex(({ row }) => run.labels[row] === chosenLabel)) / pageSize);
    page = Math.min(page, pages - 1);
    return sorted.slice(page * pageSize, (page + 1) * pageSize);
  };
  const choose = (i) => {
    chosenLabel = run.labels[i];
    for (const { row, node } of shown) node.classList.toggle("chosen", row === i);
    showDetail(run, i);
  };
  const shown = fill(byId("cases"), [
    ["case", (i) => run.labels[i], "left"],
    ["verdict", (i) => run.verdicts[i], (i) => (run.scores[i] == null ? "worse" : "")],
    ["score", (i) => number(run.scores[i], 4)],
    ["relative", (i) => run.shares[i].toFixed(3) + "%"],
    against && ["lead", (i) => (change(i) === undefined ? "–" : signed(change(i))), (i) => (change(i) > 0 ? "better" : change(i) < 0 ? "worse" : "")],
    ["seconds", (i) => run.seconds[i].toFixed(3)],
    run.max_memory_kib && ["MiB", (i) => (run.memory[i] / 1024).toFixed(1)],
  ].filter(Boolean), all, { pick, open: choose, resort: fromFirstPage });
  for (const { row, node } of shown) node.onfocus = () => choose(row);
  byId("cases-note").textContent = against ? `The lead is over ${against.other}, in relative points. Worst first and moved most go by it.` : "";
  byId("order").querySelector("[value=moved]").disabled = !against;
  byId("position").textContent = `page ${page + 1} of ${pages}`;
  byId("previous").disabled = page === 0;
  byId("next").disabled = page === pages - 1;
  byId("pager").hidden = pages === 1;
  if (shown.length) choose((shown.find(({ row }) => run.labels[row] === chosenLabel) ?? shown[0]).row);
  else byId("detail").replaceChildren();
}

function fromFirstPage() {
  page = 0;
  chosenLabel = null;
  showCases();
}

function copyButton(what, text) {
  const button = element("button", { disabled: !text, title: text ? "" : `The ${what} is empty, too large for the page, or no longer there` }, "Copy " + what);
  button.onclick = () => navigator.clipboard.writeText(text).then(() => (button.textContent = "Copied"), () => {
    const field = element("textarea", { readOnly: true, value: text });
    button.replaceWith(field);
    field.select();
  });
  return button;
}

function showDetail(run, i) {
  const attached = run.attached[i], picture = element("div"), note = (text) => element("p", { className: "note" }, text);
  const parts = [element("h3", {}, `${run.name}, case ${run.labels[i]}`)];
  if (attached?.repeat != null) parts.push(note(`This is repeat ${attached.repeat}, ${run.scores[i] == null ? "the first that failed" : "the best"}.`));
  if (run.messages[i]) parts.push(element("p", { className: "worse" }, run.messages[i]));
  if (attached) {
    parts.push(element("p", {}, copyButton("input", attached.input), " ", copyButton("output", attached.output)), picture);
    parts.push(attached.log ? element("pre", {}, attached.log) : note("The solver and the tools wrote no log."));
    if (attached.thinned) parts.push(note("Its picture is left out, to keep the page small."));
  } else {
    parts.push(note("This case's picture and log are left out, to keep the page small."));
  }
  byId("detail").replaceChildren(...parts);
  // An official page may animate, but gets no access to this one or the network.
  if (attached?.svg || attached?.html) showPicture(picture, attached.svg || attached.html, "allow-scripts");
}

function showRuns() {
  showRanking();
  if (data.course) showCourse(data.course);
  showInstances();
  byId("time-section").hidden = !data.isHistory;
  if (data.isHistory) timeChart(byId("time-chart"), data.curves);

  byId("comparison-section").hidden = data.comparisons.length === 0;
  byId("comparison").append(...data.comparisons.map((c) => element("option", {}, `${c.b} against ${c.a}`)));
  byId("comparison").onchange = () => {
    showComparison();
    byId("run").selectedIndex = ranked.findIndex((run) => run.name === comparison().b);
    showCases(true);
  };
  if (data.comparisons.length) showComparison();

  byId("history-section").hidden = !data.isHistory;
  if (data.isHistory) showHistory();

  byId("run").append(...ranked.map((run) => element("option", { selected: data.isHistory && run === data.runs.at(-1) }, run.name)));
  byId("run").onchange = () => showCases(true);
  byId("order").onchange = () => { byId("cases").sortedBy = null; fromFirstPage(); };
  byId("previous").onclick = () => { page--; showCases(); };
  byId("next").onclick = () => { page++; showCases(); };
  showCases();
}

byId("runs").hidden = ranked.length === 0;
if (ranked.length) showRuns();
data.tunings?.forEach(showTuning);
if (data.league) showLeague(data.league);
if (data.training) showTraining(data.training);

function answer() {
  if (ranked.length) return rankingAnswer();
  if (data.tunings) return tuningAnswer(data.tunings);
  if (data.league) return leagueAnswer(data.league);
  return data.training ? trainingAnswer(data.training) : "";
}

byId("answer").textContent = answer();
