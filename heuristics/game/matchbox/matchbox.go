// Package matchbox is a player that learns as Donald Michie's MENACE did. Each
// position has a box with beads for each move. A move is drawn in proportion to its
// beads, and the result of the game adds or removes some.
package matchbox

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/yaki/yaki/heuristics/game"
	"github.com/yaki/yaki/solver"
)

// firstBeads is how many beads a move has in a new box, or in one that ran empty.
const firstBeads = 10

const (
	format   = 1
	maxBeads = 1 << 30
)

// Player is the boxes. The zero value knows nothing. Draw only reads it, so games
// may share a player that is not learning.
type Player struct {
	// Label is saved with the player, for saying what it plays.
	Label string
	// Symmetric makes mirror images share a box, and their moves their beads. It
	// needs a game.Symmetric, and otherwise the game must be a solver.Hasher.
	Symmetric bool

	// boxes has the beads by position, and then by the position that a move leads to.
	boxes map[uint64]map[uint64]int
}

// Bead is a move that was drawn.
type Bead struct {
	box, move uint64
	moves     []uint64
}

// Boxes returns how many positions the player has learned from.
func (p *Player) Boxes() int { return len(p.boxes) }

// Draw picks a move. Pass its bead to Learn when the game is over.
func Draw[M comparable](p *Player, state game.Game[M], r *solver.Rand) (move M, bead Bead, err error) {
	var hash func() uint64
	if symmetric, ok := state.(game.Symmetric); ok && p.Symmetric {
		hash = symmetric.Canonical
	} else if hasher, ok := state.(solver.Hasher); ok && !p.Symmetric {
		hash = hasher.Hash
	} else {
		return move, bead, errors.New("a matchbox player needs a Hash method, or for mirror images Canonical")
	}
	if _, over := state.Outcome(); over {
		return move, bead, game.ErrOver
	}
	key := func() uint64 { return hash() ^ uint64(state.Turn())<<63 }
	bead.box = key()
	total, alike := 0, map[uint64][]M{}
	for _, legal := range state.Moves(nil) {
		state.Play(legal)
		next := key()
		state.Undo(legal)
		alike[next] = append(alike[next], legal)
		if len(alike[next]) > 1 {
			continue
		}
		bead.moves = append(bead.moves, next)
		beads, known := p.boxes[bead.box][next]
		if !known {
			beads = firstBeads
		}
		total += beads
		if total == 0 || r.Intn(total) < beads {
			bead.move = next
		}
	}
	if len(alike) == 0 {
		return move, bead, errors.New("a position that is not over has no moves")
	}
	return alike[bead.move][r.Intn(len(alike[bead.move]))], bead, nil
}

// Learn adds beads for each move drawn in a game, or with a negative reward removes
// them, down to none. Michie gave 3 for a win, 1 for a draw and -1 for a loss.
func (p *Player) Learn(drawn []Bead, reward int) {
	if p.boxes == nil {
		p.boxes = map[uint64]map[uint64]int{}
	}
	for _, bead := range drawn {
		box := p.boxes[bead.box]
		if box == nil {
			box = fullBox(bead.moves)
		}
		box[bead.move] += reward
		if box[bead.move] < 0 {
			box[bead.move] = 0
		} else if box[bead.move] > maxBeads {
			box[bead.move] = maxBeads
		}
		left := 0
		for _, beads := range box {
			left += beads
		}
		p.boxes[bead.box] = box
		if left == 0 {
			p.boxes[bead.box] = fullBox(bead.moves)
		}
	}
}

func fullBox(moves []uint64) map[uint64]int {
	box := map[uint64]int{}
	for _, move := range moves {
		box[move] = firstBeads
	}
	return box
}

type file struct {
	Format    int                       `json:"format"`
	Label     string                    `json:"label"`
	Symmetric bool                      `json:"symmetric"`
	Boxes     map[uint64]map[uint64]int `json:"boxes"`
}

// MarshalJSON implements json.Marshaler. The boxes go by the game's hashes, so a saved
// player holds only while those stay the same.
func (p *Player) MarshalJSON() ([]byte, error) {
	return json.Marshal(file{format, p.Label, p.Symmetric, p.boxes})
}

// UnmarshalJSON implements json.Unmarshaler.
func (p *Player) UnmarshalJSON(data []byte) error {
	var saved file
	if err := json.Unmarshal(data, &saved); saved.Format > format {
		return fmt.Errorf("the player has format %d, from a newer yaki; this one reads up to %d", saved.Format, format)
	} else if err != nil || saved.Format < 1 {
		return errors.New("this is not a matchbox player")
	}
	for _, box := range saved.Boxes {
		for _, beads := range box {
			if beads < 0 || beads > maxBeads {
				return fmt.Errorf("the player is damaged: a move has %d beads", beads)
			}
		}
	}
	*p = Player{saved.Label, saved.Symmetric, saved.Boxes}
	return nil
}
