package games

import (
	"context"
	"sync"

	"github.com/yaki/yaki/internal/process"
)

// idleRules holds the processes of the rules between games, as starting one takes longer than a quick game.
type idleRules struct {
	sync.Mutex
	waiting []*process.Dialogue
	isOver  bool
}

func (r *idleRules) take(ctx context.Context, spec process.Spec) (*process.Dialogue, error) {
	r.Lock()
	defer r.Unlock()
	if len(r.waiting) == 0 {
		return process.Start(context.WithoutCancel(ctx), spec)
	}
	last := len(r.waiting) - 1
	rules := r.waiting[last]
	r.waiting = r.waiting[:last]
	return rules, nil
}

func (r *idleRules) putBack(rules *process.Dialogue) {
	r.Lock()
	defer r.Unlock()
	if r.isOver {
		rules.End("", 0)
	} else {
		r.waiting = append(r.waiting, rules)
	}
}

func (r *idleRules) end() {
	r.Lock()
	defer r.Unlock()
	for _, rules := range r.waiting {
		rules.End("", 0)
	}
	r.waiting, r.isOver = nil, true
}
