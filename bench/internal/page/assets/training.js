"use strict";

// A match that is won outright has no finite lead, so it counts as this share of the points.
const MOST_POINTS = 0.99;

function trainingAnswer(curve) {
  const kept = curve.findLast((checkpoint) => checkpoint.kept);
  if (!kept) return `No network has won its match in ${number(curve.at(-1).positions)} positions.`;
  return `The folder's network has learned from ${number(kept.positions)} positions, and ` + (kept === curve.at(-1) ? "the last checkpoint still gained." : "no later one has beaten it.");
}

function showTraining(curve) {
  const lead = (points) => {
    const share = Math.max(1 - MOST_POINTS, Math.min(points, MOST_POINTS));
    return 400 * Math.log10(share / (1 - share));
  };
  let ofKept = 0;
  const sums = curve.map((checkpoint) => {
    const sum = ofKept + lead(checkpoint.points);
    if (checkpoint.kept) ofKept = sum;
    return sum;
  });
  byId("training-section").hidden = false;
  plot(byId("training-chart"), { label: "positions", values: [0, ...curve.map((checkpoint) => checkpoint.positions)] }, { label: "Elo" },
    [{ label: "sum of the leads", values: [0, ...sums] }]);
  fill(byId("training"), [
    ["positions", (c) => number(c.positions)], ["error", (c) => c.error.toFixed(3)],
    ["points", (c) => (100 * c.points).toFixed(1) + "%"], ["kept", (c) => (c.kept ? "yes" : "no")],
  ], curve);
}
