"use strict";

function showTuning(tuning) {
  byId("tuning-section").hidden = false;
  byId("tuning-verdict").replaceChildren(
    element("strong", { className: tuning.confirmation.verdict }, tuning.summary), element("br"),
    Object.entries(tuning.best).map(([name, value]) => `${name} = ${value}`).join(", "));
  const scored = tuning.trials.filter((trial) => !trial.failed);
  const gains = scored.map((trial) => trial.gain).sort((a, b) => a - b);
  // The worst trials would flatten the rest, so they are drawn on the floor.
  const floor = Math.min(gains[Math.floor(gains.length / 5)] ?? 0, 0);
  for (const param of tuning.params) {
    const place = (values) => (param.choices ? param.choices.indexOf(values[param.name]) : values[param.name]);
    const trials = tuning.trials.filter((trial) => !param.log || param.min === 0 || place(trial.values) > 0).sort((a, b) => place(a.values) - place(b.values));
    const isBest = (trial) => tuning.params.every(({ name }) => trial.values[name] === tuning.best[name]);
    const series = (label, dots, keep) => ({ label, dots, values: trials.map((trial) => (keep(trial) ? (trial.failed ? floor : Math.max(trial.gain, floor)) : null)) });
    const holder = element("div");
    byId("tuning-charts").append(holder);
    plot(holder,
      { label: param.name, values: trials.map((trial) => place(trial.values)), names: param.choices, log: param.log && param.min > 0,
        range: param.choices ? [-0.5, param.choices.length - 0.5] : [param.min, param.max] },
      { label: "gain on the defaults" + (tuning.relative ? ", %" : "") },
      [series("trial", 6, (t) => !t.failed && !isBest(t)), series("failed", 6, (t) => t.failed), series("best", 12, isBest)], 260);
  }
}
