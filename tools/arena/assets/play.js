"use strict";

const PASS = side * side;
// Each request outdates those before it. turns has the player of each move made.
let latest = 0, state = null;
const turns = [];

const isHuman = (turn) => byId("opponent").value === "" || turn === +byId("human").value;
const squareName = (square) => "abcdefgh"[square % side] + (1 + Math.floor(square / side));

async function ask(request) {
  const ticket = ++latest;
  try {
    const response = await fetch("position", { method: "POST", body: JSON.stringify(request) });
    if (!response.ok) throw new Error(await response.text());
    const answer = await response.json();
    return ticket === latest ? answer : null;
  } catch (error) {
    if (ticket === latest) byId("status").textContent = "The game cannot go on: " + error.message;
    return null;
  }
}

async function go(moves, opponent = "") {
  const answer = await ask({ moves, opponent });
  if (!answer) return;
  state = answer;
  turns[state.moves.length] = state.legal[0] === PASS ? null : state.turn;
  draw();
  if (state.result !== null) return;
  if (state.legal[0] === PASS) return go([...state.moves, PASS]);
  if (!isHuman(state.turn)) return go(state.moves, byId("opponent").value);
  const hinted = byId("hints").checked && (await ask({ moves: state.moves, hints: true }));
  if (hinted) draw(hinted.values ?? []);
}

function legalSquare(square, value, best) {
  const x = square % side, y = Math.floor(square / side);
  const label = isOthello ? signed(Math.round(10 * value) / 10) : ["loss", "draw", "win"][Math.sign(value) + 1];
  const mark = value === undefined ? svg("circle", { cx: x + 0.5, cy: y + 0.5, r: side / 80 }) : svg("text", { x: x + 0.5, y: y + 0.5, "font-size": 0.26 }, label);
  const node = svg("g", { class: "legal" + (best ? " best" : ""), id: squareName(square), tabindex: 0, role: "button", "aria-label": squareName(square) },
    svg("rect", { x: x + 0.03, y: y + 0.03, width: 0.94, height: 0.94 }), mark);
  const moves = [...state.moves, square];
  node.onclick = () => go(moves);
  node.onkeydown = (event) => event.key === "Enter" && go(moves);
  return node;
}

// undoPoint is the last earlier position in which a person had a move.
const undoPoint = () => turns.slice(0, state.moves.length).findLastIndex((turn) => turn !== null && isHuman(turn));

function draw(values = []) {
  const margin = side / 20, parts = [board(state.cells)], last = state.moves.findLast((move) => move !== PASS);
  for (let i = 0; i < side; i++) {
    parts.push(svg("text", { x: i + 0.5, y: -margin / 2, "font-size": margin * 0.6 }, "abcdefgh"[i]), svg("text", { x: -margin / 2, y: i + 0.5, "font-size": margin * 0.6 }, i + 1));
  }
  if (last !== undefined) parts.push(svg("circle", { class: "last", cx: (last % side) + 0.5, cy: Math.floor(last / side) + 0.5, r: side / 110 }));
  if (isHuman(state.turn) && state.legal[0] !== PASS) parts.push(...state.legal.map((square, i) => legalSquare(square, values[i], values[i] === Math.max(...values))));
  byId("board").setAttribute("viewBox", [-margin, -margin, side + margin, side + margin].join(" "));
  byId("board").replaceChildren(...parts);

  const count = (mark) => [...state.cells].filter((cell) => cell === mark).length, mover = data.players[state.turn];
  const standing = isOthello ? ` Black ${count("X")}, White ${count("O")}.` : "";
  const passed = state.moves.at(-1) === PASS ? `${data.players[1 - state.turn]} had to pass. ` : "";
  const ending = { 1: data.players[0] + " wins.", 0: "A draw.", "-1": data.players[1] + " wins." }[state.result];
  byId("status").textContent = (ending ?? passed + mover + (isHuman(state.turn) ? " to move." : " is thinking…")) + standing;
  byId("legend").textContent = values.length && isOthello ? "Each number is the final lead in discs that the engine expects after that move." : "";
  byId("moves").textContent = state.names.join(" ");
  byId("undo").disabled = undoPoint() < 0;
}

byId("board").setAttribute("class", data.game);
byId("hints").checked = isOthello;
byId("undo").onclick = () => go(state.moves.slice(0, undoPoint()));
byId("restart").onclick = () => go([]);
byId("human").onchange = byId("opponent").onchange = byId("hints").onchange = () => go(state.moves);
go([]);
