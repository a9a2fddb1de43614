package ahc020

import (
	"math"

	"github.com/yaki/yaki/solver"
)

var (
	kinds   solver.Kinds
	shrink  = kinds.Add("shrink", 4)
	grow    = kinds.Add("grow", 3)
	shut    = kinds.Add("shut", 1)
	replace = kinds.Add("replace", 2)
)

const nobody = -1

// Try changes one station's reach. Others take over the homes that it gives up, and then
// all give up the outer homes that are served twice.
func (n *network) Try(r *solver.Rand, _ float64) (float64, bool) {
	n.was, n.cableWas = n.reach, n.cable
	before, kind := n.power+n.cable, kinds.Pick(r)
	offers := n.offers[r.Intn(len(n.offers))]
	chosen := offers[r.Intn(1+r.Intn(len(offers)))]
	station, repaired := int(chosen.station), true
	if kind == grow {
		if chosen.reach <= n.reach[station] {
			return 0, false
		}
		n.setReach(station, int(chosen.reach))
	} else {
		station = n.firstInUse(offers)
		if station == nobody {
			return 0, false
		}
		switch kind {
		case shrink:
			lost := 1 + r.Intn(1+r.Intn(1+r.Intn(int(n.reach[station]))))
			repaired = n.giveUp(station, int(n.reach[station])-lost, nobody)
		case shut:
			repaired = n.giveUp(station, 0, nobody)
		case replace:
			repaired = n.giveUp(station, 0, int(chosen.station))
		}
	}
	if !repaired {
		return solver.Rejected, true
	}
	n.trimAll(station)
	n.cable = n.treeCost()
	return float64(before - n.power - n.cable), true
}

func (n *network) firstInUse(offers []offer) int {
	for _, o := range offers {
		if n.reach[o.station] > 0 {
			return int(o.station)
		}
	}
	return nobody
}

// giveUp lowers a station's reach, and gives each home that is then unserved to the station
// that needs the least more power for it: one in use, or the newcomer. It reports whether
// every home found one.
func (n *network) giveUp(station, reach, newcomer int) bool {
	lost := n.homesOf[station][reach:n.reach[station]]
	n.setReach(station, reach)
	for i := len(lost) - 1; i >= 0; i-- {
		if n.servers[lost[i]] > 0 {
			continue
		}
		best, least := offer{station: nobody}, math.MaxInt
		for _, o := range n.offers[lost[i]] {
			other := int(o.station)
			if other != station && (n.reach[other] > 0 || other == newcomer) && int(o.power)-n.powerOf(other) < least {
				best, least = o, int(o.power)-n.powerOf(other)
			}
		}
		if best.station == nobody {
			return false
		}
		n.setReach(int(best.station), int(best.reach))
	}
	return true
}

// trimAll trims the stations that have not changed first, so that the change can pay off.
func (n *network) trimAll(last int) {
	for station := range n.stations {
		if n.reach[station] > 0 && n.reach[station] == n.was[station] {
			n.trim(station)
		}
	}
	for station := range n.stations {
		if n.reach[station] > n.was[station] && station != last {
			n.trim(station)
		}
	}
	n.trim(last)
}

func (n *network) trim(station int) {
	homes, reach := n.homesOf[station], int(n.reach[station])
	for reach > 0 && n.servers[homes[reach-1]] > 1 {
		reach--
	}
	if reach < int(n.reach[station]) {
		n.setReach(station, reach)
	}
}
