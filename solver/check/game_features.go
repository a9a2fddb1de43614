package check

import (
	"fmt"
	"slices"
	"sort"
)

type mirroredGame interface {
	featuredGame
	Symmetries() int
	Mirror(feature int32, symmetry int) int32
}

// Features verifies what a network is shown of a game, over many positions.
type Features struct {
	// AreFromStart says that the games begin at their first position, which most symmetries leave as it is.
	AreFromStart bool

	verify func(features []int32) error
	inputs int
	// sources has the feature that each symmetry turns into each image.
	sources map[image]int32
}

type image struct {
	symmetry int
	feature  int32
}

// NewFeatures allows a position the features in which verify finds no fault.
func NewFeatures(verify func(features []int32) error) *Features {
	return &Features{verify: verify, sources: map[image]int32{}}
}

// Inputs returns the largest feature that has been met, plus one.
func (f *Features) Inputs() int { return f.inputs }

// examine takes a featuredGame, and returns its problem, or "" if all is well.
func (f *Features) examine(position any) string {
	const mark = -1
	featured := position.(featuredGame)
	features, appended := featured.Features(nil), featured.Features([]int32{mark})
	if !slices.Equal(sorted(appended), sorted(append([]int32{mark}, features...))) {
		return "Features must append to the list that it is given, and the same features each time"
	} else if err := f.verify(features); err != nil {
		return err.Error()
	}
	for _, feature := range features {
		f.meet(feature)
	}
	if mirrored, ok := position.(mirroredGame); ok {
		return f.examineMirror(mirrored, features)
	}
	return ""
}

func (f *Features) meet(feature int32) { f.inputs = max(f.inputs, int(feature)+1) }

func (f *Features) examineMirror(mirrored mirroredGame, features []int32) string {
	if mirrored.Symmetries() < 1 {
		return "Symmetries must return 1 or more, as the first changes nothing"
	}
	for symmetry := range mirrored.Symmetries() {
		for _, feature := range features {
			to := image{symmetry, mirrored.Mirror(feature, symmetry)}
			source, isTaken := f.sources[to]
			misfit := f.verify([]int32{to.feature})
			switch {
			case symmetry == 0 && to.feature != feature:
				return fmt.Sprintf("Mirror turns the feature %d into %d under symmetry 0, which must change nothing", feature, to.feature)
			case misfit != nil:
				return fmt.Sprintf("Mirror turns the feature %d into %d under symmetry %d, and then %v", feature, to.feature, symmetry, misfit)
			case isTaken && source != feature:
				return fmt.Sprintf("Mirror is no symmetry: under number %d it turns both the features %d and %d into %d", symmetry, source, feature, to.feature)
			}
			f.sources[to] = feature
			f.meet(to.feature)
		}
	}
	return ""
}

// followMirror tries to play the mirror image of a game, whose positions had some features. It reports whether the first
// is its own image, which that needs. A failure is only a doubt, as Moves may leave out images on purpose.
func (g *GameWrapper[M]) followMirror(mirrored mirroredGame, symmetry int, game [][]int32) (couldBegin bool) {
	isImageOf := func(features []int32) bool {
		images := make([]int32, len(features))
		for i, feature := range features {
			images[i] = mirrored.Mirror(feature, symmetry)
		}
		return !g.isOver() && slices.Equal(sorted(images), sorted(mirrored.Features(nil)))
	}
	if !isImageOf(game[0]) {
		return false
	}
	for _, next := range game[1:] {
		var fitting []M
		for _, move := range g.state.Moves(nil) {
			g.state.Play(move)
			if isImageOf(next) {
				fitting = append(fitting, move)
			}
			g.state.Undo(move)
		}
		if len(fitting) == 0 {
			g.doubt(fmt.Sprintf("the image of a game under symmetry %d cannot be played; unless Moves leaves out such images, Mirror is wrong", symmetry))
		}
		if len(fitting) != 1 { // of several, the features do not say which is the image
			break
		}
		g.state.Play(fitting[0])
		defer g.state.Undo(fitting[0])
	}
	return true
}

// doubt warns both `yaki check` and the run.
func (g *GameWrapper[M]) doubt(warning string) {
	g.search.Slipped(warning)
	g.run.Warn(warning)
}

func sorted(features []int32) []int32 {
	features = slices.Clone(features)
	sort.Slice(features, func(i, j int) bool { return features[i] < features[j] })
	return features
}
