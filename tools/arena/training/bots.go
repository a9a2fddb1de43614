package training

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/yaki/yaki/bench/runner"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/solver/trace"
)

// bot asks one of the processes that lend the folder's rules.
type bot func(ctx context.Context, request trace.RulesRequest) (*trace.RulesReply, error)

// bots share rows of games out. What comes back is in the order of the seeds, so their number changes nothing.
type bots struct {
	all []bot
	// scratch is a folder for the files of lessons.
	scratch string
}

func (b bots) survey(ctx context.Context) (trace.Survey, error) {
	reply, err := b.all[0](ctx, trace.RulesRequest{Survey: true})
	if err != nil {
		return trace.Survey{}, err
	} else if reply.Survey == nil {
		return trace.Survey{}, usage.Mistake(runner.ErrOtherLibrary)
	}
	return *reply.Survey, nil
}

// share gives each bot its part of some games.
func (b bots) share(ctx context.Context, games trace.Practice, play func(ctx context.Context, job int, part trace.Practice) error) error {
	jobs := len(b.all)
	return runner.Each(ctx, jobs, jobs, func(ctx context.Context, job, _ int) error {
		from, to := job*games.Count/jobs, (job+1)*games.Count/jobs
		return play(ctx, job, trace.Practice{First: games.First + uint64(from), Count: to - from, Nodes: games.Nodes})
	})
}

// lessons returns each bot's file.
func (b bots) lessons(ctx context.Context, network string, games trace.Practice) ([][]byte, error) {
	files := make([][]byte, len(b.all))
	return files, b.share(ctx, games, func(ctx context.Context, job int, part trace.Practice) (err error) {
		path := filepath.Join(b.scratch, fmt.Sprint("lessons", job))
		if _, err := b.all[job](ctx, trace.RulesRequest{Lessons: &trace.LessonsRequest{Practice: part, Network: network, File: path}}); err != nil {
			return err
		}
		if files[job], err = os.ReadFile(path); err != nil {
			return err
		}
		return os.Remove(path) // some file systems write a file out at once if it replaces another
	})
}

func (b bots) spar(ctx context.Context, networks [2]string, games trace.Practice) ([]*trace.Sparred, error) {
	parts := make([]*trace.Sparred, len(b.all))
	return parts, b.share(ctx, games, func(ctx context.Context, job int, part trace.Practice) error {
		reply, err := b.all[job](ctx, trace.RulesRequest{Sparring: &trace.SparringRequest{Practice: part, Networks: networks}})
		if err == nil {
			parts[job] = reply.Sparred
		}
		return err
	})
}
