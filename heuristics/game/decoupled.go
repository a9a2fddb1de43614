package game

import (
	"fmt"
	"math"

	"github.com/yaki/yaki/solver"
	"github.com/yaki/yaki/solver/check"
	"github.com/yaki/yaki/solver/recorder"
)

// MaxPlayers is the most players of a Simultaneous game.
const MaxPlayers = 4

// Simultaneous is a game in which all players move at once, and chance may play a part. If it is
// also a solver.Hasher, the search tells chance's outcomes apart, and otherwise averages over them.
type Simultaneous[M comparable, S any] interface {
	solver.Copier[S]
	// Players returns their number, from 1 to MaxPlayers.
	Players() int
	// Moves appends a player's legal moves to list. One who is out, or must wait, has none.
	Moves(player int, list []M) []M
	// Play takes a move for each player, and draws all chance from r. A player with no moves has the zero move.
	Play(moves []M, r *solver.Rand)
	// Outcome reports whether the game is over, and then sets each player's result, from -1 to 1.
	Outcome(results []float64) (over bool)
}

// Estimator is a Simultaneous game that can guess the results, so that playouts need not reach the end.
type Estimator interface {
	Estimate(results []float64)
}

// arm is one player's move at one node.
type arm[M comparable] struct {
	move   M
	visits int32
	total  float64
}

// jointNode has the arms of player p from bounds[p] to bounds[p+1].
type jointNode struct {
	bounds [MaxPlayers + 1]int32
	visits int32
}

// pull is the choice of each player at a node. One with no moves has -1.
type pull struct {
	node int32
	arms [MaxPlayers]int32
}

type decoupled[M comparable, S Simultaneous[M, S]] struct {
	Options
	run, phase  *solver.Run
	root, state S
	players     int
	nodes       []jointNode
	arms        []arm[M]
	// children finds a node by a hash of the pull and the position that led to it.
	children map[uint64]int32
	limit    int
	path     []pull
	legal    [MaxPlayers][]M
	joint    []M
	results  []float64
	moves    int64
}

// DecoupledUCT finds a player's move in a Simultaneous game. At each node every player picks by
// UCB from their own results alone, so none sees another's move. Result.Move is the most visited.
// Where an opponent could exploit that, draw from Result.RootMoves by their visits instead.
func DecoupledUCT[M comparable, S Simultaneous[M, S]](run *solver.Run, state S, player int, options Options) (result Result[M], err error) {
	if !solver.Submission {
		run = run.Named(options.Name)
		warnOfNetwork(run, options)
	}
	d := &decoupled[M, S]{Options: options, run: run, phase: run.Phase(1), root: state, state: solver.Clone(state), players: state.Players(), children: map[uint64]int32{}}
	if d.players < 1 || d.players > MaxPlayers || player < 0 || player >= d.players {
		return result, fmt.Errorf("DecoupledUCT takes 1 to %d players, numbered from 0, and not player %d of %d", MaxPlayers, player, d.players)
	}
	if d.Exploration <= 0 {
		d.Exploration = 1
	}
	const bytesPerArm = 200 // with its share of nodes, of the map and of garbage
	d.joint, d.results, d.limit = make([]M, d.players), make([]float64, d.players), run.Memory()/bytesPerArm
	if state.Outcome(d.results) {
		return result, ErrOver
	}
	d.listMoves()
	if len(d.legal[player]) == 0 {
		return result, fmt.Errorf("player %d has no move to choose", player)
	}
	d.addNode()
	meter := run.Meter()
	for granted := meter.Next(); granted > 0; granted = meter.Next() {
		for ; granted > 0; granted-- {
			if !solver.Submission && run.Checking() {
				d.verify(result.Leaves + 1)
			}
			d.iterate()
			result.Leaves++
		}
	}
	for _, a := range d.armsOf(0, player) {
		result.RootMoves = append(result.RootMoves, RootMove[M]{a.move, int(a.visits), a.total / max(1, float64(a.visits))})
	}
	solver.Shuffle(run.Rand, result.RootMoves) // or ties would favour the first move, which an opponent can exploit
	sortByVisits(result.RootMoves)
	best := result.RootMoves[0]
	result.Move, result.Value, result.Line, result.Depth, result.Nodes = best.Move, int(math.Round(1000*best.Value)), []M{best.Move}, 1, d.moves
	result.film(run)
	return result, run.Err()
}

func (d *decoupled[M, S]) armsOf(node int32, player int) []arm[M] {
	bounds := &d.nodes[node].bounds
	return d.arms[bounds[player]:bounds[player+1]]
}

func (d *decoupled[M, S]) listMoves() {
	for player := 0; player < d.players; player++ {
		d.legal[player] = d.state.Moves(player, d.legal[player][:0])
	}
}

