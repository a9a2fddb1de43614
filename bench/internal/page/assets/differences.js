"use strict";

const comparison = () => data.comparisons[byId("comparison").selectedIndex];
const signClass = (gain) => (gain > 0 ? "better" : gain < 0 ? "worse" : "");

function movedMost(c) {
  const table = element("table", { id: "movers" }), moved = c.labels.map((_, i) => i).filter((i) => c.byCase[i] !== 0);
  const scoreOf = (name, label) => {
    const run = ranked.find((other) => other.name === name), at = run.labels.indexOf(label);
    return run.scores[at] == null ? run.verdicts[at] : number(run.scores[at], 4);
  };
  fill(table, [
    ["case", (i) => c.labels[i], "left"], ["before", (i) => scoreOf(c.a, c.labelsA[i])], ["after", (i) => scoreOf(c.b, c.labels[i])],
    ["gain", (i) => signed(c.byCase[i]), (i) => signClass(c.byCase[i])],
  ], moved.sort((i, j) => Math.abs(c.byCase[j]) - Math.abs(c.byCase[i])).slice(0, 5), { open: (i) => openCase(c.b, c.labels[i]) });
  return element("div", { hidden: moved.length === 0 }, element("h3", {}, "Moved most"), table);
}

function splitTable(split) {
  const table = element("table");
  fill(table, [
    [split.feature, (group) => group.label, "left"],
    ["cases", (group) => number(group.cases)],
    ["gain", (group) => signed(group.difference), (group) => (group.low > 0 ? "better" : group.high < 0 ? "worse" : "")],
    ["95% interval", (group) => (group.low == null ? "too few cases" : `${signed(group.low)} to ${signed(group.high)}`)],
  ], split.groups);
  return element("div", {}, element("h3", {}, "By " + split.feature), table);
}

function changedFile({ name, diff }, _, files) {
  if (!diff) return element("p", { className: "file" }, name);
  const styles = { "+": "added", "-": "removed", "@": "hunk" };
  const lines = diff.split(/(?<=\n)/).map((line) => element("span", { className: styles[line[0]] ?? "" }, line));
  return element("details", { className: "file", open: files.length === 1 }, element("summary", {}, name), element("pre", {}, ...lines));
}

function showChanges(c) {
  const settings = c.changes.settings ?? [], files = c.changes.files ?? [], table = element("table", { hidden: settings.length === 0 });
  fill(table, [["setting", (s) => s.name, "left"], ["before", (s) => s.before || "–", "left wraps"], ["after", (s) => s.after || "–", "left wraps"]], settings);
  const ofProgram = c.changes.remark || (files.length ? "These files differ:" : "The program is the same.");
  byId("changes").replaceChildren(
    element("h3", {}, `What changed from ${c.a} to ${c.b}`), table,
    element("p", { className: "note" }, (settings.length ? "" : "The settings and the budget are the same. ") + ofProgram), ...files.map(changedFile));
}

function showComparison() {
  const c = comparison();
  const verdict = c.verdict === "unclear" ? `No clear difference between ${c.b} and ${c.a}` : `${c.b} is ${c.verdict} than ${c.a}`;
  byId("verdict").replaceChildren(
    element("strong", { className: c.verdict }, verdict), `: a gain of ${c.gain}; ${c.tally}`,
    c.moreCases ? ` A difference of this size needs about ${number(c.moreCases)} more inputs.` : "");
  byId("gain-note").textContent = `Gains are in ${c.unit}, and above zero ${c.b} is the better. Click a bar to open its case.`;
  seedChart(byId("seed-chart"), c, (label) => label !== undefined && openCase(c.b, label));
  showChanges(c);
  byId("splits").replaceChildren(movedMost(c), ...c.splits.map(splitTable));
}
