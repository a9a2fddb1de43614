// Package tables writes a ranking's table by instance, for a terminal, a web page, a spreadsheet or a paper.
package tables

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/yaki/yaki/bench/instances"
	"github.com/yaki/yaki/bench/stats"
	"github.com/yaki/yaki/internal/layout"
	"github.com/yaki/yaki/internal/usage"
)

// Format is a way to write a table.
type Format string

// The formats.
const (
	Text     Format = "text"
	Markdown Format = "markdown"
	CSV      Format = "csv"
	LaTeX    Format = "latex"
)

// FormatNames lists them.
func FormatNames() []string {
	return []string{string(Text), string(Markdown), string(CSV), string(LaTeX)}
}

// ParseFormat reads one's name.
func ParseFormat(name string) (Format, error) {
	if !slices.Contains(FormatNames(), strings.ToLower(name)) {
		return "", fmt.Errorf("choose from %s", strings.Join(FormatNames(), ", "))
	}
	return Format(strings.ToLower(name)), nil
}

// line is one algorithm on one instance.
type line struct {
	stats.Row
	algorithm string
}

// Write writes a line for each instance and algorithm, the better algorithm first.
func Write(out io.Writer, format Format, ranking stats.Ranking) error {
	var lines []line
	for _, place := range ranking.Algos {
		for _, row := range place.Instances {
			lines = append(lines, line{row, place.Name})
		}
	}
	slices.SortStableFunc(lines, func(a, b line) int { return instances.CompareNames(a.Instance, b.Instance) })
	if format == CSV {
		return csv.NewWriter(out).WriteAll(records(lines))
	}
	style := styles[format]
	_, err := io.WriteString(out, style.frame(sheetOf(lines, ranking, style)))
	return err
}

func records(lines []line) [][]string {
	exact := func(x *float64) string {
		if x == nil {
			return ""
		}
		return layout.Exact(*x)
	}
	all := [][]string{{
		"instance", "algorithm", "best_known", "repeats", "failed", "best", "mean", "deviation", "gap",
		"hits", "seconds_to_target", "expected_seconds", "record", "verdict", "solution",
	}}
	for _, l := range lines {
		hits, solution := "", ""
		if l.Hits != nil {
			hits = strconv.Itoa(*l.Hits)
		}
		if l.Solution != "" {
			solution = usage.ShortPath(l.Solution)
		}
		all = append(all, []string{
			layout.Inert(l.Instance), layout.Inert(l.algorithm), exact(l.BestKnown), strconv.Itoa(l.Repeats), strconv.Itoa(l.Failed),
			exact(l.Best), exact(l.Mean), exact(l.Deviation), exact(l.Gap),
			hits, exact(l.SecondsToTarget), exact(l.ExpectedSeconds), strconv.FormatBool(l.IsRecord), l.Verdict, layout.Inert(solution),
		})
	}
	return all
}

// sheet is a table whose cells are written in a style.
type sheet struct {
	layout.Table
	// groups has the rows at which an instance begins.
	groups []int
	notes  []string
}

const (
	none       = "-"
	recordMark = "*"
	// scoreDigits is how many a score with a fraction is shown with.
	scoreDigits = 7
)

func sheetOf(lines []line, ranking stats.Ranking, style style) (s sheet) {
	s.Add("<instance", "best known", "<algorithm", "best", "mean", "deviation", "gap", "hits", "to target", "failed", "<verdict")
	for first := 0; first < len(lines); {
		end := first + 1
		for end < len(lines) && lines[end].Instance == lines[first].Instance {
			end++
		}
		s.addInstance(lines[first:end], ranking.Minimize, style)
		first = end
	}
	if style.hasTotals && len(s.groups) > 1 {
		s.addTotals(ranking, style)
	}
	s.Table = s.WithoutEmptyColumns()
	for _, note := range append(notesOn(lines), ranking.Caveats...) {
		s.notes = append(s.notes, style.escape(note))
	}
	return s
}

