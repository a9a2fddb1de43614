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
  return value.toLocaleString("en", small ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: digits });
}

const signed = (value) => (value > 0 ? "+" : "") + number(value, 3);
// fill writes a table. A column is a heading, a function for its cells, and
// optionally a class or a function that gives one.
function fill(table, columns, rows) {
  const classOf = (style, row) => (typeof style === "function" ? style(row) : style ?? "");
  const head = columns.map(([heading, , style]) => element("th", { className: style === "left" ? style : "" }, heading));
  const body = rows.map((row, i) =>
    element("tr", {}, ...columns.map(([, cell, style]) => element("td", { className: classOf(style, row) }, String(cell(row, i))))));
  table.replaceChildren(element("thead", {}, element("tr", {}, ...head)), element("tbody", {}, ...body));
  return body;
}

function theme(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(name).trim();
}
