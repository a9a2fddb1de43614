package cluster

import (
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/yaki/yaki/internal/process"
)

// Speeds that differ by more than this factor get a warning.
const speedTolerance = 1.15

// registry is what a coordinator knows of its workers.
type registry struct {
	lock    sync.Mutex
	pack    func(platform string) (hash string, err error)
	offers  map[string]offer
	workers map[string]member
	// lastTries has when each group on its last delivery was last heard of.
	lastTries        map[int]time.Time
	harmless         map[int]bool
	news             []string
	slowest, fastest heartbeat
	warnedAt         float64
}

type member struct {
	heartbeat
	heard  time.Time
	usable bool
}

func newRegistry(pack func(string) (string, error)) *registry {
	return &registry{pack: pack, offers: map[string]offer{}, workers: map[string]member{}, lastTries: map[int]time.Time{}, harmless: map[int]bool{}, warnedAt: 1}
}

func (r *registry) tell(format string, args ...any) {
	r.news = append(r.news, fmt.Sprintf(format, args...))
}

func (r *registry) beat(g heartbeat, session string) offer {
	r.lock.Lock()
	defer r.lock.Unlock()
	o, asked := r.offers[g.Platform]
	if g.Version != protocolVersion {
		o = offer{Refusal: "the worker and the coordinator are different versions of yaki"}
	} else if !asked {
		r.offers[g.Platform] = o
		go r.prepare(g.Platform)
	}
	g.Host = process.Printable(g.Host)
	if g.LastTry > 0 && g.Session == session {
		r.lastTries[g.LastTry] = time.Now()
	}
	for _, group := range g.Harmless {
		r.harmless[group] = r.harmless[group] || g.Session == session
	}
	switch _, known := r.workers[g.ID]; {
	case g.Leaving && g.Fault != "":
		r.tell("warning: %s cannot work: %s", g.Host, process.Printable(g.Fault))
		fallthrough
	case g.Leaving:
		delete(r.workers, g.ID)
		return o
	case !known:
		r.tell("%s joined: %s, %d at once, speed %.0f", g.Host, process.Printable(g.Platform), g.Slots, g.Speed)
		r.compareSpeed(g)
	}
	r.workers[g.ID] = member{g, time.Now(), o.Refusal == ""}
	return o
}

func (r *registry) isHarmless(group int) bool {
	r.lock.Lock()
	defer r.lock.Unlock()
	return r.harmless[group]
}

func (r *registry) prepare(platform string) {
	hash, err := r.pack(platform)
	r.lock.Lock()
	defer r.lock.Unlock()
	r.offers[platform] = (offer{Payload: hash})
	if err != nil {
		r.offers[platform] = offer{Refusal: err.Error()}
	}
}

func (r *registry) compareSpeed(g heartbeat) {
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
func (r *registry) review() (news []string, slots int, lost []int) {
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
