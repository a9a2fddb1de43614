"use strict";

const MAIN_HEIGHT = 420;
// The scale holds this share of a search's scores, those nearest the best, with some room beyond.
const SETTLED_SHARE = 0.9, ROOM = 0.12;
// The scorer's chart is the main one if it has this share of the frames that the search has scored.
const JUDGED_SHARE = 0.8;
const byTurn = data.films.some((film) => film.frames[0].turn);
// zoom is the stretch of the x axis that is shown, or null for all.
let zoom = null;

// Each frame gets its place on the x axis. The frames of one turn share the way to the next.
for (const { frames } of data.films) {
  const ofTurn = Map.groupBy(frames, (f) => f.turn);
  frames.forEach((f, i) => {
    const mates = ofTurn.get(f.turn);
    f.x = byTurn ? (f.turn ?? 1) + mates.indexOf(f) / mates.length : 100 * f.progress;
    f.isAnswer = i === frames.length - 1;
  });
}

// searchesOf gives each search its first frame, and a number.
function searchesOf(film, index) {
  const firsts = film.frames.filter((f) => f.search && film.frames.find((other) => other.search === f.search) === f);
  return firsts.map((f, i) => ({ name: f.search, first: f, film: index, mark: (data.films.length > 1 ? "AB"[index] : "") + (i + 1) }));
}

const searches = data.films.flatMap(searchesOf);
const isShown = (f) => !zoom || (f.x >= zoom[0] && f.x <= zoom[1]);

// settled leaves out the calibration's trials and the poorest scores, which would flatten the rest. A film's last score stays.
function settled(film, value) {
  const frames = film.frames.filter((f) => isShown(f) && value(f) != null), searching = frames.filter((f) => !f.calibrating);
  const scores = (searching.length > 1 ? searching : frames).map(value), bestFirst = scores.toSorted((a, b) => (data.minimize ? a - b : b - a));
  const kept = bestFirst.slice(0, Math.ceil(SETTLED_SHARE * scores.length));
  return byTurn || kept[0] === kept.at(-1) ? scores : [...kept, scores.at(-1)];
}

function rangeOf(curve) {
  const all = data.films.flatMap((film) => film.frames.filter(isShown).map(curve.value)).filter((value) => value != null);
  const values = curve.isScore && !byId("whole").checked ? data.films.flatMap((film) => settled(film, curve.value)) : all;
  if (values.length === 0) return { offScale: 0 };
  const low = Math.min(...values), high = Math.max(...values), room = ROOM * (high - low) || 1;
  const range = curve.log ? [low / 1.3, high * 1.3] : [low - room, high + room];
  return { range, offScale: all.filter((value) => value < range[0] || value > range[1]).length };
}

const STRETCHES = [
  { suffix: "", holds: (f) => !f.calibrating && !f.infeasible },
  { suffix: "infeasible", dash: [7, 4], holds: (f) => !f.calibrating && f.infeasible },
  { suffix: "calibration", dash: [2, 4], holds: (f) => f.calibrating },
];

// linesOf has a line for each kind of stretch. A chart joins points across undefined, and leaves a gap at null.
function linesOf(film, index, curve, xs) {
  const frames = film.frames.filter((f) => f.infeasible || curve.value(f) != null);
  return STRETCHES.flatMap(({ suffix, dash, holds }) => {
    const continues = (i) => frames[i - 1] && holds(frames[i - 1]) && !frames[i - 1].calibrating; // so that stretches meet
    const points = new Map(frames.map((f, i) => [f.x, holds(f) || continues(i) ? (curve.value(f) ?? null) : null]));
    const label = [data.films.length > 1 ? film.name : suffix ? "" : curve.label, suffix].filter(Boolean).join(", ");
    return frames.some((f) => holds(f) && curve.value(f) != null) ? [{ label, index, dash, values: xs.map((x) => points.get(x)) }] : [];
  });
}

