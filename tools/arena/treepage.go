package arena

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/yaki/yaki/heuristics/game/tree"
	"github.com/yaki/yaki/internal/safefile"
	"github.com/yaki/yaki/internal/usage"
	"github.com/yaki/yaki/internal/webpage"
	"github.com/yaki/yaki/tools/arena/games"
)

//go:embed assets
var assets embed.FS

// What a browser unfolds and holds without delay.
const maxPageNodes, maxPagePositions = 2_000_000, 200_000

// TreeOptions configures the page of a tree.
type TreeOptions struct {
	// Depth cuts the tree off. Zero means the whole of tic-tac-toe, 4 for Othello and 3 for a folder's game.
	Depth int
	// Merge is "none", "equal" or "symmetric". Empty means none.
	Merge string
	// Order is "depth", "breadth" or "alphabeta", and Build shows building instead of scoring.
	// They choose what the page shows first.
	Order string
	Build bool
	// Load is a saved tree, which brings its own position, depth and merging.
	Load string
}

// Drawing is a tree as a page and as a file.
type Drawing struct {
	Page, File []byte
	Nodes      int
	// Value is the first player's.
	Value int
}

// treeLabel is what a saved tree says of itself.
type treeLabel struct {
	games.Start
	Depth int    `json:"depth"`
	Merge string `json:"merge"`
}

// treeData holds each position once, and the page unfolds them.
type treeData struct {
	Title   string    `json:"title"`
	Game    string    `json:"game"`
	Look    string    `json:"look"`
	Players [2]string `json:"players"`
	Mode    string    `json:"mode"`
	Merged  bool      `json:"merged"`
	// Cells has the turn after the board.
	Cells    []string   `json:"cells"`
	Values   []int      `json:"values"`
	Children [][]int    `json:"children"`
	Moves    [][]string `json:"moves"`
}

// DrawTree builds and scores a tree, and makes the page that animates that.
func DrawTree(start games.Start, options TreeOptions) (d Drawing, err error) {
	label, built := treeLabel{start, options.Depth, cmp.Or(options.Merge, "none")}, &tree.Tree{}
	if options.Load != "" {
		if label, err = loadTree(options.Load, start, built); err != nil {
			return d, usage.Mistake(err)
		}
	}
	order, merge := cmp.Or(options.Order, "depth"), slices.Index([]string{"none", "equal", "symmetric"}, label.Merge)
	if label.Depth < 0 || merge < 0 || !slices.Contains([]string{"depth", "breadth", "alphabeta"}, order) || options.Build && order == "alphabeta" {
		return d, usage.Mistake(errors.New("the depth must be positive, the merging none, equal or symmetric, and the order depth, breadth or, for scoring, alphabeta"))
	}
	g, p, end, err := open(context.Background(), label.Start, 0)
	if err != nil {
		return d, err
	}
	defer end()
	facts := g.Facts()
	if options.Load == "" {
		label.Depth = cmp.Or(label.Depth, facts.TreeDepth)
		if built, err = build(p, tree.Options{Depth: label.Depth, Merge: tree.Merging(merge), MaxNodes: maxPageNodes}); err != nil {
			return d, err
		}
	}
	if d.Value, err = built.Score(tree.DepthFirst, nil); err != nil {
		return d, err
	}
	text, _ := json.Marshal(label) // strings and numbers always encode
	built.Label, d.Nodes = string(text), built.Len()
	if d.File, err = built.MarshalBinary(); err != nil {
		return d, err
	}
	data := treeData{Title: facts.Name + " tree", Game: facts.Name, Look: facts.Look, Players: facts.Sides, Mode: "score-" + order, Merged: merge > 0}
	if options.Build {
		data.Mode = "build-" + order
	}
	if err = data.fold(built, p); err != nil {
		return d, usage.Mistake(err)
	}
	d.Page, err = webpage.Render(webpage.Page{Title: data.Title, Assets: assets, Name: "tree", Boards: true, Scripts: []string{"frames.js"}}, data)
	return d, err
}

func loadTree(path string, start games.Start, into *tree.Tree) (label treeLabel, err error) {
	const maxTreeBytes = 1 << 30
	file, err := safefile.Read(path, maxTreeBytes)
	if err != nil {
		return label, err
	} else if err = into.UnmarshalBinary(file); err != nil {
		return label, fmt.Errorf("%s: %w", path, err)
	} else if json.Unmarshal([]byte(into.Label), &label) != nil || label.Game != start.Game {
		return label, fmt.Errorf("%s is not a tree of %s", path, start.Game)
	}
	return label, nil
}

// fold lists the tree's positions. Nodes with the same board and depth have the same
// subtree, so they are listed once.
func (d *treeData) fold(built *tree.Tree, p games.Position) (err error) {
	type key struct {
		cells     string
		hash      uint64
		depth, at int
	}
	listed := map[key]int{}
	var list func(n, depth int) int
	list = func(n, depth int) int {
		cells := p.Cells() + strconv.Itoa(p.Turn())
		k := key{cells: cells, hash: p.Hash(), depth: depth}
		if d.Merged {
			k = key{at: n}
		}
		at, seen := listed[k]
		if seen || err != nil {
			return at
		}
		at, listed[k] = len(d.Cells), len(d.Cells)
		var moves []int
		if built.Children(n) > 0 {
			moves = p.Moves(nil)
		}
		if _, over := p.Outcome(); len(moves) != built.Children(n) || over && len(moves) > 0 {
			err = errors.New("the tree does not fit its position")
			return at
		} else if at == maxPagePositions {
			err = fmt.Errorf("a page holds at most %d different positions; give a smaller --depth", maxPagePositions)
		}
		d.Cells, d.Values = append(d.Cells, cells), append(d.Values, built.Value(n))
		d.Children, d.Moves = append(d.Children, []int{}), append(d.Moves, []string{})
		for i, move := range moves {
			d.Moves[at] = append(d.Moves[at], p.Name(move))
			p.Play(move)
			child := list(built.Child(n, i), depth+1)
			d.Children[at] = append(d.Children[at], child)
			p.Undo(move)
		}
		return at
	}
	list(0, 0)
	return cmp.Or(p.Err(), err)
}
