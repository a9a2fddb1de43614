"use strict";

const ENTER = 0, RETURN = 1, SCORE = 2, NEVER = 2 ** 31 - 1;
const turnOf = (position) => +data.cells[position].at(-1);

// unfold turns the list of positions into nodes, with each node's children side by side.
// In a merged tree, a position that was met before stays a leaf.
function unfold(breadthFirst) {
  const sizes = [];
  const sizeOf = (at) => (sizes[at] ??= data.children[at].reduce((sum, child) => sum + sizeOf(child), 1));
  const most = data.merged ? 1 + data.children.reduce((sum, list) => sum + list.length, 0) : sizeOf(0);
  const column = () => new Int32Array(most);
  const tree = { size: 1, position: column(), parent: column(), first: column(), count: column(), repeated: column() };
  const met = new Uint8Array(data.cells.length);
  function expand(n) {
    const at = tree.position[n];
    if (data.merged && met[at]) return void (tree.repeated[n] = 1);
    met[at] = 1;
    tree.first[n] = tree.size;
    tree.count[n] = data.children[at].length;
    for (const child of data.children[at]) {
      tree.position[tree.size] = child;
      tree.parent[tree.size++] = n;
    }
    for (let i = 0; !breadthFirst && i < tree.count[n]; i++) expand(tree.first[n] + i);
  }
  for (let n = 0; n < (breadthFirst ? tree.size : 1); n++) expand(n);
  return tree;
}

// film lists every frame at once, so that a jump is a look-up.
function film(mode) {
  const [phase, order] = mode.split("-");
  const tree = unfold(order === "breadth");
  const never = () => new Int32Array(tree.size).fill(NEVER);
  const f = {
    ...tree, building: phase === "build", length: 0, frames: new Int32Array(3 * tree.size),
    entered: never(), scored: never(), cut: never(), value: new Int32Array(tree.size), alpha: [], beta: [], bound: new Int8Array(tree.size),
  };
  function add(n, step) {
    if (step === ENTER) f.entered[n] = f.length;
    else if (f.building) return;
    if (step === SCORE) f.scored[n] = f.length;
    f.frames[f.length++] = 4 * n + step;
  }
  function descend(n, alpha, beta) {
    add(n, ENTER);
    const maximises = turnOf(f.position[n]) === 0, low = alpha, high = beta;
    let best = f.count[n] ? (maximises ? -Infinity : Infinity) : data.values[f.position[n]];
    for (let child = f.first[n]; child < f.first[n] + f.count[n]; child++) {
      if (alpha >= beta) {
        f.cut[child] = f.length;
        continue;
      }
      best = (maximises ? Math.max : Math.min)(best, descend(child, alpha, beta));
      if (order === "alphabeta" && maximises) alpha = Math.max(alpha, best);
      else if (order === "alphabeta") beta = Math.min(beta, best);
      add(n, RETURN);
    }
    if (order === "alphabeta") [f.alpha[n], f.beta[n], f.bound[n]] = [low, high, f.count[n] && (best >= high) - (best <= low)];
    add(n, SCORE);
    return (f.value[n] = best);
  }
  if (order !== "breadth") descend(0, -Infinity, Infinity);
  for (let n = 0; order === "breadth" && n < f.size; n++) add(n, ENTER);
  for (let n = f.size - 1; order === "breadth" && n >= 0; n--) {
    f.value[n] = data.values[f.position[n]];
    add(n, SCORE);
  }
  return f;
}