// drawStretches shades where a film is infeasible, in its own part of the height, and marks where each search begins.
function drawStretches(u) {
  const { ctx, bbox } = u, at = (f) => u.valToPos(f.x, "x", true), lane = bbox.height / data.films.length, font = 13 * devicePixelRatio;
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
  ctx.clip();
  data.films.forEach(({ frames }, index) => {
    ctx.fillStyle = seriesColour(index) + "26";
    frames.forEach((f, i) => f.infeasible && ctx.fillRect(Math.round(at(f)), bbox.top + index * lane, Math.round(at(frames[i + 1])) - Math.round(at(f)), lane));
  });
  Object.assign(ctx, { font: `bold ${font}px system-ui`, textAlign: "left", textBaseline: "top" });
  const freeFrom = data.films.map(() => -Infinity);
  for (const { first, film, mark } of searches) {
    strokeLine(u, seriesColour(film), [at(first), bbox.top], [at(first), bbox.top + bbox.height], [3, 5]);
    const left = Math.max(at(first) + font / 3, freeFrom[film]);
    ctx.fillStyle = seriesColour(film);
    ctx.fillText(mark, left, bbox.top + (0.3 + 1.2 * film) * font);
    freeFrom[film] = left + ctx.measureText(mark + " ").width;
  }
  ctx.restore();
}

const countOf = (value) => data.films.flatMap((film) => film.frames).filter((f) => !f.isAnswer && value(f) != null).length;

// The scorer's scores and the search's may be on different scales, so each has its own chart.
function chooseCurves() {
  const judged = { label: "score", isScore: true, value: (f) => (f.judged ? f.score : null) };
  const own = { label: "the search's own score", isScore: true, isOwn: true, value: (f) => f.own };
  const ownDiffers = data.films.some((film) => film.frames.some((f) => f.own != null && !(f.judged && f.own === f.score)));
  const both = countOf(judged.value) >= JUDGED_SHARE * countOf(own.value) ? [judged, own] : [own, judged];
  const scores = ownDiffers ? both : [judged];
  return [
    ...scores,
    { label: "temperature", log: true, value: (f) => f.temperature },
    { label: "depth", value: (f) => (f.width ? (f.depth ?? 0) : f.depth) },
    { label: "width", value: (f) => f.width },
  ].filter((curve) => countOf(curve.value) > 0);
}

function addCurves(mark, pick) {
  const xs = [...new Set(data.films.flatMap((film) => film.frames.map((f) => f.x)))].sort((a, b) => a - b), curves = chooseCurves();
  const holders = curves.map((_, i) => (i === 0 ? byId("main-curve") : byId("curves").appendChild(element("div"))));
  function draw(stretch) {
    zoom = stretch;
    const whole = byTurn ? [1, Math.max(2, xs.at(-1))] : [0, 100];
    const x = { label: byTurn ? "turn" : "% of the budget", values: xs, range: zoom ?? whole, mark, pick, zoom: draw, draw: drawStretches, text: byTurn ? String : undefined };
    curves.forEach((curve, i) => {
      const lines = data.films.flatMap((film, index) => linesOf(film, index, curve, xs));
      plot(holders[i], x, { label: curve.label, log: curve.log, range: rangeOf(curve).range }, lines, i === 0 ? MAIN_HEIGHT : undefined);
    });
    const offScale = curves.length ? rangeOf(curves[0]).offScale : 0;
    byId("off-scale").textContent = byId("whole").checked ? "the frames" : offScale === 1 ? "the frame" : `the ${offScale} frames`;
    byId("whole-label").hidden = offScale === 0 && !byId("whole").checked;
  }
  byId("whole").onchange = () => draw(zoom);
  byId("main-curve").nextElementSibling.hidden = curves.length === 0;
  byId("turn-note").hidden = !(byTurn && curves[0]?.isOwn);
  byId("infeasible-note").hidden = !data.films.some((film) => film.frames.some((f) => f.infeasible));
  draw(null);
}
