package heuristics

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
)

// tellsScores is true unless this is a bundle in which no run has a target.
const tellsScores = true

// found tells the run that a search has a solution with a score.
func found(run *solver.Run, search recorder.Search, score float64) {
	if solver.Submission {
		run.Found(score)
	} else {
		run.FoundBy(search, score)
	}
}

func (w *Walker[S]) announceBest() { w.announce(w.bestStanding(), w.Best()) }

// announce tells the run of a state, if it is feasible and better than all that the walker has told of.
func (w *Walker[S]) announce(s standing, state S) {
	score := s.level.value()
	if w.judge != nil {
		score = s.judged
	}
	if !s.feasible || w.hasAnnounced && score <= w.announced {
		return
	}
	w.announced, w.hasAnnounced = score, true
	if w.judge == nil && w.isBlurred(score) {
		score = state.Score()
	}
	found(w.run, w.search, score)
}
