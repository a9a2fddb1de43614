package runner

import (
	"context"

	"github.com/yaki/yaki/internal/bundler"
)

// Anneals returns the places of the solver's anneals, as far as its source shows them. It warns
// once of tuned temperatures that were found when there were other places.
func (f *Folder) Anneals(ctx context.Context) bundler.Anneals {
	f.searchesAnneals.Do(func() {
		if !f.usesYaki() || f.outsideSolver {
			return
		}
		listing := f.solverGo
		if listing == nil {
			own, _ := bundler.ListForSpecialising(ctx, f.Config.Dir, nil, nil, nil) // the build reports any fault
			listing = &own
		}
		f.anneals = bundler.FindAnneals(ctx, *listing)
		if _, outdated := f.anneals.Sift(f.Config.Tuned); len(outdated) > 0 {
			f.Notice("warning: %s", bundler.OutdatedWarning(outdated))
		}
	})
	return f.anneals
}
