"use strict";

const BOX = data.look === "marks" ? 60 : 88, PITCH = BOX + 14, ROW = BOX + 52;
let f, frame = 0, playing = false, looked;

const rate = () => Math.round(10 ** byId("speed").valueAsNumber);
const childrenOf = (n) => Array.from({ length: f.count[n] }, (_, i) => f.first[n] + i);
const moveTo = (n) => (n ? data.moves[f.position[f.parent[n]]][n - f.first[f.parent[n]]] : "start");
const valueText = (value) => (Number.isFinite(value) ? signed(value) : value > 0 ? "∞" : "-∞");
const scoreText = (n) => ["≤ ", "", "≥ "][f.bound[n] + 1] + valueText(f.value[n]);

function drawNode(n, x, y, current) {
  const cut = f.cut[n] <= frame, scored = f.scored[n] <= frame;
  const state = cut ? "cut" : f.entered[n] > frame ? "unreached" : scored || f.building ? "done" : "unscored";
  const picture = board(data.cells[f.position[n]].slice(0, -1), data.look, n ? data.cells[f.position[f.parent[n]]].slice(0, -1) : undefined);
  picture.setAttribute("class", "picture");
  picture.setAttribute("transform", `scale(${BOX / sideOf(data.look)})`);
  const caption = [moveTo(n), cut ? "cut" : scored ? scoreText(n) : "", f.repeated[n] && f.entered[n] <= frame ? "↺" : ""].join(" ");
  const node = svg("g", { class: `node ${state}${n === current ? " current" : ""}`, transform: `translate(${x - BOX / 2} ${y})` },
    picture, svg("rect", { class: "outline", width: BOX, height: BOX }), svg("text", { x: BOX / 2, y: BOX + 16 }, caption));
  node.onclick = () => choose(n);
  return node;
}

// draw shows the path to the current node, with the children of each node on it.
function draw(path) {
  const current = path.at(-1), edges = [], nodes = [drawNode(0, 0, 0, current)];
  let x = 0;
  path.forEach((n, depth) => {
    const from = x, top = depth * ROW + BOX + 21, y = (depth + 1) * ROW;
    for (const child of childrenOf(n)) {
      const at = (child - f.first[n] - (f.count[n] - 1) / 2) * PITCH, onPath = child === path[depth + 1];
      const state = onPath ? "path" : f.cut[child] <= frame ? "cut" : f.entered[child] > frame ? "unreached" : "";
      edges.push(svg("path", { class: "edge " + state, d: `M${from} ${top}V${top + 10}H${at}V${y}` }));
      nodes.push(drawNode(child, at, y, current));
      if (onPath) x = at;
    }
  });
  const view = byId("view"), { width, height } = view.getBoundingClientRect();
  const zoom = Math.max(1, (Math.max(...path.map((n) => f.count[n])) * PITCH + 20) / width);
  view.setAttribute("viewBox", [-(zoom * width) / 2, Math.max(-16, (path.length + (f.count[current] ? 1 : 0)) * ROW - zoom * height), zoom * width, zoom * height].join(" "));
  view.replaceChildren(...edges, ...nodes);
}

function describe(n, step, path) {
  const line = path.slice(1).map(moveTo).join(" ") || "the start", mover = data.players[turnOf(f.position[n])];
  const window = f.alpha[n] === undefined ? "" : ` Entered with α = ${valueText(f.alpha[n])}, β = ${valueText(f.beta[n])}.`;
  const again = f.again[n] ? " It was met before, but a cut left only a bound that does not settle it here, so it is searched again." : "";
  const repeat = f.repeated[n] ? " It is merged with a position that was met before." : again;
  return [`${f.building ? "Built" : "Entering"} ${line}; ${mover} to move.`, `Back at ${line}.`, `Scored ${line}: ${scoreText(n)}.`][step] + window + repeat;
}

function pathTo(n) {
  const path = [n];
  while (path[0] !== 0) path.unshift(f.parent[path[0]]);
  return path;
}

function summary() {
  const happened = (column) => column.reduce((sum, at) => sum + (at !== NEVER), 0);
  const cuts = happened(f.cut), reached = data.merged ? f.met.size : happened(f.entered);
  return ` Finished: ${number(reached)} of ${number(treeSize())} nodes were reached, with ${number(cuts)} ${cuts === 1 ? "move" : "moves"} cut. Click a board to browse.`;
}

// show goes to a frame. In the last one, any node may be the one that is looked at.
function show(wanted, browsed) {
  frame = Math.max(0, Math.min(Math.floor(wanted) || 0, f.length - 1));
  const n = browsed ?? f.frames[frame] >> 2, path = pathTo(n), finished = frame === f.length - 1;
  const step = browsed === undefined ? f.frames[frame] & 3 : f.building ? ENTER : SCORE;
  byId("frame").value = byId("slider").value = frame;
  byId("back").disabled = frame === 0;
  byId("forward").disabled = finished;
  const told = f.entered[n] === NEVER ? `${path.slice(1).map(moveTo).join(" ")} was cut, and never searched.` : describe(n, step, path);
  byId("status").textContent = told + (finished ? (f.summary ??= summary()) : "");
  looked = browsed;
  if (f.entered[n] === NEVER) expand(f, n);
  draw(path);
}

function choose(n) {
  const met = Math.min(f.entered[n], f.cut[n]);
  if (frame === f.length - 1) show(frame, n);
  else if (met !== NEVER) goTo(met);
}

function setPlaying(on) {
  const started = (playing = on && {});
  byId("play").textContent = on ? "Pause" : "Play";
  if (on && frame === f.length - 1) show(0);
  let before = performance.now(), owed = 0;
  requestAnimationFrame(function tick(now) {
    if (!started || playing !== started) return;
    owed += (Math.max(0, now - before) / 1000) * rate();
    before = now;
    if (owed >= 1) show(frame + owed);
    owed %= 1;
    if (frame === f.length - 1) setPlaying(false);
    requestAnimationFrame(tick);
  });
}

function goTo(wanted) {
  setPlaying(false);
  show(wanted);
}

function chooseMode() {
  f = film(byId("mode").value);
  byId("frame").max = byId("slider").max = f.length - 1;
  byId("answer").textContent = `The value is ${signed(data.values[0])} for ${data.players[0]}, in a tree of ${number(treeSize())} nodes.` +
    (data.merged ? " The mark ↺ means a position that is in the tree already." : "");
  byId("last").textContent = number(f.length - 1);
  goTo(0);
}

function showRate(change = 0) {
  byId("speed").valueAsNumber += change;
  byId("rate").textContent = number(rate()) + "/s";
}

byId("mode").value = data.mode;
byId("mode").onchange = chooseMode;
byId("back").onclick = () => goTo(frame - 1);
byId("forward").onclick = () => goTo(frame + 1);
byId("play").onclick = () => setPlaying(!playing);
byId("slider").oninput = byId("frame").onchange = (event) => goTo(event.target.valueAsNumber);
byId("frame").onfocus = () => setPlaying(false);
byId("speed").oninput = () => showRate();
addEventListener("resize", () => show(frame, looked));
onKeys({
  " ": () => setPlaying(!playing), ArrowLeft: () => goTo(frame - 1), ArrowRight: () => goTo(frame + 1),
  Home: () => goTo(0), End: () => goTo(f.length), "+": () => showRate(0.3), "=": () => showRate(0.3), "-": () => showRate(-0.3),
});
showRate();
chooseMode();
