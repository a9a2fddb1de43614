"use strict";

const FRAMES_A_SECOND = 12;
// The slider follows the film with the most frames. The other shows its last frame before that moment.
const lead = data.films.toSorted((a, b) => b.frames.length - a.frames.length)[0].frames;
let frame = 0, timer = null;

// Two films' frames are not taken at the very same moments.
const NEARLY = byTurn ? 0 : 0.5;

function frameOf(film) {
  if (film.frames === lead) return lead[frame];
  return lead[frame].isAnswer ? film.frames.at(-1) : (film.frames.findLast((f) => f.x <= lead[frame].x + NEARLY) ?? film.frames[0]);
}

const placeOf = (f) => (byTurn ? `turn ${f.turn}` : `${f.x.toFixed(0)}%`);

function describe(f) {
  if (f.name) return `The solver's own frame: ${f.name}.`;
  if (f.refused) return "This is the answer, and it is illegal.";
  if (f.unscored) return f.isAnswer ? "This is the end. No score is known." : "The solver has answered.";
  const parts = [`${f.judged || f.isAnswer ? "Score" : "The search's own score"} ${number(f.score, 4)}`];
  if (f.temperature) parts.push(`temperature ${number(f.temperature, 3)}`);
  if (f.width || f.depth) parts.push(`depth ${number(f.depth ?? 0)}`);
  if (f.width) parts.push(`width ${number(f.width)}`);
  const ending = f.isAnswer ? ". This is the answer." : f.infeasible ? ". This state is infeasible." : ".";
  return (f.phase ? f.phase + ". " : "") + parts.join(", ") + ending;
}

function remarkOn(f, drawn) {
  if (f.remark) return f.remark;
  if (f.thinned) return "To keep the page small, this frame has no picture of its own.";
  if (drawn === f) return "";
  return f.isAnswer ? "No tool drew the answer, so the picture is from an earlier frame." : `The picture is from ${placeOf(drawn)}.`;
}

function addFilm(film, index) {
  const status = element("p", { className: "status" }), remark = element("p", { className: "note" });
  const stage = element("div", { className: "stage" }), text = element("pre"), title = element("h2", { hidden: !film.name }, film.name);
  const output = element("details", { open: !film.frames.some((f) => f.picture) }, element("summary", {}, byTurn ? "Answers so far" : "Output"), text);
  if (data.films.length > 1) title.style.color = seriesColour(index);
  byId("films").append(element("div", { className: "film" }, title, stage, status, remark, output));
  let shown = null;
  return () => {
    const f = frameOf(film), earlier = film.frames.slice(0, film.frames.indexOf(f) + 1);
    const drawn = earlier.findLast((other) => other.picture) ?? f;
    status.textContent = describe(f);
    remark.textContent = remarkOn(f, drawn);
    text.textContent = (f.name ? earlier.findLast((other) => other.text)?.text : f.text) || "Nothing is printed at this moment.";
    if (byTurn) text.scrollTop = text.scrollHeight;
    if (drawn === shown) return;
    shown = drawn;
    if (drawn.picture) showPicture(stage, drawn.picture, "");
    else stage.replaceChildren();
  };
}

function addSearches() {
  const button = (search) => {
    const node = element("button", { onclick: () => goToPlace(search.first.x) }, `${search.mark}: ${search.name}, from ${placeOf(search.first)}`);
    node.style.borderLeftColor = seriesColour(search.film);
    return node;
  };
  byId("searches").append(element("p", { className: "searches" }, ...searches.map(button)));
}

function show(wanted) {
  frame = Math.max(0, Math.min(wanted, lead.length - 1));
  byId("slider").value = frame;
  byId("back").disabled = frame === 0;
  byId("forward").disabled = frame === lead.length - 1;
  byId("position").textContent = `frame ${frame + 1} of ${lead.length}, at ${placeOf(lead[frame])}`;
  for (const showFilm of films) showFilm();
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

function goToPlace(x) {
  const distance = (f) => Math.abs(f.x - x);
  goTo(lead.reduce((nearest, f, i) => (distance(f) < distance(lead[nearest]) ? i : nearest), 0));
}

const films = data.films.map(addFilm);
addCurves(() => lead[frame].x, goToPlace);
addSearches();
byId("slider").max = lead.length - 1;
byId("slider").oninput = (event) => goTo(event.target.valueAsNumber);
byId("back").onclick = () => goTo(frame - 1);
byId("forward").onclick = () => goTo(frame + 1);
byId("play").onclick = () => setPlaying(timer === null);
onKeys({ " ": () => setPlaying(timer === null), ArrowLeft: () => goTo(frame - 1), ArrowRight: () => goTo(frame + 1), Home: () => goTo(0), End: () => goTo(lead.length) });
show(lead.length - 1);
