"use strict";

const ENTER = 0, RETURN = 1, SCORE = 2, NEVER = 2 ** 31 - 1;
const turnOf = (position) => +data.cells[position].at(-1);

// A film has a column for each fact about its nodes. These are their blank values.
const BLANKS = { position: 0, parent: 0, first: 0, count: 0, repeated: 0, again: 0, value: 0, bound: 0, entered: NEVER, scored: NEVER, cut: NEVER };
const STEPS_A_NODE = 3;

// treeSize counts the nodes as the command does. A merged tree has each position once.
function treeSize() {
  const sizes = [];
  const sizeOf = (at) => (sizes[at] ??= data.children[at].reduce((sum, child) => sum + sizeOf(child), 1));
  return data.merged ? data.cells.length : sizeOf(0);
}

function makeRoom(f, nodes) {
  const grown = (column, length, blank) => {
    const longer = new Int32Array(length).fill(blank);
    longer.set(column ?? []);
    return longer;
  };
  for (const [name, blank] of Object.entries(BLANKS)) f[name] = grown(f[name], nodes, blank);
  f.frames = grown(f.frames, STEPS_A_NODE * nodes, 0);
}

// expand gives a node its children, side by side, unless it has them.
function expand(f, n) {
  const children = data.children[f.position[n]];
  if (f.count[n]) return;
  if (f.size + children.length > f.position.length) makeRoom(f, 2 * (f.size + children.length));
  f.first[n] = f.size;
  f.count[n] = children.length;
  for (const child of children) {
    f.position[f.size] = child;
    f.parent[f.size++] = n;
  }
}

function addFrame(f, n, step) {
  if (step === ENTER) f.entered[n] = f.length;
  else if (f.building) return;
  if (step === SCORE) f.scored[n] = f.length;
  f.frames[f.length++] = 4 * n + step;
}

function filmBreadthFirst(f) {
  for (let n = 0; n < f.size; n++) {
    addFrame(f, n, ENTER);
    if (data.merged && f.met.has(f.position[n])) f.repeated[n] = 1;
    else expand(f, n);
    if (data.merged) f.met.set(f.position[n], {});
  }
  for (let n = f.size - 1; n >= 0; n--) {
    f.value[n] = data.values[f.position[n]];
    addFrame(f, n, SCORE);
  }
}

// recall settles a node by the bounds that its position got before. After a cut those may not be enough.
function recall(f, n, alpha, beta) {
  const known = f.met.get(f.position[n]);
  if (!known) return false;
  if (known.low === known.high) f.value[n] = known.low;
  else if (known.low >= beta) [f.value[n], f.bound[n]] = [known.low, 1];
  else if (known.high <= alpha) [f.value[n], f.bound[n]] = [known.high, -1];
  else f.again[n] = 1;
  f.repeated[n] = 1 - f.again[n];
  return !f.again[n];
}

function remember(f, n) {
  const known = f.met.get(f.position[n]) ?? { low: -Infinity, high: Infinity };
  if (f.bound[n] >= 0) known.low = f.value[n];
  if (f.bound[n] <= 0) known.high = f.value[n];
  f.met.set(f.position[n], known);
}

function filmDepthFirst(f, n, alpha, beta) {
  addFrame(f, n, ENTER);
  if (f.prunes) [f.alpha[n], f.beta[n]] = [alpha, beta];
  const isSettled = data.merged && recall(f, n, alpha, beta);
  if (!isSettled) {
    expand(f, n);
    const value = f.count[n] ? bestChild(f, n, alpha, beta) : data.values[f.position[n]];
    f.value[n] = value;
    f.bound[n] = f.count[n] && (value >= beta) - (value <= alpha);
    if (data.merged) remember(f, n);
  }
  addFrame(f, n, SCORE);
  return f.value[n];
}

function bestChild(f, n, alpha, beta) {
  const maximises = turnOf(f.position[n]) === 0;
  let best = maximises ? -Infinity : Infinity;
  for (let child = f.first[n]; child < f.first[n] + f.count[n]; child++) {
    if (alpha >= beta) {
      f.cut[child] = f.length;
      continue;
    }
    best = (maximises ? Math.max : Math.min)(best, filmDepthFirst(f, child, alpha, beta));
    if (f.prunes && maximises) alpha = Math.max(alpha, best);
    else if (f.prunes) beta = Math.min(beta, best);
    addFrame(f, n, RETURN);
  }
  return best;
}

// film lists every frame at once, so that a jump is a look-up. In a merged tree, met has the positions that have been entered.
function film(mode) {
  const [phase, order] = mode.split("-");
  const f = { building: phase === "build", prunes: order === "alphabeta", size: 1, length: 0, alpha: [], beta: [], met: new Map() };
  makeRoom(f, f.prunes ? 1 : treeSize());
  if (order === "breadth") filmBreadthFirst(f);
  else filmDepthFirst(f, 0, -Infinity, Infinity);
  return f;
}
