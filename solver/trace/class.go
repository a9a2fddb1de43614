package trace

import (
	"fmt"
	"math"
	"strings"
)

// Class is the inputs whose feature is at least From and below Below, with their tuned values.
type Class struct {
	Feature     string
	From, Below float64
	// Set holds name=value.
	Set []string
}

func (c Class) String() string {
	switch {
	case math.IsInf(c.From, 0) && math.IsInf(c.Below, 0):
		return "any " + c.Feature
	case math.IsInf(c.From, 0):
		return fmt.Sprint(c.Feature, " < ", c.Below)
	case math.IsInf(c.Below, 0):
		return fmt.Sprint(c.Feature, " ≥ ", c.From)
	}
	return fmt.Sprint(c.From, " ≤ ", c.Feature, " < ", c.Below)
}

// Holds reports whether an input with this value of a feature is in the class.
func (c Class) Holds(feature string, value float64) bool {
	return feature == c.Feature && c.From <= value && value < c.Below
}

// formatClasses writes a line for each class: its feature, its two bounds and its values.
func formatClasses(classes []Class) string {
	var lines []string
	for _, c := range classes {
		lines = append(lines, fmt.Sprint(c.Feature, " ", c.From, " ", c.Below, " ", strings.Join(c.Set, ",")))
	}
	return strings.Join(lines, "\n")
}

func parseClasses(text string) (classes []Class, err error) {
	const wordsInLine = 4
	if text == "" {
		return nil, nil
	}
	for _, line := range strings.Split(text, "\n") {
		var c Class
		words := strings.SplitN(line, " ", wordsInLine)
		if _, err := fmt.Sscan(line, &c.Feature, &c.From, &c.Below); err != nil || len(words) < wordsInLine {
			return nil, fmt.Errorf("%s has the line %q, which is not a class", classesVariable, line)
		}
		c.Set = splitSet(words[wordsInLine-1])
		classes = append(classes, c)
	}
	return classes, nil
}
