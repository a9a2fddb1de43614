"use strict";

// pointsOf turns a lead in Elo into a percentage of the points. A lead that is null is infinite.
const pointsOf = (elo, infinite) => (elo == null ? infinite : 100 / (1 + 10 ** (-elo / 400)));

function showTraining({ final, curve }) {
  byId("final-match").textContent = final ? `The final match: ${final}.` : "";
  const x = { label: "positions", values: curve.map((c) => c.positions), range: [0, 1.05 * curve.at(-1).positions] };
  const whiskers = curve.map((c) => (c.games ? [pointsOf(c.low, 0), pointsOf(c.high, 100)] : null));
  const dots = (label, isKept, colour) => ({ label, dots: 10, colour, whiskers, values: curve.map((c) => (c.kept === isKept ? 100 * c.points : null)) });
  plot(byId("training-chart"), x, { label: "% of the points", range: [0, 100], level: 50 }, [dots("kept", true, "--good"), dots("not kept", false, "--faint")]);
  plot(byId("error-chart"), x, { label: "error of its predictions" }, [{ label: "error", values: curve.map((c) => c.error) }]);
  fill(byId("training"), [
    ["positions", (c) => number(c.positions)], ["error", (c) => c.error.toFixed(3)], ["against", (c) => c.rival || "–", "left"],
    ["games", (c) => (c.games ? number(c.games) : "–")], ["points", (c) => c.share],
    ["lead", (c) => c.lead || "–", "left"], ["kept", (c) => (c.kept ? "yes" : c.undecided ? "undecided" : "no")],
  ], curve);
}