func (s *sheet) addInstance(lines []line, minimize bool, style style) {
	s.groups = append(s.groups, len(s.Table))
	decimals, leadingMean := decimalsOf(lines), leadingMeanOf(lines, minimize)
	for i, l := range lines {
		var instance, known string
		if i == 0 {
			instance, known = l.Instance, optional(l.BestKnown, scoreText)
		}
		best, gap, hits, toTarget, failed := cmp.Or(optional(l.Best, scoreText), none), "", "", "", ""
		if l.IsRecord {
			best = recordMark + best
		}
		fixed := func(x float64) string { return layout.Fixed(x, decimals) }
		if l.BestKnown != nil {
			gap = cmp.Or(GapText(l.Gap), none)
		}
		if l.Hits != nil {
			hits, toTarget = fmt.Sprint(*l.Hits, "/", l.Repeats), cmp.Or(optional(l.SecondsToTarget, secondsText), none)
		}
		if l.Failed > 0 {
			failed = fmt.Sprint(l.Failed, "/", l.Repeats)
		}
		mean := style.escape(cmp.Or(optional(l.Mean, fixed), none))
		if l.Mean != nil && *l.Mean == leadingMean && len(lines) > 1 {
			mean = style.emphasise(mean)
		}
		before, after := style.escapeAll(instance, known, l.algorithm, best), style.escapeAll(optional(l.Deviation, fixed), gap, hits, toTarget, failed, l.Verdict)
		s.Add(slices.Concat(before, []string{mean}, after)...)
	}
}

func (s *sheet) addTotals(ranking stats.Ranking, style style) {
	var totals layout.Table
	for i, place := range ranking.Algos {
		hits, tries := 0, 0
		for _, row := range place.Instances {
			if row.Hits != nil {
				hits, tries = hits+*row.Hits, tries+row.Repeats
			}
		}
		if tries == 0 {
			return // there is neither a gap nor a target
		}
		title := ""
		if i == 0 {
			title = "all"
		}
		totals.Add(style.escapeAll(title, "", place.Name, "", "", "", GapText(place.Gap), fmt.Sprint(hits, "/", tries), "", "", "")...)
	}
	s.groups = append(s.groups, len(s.Table))
	s.Table = append(s.Table, totals...)
}

// decimalsOf returns those of an instance's means: one for whole scores that were repeated.
func decimalsOf(lines []line) (decimals int) {
	for _, l := range lines {
		if l.Repeats > 1 {
			decimals = max(decimals, 1)
		}
		if l.Best != nil && *l.Best != math.Trunc(*l.Best) {
			decimals = max(decimals, layout.DecimalsFor(*l.Best, scoreDigits))
		}
	}
	return decimals
}

// leadingMeanOf is NaN if there is none.
func leadingMeanOf(lines []line, minimize bool) float64 {
	var means []float64
	for _, l := range lines {
		if l.Mean != nil {
			means = append(means, *l.Mean)
		}
	}
	switch {
	case len(means) == 0:
		return math.NaN()
	case minimize:
		return slices.Min(means)
	}
	return slices.Max(means)
}

func notesOn(lines []line) (notes []string) {
	if slices.ContainsFunc(lines, func(l line) bool { return l.IsRecord }) {
		notes = append(notes, "A score with "+recordMark+" beats the best known one.")
	}
	if slices.ContainsFunc(lines, func(l line) bool { return l.Gap != nil && *l.BestKnown == 0 }) {
		notes = append(notes, "Where the best known score is 0, each point away from it counts as a gap of 100%.")
	}
	if slices.ContainsFunc(lines, func(l line) bool { return l.Failed > 0 && l.BestKnown != nil }) {
		notes = append(notes, "An algorithm that has failed on an instance has no mean there, and no gap there or over the set.")
	}
	return notes
}

func optional(x *float64, text func(float64) string) string {
	if x == nil {
		return ""
	}
	return text(*x)
}

// scoreText leaves no digit out, as one may make a record.
func scoreText(score float64) string {
	const mostDigits = 12
	return layout.Rounded(score, mostDigits)
}

// GapText writes a gap, or nothing for nil.
func GapText(gap *float64) string {
	return optional(gap, func(gap float64) string { return strings.Replace(fmt.Sprintf("%.3f%%", gap), "-0.000", "0.000", 1) })
}

func secondsText(seconds float64) string { return fmt.Sprintf("%.3f s", seconds) }
