"use strict";

const FRAMES_A_SECOND = 12;
// The slider follows the film with the most frames. The other shows its last frame before that moment.
const lead = data.films.toSorted((a, b) => b.frames.length - a.frames.length)[0].frames;
let frame = 0, timer = null;

const indexAt = (frames, at) => (frames === lead ? at : Math.max(0, frames.findLastIndex((f) => f.progress <= lead[at].progress + 0.005)));

function describe(f, isAnswer) {
  const parts = [f.unscored ? "No score is known" : `${f.judged || isAnswer ? "Score" : "The search's own score"} ${number(f.score, 4)}`];
  if (f.temperature) parts.push(`temperature ${number(f.temperature, 3)}`);
  if (f.width) parts.push(`depth ${number(f.depth ?? 0)}, width ${number(f.width)}`);
  return parts.join(", ") + (isAnswer ? ". This is the answer." : f.infeasible ? ". This state is infeasible." : ".");
}

function answerOf(film) {
  const last = film.frames.at(-1);
  return (film.name || "The solver") + (last.unscored ? " states no score" : " ends with " + number(last.score, 4));
}

// phasesOf has a button for each stretch of frames from one search.
function phasesOf(film) {
  const firsts = film.frames.filter((f, i) => f.phase && f.phase !== film.frames[i - 1]?.phase);
  const once = firsts.filter((f, i) => firsts.findIndex((other) => other.phase === f.phase) === i);
  const onclick = (f) => () => goTo(lead.findIndex((other) => other.progress >= f.progress));
  return element("p", { className: "phases" }, ...once.map((f) => element("button", { onclick: onclick(f) }, `${f.phase}, from ${(100 * f.progress).toFixed(0)}%`)));
}

// settledRange leaves out the first frames, whose poor scores would flatten the rest of the curve.
function settledRange(values) {
  const later = values.slice(Math.floor(values.length / 50)).filter((value) => value !== null);
  const low = Math.min(...later), high = Math.max(...later), margin = (high - low) / 10 || 1;
  return later.length ? [low - margin, high + margin] : undefined;
}

// sharedRange spans a figure in all films, so that their curves compare.
function sharedRange(value, y) {
  const columns = data.films.map((film) => film.frames.map((f) => value(f) ?? null));
  const ends = columns.flatMap((values) => (y.isScore ? (settledRange(values) ?? []) : values.filter((one) => one !== null)));
  const low = Math.min(...ends), high = Math.max(...ends);
  return low < high ? [low, high] : undefined;
}

function addCurves(holder, frames, mark) {
  const x = { label: "% of the budget", values: frames.map((f) => 100 * f.progress), range: [0, 100], mark, pick: (percent) => goTo(lead.findIndex((f) => 100 * f.progress >= percent - 0.5)) };
  const column = (label, value) => ({ label, value, values: frames.map((f) => value(f) ?? null) });
  const curve = (y, ...series) => {
    const shown = series.filter((s) => s.values.some((value) => value !== null));
    if (!shown.length) return;
    const place = holder.appendChild(element("div"));
    plot(place, x, { ...y, range: sharedRange(shown[0].value, y) }, shown, 230);
  };
  const judged = frames.filter((f) => f.judged).length, isAnswer = (f) => data.films.some((film) => film.frames.at(-1) === f);
  // The two may be on different scales, so each has its own chart.
  if (judged > 1) curve({ label: "score", isScore: true }, column("score", (f) => (f.judged ? f.score : null)));
  if (judged < frames.length / 2 || judged < 2) curve({ label: "the search's score", isScore: true }, column("own score", (f) => (f.judged || f.unscored || isAnswer(f) ? null : f.score)));
  curve({ label: "temperature", log: true }, column("temperature", (f) => f.temperature));
  curve({ label: "depth" }, column("depth", (f) => f.width && (f.depth ?? 0)));
  curve({ label: "width" }, column("width", (f) => f.width));
}

function addFilm(film) {
  const status = element("p", { className: "status" }), remark = element("p", { className: "note" });
  const phase = element("p", { className: "note phase" });
  const stage = element("div", { className: "stage" }), text = element("pre"), curves = element("div");
  const hasPictures = film.frames.some((f) => f.picture);
  const output = element("details", { open: !hasPictures }, element("summary", {}, "Output"), text);
  byId("films").append(element("div", { className: "film" }, element("h2", { hidden: !film.name }, film.name), element("div", {}, status, phase, stage, remark, phasesOf(film), output), curves));
  let shown = null;
  return {
    chart: () => addCurves(curves, film.frames, () => 100 * film.frames[indexAt(film.frames, frame)].progress),
    show() {
      const at = indexAt(film.frames, frame), f = film.frames[at], isAnswer = at === film.frames.length - 1;
      // A state can draw itself, but the answer is only text.
      const isUndrawnAnswer = isAnswer && hasPictures && !f.picture;
      const drawn = f.thinned || isUndrawnAnswer ? (film.frames.slice(0, at).findLast((other) => other.picture) ?? f) : f;
      status.textContent = describe(f, isAnswer);
      phase.textContent = f.phase ?? "";
      if (f.remark) remark.textContent = f.remark;
      else if (f.thinned) remark.textContent = "To keep the page small, this frame has no picture of its own.";
      else if (isUndrawnAnswer) remark.textContent = "No tool drew the answer, so the picture is from an earlier frame.";
      else remark.textContent = "";
      text.textContent = f.text || "Nothing is printed at this moment.";
      if (drawn === shown) return;
      shown = drawn;
      if (drawn.picture) showPicture(stage, drawn.picture, "");
      else stage.replaceChildren();
    },
  };
}

function show(wanted) {
  frame = Math.max(0, Math.min(wanted, lead.length - 1));
  byId("slider").value = frame;
  byId("back").disabled = frame === 0;
  byId("forward").disabled = frame === lead.length - 1;
  byId("position").textContent = `frame ${frame + 1} of ${lead.length}, at ${(100 * lead[frame].progress).toFixed(0)}%`;
  for (const film of films) film.show();
  moveMarks();
}

function setPlaying(on) {
  clearInterval(timer);
  timer = on ? setInterval(() => (frame === lead.length - 1 ? setPlaying(false) : show(frame + 1)), 1000 / FRAMES_A_SECOND) : null;
  byId("play").textContent = on ? "Pause" : "Play";
  if (on && frame === lead.length - 1) show(0);
}

function goTo(wanted) {
  setPlaying(false);
  show(wanted);
}

byId("answer").textContent = data.films.map(answerOf).join(", and ") + ".";
byId("films").classList.toggle("two", data.films.length > 1);
const films = data.films.map(addFilm);
for (const film of films) film.chart();
byId("slider").max = lead.length - 1;
byId("slider").oninput = (event) => goTo(event.target.valueAsNumber);
byId("back").onclick = () => goTo(frame - 1);
byId("forward").onclick = () => goTo(frame + 1);
byId("play").onclick = () => setPlaying(timer === null);
onKeys({ " ": () => setPlaying(timer === null), ArrowLeft: () => goTo(frame - 1), ArrowRight: () => goTo(frame + 1), Home: () => goTo(0), End: () => goTo(lead.length) });
show(0);
