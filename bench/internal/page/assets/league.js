"use strict";

const ratedIn = (league) => league.players.filter((p) => p.games > 0);

// The sum of two margins is a safe one for their difference, however the two ratings go together.
function leagueAnswer(league) {
  const [first, second] = ratedIn(league), lead = first.elo - second.elo;
  return `${first.name} leads ${second.name} by ${Math.round(lead)} Elo, ` + (lead > first.margin + second.margin ? "and the lead is real." : "which more games must confirm.");
}

function showLeague(league) {
  byId("league-section").hidden = false;
  byId("league-note").textContent = `${leagueAnswer(league)} ${number(league.games)} games. Elo is the lead over the mean of these players.` +
    (league.repeated ? ` ${number(league.repeated)} games repeat earlier ones, and are left out of the ratings.` : "");
  const ifRated = (cell) => (p, i) => (p.games ? cell(p, i) : "–");
  fill(byId("league"), [
    ["#", ifRated((_, i) => i + 1)], ["player", (p) => p.name, "left"],
    ["Elo", ifRated((p) => signed(Math.round(p.elo)))], ["95% interval", ifRated((p) => "± " + Math.round(p.margin))],
    ["games", (p) => number(p.games)], ["points", ifRated((p) => (100 * p.points).toFixed(1) + "%")],
    ["forfeits", (p) => number(p.forfeits), (p) => (p.forfeits ? "worse" : "")],
  ], [...ratedIn(league), ...league.players.filter((p) => !p.games)]);
  if (league.stored?.length) showStored(league.stored);
}

function showStored(games) {
  let turn = 0;
  function show(wanted) {
    const { sides } = games[byId("game").selectedIndex], turns = Math.max(1, ...sides.map((side) => side.turns.length));
    turn = Math.max(0, Math.min(wanted, turns - 1));
    byId("turn").textContent = `turn ${turn + 1} of ${turns}`;
    byId("earlier").disabled = turn === 0;
    byId("later").disabled = turn === turns - 1;
    byId("sides").replaceChildren(...sides.map(({ name, turns: { [turn]: told } }) => element("div", {},
      element("h3", {}, name + (told ? " answers " + told.Out : " has no such turn")), element("pre", { hidden: !told }, told?.In ?? ""))));
  }
  function open() {
    const { sides, course, reference } = games[byId("game").selectedIndex];
    byId("viewer").replaceChildren();
    byId("analyse").textContent = course?.moves ? `To find where it was lost: yaki game analyse . ${reference} --html game.html` : "";
    if (course?.moves) {
      const moves = course.moves.map((move, i) => ({ move, number: i + 1, player: course.movers[i] }));
      viewer(byId("viewer"), { look: "text", players: sides.map((side) => side.name), boards: course.boards, moves }).show(moves.length);
    }
    show(0);
  }
  byId("stored").hidden = false;
  byId("game").append(...games.map((game) => element("option", {}, game.title)));
  byId("game").onchange = open;
  byId("earlier").onclick = () => show(turn - 1);
  byId("later").onclick = () => show(turn + 1);
  open();
}
