"use strict";

const settingText = (values) => Object.entries(values).map(([name, value]) => `${name} = ${value}`).join(", ");

const isConfirmed = (tuning) => tuning.confirmation.verdict === "better";

function valuesTable(tuning) {
  const table = element("table", { className: "values" }), text = (values) => (param) => values?.[param.name] ?? "–";
  fill(table, [["parameter", (param) => param.name, "left"], ["present", text(tuning.present)], ["winner", text(tuning.winner)], ["to use", text(tuning.toUse)]], tuning.params);
  return table;
}

function showTunings(tunings) {
  for (const tuning of tunings) showTuning(tuning, tunings.length > 1);
}

function showTuning(tuning, isOneOfSeveral) {
  const charts = element("div", { className: "grid" });
  byId("tuning-topic").append(
    element("h3", { hidden: !tuning.class }, tuning.class),
    element("p", { className: "tuning-verdict" },
      isOneOfSeveral ? element("strong", { className: tuning.confirmation.verdict }, tuning.summary + " ") : "",
      tuning.gain ? `On new cases, the winner's gain is ${tuning.gain}. Above zero is better.` : ""),
    valuesTable(tuning),
    element("p", { className: "note", hidden: Boolean(tuning.path) }, "The charts show the search's own figures, which flatter its winner. The line at 0 stands for the present values."), charts);
  for (const param of tuning.params) {
    const holder = charts.appendChild(element("div"));
    if (tuning.path) showPath(holder, tuning, param);
    else showTrials(holder, tuning, param);
  }
}

const winnerStyle = (tuning) => (isConfirmed(tuning) ? { label: "winner", dots: 13, colour: "--good" } : { label: "winner, with no gain shown", dots: 13, colour: "--doubt" });
const PRESENT_STYLE = { label: "present values", dots: 18, hollow: true, colour: "--text" };

function showPath(holder, tuning, param) {
  const path = [tuning.present, ...tuning.path], last = path.length - 1;
  const only = (index, values) => path.map((_, i) => (i === index ? values[param.name] : null));
  plot(holder,
    { label: "% of the games", values: path.map((_, i) => (100 * i) / last) },
    { label: param.name, log: param.log && param.min > 0, range: [param.min, param.max] },
    [{ label: param.name, values: path.map((values) => values[param.name]) }, { ...PRESENT_STYLE, values: only(0, tuning.present) }, { ...winnerStyle(tuning), values: only(last, tuning.winner) }]);
}

function showTrials(holder, tuning, param) {
  const gains = tuning.trials.filter((trial) => !trial.failed).map((trial) => trial.gain).sort((a, b) => a - b);
  // The worst trials would flatten the rest, so they have a row of their own below them, and failures another.
  const floor = Math.min(gains[Math.floor(gains.length / 5)] ?? 0, 0), row = (Math.max(gains.at(-1) ?? 0, 0) - floor) / 12 || 1;
  const place = (trial) => (param.choices ? param.choices.indexOf(trial.values[param.name]) : trial.values[param.name]);
  const log = param.log && param.min > 0, unit = tuning.relative ? "%" : "";
  const trials = tuning.trials.filter((trial) => !log || place(trial) > 0).sort((a, b) => place(a) - place(b));
  const has = (trial, values) => tuning.params.every(({ name }) => trial.values[name] === values[name]);
  const isPresent = (trial) => has(trial, tuning.present);
  const isWinner = (trial) => has(trial, tuning.winner) && !isPresent(trial);
  const kindOf = (trial) => (trial.failed ? "failed" : trial.gain < floor ? "below the scale" : "trial");
  const height = (trial) => (trial.failed ? floor - 2 * row : trial.gain < floor ? floor - row : trial.gain);
  const marks = (style, isOne) => ({ dots: 7, ...style, values: trials.map((trial) => (isOne(trial) ? height(trial) : null)) });
  const series = (label, style) => marks({ label, ...style }, (trial) => kindOf(trial) === label);
  const tell = (i) => `${trials[i].failed ? "Failed" : signed(trials[i].gain) + unit + " on the present values"}, in ${trials[i].runs} cases: ${settingText(trials[i].values)}`;
  plot(holder,
    { label: param.name, values: trials.map(place), names: param.choices, log, tell, range: param.choices ? [-0.5, param.choices.length - 0.5] : [param.min, param.max] },
    { label: "gain on the present values, " + (tuning.relative ? "%" : "points"), level: 0 },
    [
      marks(PRESENT_STYLE, isPresent), series("trial", { colour: "--first" }),
      series("below the scale", { colour: "--faint" }), series("failed", { colour: "--bad" }), marks(winnerStyle(tuning), isWinner),
    ].filter((s) => s.values.some((value) => value !== null)));
}
