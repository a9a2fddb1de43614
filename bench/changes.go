package bench

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/internal/page"
)

// changes says what differs between two runs.
func (a *archive) changes(before, after history.Header) page.Changes {
	changes := page.Changes{Settings: []page.Setting{}}
	add := func(name, was, is string) {
		if was != is {
			changes.Settings = append(changes.Settings, page.Setting{Name: name, Before: was, After: is})
		}
	}
	add("note", before.Note, after.Note)
	add("budget", budgetOf(before), budgetOf(after))
	add("target", targetOf(before), targetOf(after))
	add("command", strings.Join(before.Solver, " "), strings.Join(after.Solver, " "))
	add("threads", fmt.Sprint(max(1, before.Request().Threads)), fmt.Sprint(max(1, after.Request().Threads)))
	add("repeats", fmt.Sprint(before.TriesEach()), fmt.Sprint(after.TriesEach()))
	was, is := parametersOf(before), parametersOf(after)
	both := maps.Clone(was)
	maps.Copy(both, is)
	for _, name := range slices.Sorted(maps.Keys(both)) {
		add(name, cmp.Or(was[name], "the default"), cmp.Or(is[name], "the default"))
	}
	if before.Fingerprint != after.Fingerprint {
		changes.Files, changes.Remark = a.changedFiles(before, after)
	}
	return changes
}

func targetOf(run history.Header) string {
	switch {
	case run.Asked.AimsAtBest:
		return "the best known score"
	case run.Asked.Target != nil:
		return strconv.FormatFloat(*run.Asked.Target, 'f', -1, 64)
	}
	return "none"
}

// parametersOf has both those that were given and those that were tuned.
func parametersOf(run history.Header) map[string]string {
	values := map[string]string{}
	for _, assignment := range slices.Concat(run.Request().Set, run.Set) {
		name, value, _ := strings.Cut(assignment, "=")
		values[name] = value
	}
	return values
}

func (a *archive) changedFiles(before, after history.Header) (files []page.File, remark string) {
	objects := a.folder.Objects()
	was, errBefore := objects.Load(a.store.Folder(before.Name), before.Solver)
	is, errAfter := objects.Load(a.store.Folder(after.Name), after.Solver)
	if err := cmp.Or(errBefore, errAfter); err != nil {
		return nil, fmt.Sprint("The programs differ, but cannot be read: ", err)
	}
	for _, name := range is.Changes(was) {
		files = append(files, page.File{Name: name, Diff: is.Diff(was, name)})
	}
	return files, ""
}
