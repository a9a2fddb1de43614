package instances

import (
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/yaki/yaki/bench/contest"
	"github.com/yaki/yaki/internal/rounding"
)

const maxSolutionBytes = 64 << 20

func solutionsOf(instance string) []string {
	stem := filepath.Join(filepath.Dir(instance), NameOf(instance))
	return []string{stem + ".sol", stem + ".sln"}
}

// costOfSolution reads the cost that a solution beside an instance states, as CVRPLIB or QAPLIB writes it.
func costOfSolution(instance string) (cost rounding.Number, found bool) {
	for _, path := range solutionsOf(instance) {
		text, _ := contest.ReadText(path, maxSolutionBytes) // most instances have none
		if cost, found = rounding.Parse(statedCost(string(text))); found {
			break
		}
	}
	return cost, found
}

var costLine = regexp.MustCompile(`(?mi)^[ \t]*cost[ \t:=]+(\S+)[ \t]*$`)

func statedCost(solution string) string {
	if match := costLine.FindStringSubmatch(solution); match != nil {
		return match[1]
	}
	// QAPLIB has the size, the cost, and then as many numbers as the size.
	words := strings.FieldsFunc(solution, func(c rune) bool { return unicode.IsSpace(c) || c == ',' })
	if len(words) > 2 && words[0] == strconv.Itoa(len(words)-2) {
		return words[1]
	}
	return ""
}
