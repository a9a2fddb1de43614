package bench

import (
	"context"
	"fmt"
	"slices"

	"github.com/yaki/yaki/bench/history"
	"github.com/yaki/yaki/bench/program"
	"github.com/yaki/yaki/internal/usage"
)

// checkPrograms says which stored runs have another program than the folder has now. They go on with their own. But a command that
// has nothing else to do, after an edit that no run has seen, is waiting for new results, and is refused.
func (b *benchmark) checkPrograms(ctx context.Context, hasWork bool) error {
	var outdated, changes []string
	isFolderKnown := false
	for _, run := range b.stored {
		if run.Entrant.Rival != "" {
			if err := b.checkRival(ctx, run); err != nil {
				return err
			}
			isFolderKnown = isFolderKnown || b.folder.HasFilesOf(b.store, run)
			continue
		}
		own, err := b.folder.ChangesOfProgram(b.store, run)
		if err != nil {
			return err
		} else if len(own) == 0 {
			isFolderKnown = true
			continue
		}
		outdated, changes = append(outdated, run.Title()), append(changes, own...)
	}
	if len(outdated) == 0 {
		return nil
	}
	changed := program.List(slices.Compact(slices.Sorted(slices.Values(changes))))
	if !isFolderKnown && !hasWork && !b.Resume {
		return usage.Mistake(fmt.Errorf("the benchmark %q is finished, and was made with another program (changed: %s); "+
			"choose a new name to measure this one, or see the stored results with `yaki report` or --resume", b.Name, changed))
	}
	b.Notice("the results of %s are those of the program that they were begun with (changed since: %s)", program.List(outdated), changed)
	return nil
}

// checkRival refuses a rival that the command names again, but that is no longer the stored one.
func (b *benchmark) checkRival(ctx context.Context, run history.Header) error {
	if !slices.Contains(b.Rivals, run.Title()+"="+run.Entrant.Rival) || b.Resume {
		return nil
	}
	folder, err := b.folderOfRival(ctx, run.Entrant.Rival)
	if err != nil {
		return err
	}
	changes, err := folder.ChangesOfProgram(b.store, run)
	if err == nil && len(changes) > 0 {
		err = usage.Mistake(fmt.Errorf("%s was stored with another program (changed: %s); give this one another name, or go on with the stored one by --resume",
			run.Title(), program.List(changes)))
	}
	return err
}
