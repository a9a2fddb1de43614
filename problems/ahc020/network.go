package ahc020

import (
	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/bitset"
	"github.com/yaki/yaki/solver/container"
	"github.com/yaki/yaki/solver/graph"
)

// network serves every home. Its score is minus the power and the cost of a Steiner tree
// through the stations in use.
type network struct {
	*survey
	reach [maxStations]int16
	// servers counts the stations that serve each home.
	servers      [maxHomes]int8
	power, cable int

	// The rest is scratch space. was holds the reaches and cableWas the cost before the move.
	was       [maxStations]int16
	cableWas  int
	terminals []int
	steiner   graph.Steiner[int]
	treeCosts *container.Cache
}

func newNetwork(s *survey) *network {
	n := &network{survey: s}
	for _, offers := range s.offers {
		if nearest := offers[0]; nearest.reach > n.reach[nearest.station] {
			n.setReach(int(nearest.station), int(nearest.reach))
		}
	}
	_, n.cable = n.tree()
	return n
}

func (n *network) CopyFrom(src *network) {
	n.survey, n.reach, n.servers, n.power, n.cable = src.survey, src.reach, src.servers, src.power, src.cable
}

func (n *network) radius(station int) int { return int(n.radii[station][n.reach[station]]) }

func (n *network) powerOf(station int) int { return n.radius(station) * n.radius(station) }

func (n *network) Score() float64 {
	_, cost := n.tree()
	for station := range n.stations {
		cost += n.powerOf(station)
	}
	return -float64(cost)
}

func (n *network) tree() (cables []int32, cost int) {
	n.terminals = append(n.terminals[:0], 0)
	for station := 1; station < len(n.stations); station++ {
		if n.reach[station] > 0 {
			n.terminals = append(n.terminals, station)
		}
	}
	return n.steiner.Tree(n.paths, n.terminals)
}

// treeCost is tree's cost, by way of a cache: the same sets of stations come up again and again.
func (n *network) treeCost() int {
	const cacheSize = 1 << 16
	if n.treeCosts == nil {
		cache := container.NewCache(cacheSize)
		n.treeCosts = &cache
	}
	var inUse [2]uint64
	for station, reach := range &n.reach {
		if reach > 0 {
			bitset.Set(inUse[:]).Add(station)
		}
	}
	hash := solver.Scramble(inUse[0]) + inUse[1]
	if cost, known := n.treeCosts.Get(hash); known {
		return int(cost)
	}
	_, cost := n.tree()
	n.treeCosts.Put(hash, float64(cost))
	return cost
}

func (n *network) setReach(station, reach int) {
	old, homes := int(n.reach[station]), n.homesOf[station]
	if reach > old {
		for _, home := range homes[old:reach] {
			n.servers[home]++
		}
	} else {
		for _, home := range homes[reach:old] {
			n.servers[home]--
		}
	}
	n.power -= n.powerOf(station)
	n.reach[station] = int16(reach)
	n.power += n.powerOf(station)
}

func (n *network) Undo() {
	for station, reach := range &n.was {
		if n.reach[station] != reach {
			n.setReach(station, int(reach))
		}
	}
	n.cable = n.cableWas
}
