package trace

import (
	"strings"
)

// TunedPrefix begins the names of the settings that hold tuned temperatures, as in temperatures-Anneal-Tour-start.
// Every solver has them without declaring them.
const TunedPrefix = "temperatures-"

// Afresh is the setting that sets earlier tuned temperatures aside, and makes every anneal measure its stride.
const Afresh = TunedPrefix + "afresh=1"

// TunedName returns the name of one setting of an anneal.
func TunedName(anneal, field string) string { return TunedPrefix + anneal + "-" + field }

// CutTunedName is the inverse of TunedName.
func CutTunedName(name string) (anneal, field string, ok bool) {
	rest, isTuned := strings.CutPrefix(name, TunedPrefix)
	at := strings.LastIndexByte(rest, '-')
	if !isTuned || at < 0 {
		return "", "", false
	}
	return rest[:at], rest[at+1:], true
}
