"use strict";

const settingText = (values) => Object.entries(values).map(([name, value]) => `${name} = ${value}`).join(", ");

function confirmedGain({ confirmation: c }) {
  if (!c.cases || c.low == null) return "";
  return ` On new cases the winner's score differs by ${signed(c.difference)} (95% interval: ${signed(c.low)} to ${signed(c.high)}).`;
}

function tuningAnswer(tunings) {
  if (tunings.length === 1) return tunings[0].summary + confirmedGain(tunings[0]);
  return `A gain is confirmed in ${tunings.filter((tuning) => tuning.confirmation.verdict === "better").length} of ${tunings.length} classes of input.`;
}

function showTuning(tuning) {
  const charts = element("div", { className: "grid" });
  byId("tuning-section").hidden = false;
  byId("tuning-section").append(
    element("h3", { hidden: !tuning.class }, tuning.class),
    element("p", { className: "tuning-verdict" }, element("strong", { className: tuning.confirmation.verdict }, tuning.summary), confirmedGain(tuning), element("br"), settingText(tuning.best)),
    element("p", { className: "note", hidden: Boolean(tuning.path) }, "The charts show the search's own figures, which flatter its winner."), charts);
  for (const param of tuning.params) {
    const holder = charts.appendChild(element("div"));
    if (tuning.path) showPath(holder, tuning.path, param);
    else showTrials(holder, tuning, param);
  }
}

function showPath(holder, path, param) {
  plot(holder, { label: "% of the games", values: path.map((_, i) => (100 * (i + 1)) / path.length) }, { label: param.name, log: param.log && param.min > 0, range: [param.min, param.max] },
    [{ label: param.name, values: path.map((values) => values[param.name]) }], 220);
}

function showTrials(holder, tuning, param) {
  const gains = tuning.trials.filter((trial) => !trial.failed).map((trial) => trial.gain).sort((a, b) => a - b);
  // The worst trials would flatten the rest, so they have a row of their own below them, and failures another.
  const floor = Math.min(gains[Math.floor(gains.length / 5)] ?? 0, 0), row = (Math.max(gains.at(-1) ?? 0, 0) - floor) / 12 || 1;
  const place = (trial) => (param.choices ? param.choices.indexOf(trial.values[param.name]) : trial.values[param.name]);
  const log = param.log && param.min > 0, unit = tuning.relative ? "%" : "";
  const trials = tuning.trials.filter((trial) => !log || place(trial) > 0).sort((a, b) => place(a) - place(b));
  const isBest = (trial) => tuning.params.every(({ name }) => trial.values[name] === tuning.best[name]);
  const kindOf = (trial) => (trial.failed ? "failed" : isBest(trial) ? "best" : trial.gain < floor ? "below the scale" : "trial");
  const height = (trial) => (trial.failed ? floor - 2 * row : trial.gain < floor ? floor - row : trial.gain);
  const series = (label, style) => ({ label, dots: 7, ...style, values: trials.map((trial) => (kindOf(trial) === label ? height(trial) : null)) });
  const tell = (i) => `${trials[i].failed ? "Failed" : signed(trials[i].gain) + unit + " on the defaults"}, in ${trials[i].runs} runs: ${settingText(trials[i].values)}`;
  plot(holder,
    { label: param.name, values: trials.map(place), names: param.choices, log, tell, range: param.choices ? [-0.5, param.choices.length - 0.5] : [param.min, param.max] },
    { label: "gain on the defaults" + (tuning.relative ? ", %" : "") },
    [series("trial"), series("below the scale", { hollow: true, colour: "--faint" }), series("failed", { colour: "--bad" }), series("best", { dots: 13, colour: "--good" })]
      .filter((s) => s.values.some((value) => value !== null)), 260);
}
