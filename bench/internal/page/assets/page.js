"use strict";

const SHOW_TOPIC = { runs: showRuns, tuning: showTunings, match: showMatches, league: showLeague, games: showGames, training: showTraining };

// The first topic's headline is the page's. The others keep theirs in their sections.
data.topics.forEach((topic, i) => {
  const section = byId(topic.name + "-topic");
  byId("topics").append(section);
  section.hidden = false;
  if (i === 0) byId("answer").textContent = topic.headline;
  else if (topic.name !== "games") section.querySelector("h2").after(element("p", { className: "headline" }, topic.headline));
  SHOW_TOPIC[topic.name](topic.data);
});
