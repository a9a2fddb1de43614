package profile

import (
	"cmp"
	"embed"
	"slices"

	"github.com/yaki/yaki/internal/webpage"
)

//go:embed assets
var assets embed.FS

// flame is a call path, with the share of all that runs beneath it.
type flame struct {
	Name     string   `json:"name"`
	Owner    string   `json:"owner"`
	Share    float64  `json:"share"`
	Children []*flame `json:"children,omitempty"`
}

func flames(all []stack) *flame {
	root, sum := &flame{Name: "all", Owner: ownerOther, Share: 1}, total(all)
	for _, s := range all {
		// What leads up to the solver is the same for every sample.
		outermost := len(s.frames)
		if at := slices.IndexFunc(s.frames, func(f frame) bool { return f.function == "solver.Solve.Call" }); at > 0 {
			outermost = at
		}
		node := root
		for _, f := range slices.Backward(s.frames[:outermost]) {
			at, found := slices.BinarySearchFunc(node.Children, f.function, func(child *flame, name string) int { return cmp.Compare(child.Name, name) })
			if !found {
				node.Children = slices.Insert(node.Children, at, &flame{Name: f.function, Owner: f.owner})
			}
			node = node.Children[at]
			node.Share += s.value / sum
		}
	}
	return root
}

// Page returns the report as HTML, with its curves and a flame graph. It loads nothing.
func (r *Report) Page() ([]byte, error) {
	return webpage.Render(webpage.Page{Title: r.Title, Assets: assets, Charts: true}, struct {
		*Report
		Flames *flame `json:"flames"`
	}{r, r.flames})
}
