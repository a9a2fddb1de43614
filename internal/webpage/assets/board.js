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

// textBoard sets a game's own text on a grid, a character to a cell.
function textBoard(text, side) {
  const rows = text.replace(/\n$/, "").split("\n").map((row) => [...row]), columns = Math.max(1, ...rows.map((row) => row.length));
  const cell = side / Math.max(rows.length, columns), left = (side - cell * columns) / 2, top = (side - cell * rows.length) / 2;
  const scale = 20; // browsers round very small fonts
  const line = (row, y) => svg("text", {
    x: row.map((_, x) => scale * (x + 0.5)).join(" "), y: scale * (y + 0.5),
    style: `font: ${0.8 * scale}px monospace; fill: #111; white-space: pre; text-anchor: middle; dominant-baseline: central`,
  }, row.join(""));
  return svg("g", {}, svg("rect", { width: side, height: side, fill: "#fbfaf5" }),
    svg("g", { transform: `translate(${left} ${top}) scale(${cell / scale})` }, ...rows.map(line)));
}

// board draws cells into a square of one unit a cell.
function board(cells, look) {
  const side = sideOf(look), isOthello = look === "discs";
  if (look === "text") return textBoard(cells, side);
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
