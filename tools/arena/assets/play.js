"use strict";

const isOthello = data.look === "discs", isText = data.look === "text", side = sideOf(data.look);

// Each request ends those before it. state is the server's last reply.
let pending = null, state = null;
// abandoned is the game that "New game" has replaced, until a person moves again.
let abandoned = null;

const isHuman = (turn) => byId("opponent").value === "" || turn === +byId("human").value;
const mustPass = () => !isText && state.legal_names[0] === "pass";

async function ask(request) {
  pending?.abort();
  const mine = (pending = new AbortController());
  try {
    const response = await fetch("position", { method: "POST", body: JSON.stringify(request), signal: mine.signal });
    if (!response.ok) throw new Error(await response.text());
    const answer = await response.json();
    return mine === pending ? answer : null;
  } catch (error) {
    if (mine === pending) byId("status").textContent = "The game cannot go on: " + error.message;
    return null;
  }
}

// The address holds the game, so that it outlives a reload.
function remember() {
  const settings = { moves: state.moves.join("."), human: byId("human").value, opponent: byId("opponent").value, hints: byId("hints").checked };
  history.replaceState(null, "", "#" + new URLSearchParams(settings));
}

function recall() {
  const settings = new URLSearchParams(location.hash.slice(1));
  for (const id of ["human", "opponent"]) {
    if ([...byId(id).options].some((option) => option.value === settings.get(id))) byId(id).value = settings.get(id);
  }
  byId("hints").checked = settings.has("hints") ? settings.get("hints") === "true" : isOthello;
  return (settings.get("moves") ?? "").split(".").filter(Boolean).map(Number);
}

async function go(moves, opponent = "") {
  const answer = await ask({ moves, opponent });
  if (!answer) return;
  state = answer;
  remember();
  draw();
  if (state.result !== null) return;
  if (mustPass()) return go([...state.moves, state.legal[0]]);
  if (!isHuman(state.turn)) return go(state.moves, byId("opponent").value);
  const hinted = byId("hints").checked && (await ask({ moves: state.moves, hints: true }));
  if (hinted?.values) showHints(hinted.values);
}

function legalMove(move, i) {
  const name = state.legal_names[i], moves = [...state.moves, move];
  // The second click of a double click would land on the next turn's move.
  const onclick = (event) => {
    if (event.detail > 1) return;
    abandoned = null;
    go(moves);
  };
  if (isText) return element("button", { className: "legal", onclick, index: i }, name, element("span", { className: "hint" }));
  const x = move % side, y = Math.floor(move / side);
  const node = svg("g", { class: "legal", id: name, tabindex: 0, role: "button", "aria-label": name },
    svg("rect", { x: x + 0.03, y: y + 0.03, width: 0.94, height: 0.94 }), svg("circle", { cx: x + 0.5, cy: y + 0.5, r: side / 80 }),
    svg("text", { class: "hint", x: x + 0.5, y: y + 0.5, "font-size": 0.26 }));
  Object.assign(node, { onclick, index: i });
  node.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onclick(event);
  };
  return node;
}

// showHints writes into the squares that are there, so that a press which has begun still ends as a click.
function showHints(values) {
  const label = (value) => (data.look === "marks" ? ["loss", "draw", "win"][Math.sign(value) + 1] : signed(Math.round(10 * value) / 10));
  document.querySelectorAll(".legal").forEach((node) => {
    node.querySelector(".hint").textContent = label(values[node.index]);
    node.classList.add("hinted");
    node.classList.toggle("best", values[node.index] === Math.max(...values));
  });
  if (isOthello) byId("legend").textContent = "Each number is the final lead in discs that the engine expects after that move.";
  if (isText) byId("legend").textContent = "Each number is the value that a search with your evaluation gives that move.";
}

// undoPoint is the last earlier position in which a person had a move.
const undoPoint = () => state.movers.findLastIndex((turn, i) => isHuman(turn) && (isText || state.names[i] !== "pass"));

function drawSquares(legal) {
  const margin = side / 20, parts = [board(state.cells, data.look), ...coordinates(side, margin)], last = state.moves.findLast((move) => move < side * side);
  if (last !== undefined) parts.push(svg("circle", { class: "last", cx: (last % side) + 0.5, cy: Math.floor(last / side) + 0.5, r: side / 110 }));
  byId("board").setAttribute("viewBox", [-margin, -margin, side + margin, side + margin].join(" "));
  byId("board").replaceChildren(...parts, ...legal);
}

function describe() {
  const count = (mark) => [...state.cells].filter((cell) => cell === mark).length;
  const standing = isOthello ? ` Black ${count("X")}, White ${count("O")}.` : "";
  // A pass stays shown until a person moves again.
  const pass = isText ? -1 : state.names.lastIndexOf("pass");
  const passed = pass > undoPoint() ? `${data.players[state.movers[pass]]} had to pass. ` : "";
  const ending = { 1: data.players[0] + " wins.", 0: "A draw.", "-1": data.players[1] + " wins." }[state.result];
  return (ending ?? passed + data.players[state.turn] + (isHuman(state.turn) ? " to move." : " is thinking…")) + standing;
}

let usesKeyboard = false;

function draw() {
  usesKeyboard ||= document.activeElement.matches(".legal:focus-visible");
  const legal = isHuman(state.turn) && !mustPass() ? state.legal.map(legalMove) : [];
  if (isText) {
    byId("board").setAttribute("viewBox", `0 0 ${side} ${side}`);
    byId("board").replaceChildren(board(state.cells, data.look, state.before));
    byId("choices").replaceChildren(...legal.sort((a, b) => compareKeys(sortKey(a.textContent), sortKey(b.textContent))));
  } else {
    drawSquares(legal);
  }
  if (usesKeyboard && legal.length) {
    legal[0].focus({ preventScroll: true });
    usesKeyboard = false;
  }
  byId("status").textContent = describe();
  byId("legend").textContent = "";
  byId("moves").textContent = state.names.join(isText ? ", " : " ");
  byId("undo").disabled = undoPoint() < 0 && !abandoned;
}

byId("board").setAttribute("class", data.look);
byId("undo").onclick = () => {
  go(abandoned ?? state.moves.slice(0, undoPoint()));
  abandoned = null;
};
byId("restart").onclick = () => {
  if (state && undoPoint() >= 0) abandoned = state.moves;
  go([]);
};
byId("human").onchange = byId("opponent").onchange = byId("hints").onchange = () => go(state?.moves ?? []);
go(recall());
