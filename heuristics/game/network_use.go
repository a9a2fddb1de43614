package game

import (
	"errors"
	"sync/atomic"

	"github.com/yaki/yaki/heuristics/game/net"
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/recorder"
	"github.com/yaki/yaki/solver/settings"
	"github.com/yaki/yaki/solver/trace"
)

// This file keeps a bot from playing with an empty, stale or unused network in silence. A bundle has none of it.

// networkWasGiven lets a bot that uses its network make other searches without it, such as one that solves endgames.
var networkWasGiven atomic.Bool

// reportNetwork tells the user and the tools how a search stands with its network.
func reportNetwork(run *solver.Run, position any, evaluation Evaluation) {
	use := useOf(position, evaluation)
	if use == "" {
		return
	}
	recorder.Begin(run.Name(), nil).Uses(trace.Options{Network: use})
	if use == trace.NetworkStale {
		run.Fail(errors.New(use.Trouble()))
	} else if use != trace.NetworkInUse {
		run.Warn(use.Trouble())
	}
}

func useOf(position any, evaluation Evaluation) trace.NetworkUse {
	n, isGiven := evaluation.(*network)
	if !isGiven {
		// A game without features may have a network of its own making.
		if _, isFeatured := position.(Featured); isFeatured && !networkWasGiven.Load() && settings.Chosen("eval") == "net" {
			return trace.NetworkUnused
		}
		return ""
	}
	networkWasGiven.Store(true)
	switch {
	case errors.Is(n.err, net.ErrEmpty):
		return trace.NetworkEmpty
	case n.err == nil && lent != nil && !n.Fits(lent.fingerprint()) && !n.Fits(lent.formerFingerprint()):
		return trace.NetworkStale
	}
	return trace.NetworkInUse
}

// warnOfNetwork is for the searches that cannot use one.
func warnOfNetwork(run *solver.Run, options Options) {
	if options.Evaluation != nil {
		run.Warn("a search of simultaneous moves cannot use the network that it is given")
	}
}
