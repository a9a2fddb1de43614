"use strict";

const pageSize = 15;
let page = 0;
let chosenLabel = null;

// changes returns a run's gain in each case on the run that it is compared with, if there is one.
function changes(run) {
  const involves = (c) => c && (c.a === run.name || c.b === run.name);
  const c = [comparison(), ...data.comparisons].find(involves);
  if (!c) return null;
  const [other, labels, sign] = c.b === run.name ? [c.a, c.labels, 1] : [c.b, c.labelsA, -1];
  return { other, unit: c.unit, of: new Map(labels.map((label, i) => [label, sign * c.byCase[i] + 0])) };
}

function openCase(name, label) {
  byId("run").selectedIndex = ranked.findIndex((run) => run.name === name);
  chosenLabel = label;
  showCases(true);
  bringIntoView(byId("detail"));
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
  const open = (i) => {
    choose(i);
    bringIntoView(byId("detail"));
  };
  const shown = fill(byId("cases"), [
    ["case", (i) => run.labels[i], "left"],
    ["verdict", (i) => run.verdicts[i], (i) => (run.scores[i] == null ? "worse" : "")],
    ["score", (i) => number(run.scores[i], 4)],
    ["relative", (i) => run.shares[i].toFixed(3) + "%"],
    against && ["gain", (i) => (change(i) === undefined ? "–" : signed(change(i))), (i) => signClass(change(i))],
    ["seconds", (i) => run.seconds[i].toFixed(3)],
    run.max_memory_kib && ["MiB", (i) => (run.memory[i] / 1024).toFixed(1)],
  ].filter(Boolean), all, { pick, open, resort: fromFirstPage });
  for (const { row, node } of shown) node.onfocus = () => choose(row);
  byId("cases-note").textContent = against ? `Gains are measured against ${against.other}, in ${against.unit}. The orders “worst first” and “moved most” sort by gain.` : "";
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
    parts.push(picture, element("p", {}, copyButton("input", attached.input), " ", copyButton("output", attached.output)));
    parts.push(attached.log ? element("pre", {}, attached.log) : note("The solver and the tools wrote no log."));
    if (attached.thinned) parts.push(note("Its picture is left out, to keep the page small."));
  } else {
    parts.push(note("This case's picture and log are left out, to keep the page small."));
  }
  byId("detail").replaceChildren(...parts);
  // An official page may animate, but gets no access to this one or the network.
  if (attached?.svg || attached?.html) showPicture(picture, attached.svg || attached.html, "allow-scripts");
}
