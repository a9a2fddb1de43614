package runner

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yaki/yaki/internal/process"
)

const (
	maxOutputBytes = 64 << 20
	maxFeatures    = 32
)

var errFlood = fmt.Errorf("the output is longer than %d MiB", maxOutputBytes>>20)

// cappedFile refuses output past the limit.
type cappedFile struct {
	file    *os.File
	written int
}

func (c *cappedFile) Write(p []byte) (int, error) {
	c.written += len(p)
	if c.written > maxOutputBytes {
		return 0, errFlood
	} else if len(p) == 0 {
		return 0, nil
	}
	return c.file.Write(p)
}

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
	figureLine  = regexp.MustCompile(`^([^=]+=\s*)?` + number + `$`)
	// What cargo prints before it starts a tool.
	cargoLine = regexp.MustCompile("^(Finished|Running|Compiling|Blocking) ")

	// Tools also report their progress, so beside a score above zero only these words are a complaint.
	complaintWords = regexp.MustCompile(`(?i)\b(not|no|never|cannot|can.t|\w+n.t|too|must|should|only|already|twice|out of|outside|beyond|wa|tle|ng|bad|wrong|error|` +
		`invalid|illegal|fail\w*|exceed\w*|violat\w*|overlap\w*|overflow\w*|duplicat\w*|missing|panick\w*|crash\w*|reject\w*|forbid\w*|broken?|breaks|` +
		`(un|mis|dis)(expected|known|visited|reachable|finished|used|match\w*|connected)|in(correct|feasible|complete|sufficient|tersect\w*)|expected|` +
		`empty|negative|collid\w*|collision|blocked|occupied|time.?out|timed out)\b|不正|エラー|違反|できません|ありません|範囲外|超え`)
	reassurance = regexp.MustCompile(`(?i)\b(no|0) (errors?|problems?|violations?)\b|^[\w ]+:\s*0$`)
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

// statement is what a program said of a case.
type statement struct {
	score  float64
	scored bool
	// remark is its first line that is not a figure, and complaint the first that finds fault.
	remark, complaint string
	// nearScore is its last line that looks like a score, if no pattern found one.
	nearScore string
}

func (f *Folder) readStatement(text string, isTool bool) (s statement) {
	text = colours.ReplaceAllString(text, "")
	patterns := []*regexp.Regexp{cmp.Or(f.Config.ScorePattern, defaultScorePattern)}
	if isTool && f.Config.ScorePattern == nil {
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
		if line == "" || slices.ContainsFunc(patterns, matches) || matches(featureLine) || matches(cargoLine) {
			continue
		}
		complains := matches(complaintWords) && !matches(reassurance) && !isFigure(line)
		if f.Config.ComplaintPattern != nil {
			complains = matches(f.Config.ComplaintPattern)
		}
		if complains {
			s.complaint = cmp.Or(s.complaint, process.Printable(line))
		}
		if complains || !matches(figureLine) {
			s.remark = cmp.Or(s.remark, process.Printable(line))
		}
	}
	return s
}

// isFigure tells "Number of errors = 0" from "Out of range: x = 70".
func isFigure(line string) bool {
	return figureLine.MatchString(line) && !strings.ContainsAny(line, ":(,")
}

// objection returns why a tool's statement rules the answer out, or "".
func (s statement) objection() string {
	if s.scored && s.score == 0 {
		return cmp.Or(s.complaint, s.remark)
	}
	return s.complaint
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
