"use strict";

const share = (value) => (100 * value).toFixed(1) + "%";
const scored = (score) => (score === Number.MAX_VALUE ? "stated no score" : "scored " + number(score));

function branch(node, parent, top) {
  const frame = element("button", { className: "frame " + node.owner, title: `${node.name}: ${share(node.share)}` }, node.name);
  frame.onclick = () => showFlames(node === top ? data.flames : node);
  const wide = (node.children ?? []).filter((child) => child.share > top.share / 1000);
  const box = element("div", { className: "branch" }, frame, element("div", { className: "children" }, ...wide.map((child) => branch(child, node, top))));
  box.style.width = (100 * node.share) / parent.share + "%";
  return box;
}

const showFlames = (top) => byId("flames").replaceChildren(branch(top, top, top));

function curve(row, title, x, y, series) {
  const holder = element("div");
  row.append(element("div", {}, element("h3", {}, title), holder));
  plot(holder, x, y, series);
}

const [hottest] = data.functions;
byId("answer").textContent = hottest ? `${hottest.name} takes the most ${data.mode === "mem" ? "memory" : "time"}, ${share(hottest.share)}.` : "The run was too short to sample.";
byId("summary").textContent = `The timed pass ${scored(data.score)}, with ${number(data.iters)} moves in ${number(data.seconds)} s. ` +
  `Its time: your code ${share(data.split.user)}, yaki ${share(data.split.framework)}, ` +
  `memory ${share(data.split.gc)}.` + (data.mode === "mem" ? " Shares below are of bytes allocated." : "");
byId("counted").textContent = `The counted pass, a second search which counting slows, ${scored(data.counted_score)}, with ${number(data.counted_iters)} moves ` +
  `and ${+data.allocs_per_move.toFixed(3)} allocations a move. The moves and curves are from it. Its curve shows the search's own score, in which higher is better.`;
for (const note of document.querySelectorAll(".ranked")) note.textContent = data.mode === "mem" ? "from a pass that records allocations" : "from the timed pass";
showFlames(data.flames);
fill(byId("lines"), [
  ["share", (l) => share(l.share)], ["line", (l) => `${l.file}:${l.line}`, "left"], ["source", (l) => l.source, "left"], ["compiler", (l) => l.notes.join("; "), "left"],
], data.lines.slice(0, 15));
fill(byId("functions"), [["own", (f) => share(f.share)], ["with calls", (f) => share(f.total)], ["function", (f) => f.name + (f.inlined ? " (inlined)" : ""), "left"]], data.functions);
byId("moves-heading").hidden = data.phases.length === 0;
const moveColumns = [
  ["kind", (m) => m.name, "left"], ["proposed", (m) => number(m.proposed)], ["accepted", (m) => number(m.accepted)],
  ["better", (m) => number(m.better)], ["equal", (m) => number(m.equal)], ["worse", (m) => number(m.worse)],
  ["gained", (m) => number(m.gained)], ["lost", (m) => number(m.lost)], ["ns", (m) => (m.nanos ? number(m.nanos, 0) : "–")],
  ["net gain/ms", (m) => (m.nanos ? number(m.gain_per_ms) : "–")],
];
for (const phase of data.phases) {
  const table = element("table");
  fill(table, moveColumns, phase.moves);
  byId("moves").append(element("h3", {}, phase.name + (phase.turns > 1 ? `, in ${phase.turns} turns` : "")), element("div", { className: "scroll" }, table));
}

const column = (rows, label, field, scale = 1) => ({ label, values: rows.map((row) => scale * row[field]) });
for (const search of data.phases.filter((phase) => !phase.calibration && phase.cooling.length + phase.depths.length + phase.broods.length > 0)) {
  const row = element("div", { className: "grid" });
  byId("curves").append(element("h2", {}, search.name, element("span", { className: "pass" }, "from the counted pass")), row);
  if (search.broods.length) {
    const x = column(search.broods, "% of the budget", "progress", 100);
    curve(row, "Children", x, { label: "%" }, [column(search.broods, "survived", "survived", 100), column(search.broods, "annealed", "annealed", 100)]);
    if (search.broods[0].distance !== null) curve(row, "Distance between parents", x, {}, [column(search.broods, "distance", "distance")]);
  }
  const anneals = search.cooling.some((m) => m.temp !== 0);
  const course = column(search.cooling, anneals ? "% of the anneal" : "% of the search", "progress", 100);
  if (search.cooling.length) curve(row, "The search's own score", course, {}, [column(search.cooling, "score", "score")]);
  if (anneals) {
    curve(row, "Temperature", course, { log: search.cooling.every((m) => m.temp > 0) }, [column(search.cooling, "temperature", "temp")]);
    curve(row, "Acceptance", course, { label: "% of moves" }, [column(search.cooling, "accepted", "accepted", 100), column(search.cooling, "at a loss", "worse", 100)]);
  }
  if (search.depths.length) {
    const x = { label: "depth", values: search.depths.map((_, i) => i + 1) };
    curve(row, "Width", x, {}, [column(search.depths, "width", "width")]);
    curve(row, "Duplicates and diversity", x, { label: "%" }, [column(search.depths, "steps that were duplicates", "duplicates", 100), column(search.depths, "states with a surviving child", "diversity", 100)]);
  }
}
