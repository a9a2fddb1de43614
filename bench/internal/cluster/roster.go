package cluster

import (
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/yaki/yaki/bench/internal/runner"
)

// Speeds that differ by more than this factor get a warning.
const speedTolerance = 1.15

// roster is what a coordinator knows of its workers.
type roster struct {
	lock    sync.Mutex
	pack    func(platform string) (hash string, err error)
	offers  map[string]offer
	workers map[string]member
	// lastTries has when each group on its last delivery was last heard of.
	lastTries        map[int]time.Time
	news             []string
	slowest, fastest greeting
	warnedAt         float64
}

type member struct {
	greeting
	heard  time.Time
	usable bool
}

func newRoster(pack func(string) (string, error)) *roster {
	return &roster{pack: pack, offers: map[string]offer{}, workers: map[string]member{}, lastTries: map[int]time.Time{}, warnedAt: 1}
}

func (r *roster) tell(format string, args ...any) {
	r.news = append(r.news, fmt.Sprintf(format, args...))
}

func (r *roster) greet(g greeting, session string) offer {
	r.lock.Lock()
	defer r.lock.Unlock()
	o, asked := r.offers[g.Platform]
	if g.Version != protocolVersion {
		o = offer{Refusal: "the worker and the coordinator are different versions of yaki"}
	} else if !asked {
		r.offers[g.Platform] = o
		go r.prepare(g.Platform)
	}
	g.Host = runner.Printable(g.Host)
	if g.LastTry > 0 && g.Session == session {
		r.lastTries[g.LastTry] = time.Now()
	}
	switch _, known := r.workers[g.ID]; {
	case g.Leaving && g.Fault != "":
		r.tell("warning: %s cannot work: %s", g.Host, runner.Printable(g.Fault))
		fallthrough
	case g.Leaving:
		delete(r.workers, g.ID)
		return o
	case !known:
		r.tell("%s joined: %s, %d at once, speed %.0f", g.Host, runner.Printable(g.Platform), g.Slots, g.Speed)
		r.compareSpeed(g)
	}
	r.workers[g.ID] = member{g, time.Now(), o.Refusal == ""}
	return o
}

func (r *roster) prepare(platform string) {
	hash, err := r.pack(platform)
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.offers[platform] = (offer{Kit: hash}); err != nil {
		r.offers[platform] = offer{Refusal: err.Error()}
	}
}

func (r *roster) compareSpeed(g greeting) {
	if r.slowest.ID == "" || g.Speed < r.slowest.Speed {
		r.slowest = g
	}
	if g.Speed > r.fastest.Speed {
		r.fastest = g
	}
	if ratio := r.fastest.Speed / math.Max(r.slowest.Speed, 1); ratio > speedTolerance*r.warnedAt {
		r.warnedAt = ratio
		r.tell("warning: %s is %.0f%% faster than %s, so scores under a time limit will depend on the host", r.fastest.Host, 100*(ratio-1), r.slowest.Host)
	}
}

// review drops the silent workers. It returns what there is to tell, how many jobs can run
// at once, and the groups whose last delivery has gone silent.
func (r *roster) review() (news []string, slots int, lost []int) {
	r.lock.Lock()
	defer r.lock.Unlock()
	for id, w := range r.workers {
		if time.Since(w.heard) > ackWait {
			r.tell("%s has gone silent; its jobs go to the others", w.Host)
			delete(r.workers, id)
		} else if w.usable {
			slots += w.Slots
		}
	}
	for group, heard := range r.lastTries {
		if time.Since(heard) > ackWait {
			lost = append(lost, group)
			delete(r.lastTries, group)
		}
	}
	news, r.news = r.news, nil
	return news, slots, lost
}
