package training

import (
	"fmt"

	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/webpage"
	"github.com/yaki/yaki/internal/yakidir"
)

type shownTraining struct {
	// Final is the match that the headline rests on, in words. It is empty if the training did not end.
	Final string            `json:"final"`
	Curve []shownCheckpoint `json:"curve"`
}

type shownCheckpoint struct {
	Checkpoint
	// Lead and Share are in the command's words.
	Lead  string `json:"lead"`
	Share string `json:"share"`
}

// Topic returns a folder's training for a report, or nil if there has been none.
func Topic(dir string) (*webpage.Topic, error) {
	path := yakidir.Of(dir).Training()
	s, _, err := yakidir.Read[state](path, stateFormat)
	if err != nil || len(s.Curve) == 0 {
		return nil, err
	}
	var shown shownTraining
	for _, c := range s.Curve {
		lead := ""
		if c.Games > 0 {
			lead = c.LeadText()
		}
		shown.Curve = append(shown.Curve, shownCheckpoint{c, lead, layout.Percent(c.Points)})
	}
	headline := "The last training has no final match, so no gain is shown. `yaki game train` goes on from where it stopped."
	if s.Verdict != nil {
		headline, shown.Final = s.Verdict.Headline(), Result{Curve: s.Curve, Verdict: *s.Verdict}.FinalMatch()
	}
	return &webpage.Topic{Headline: headline, Ended: safefile.WrittenAt(path), Data: shown}, nil
}

// FinalMatch gives the lead over the hand-written evaluation: that of the folder's network, or if there is none, of the last that was tried.
func (r Result) FinalMatch() string {
	lead, games := r.Lead, r.Games
	if games == 0 {
		last := r.Curve[len(r.Curve)-1]
		lead, games = last.Lead, last.Games
	}
	if games == 0 {
		return ""
	}
	return fmt.Sprintf("%s, in %d games against the hand-written evaluation", lead.LeadText(), games)
}
