"use strict";

const moves = data.moves.map((move, i) => ({ ...move, texts: data.texts[i] })), hasValues = moves[0].value !== null;

function tell(move) {
  if (move.best === move.move) return hasValues ? `No move is better, and the value is ${move.texts.value}.` : "";
  return hasValues ? `That gives up ${move.texts.loss}; ${move.best} keeps ${move.texts.value}.` : `The analyst would play ${move.best}.`;
}

const columns = [["best", (m) => (m.best === m.move ? "" : m.best), "left"]];
if (hasValues) columns.push(["value", (m) => m.texts.value], ["loss", (m) => (m.loss ? m.texts.loss : ""), "worse"], ["exact", (m) => (m.exact ? "yes" : "")]);
const game = viewer(byId("viewer"), { ...data, moves }, { columns, tell, onStep: moveMarks });

// A folder's wins may be a million times its estimates, so its values are drawn by their order of size.
const squeezed = data.look === "text" ? Math.asinh : (value) => value;

function drawValues() {
  const forFirst = (move, value) => squeezed(move.player === 0 ? value : 0 - value), last = moves.at(-1);
  const values = [...moves.map((move) => forFirst(move, move.value)), forFirst(last, last.value - last.loss)];
  const exact = values.map((value, i) => ((moves[i] ?? last).exact ? value : null));
  const reach = 1.08 * Math.max(squeezed(1), ...values.map(Math.abs));
  const holder = element("div", { id: "chart" });
  game.beside.prepend(holder);
  const x = { label: "before move", values: values.map((_, i) => i), text: (i) => moves[i]?.number ?? "", mark: game.step, pick: (at) => game.show(Math.round(at)) };
  const y = { label: "value for " + data.players[0].split(" (")[0], range: [-reach, reach] };
  if (data.look === "text") Object.assign(y, { splits: orders(Math.sinh(reach)).map(squeezed), text: (tick) => orderText(Math.round(Math.sinh(tick))) });
  plot(holder, x, y, [
    { label: "value", values },
    { label: "exact", values: exact, dots: 6, colour: "--good" },
    { label: "lost most", values: values.map((value, i) => (i === data.worst ? value : null)), dots: 11, colour: "--bad" },
  ], 250);
}

// Where the search counts the moves to a win, the size of a win means nothing to the reader.
function orderText(order) {
  const isDecided = moves.some((move) => /^(win|loss) in/.test(move.texts.value) && Math.abs(move.value) < 10 * Math.abs(order));
  if (!isDecided) return tickText(order);
  return order > 0 ? "win" : "loss";
}

// orders returns zero, and a few powers of ten on either side of it.
function orders(most) {
  const top = Math.floor(Math.log10(most)), powers = [];
  for (let power = top; power >= Math.min(1, top); power -= Math.max(1, Math.ceil(top / 3))) powers.push(10 ** power);
  return [...powers.map((power) => -power), 0, ...powers.reverse()];
}

if (hasValues) drawValues();
byId("legend").textContent = (hasValues ? "In the list, a value is that of the position before the move, for its player. " : "") +
  (data.look === "text" ? "" : "A red ring marks the move that was played, and a yellow one a better move. ") + "Keys: ← → step, Home and End.";
onKeys({ ArrowLeft: () => game.show(game.step() - 1), ArrowRight: () => game.show(game.step() + 1), Home: () => game.show(0), End: () => game.show(Infinity) });
game.show(data.worst ?? 0);
