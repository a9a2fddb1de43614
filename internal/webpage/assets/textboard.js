"use strict";

// This file draws what a game's String method gives. Its grid is the rows of the commonest length, and the letters and signs there are pieces.

const PIECE = /[\p{L}#@*\p{So}]/u, GAP = /[ |+\-\u2500-\u257f]/;
// A sign that commonly names a side has a colour of its own. Others take the spare ones, in the order in which they are first drawn.
const NAMED_INKS = { 0: "#1c63c9", 1: "#d9570b", x: "#1c63c9", o: "#d9570b", r: "#c92a2a", y: "#f2c200", g: "#1a8a4a", b: "#22262b", w: "#ffffff", "●": "#22262b", "○": "#ffffff" };
const SPARE_INKS = ["#9b3fc4", "#0b8793", "#c2255c", "#8a6d00", "#3b5bdb", "#5c940d", "#5c6670"];
const LIGHT_INKS = [NAMED_INKS.w, NAMED_INKS.y];
const spareInks = new Map();

// Case tells the sides, as in chess, if a letter that names no side is there in both cases. In checkers it only tells kings.
function caseTellsSides(cells) {
  return cells.some((cell) => /\p{Ll}/u.test(cell) && !NAMED_INKS[cell] && cells.includes(cell.toUpperCase()));
}

function inkOf(piece, byCase) {
  if (byCase) return piece === piece.toLowerCase() ? NAMED_INKS.b : NAMED_INKS.w;
  const named = NAMED_INKS[piece.toLowerCase()];
  if (!named && !spareInks.has(piece)) spareInks.set(piece, SPARE_INKS[spareInks.size % SPARE_INKS.length]);
  return named ?? spareInks.get(piece);
}

const rowsOf = (text) => text.replace(/\n$/, "").split("\n").map((row) => [...row]);

// countsUp tells labels such as "a b c d".
function countsUp(cells) {
  const codes = cells.filter((cell) => cell !== " ").map((cell) => cell.codePointAt(0));
  return codes.length > 2 && codes.every((code, i) => code === codes[0] + i);
}

// labelColumns finds those that number the rows. They stand at an edge, apart from the cells.
function labelColumns(grid) {
  const column = (x) => grid.map((row) => row[x] ?? " "), last = (grid[0]?.length ?? 0) - 1;
  const isLabel = ([x, inward]) => column(inward).every((cell) => GAP.test(cell)) && (countsUp(column(x)) || countsUp(column(x).toReversed()));
  return [[0, 1], [last, last - 1]].filter(isLabel).map(([x]) => x);
}

// isWords tells a row such as "Black to move".
const isWords = (row) => /\p{Ll}{2,} \p{L}{2,}|\p{L}{2,}:/u.test(row.join(""));

// gridRows says of each row whether it is part of the board.
function gridRows(rows) {
  const candidates = rows.filter((row) => !isWords(row) && !countsUp(row));
  const rowsLike = (row) => candidates.filter((other) => other.length === row.length).length;
  const typical = candidates.reduce((best, row) => (rowsLike(row) > rowsLike(best) ? row : best), candidates[0]);
  return rows.map((row) => candidates.includes(row) && row.length === typical.length);
}

// isSpaced tells a grid with a gap between its cells. That is set at half the pitch, so that the cells come out square.
function isSpaced(grid) {
  const hasGapsAt = (parity) => grid.every((row) => row.length > 2 && row.every((cell, x) => x % 2 !== parity || GAP.test(cell)));
  return grid.length > 0 && (hasGapsAt(0) || hasGapsAt(1));
}

// piecesOf returns what a piece looks like. Low digits among dots, or side by side, are players. Other digits are counts or labels.
function piecesOf(grid) {
  const cells = grid.flat().join("");
  return /^[0-3.\-_ |]*$/.test(cells) && (cells.includes(".") || !isSpaced(grid)) ? /\d/ : PIECE;
}

function textBoard(text, side, before) {
  const unit = 20; // browsers round very small fonts
  const rows = rowsOf(text), earlier = before ? rowsOf(before) : [], inGrid = gridRows(rows);
  const labelled = rows.filter((_, y) => inGrid[y]), labels = labelColumns(labelled);
  const grid = labelled.map((row) => row.map((cell, x) => (labels.includes(x) ? " " : cell)));
  const piece = piecesOf(grid), byCase = caseTellsSides(grid.flat());
  const pitch = isSpaced(grid) ? 0.5 : 1, pitchOf = (y) => (isWords(rows[y]) ? 0.5 : pitch);
  const width = Math.max(1, ...rows.map((row, y) => (row.length - 1) * pitchOf(y) + 1)), scale = side / (unit * (Math.max(rows.length, width) + 0.3));
  const shapes = [], letters = [];
  rows.forEach((row, y) => row.forEach((cell, x) => {
    const centre = { cx: unit * (x * pitchOf(y) + 0.5), cy: unit * (y + 0.5) };
    const isPiece = inGrid[y] && !labels.includes(x) && piece.test(cell) && !GAP.test(cell);
    const ink = isPiece ? inkOf(cell, byCase) : null;
    if (ink) shapes.push(svg("circle", { class: "piece", ...centre, r: 0.43 * unit, fill: ink, stroke: "#0006", "stroke-width": 0.03 * unit }));
    if (inGrid[y] && earlier[y]?.length === row.length && earlier[y][x] !== cell) {
      shapes.unshift(svg("rect", { class: "changed", x: centre.cx - unit / 2, y: centre.cy - unit / 2, width: unit, height: unit, fill: "#ffe066", stroke: "#e8590c", "stroke-width": 0.05 * unit }));
    }
    const fill = !ink ? "#495057" : LIGHT_INKS.includes(ink) ? "#111" : "#fff";
    if (inGrid[y] && cell === ".") shapes.push(svg("circle", { ...centre, r: 0.07 * unit, fill: "#adb5bd" }));
    else if (cell !== " ") letters.push(svg("text", { x: centre.cx, y: centre.cy, style: `fill: ${fill}; font: ${(ink ? 0.55 : 0.75) * unit}px monospace; text-anchor: middle; dominant-baseline: central` }, cell));
  }));
  const left = (side - scale * unit * width) / 2, top = (side - scale * unit * rows.length) / 2;
  return svg("g", {}, svg("rect", { width: side, height: side, fill: "#f3efe2" }), svg("g", { transform: `translate(${left} ${top}) scale(${scale})` }, ...shapes, ...letters));
}
