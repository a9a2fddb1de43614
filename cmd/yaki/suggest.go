package main

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// The library and users' solvers word an unknown name alike, and know nothing of suggestions.
var unknownName = regexp.MustCompile(`"([^"]*)"; choose from (.*)`)

func withSuggestion(message string) string {
	if start, suggestions, found := strings.Cut(message, "\n\nDid you mean this?"); found { // cobra's own
		return start + "; did you mean " + strings.Join(strings.Fields(suggestions), " or ") + "?"
	}
	if match := unknownName.FindStringSubmatch(message); match != nil {
		if near := nearest(match[1], strings.Split(match[2], ", ")); near != "" {
			return strings.Replace(message, "; choose from ", "; did you mean "+near+"? Or choose from ", 1)
		}
	}
	return message
}

func suggestFlag(cmd *cobra.Command, err error) error {
	typed, unknown := strings.CutPrefix(err.Error(), "unknown flag: --")
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	if near := nearest(typed, names); unknown && near != "" {
		return fmt.Errorf("%w; did you mean --%s?", err, near)
	}
	return err
}

// nearest returns the known name that is a likely misspelling away, or "".
func nearest(name string, known []string) (best string) {
	name = fmt.Sprintf("%.60s", strings.ToLower(name))
	least := max(3, 1+len(name)/3)
	for _, candidate := range known {
		distance := levenshtein.ComputeDistance(name, strings.ToLower(candidate))
		if len(name) > 1 && strings.HasPrefix(candidate, name) {
			distance = min(distance, 1)
		}
		if distance < least && distance < len(candidate) {
			best, least = candidate, distance
		}
	}
	return best
}
