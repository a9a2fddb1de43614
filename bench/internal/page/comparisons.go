package page

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/stats"
)

// diffBytes is what the source of one comparison may add to a page.
const diffBytes = 100 << 10

// Changes is what differs between two runs.
type Changes struct {
	Settings []Setting `json:"settings"`
	Files    []File    `json:"files"`
	// Remark says why the files are not known.
	Remark string `json:"remark"`
}

// Setting is a parameter, the budget or the like, in two runs.
type Setting struct {
	Name   string `json:"name"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// File is a part of the program that has changed. Its Diff may be empty.
type File struct {
	Name string `json:"name"`
	Diff string `json:"diff"`
}

// comparison is B against A. All its figures are gains, so that above zero is better.
type comparison struct {
	A         string  `json:"a"`
	B         string  `json:"b"`
	Verdict   string  `json:"verdict"`
	Gain      string  `json:"gain"`
	Unit      string  `json:"unit"`
	Tally     string  `json:"tally"`
	MoreCases int     `json:"moreCases"`
	Splits    []split `json:"splits"`
	Changes   Changes `json:"changes"`
	// Labels names the pairs as B does, and LabelsA as A does.
	Labels  []string  `json:"labels"`
	LabelsA []string  `json:"labelsA"`
	ByCase  []float32 `json:"byCase"`
}

type split struct {
	Feature string  `json:"feature"`
	Groups  []group `json:"groups"`
}

type group struct {
	Label string `json:"label"`
	stats.Estimate
}

// comparisons sets each version against the one before it, newest first, and everything against the leader.
func comparisons(content Content, ranking stats.Ranking) []comparison {
	var matches [][2]int
	for i := len(content.Runs) - 1; i > 0 && content.IsHistory; i-- {
		matches = append(matches, [2]int{i - 1, i})
	}
	indexOf := func(place stats.Place) int {
		return slices.IndexFunc(content.Runs, func(run history.Run) bool { return run.Name == place.Name })
	}
	for i := 1; i < len(ranking.Algos); i++ {
		other, leader := indexOf(ranking.Algos[i]), indexOf(ranking.Algos[0])
		if !slices.Contains(matches, [2]int{other, leader}) && !slices.Contains(matches, [2]int{leader, other}) {
			matches = append(matches, [2]int{other, leader})
		}
	}
	result := []comparison{}
	for _, match := range matches {
		if c := compare(content, ranking, match[0], match[1]); len(c.Labels) > 0 {
			result = append(result, c)
		}
	}
	return result
}

// compare judges a history's runs as `yaki compare` does, and a benchmark's as its ranking does.
func compare(content Content, ranking stats.Ranking, before, after int) comparison {
	a, b := content.Runs[before], content.Runs[after]
	found := content.Field.CompareRuns(a, b, ranking.Scoring)
	if !content.IsHistory && found.Verdict == stats.Better && !ranking.IsAhead(b.Name, a.Name) {
		found.Verdict = stats.Unclear
		found.Reason = fmt.Sprintf("Among %d comparisons, one such as this may be chance.", stats.PairsAmong(len(content.Runs)))
	}
	c := comparison{
		A: a.Name, B: b.Name, Verdict: found.Verdict, Gain: found.GainText(), Unit: found.Unit(), MoreCases: found.MoreSeeds, Splits: []split{},
		Tally: tally(found),
	}
	for i, pair := range stats.Pairs(a.Cases, b.Cases) {
		c.Labels, c.LabelsA = append(c.Labels, pair.B.Name()), append(c.LabelsA, pair.A.Name())
		c.ByCase = append(c.ByCase, float32(found.Gain(found.Differences[i])))
	}
	for _, by := range found.Splits {
		shown := split{Feature: by.Feature}
		for _, g := range by.Groups {
			shown.Groups = append(shown.Groups, group{g.Label, found.GainOf(g.Estimate)})
		}
		c.Splits = append(c.Splits, shown)
	}
	if content.Changes != nil {
		c.Changes = content.Changes(before, after).within(diffBytes)
	}
	return c
}

// tally gives the counts behind a verdict.
func tally(c stats.Comparison) string {
	sentences := []string{fmt.Sprintf("%d won, %d lost, %d tied.", c.Wins, c.Losses, c.Ties)}
	if failures := c.FailureText(); failures != "" {
		sentences = append(sentences, "Failed: "+failures+".")
	}
	return strings.Join(append(sentences, c.Reason), " ")
}

// within keeps only the names of the files whose lines have no room.
func (c Changes) within(room int) Changes {
	for i, file := range c.Files {
		if len(file.Diff) > room {
			c.Files[i].Diff = ""
		}
		room -= len(c.Files[i].Diff)
	}
	return c
}