func (d *decoupled[M, S]) addNode() int32 {
	var node jointNode
	for player, moves := range d.legal[:d.players] {
		node.bounds[player] = int32(len(d.arms))
		d.arms = reserve(d.phase, d.arms, len(moves), d.limit)
		for _, move := range moves {
			d.arms = append(d.arms, arm[M]{move: move})
		}
	}
	node.bounds[d.players] = int32(len(d.arms))
	d.nodes = reserve(d.phase, d.nodes, 1, d.limit)
	d.nodes = append(d.nodes, node)
	return int32(len(d.nodes) - 1)
}

// iterate goes down the tree, adds a node, plays on at random, and books each player's result.
func (d *decoupled[M, S]) iterate() {
	d.state.CopyFrom(d.root)
	d.path = d.path[:0]
	over := false
	for node, known := int32(0), true; known; {
		step := pull{node: node}
		for player := range d.joint {
			step.arms[player] = d.pick(node, player)
		}
		d.path = append(d.path, step)
		over = d.play()
		if over {
			break
		}
		node, known = d.childOf(step)
	}
	if !over {
		d.playOut()
	}
	for player, result := range d.results {
		if !(result >= -1 && result <= 1) {
			d.run.Fail(fmt.Errorf("player %d has the result %v; it must be from -1 to 1", player, result))
		}
	}
	for _, step := range d.path {
		d.nodes[step.node].visits++
		for player, at := range step.arms[:d.players] {
			if at >= 0 {
				d.arms[at].visits++
				d.arms[at].total += d.results[player]
			}
		}
	}
}

func (d *decoupled[M, S]) play() (over bool) {
	d.state.Play(d.joint, d.run.Rand)
	d.moves++
	if d.state.Outcome(d.results) {
		return true
	}
	d.listMoves()
	return false
}

// pick sets a player's move. Now and then it is random, or the players would fall into step with each other.
func (d *decoupled[M, S]) pick(node int32, player int) int32 {
	const randomEvery = 16
	arms := d.armsOf(node, player)
	if len(arms) == 0 {
		var none M
		d.joint[player] = none
		return -1
	}
	best := d.run.Rand.Intn(len(arms))
	if d.run.Rand.Intn(randomEvery) > 0 {
		best = highestBound(arms, best, d.Exploration*d.Exploration*math.Log(float64(d.nodes[node].visits+1)))
	}
	d.joint[player] = arms[best].move
	return d.nodes[node].bounds[player] + int32(best)
}

// highestBound looks at the arms in a circle from a start, so that ties fall at random.
func highestBound[M comparable](arms []arm[M], start int, bonus float64) (best int) {
	top := math.Inf(-1)
	for i := range arms {
		at := (start + i) % len(arms)
		visits := float64(arms[at].visits)
		if visits == 0 {
			return at
		}
		if bound := arms[at].total/visits + math.Sqrt(bonus/visits); bound > top {
			best, top = at, bound
		}
	}
	return best
}

// childOf returns the node of the present position. If there is none yet, it makes one for next time.
func (d *decoupled[M, S]) childOf(step pull) (node int32, known bool) {
	key := uint64(step.node)
	for _, at := range step.arms {
		key = solver.Scramble(key) + uint64(at)
	}
	if hasher, ok := any(d.state).(solver.Hasher); ok {
		key = solver.Scramble(key) + hasher.Hash()
	}
	// Chance may give the same pull other legal moves, and each set of them has its own node.
	for node, known = d.children[key]; known; node, known = d.children[key] {
		if d.hasPresentMoves(node) {
			return node, true
		}
		key = solver.Scramble(key + 1)
	}
	if len(d.arms)+len(d.nodes) < d.limit {
		d.children[key] = d.addNode()
	}
	return 0, false
}

func (d *decoupled[M, S]) hasPresentMoves(node int32) bool {
	for player, moves := range d.legal[:d.players] {
		arms := d.armsOf(node, player)
		if len(arms) != len(moves) {
			return false
		}
		for i := range arms {
			if arms[i].move != moves[i] {
				return false
			}
		}
	}
	return true
}

func (d *decoupled[M, S]) playOut() {
	estimator, estimates := any(d.state).(Estimator)
	length := maxPlayout
	if estimates {
		length = d.PlayoutMoves
	}
	for turn := 0; turn < length; turn++ {
		for player, moves := range d.legal[:d.players] {
			var none M
			d.joint[player] = none
			if len(moves) > 0 {
				d.joint[player] = moves[d.run.Rand.Intn(len(moves))]
			}
		}
		if d.play() {
			return
		}
	}
	if estimates {
		estimator.Estimate(d.results)
	} else {
		d.run.Fail(fmt.Errorf("a playout did not end within %d turns; give the game a method Estimate", maxPlayout))
	}
}

// Under the checker, one playout of so many is preceded by a game of its own.
const verifiedEvery = 16

// verify has the checker play a game from the root, at the first playout and then now and again.
func (d *decoupled[M, S]) verify(playout int64) {
	if playout%verifiedEvery != 1 {
		return
	}
	search := recorder.Begin(d.run.Name(), nil)
	check.Ability[solver.Hasher](search, d.root)
	check.Ability[solver.Validator](search, d.root)
	check.Ability[Estimator](search, d.root)
	check.Simultaneous[M](d.run, search, d.root, playout)
}
