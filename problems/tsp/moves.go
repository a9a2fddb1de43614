package tsp

import "github.com/yaki/yaki/solver"

const (
	// maxRepairs bounds the time of one move on a tour that is still poor.
	maxRepairs = 50
	// A kick's cuts are up to kickSpan cities apart along the tour, or kickHops
	// random neighbours apart across the map.
	kickSpan, kickHops = 100, 20
)

// The kinds of kick differ in how they choose the four edges to cut.
var (
	kicks     solver.Kinds
	alongTour = kicks.Add("kick along the tour", 1)
	acrossMap = kicks.Add("kick across the map", 1)
)

// Try kicks the tour with a double bridge, which no 3-opt move takes back, and
// repairs it with 2-opt and 3-opt moves around the cuts.
func (t *tour) Try(r *solver.Rand, _ float64) (float64, bool) {
	t.reversals, t.awake = t.reversals[:0], t.awake[:0]
	cuts, ok := t.chooseCuts(r)
	if !ok {
		return 0, false
	}
	gain := t.doubleBridge(cuts)
	for i, repairs := 0, 0; i < len(t.awake) && repairs < maxRepairs; i++ {
		if saved := t.repair(t.awake[i]); saved > 0 {
			gain += saved
			repairs++
		}
	}
	return float64(gain), true
}

// chooseCuts returns four cities in tour order, or false if two coincide.
func (t *tour) chooseCuts(r *solver.Rand) (cuts [4]int32, ok bool) {
	if t.n < 4 {
		return cuts, false
	}
	kind := kicks.Pick(r)
	city := int32(r.Intn(t.n))
	for i := range cuts {
		if kind == alongTour {
			city = t.order[(int(t.position[city])+1+r.Intn(kickSpan))%t.n]
		}
		for hops := 0; kind == acrossMap && hops < kickHops; hops++ {
			city = t.near[city][r.Intn(len(t.near[city]))].city
		}
		cuts[i] = city
		for j := i; j > 0 && t.position[cuts[j]] <= t.position[cuts[j-1]]; j-- {
			if cuts[j] == cuts[j-1] {
				return cuts, false
			}
			cuts[j], cuts[j-1] = cuts[j-1], cuts[j]
		}
	}
	return cuts, true
}

// doubleBridge cuts after four cities and puts the three pieces between them in
// the opposite order, each still pointing the same way.
func (t *tour) doubleBridge(cuts [4]int32) (gain int) {
	var after [4]int32
	for i, city := range cuts {
		after[i] = t.next(city, 1)
	}
	for i, city := range cuts {
		gain += t.distance(city, after[i]) - t.distance(city, after[(i+2)%4])
		t.awake = append(t.awake, city, after[i])
	}
	t.exchange(cuts[0], after[0], cuts[3], after[3])
	t.exchange(cuts[0], cuts[3], after[2], cuts[2])
	t.exchange(cuts[3], cuts[2], after[1], cuts[1])
	t.exchange(cuts[2], cuts[1], after[0], after[3])
	return gain
}

// repair makes the first shortening move that it finds at city a, and returns
// the length saved. The move drops a-b, adds b-c and drops c-d, and then either
// adds d-a, or adds d-e, drops e-f and adds f-a. It follows a chain only while
// the drops outweigh the adds.
func (t *tour) repair(a int32) int {
	for _, ahead := range [...]int32{1, -1} {
		b := t.next(a, ahead)
		dropped := t.distance(a, b)
		for _, second := range t.near[b] {
			if second.distance >= dropped {
				break
			}
			if saved := t.repairFrom(a, b, second.city, ahead, dropped-second.distance); saved > 0 {
				return saved
			}
		}
	}
	return 0
}

func (t *tour) repairFrom(a, b, c, ahead int32, credit int) int {
	toC := t.steps(b, c, ahead)
	for _, side := range [...]int32{-ahead, ahead} {
		d, closes := t.next(c, side), side != ahead
		if d == b {
			continue
		}
		credit := credit + t.distance(c, d)
		if saved := credit - t.distance(d, a); closes && saved > 0 {
			t.exchange(a, b, d, c)
			t.awake = append(t.awake, a, b, c, d)
			return saved
		}
		for _, third := range t.near[d] {
			if third.distance >= credit {
				break
			}
			e := third.city
			inside := t.steps(b, e, ahead) <= toC
			for _, way := range [...]int32{ahead, -ahead} {
				// Only these ways of cutting e-f leave a single cycle.
				if e == a || e == c || closes && inside != (way == ahead) || !closes && !inside {
					continue
				}
				f := t.next(e, way)
				saved := credit - third.distance + t.distance(e, f) - t.distance(f, a)
				if saved <= 0 || f == d || f == a {
					continue
				}
				switch {
				case closes:
					t.exchange(a, b, d, c)
					t.exchange(a, d, f, e)
				case way == ahead:
					t.exchange(a, b, c, d)
					t.exchange(a, c, f, e)
					t.exchange(c, e, b, d)
				default:
					t.exchange(a, b, f, e)
					t.exchange(b, e, c, d)
				}
				t.awake = append(t.awake, a, b, c, d, e, f)
				return saved
			}
		}
	}
	return 0
}
