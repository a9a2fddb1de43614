"use strict";

const faultCount = (heading, count) => [heading, (row) => number(count(row)), (row) => (count(row) ? "worse" : "")];

function showMatches(matches) {
  fill(byId("matches"), [
    ["match", (m) => m.name, "left"], ["player", (m) => m.a, "left wraps"], ["against", (m) => m.b, "left wraps"],
    ["won", (m) => number(m.wins)], ["drawn", (m) => number(m.draws)], ["lost", (m) => number(m.losses)],
    ["lead", (m) => m.lead, "left wraps"], matches.some((m) => m.test) && ["SPRT", (m) => m.test, "left wraps"],
    faultCount("forfeits", (m) => m.forfeits.length), faultCount("late turns", (m) => m.timings[0].late + m.timings[1].late),
  ].filter(Boolean), matches, { open: (m) => showGamesOf(m.name) });
}

function showLeague(league) {
  byId("league-note").textContent = `${number(league.games)} games. Elo is the lead over the mean of these players.` +
    (league.repeated ? ` ${number(league.repeated)} games repeat earlier ones, and are left out of the ratings.` : "");
  const [headings, ...rows] = league.rows;
  const styleOf = (heading) => (heading.startsWith("<") ? "left" : ["forfeits", "late turns"].includes(heading) ? "worse" : "");
  fill(byId("league"), headings.map((heading, i) => [heading.replace("<", ""), (row) => row[i], styleOf(heading)]), rows);
}
