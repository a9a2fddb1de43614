"use strict";

const GAMES_A_PAGE = 8;
let storedGames = [], gamesPage = 0, chosenGame = null;

function showGames(games) {
  storedGames = games;
  const archives = [...new Set(games.map((game) => game.archive))].sort(compareKeys);
  byId("archive").append(...archives.map((name) => element("option", { value: name }, name)));
  byId("archive").onchange = fromFirstGame;
  byId("earlier-games").onclick = () => turnGamesTo(gamesPage - 1);
  byId("later-games").onclick = () => turnGamesTo(gamesPage + 1);
  // After a match, its own games are the ones to see.
  const [first] = data.topics;
  if (first.name === "match" && archives.includes(first.data[0].name)) byId("archive").value = first.data[0].name;
  fromFirstGame();
}

function showGamesOf(archive) {
  if (!storedGames.some((game) => game.archive === archive)) return;
  byId("archive").value = archive;
  fromFirstGame();
  byId("games-topic").scrollIntoView();
}

const fromFirstGame = () => turnGamesTo(0);

function turnGamesTo(wanted) {
  const games = storedGames.filter((game) => !byId("archive").value || game.archive === byId("archive").value);
  const pages = Math.ceil(games.length / GAMES_A_PAGE);
  gamesPage = wanted;
  const choose = (game) => {
    chosenGame = game;
    for (const { row, node } of shown) node.classList.toggle("chosen", row === game);
    showGame(game);
  };
  const open = (game) => {
    choose(game);
    bringIntoView(byId("game"));
  };
  const shown = fill(byId("games"), [
    ["game", (game) => game.reference, "left"], ["players, by seat", (game) => game.players.join(", "), "left wraps"],
    ["result", (game) => game.outcome, (game) => (game.outcome.startsWith("loss") ? "worse" : "")],
    ["winner", (game) => game.winner || "–", "left wraps"], ["reason", (game) => game.reason, "left wraps"], faultCount("late turns", (game) => game.late),
  ], games, { open, resort: fromFirstGame, pick: (sorted) => sorted.slice(gamesPage * GAMES_A_PAGE, (gamesPage + 1) * GAMES_A_PAGE) });
  byId("games-position").textContent = `page ${gamesPage + 1} of ${pages}, ${number(games.length)} games`;
  byId("earlier-games").disabled = gamesPage === 0;
  byId("later-games").disabled = gamesPage === pages - 1;
  choose((shown.find(({ row }) => row === chosenGame) ?? shown[0]).row);
}

// sidePanel shows what a bot read, answered and logged in one turn.
function sidePanel(name, side, index) {
  const turn = side.turns[index], block = (title, text, className) => (text ? [element("h4", {}, title), element("pre", { className }, text)] : []);
  const parts = [element("h3", {}, turn ? `${name}, turn ${index + 1}` : name)];
  if (turn) {
    const answer = turn.out ? `It answered in ${number(turn.ms, 1)} ms${turn.late ? ", which was late" : ""}.` : "It gave no answer.";
    parts.push(element("p", { className: turn.late || !turn.out ? "worse" : "note" }, answer));
    parts.push(...block("Its log", turn.log, "log"), ...block("It answered", turn.out, "out"), ...block("It read", turn.in, "in"));
  } else {
    parts.push(element("p", { className: "note" }, side.turns.length ? "It has not moved yet." : "It has no turn on record."));
  }
  return element("div", {}, ...parts, ...block("Its log of the whole game", side.log, "log"));
}

// turnAt counts back from the end, as a game may begin with moves that no bot was asked for.
function turnAt(step, seat, { course, sides }) {
  const movesToCome = course.movers.filter((mover, i) => mover === seat && i > step).length;
  const forfeitToCome = sides[seat].forfeited && step < course.moves.length ? 1 : 0;
  return sides[seat].turns.length - 1 - movesToCome - forfeitToCome;
}

function stepByMove(game, showSides) {
  const { course } = game.replay, moves = course.moves.map((move, i) => ({ move, number: i + 1, player: course.movers[i] }));
  const onStep = (step) => showSides((seat) => turnAt(step, seat, game.replay));
  viewer(byId("viewer"), { look: "text", players: game.players, boards: course.boards, moves }, { onStep }).show(moves.length);
}

// Under an outside referee there is no board, and the steps are the bots' turns.
function stepByTurn(game, showSides) {
  const last = Math.max(1, ...game.replay.sides.map((side) => side.turns.length)) - 1;
  const steps = stepper(last, (turn) => showSides((seat) => Math.min(turn, game.replay.sides[seat].turns.length - 1)));
  byId("viewer").append(steps.controls);
  steps.show(last);
}

function showGame(game) {
  byId("game-title").textContent = `${game.reference}: ${game.winner ? game.winner + " won" : "a draw"} (${game.reason})`;
  byId("viewer").replaceChildren();
  byId("sides").replaceChildren();
  byId("game-note").textContent = game.board ? `To find where it was lost: yaki game analyse . ${game.reference} --html game.html` : "";
  if (!game.replay) {
    byId("game-note").prepend(`Its moves and logs are left out, to keep the page small; see them with yaki replay ${game.reference.split("#")[0]}. `);
    if (game.board) byId("viewer").append(svg("svg", { class: "final-board", viewBox: `0 0 ${sideOf("text")} ${sideOf("text")}` }, board(game.board, "text")));
    return;
  }
  const showSides = (turnOf) => byId("sides").replaceChildren(...game.replay.sides.map((side, seat) => sidePanel(game.players[seat], side, turnOf(seat))));
  if (game.replay.course?.moves) stepByMove(game, showSides);
  else stepByTurn(game, showSides);
}
