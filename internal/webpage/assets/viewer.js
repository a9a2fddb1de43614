"use strict";

// squareMark marks a square such as f5. Any other move has no place on a board.
function squareMark(name, className, r) {
  const [, column, row] = /^([a-h])([1-8])$/.exec(name ?? "") ?? [];
  return column ? [svg("circle", { class: className, cx: "abcdefgh".indexOf(column) + 0.5, cy: row - 0.5, r })] : [];
}

// stepper makes the controls that go from step 0 to a last one. Its show tells onStep.
function stepper(last, onStep) {
  let step = 0;
  const button = (text, ariaLabel, to) => element("button", { ariaLabel, onclick: () => show(to()) }, text);
  const slider = element("input", { type: "range", min: 0, max: last, ariaLabel: "Move", oninput: () => show(+slider.value) });
  function show(wanted) {
    step = Math.max(0, Math.min(wanted, last));
    slider.value = step;
    onStep(step);
  }
  const controls = element("div", { className: "steps" },
    button("Start", "First position", () => 0), button("◀", "Back", () => step - 1), slider, button("▶", "Forward", () => step + 1), button("End", "Last position", () => last));
  return { controls, show, step: () => step };
}

// viewer steps through a game: {look, players, boards, moves}. A move has its number, player and name, and perhaps a best one.
// more may add columns to the list of moves, a sentence on each move, and something to do after each step.
// Step i shows the position before move i.
function viewer(holder, game, more = {}) {
  const { look, players, boards, moves } = game, side = sideOf(look), margin = look === "text" ? 0 : side / 20;
  const picture = svg("svg", { class: "board", role: "img", "aria-label": "The board", viewBox: [-margin, -margin, side + margin, side + margin].join(" ") });
  const steps = stepper(moves.length, draw);
  const told = element("p", { className: "told", role: "status" }), table = element("table"), list = element("div", { className: "moves" }, table);
  const undrawn = element("p", { className: "note" }, "Give your position a String method to see the board here.");
  const beside = element("div", {}, list);
  const columns = [["#", (m) => m.number ?? ""], ["player", (m) => players[m.player], "left player"], ["move", (m) => m.move, "left"], ...(more.columns ?? [])];
  let rows;

  function listMoves() {
    rows = fill(table, columns, moves, { open: (move) => steps.show(moves.indexOf(move)), resort: () => (listMoves(), draw(steps.step())) });
    table.classList.remove("filled");
  }

  function draw(step) {
    const move = moves[step], marks = [];
    if (look !== "text") {
      marks.push(...coordinates(side, margin), ...squareMark(moves[step - 1]?.move, "last", side / 110), ...squareMark(move?.move, "played", 0.36));
      if (move?.best !== move?.move) marks.push(...squareMark(move.best, "advised", 0.36));
    }
    picture.replaceChildren(board(boards[step], look, boards[step - 1]), ...marks);
    told.textContent = move ? `${move.number ? `Move ${move.number}: ` : ""}${players[move.player]} plays ${move.move}. ${more.tell?.(move) ?? ""}` : "The game ends here.";
    for (const { row, node } of rows) node.classList.toggle("chosen", row === move);
    const chosen = rows.find(({ row }) => row === (move ?? moves.at(-1))).node;
    list.scrollTop = chosen.offsetTop - list.clientHeight / 2;
    more.onStep?.(step);
  }

  holder.replaceChildren(element("div", { className: "viewer" }, element("div", {}, boards[0] ? picture : undrawn, steps.controls, told), beside));
  listMoves();
  return { show: steps.show, beside, step: steps.step };
}
