"use strict";

const byId = (id) => document.getElementById(id);

// Users' text enters the page only here, and only as text.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function number(value, digits = 2) {
  if (value == null) return "–";
  const small = value !== 0 && Math.abs(value) < 1;
  const precision = small ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: digits };
  return value.toLocaleString("en", { ...precision, roundingMode: "halfEven" }); // as the terminal rounds
}

const signed = (value) => (value > 0 ? "+" : "") + number(value, 3);

// sortKey reads a cell as a number if it is one. A dash sorts first.
function sortKey(text) {
  const value = text === "–" ? -Infinity : Number(text.replace(/[,%±\s]/g, "").replace(/K$/, "e3").replace(/M$/, "e6").replace(/B$/, "e9").replace(/(to|of|Elo).*/, "") || NaN);
  return Number.isNaN(value) ? text : value;
}

function compareKeys(a, b) {
  if (typeof a === "number" && typeof b === "number") return (a > b) - (a < b);
  return String(a).localeCompare(String(b), "en", { numeric: true });
}

function cellOf(heading, className, value) {
  const cell = element("td", { className }, String(value));
  cell.dataset.heading = heading;
  return cell;
}

// fill writes a table, which a click on a heading sorts. A column is a heading, a function for its cells,
// and optionally a class or a function that gives one. view.pick may choose among the sorted rows, and
// view.resort then redraws. It returns the shown rows, each with its element.
function fill(table, columns, rows, view = {}) {
  const classOf = (style, row) => (typeof style === "function" ? style(row) : style ?? "");
  const sorted = rows.map((row, i) => ({ row, i })), by = columns.find(([heading]) => heading === table.sortedBy);
  if (by) {
    for (const entry of sorted) entry.key = sortKey(String(by[1](entry.row, entry.i)));
    sorted.sort((a, b) => table.direction * compareKeys(a.key, b.key));
  }
  const head = columns.map(([heading, , style]) => {
    const sort = () => {
      table.direction = table.sortedBy === heading ? -table.direction : 1;
      table.sortedBy = heading;
      if (view.resort) view.resort();
      else fill(table, columns, rows, view);
      table.querySelector("[aria-sort] button").focus({ preventScroll: true });
    };
    const ariaSort = heading === table.sortedBy ? (table.direction > 0 ? "ascending" : "descending") : null;
    return element("th", { className: /^left\b/.test(style) ? "left" : "", ariaSort, onclick: sort }, element("button", {}, heading));
  });
  const shown = (view.pick?.(sorted) ?? sorted).map(({ row, i }) => ({
    row, node: element("tr", {}, ...columns.map(([heading, cell, style]) => cellOf(heading, classOf(style, row), cell(row, i)))),
  }));
  if (view.open) for (const { row, node } of shown) Object.assign(node, { className: "opens", tabIndex: 0, onclick: () => view.open(row), onkeydown: (event) => event.key === "Enter" && view.open(row) });
  table.classList.add("filled");
  table.replaceChildren(element("thead", {}, element("tr", {}, ...head)), element("tbody", {}, ...shown.map(({ node }) => node)));
  return shown;
}

// showPicture shows a tool's SVG or HTML whole. As an image, a lone SVG can run no script; any other
// page gets a frame with the rights in sandbox, and no access to this one.
function showPicture(holder, text, sandbox) {
  // Parsing each frame of a film leaves enough garbage to make it stutter, so an SVG that can stand alone is not parsed.
  const standsAlone = /^\s*<svg(?=[^>]*\sxmlns=)(?=[^>]*\sviewBox=)/.test(text);
  if (standsAlone) showImage(holder, text, () => showParsed(holder, text, sandbox));
  else showParsed(holder, text, sandbox);
}

function showImage(holder, svg, onRefused) {
  const image = holder.querySelector("img") ?? element("img", { className: "picture", alt: "The solution" });
  image.onerror = () => image.isConnected && onRefused?.();
  image.src = "data:image/svg+xml," + encodeURIComponent(svg.toWellFormed());
  if (!image.isConnected) holder.replaceChildren(image);
}

// showParsed reads the text as HTML, which forgives what an image would refuse.
function showParsed(holder, text, sandbox) {
  const parsed = new DOMParser().parseFromString(text, "text/html"), drawings = parsed.querySelectorAll("svg:not(svg svg)");
  if (drawings.length !== 1 || (sandbox && parsed.querySelector("script:not(svg script)"))) {
    const frame = element("iframe", { className: "picture", title: "The solution", sandbox, srcdoc: text });
    const natural = Math.max(860, ...[...parsed.querySelectorAll("svg, canvas, img")].flatMap((part) => ["width", "height"].map((side) => 40 + (parseFloat(part.getAttribute(side)) || 0))));
    Object.assign(frame.style, { width: natural + "px", height: natural + "px", zoom: Math.min(1, (holder.clientWidth - 2) / natural) });
    return holder.replaceChildren(frame);
  }
  const drawing = drawings[0], [width, height] = ["width", "height"].map((side) => parseFloat(drawing.getAttribute(side)));
  if (!drawing.hasAttribute("viewBox") && width && height) drawing.setAttribute("viewBox", `0 0 ${width} ${height}`);
  showImage(holder, new XMLSerializer().serializeToString(drawing));
}

// bringIntoView scrolls as little as shows a part, or its top if it is taller than the window.
function bringIntoView(part) {
  const scroll = () => part.scrollIntoView({ block: part.offsetHeight > innerHeight ? "start" : "nearest" });
  scroll();
  // A picture has no height until it is decoded.
  part.querySelector("img")?.addEventListener("load", scroll, { once: true });
}

// onKeys gives the page keys of its own, which hold wherever the focus is but in a field of text.
function onKeys(actions) {
  addEventListener("keydown", (event) => {
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || event.target.type === "number") return;
    event.preventDefault();
    event.target.blur?.(); // or the space would also press the button that has the focus
    action();
  });
}

function theme(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(name).trim();
}
