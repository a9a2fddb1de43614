"use strict";

function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// A look is "discs", "marks" or "text".
const sideOf = (look) => (look === "discs" ? 8 : 3);

// coordinates names the columns and the rows, in a margin above and left of a board.
function coordinates(side, margin) {
  const label = (x, y, text) => svg("text", { x, y, "font-size": margin * 0.6 }, text);
  return Array.from({ length: side }, (_, i) => [label(i + 0.5, -margin / 2, "abcdefgh"[i]), label(-margin / 2, i + 0.5, i + 1)]).flat();
}

// board draws cells into a square of one unit a cell. A game's own text marks what differs from the cells before, if those are given.
function board(cells, look, before) {
  const side = sideOf(look), isOthello = look === "discs";
  if (look === "text") return textBoard(cells, side, before);
  const paths = { grid: "", X: "", O: "" };
  for (let i = 1; i < side; i++) paths.grid += `M${i} 0V${side}M0 ${i}H${side}`;
  const r = isOthello ? 0.42 : 0.28;
  for (let i = 0; i < side * side; i++) {
    const x = (i % side) + 0.5, y = Math.floor(i / side) + 0.5;
    if (cells[i] === "X" && !isOthello) paths.X += `M${x - r} ${y - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`;
    else if (cells[i] !== "-") paths[cells[i]] += `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  }
  const ink = (colour) => (isOthello ? { fill: colour } : { fill: "none", stroke: colour, "stroke-width": 0.12, "stroke-linecap": "round" });
  return svg("g", {},
    svg("rect", { width: side, height: side, fill: isOthello ? "#2c8a57" : "#fbfaf5" }),
    svg("path", { d: paths.grid, stroke: isOthello ? "#14532d" : "#999", "stroke-width": 0.03 }),
    svg("path", { d: paths.X, ...ink(isOthello ? "#111" : "#1c63c9") }),
    svg("path", { d: paths.O, ...ink(isOthello ? "#fff" : "#b45309") }));
}
