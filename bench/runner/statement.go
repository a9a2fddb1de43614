package runner

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/internal/process"
)

const maxFeatures = 32

const number = `[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`

// loggerPrefix is a date, a time, a place in the source or a tag in brackets.
const loggerPrefix = `(?:(?:\d[\d/:.,TZ+-]*[/:][\d/:.,TZ+-]+|\S+\.\w+:\d+:|\[[^\]\n]*\]|INFO:?)[ \t]+)*`

var (
	// defaultScorePattern matches a whole line, so "Best Score = 3" is no score.
	defaultScorePattern = regexp.MustCompile(`(?m)^[ \t]*` + loggerPrefix + `Score[ \t]*=[ \t]*(?P<score>` + number + `)[ \t]*\r?$`)
	// The tools of older contests word the score in these ways.
	toolScorePatterns = []*regexp.Regexp{
		regexp.MustCompile(`(?mi)^[ \t]*(?:total |final )?score[ \t]*[:=]?[ \t]*(?P<score>` + number + `)[ \t]*\r?$`),
		regexp.MustCompile(`(?m)^[ \t]*(?P<score>` + number + `)\s*\z`),
	}
	nearScore = regexp.MustCompile(`(?mi)^.*(score|cost|point).*\d.*$`)
	colours   = regexp.MustCompile("\x1b\\[[0-9;]*[A-Za-z]")

	featureLine = regexp.MustCompile(`(?m)^\[DATA\][ \t]*([^=\s]{1,40})[ \t]*=[ \t]*(\S[^\r\n]{0,79})`)
	figureLine  = regexp.MustCompile(`^([^=:(,]+=\s*)?` + number + `$`)
)

// lastScore returns the last match of the first pattern that has one, by its group named score.
func lastScore(text string, patterns ...*regexp.Regexp) (score float64, found bool) {
	for _, pattern := range patterns {
		if matches := pattern.FindAllStringSubmatch(text, -1); len(matches) > 0 {
			score, err := strconv.ParseFloat(matches[len(matches)-1][pattern.SubexpIndex("score")], 64)
			return score, err == nil && !math.IsNaN(score) && !math.IsInf(score, 0)
		}
	}
	return 0, false
}

func features(text string) (found map[string]string) {
	for _, match := range featureLine.FindAllStringSubmatch(text, -1) {
		if found == nil {
			found = map[string]string{}
		}
		if name := process.Printable(match[1]); len(found) < maxFeatures || found[name] != "" {
			found[name] = process.Printable(strings.TrimSpace(match[2]))
		}
	}
	return found
}

// statement is what a program said of a case.
type statement struct {
	score  float64
	scored bool
	// remark is its first line that is no figure, and complaint the first that complaint_pattern matches or else its bad exit.
	remark, complaint string
	// nearScore is its last line that looks like a score, if no pattern found one.
	nearScore string
}

func readStatement(text string, rules contest.Verdicts, isTool bool) (s statement) {
	text = colours.ReplaceAllString(text, "")
	patterns := []*regexp.Regexp{cmp.Or(rules.ScorePattern, defaultScorePattern)}
	if isTool && rules.ScorePattern == nil {
		patterns = append(patterns, toolScorePatterns...)
	}
	s.score, s.scored = lastScore(text, patterns...)
	if near := nearScore.FindAllString(text, -1); !s.scored && len(near) > 0 {
		s.nearScore = process.Printable(strings.TrimSpace(near[len(near)-1]))
	}
	if !isTool {
		return s
	}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		matches := func(pattern *regexp.Regexp) bool { return pattern.MatchString(line) }
		if line == "" || slices.ContainsFunc(patterns, matches) || matches(featureLine) {
			continue
		}
		if rules.ComplaintPattern != nil && matches(rules.ComplaintPattern) {
			s.complaint = cmp.Or(s.complaint, process.Printable(line))
		}
		if !matches(figureLine) {
			s.remark = cmp.Or(s.remark, process.Printable(line))
		}
	}
	return s
}

// objection returns why a tool's statement rules the answer out, or "". A legal answer may score 0 too, so that needs a reason.
func (s statement) objection(rules Rules) string {
	illegal := rules.illegalScore()
	switch isMarked := illegal != nil && s.score == *illegal; {
	case s.complaint != "" || !s.scored:
		return s.complaint
	case isMarked && s.remark != "":
		return s.remark
	case isMarked && s.score != 0:
		return fmt.Sprintf("the score is %v, which marks an illegal answer", s.score)
	case s.score == 0 && rules.ZeroFails:
		return cmp.Or(s.remark, "the score is 0, which zero_fails makes a failure")
	}
	return ""
}

const (
	warningPrefix = "warning: "
	maxWarnings   = 5
)

// Warnings returns a solver's first lines that start with "warning: ", each kind once.
func Warnings(text string) (found []string) {
	for line := range strings.Lines(text) {
		warning, isWarning := strings.CutPrefix(line, warningPrefix)
		if !isWarning {
			continue
		}
		warning = process.Printable(strings.TrimSpace(warning))
		isKnown := slices.ContainsFunc(found, func(other string) bool { return history.KindOfWarning(other) == history.KindOfWarning(warning) })
		if !isKnown && len(found) < maxWarnings {
			found = append(found, warning)
		}
	}
	return found
}
