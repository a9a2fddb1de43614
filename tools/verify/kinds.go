package verify

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/yaki/yaki/solver/trace"
)

// weights returns the parameters that weigh kinds of move, but for those that are switched off.
func (c *checker) weights(ctx context.Context) (weights []trace.Param) {
	set := slices.Concat(c.folder.Config.Tuned, c.Set)
	for _, param := range c.folder.Describe(ctx).Params {
		if value, _ := param.ValueIn(set); param.AllowsZero && value > 0 {
			weights = append(weights, param)
		}
	}
	return weights
}

func (c *checker) verifiedOf(weight trace.Param) (count int64) {
	for kind, verified := range c.kinds {
		if trace.WeightName(kind) == weight.Name {
			count += verified
		}
	}
	return count
}

// hasRareUnweightedKind reports whether only a longer run can show more of some kind.
func (c *checker) hasRareUnweightedKind(ctx context.Context) bool {
	weights := c.weights(ctx)
	for kind, verified := range c.kinds {
		if verified < enoughOfAKind && !slices.ContainsFunc(weights, func(p trace.Param) bool { return p.Name == trace.WeightName(kind) }) {
			return true
		}
	}
	return false
}

// pursueRareKinds runs again for each kind that was seldom seen, with the weights turned its way. If
// their ranges do not reach far enough, the kinds that are much more common are switched off.
func (c *checker) pursueRareKinds(ctx context.Context) error {
	const shorter, muchMoreCommon = growth * growth, 1000
	weights, iters, unsolved := c.weights(ctx), c.report.Iters, c.report.Unsolved
	if c.Iters > 0 || len(c.kinds) == 0 {
		return nil
	}
	c.report.Iters = max(firstIters, iters/shorter)
	for _, rare := range weights {
		for _, drastic := range []bool{false, true} {
			if c.verifiedOf(rare) >= enoughOfAKind {
				break
			}
			set := slices.Clone(c.Set)
			for _, weight := range weights {
				value := weight.Min
				if weight.Name == rare.Name {
					value = weight.Max
				} else if drastic && weight.DrawnWith == rare.DrawnWith && weight.Default > muchMoreCommon*rare.Default {
					value = 0
				}
				set = append(set, weight.Name+"="+weight.Format(value))
			}
			if _, err := c.runOnce(ctx, set); err != nil || c.report.Fault != "" {
				return err
			}
		}
	}
	c.report.Iters, c.report.Unsolved, c.report.Set = iters, unsolved, c.Set
	return nil
}

func (c *checker) listKinds(ctx context.Context) {
	for _, weight := range c.weights(ctx) {
		if c.verifiedOf(weight) == 0 {
			c.kinds[strings.TrimSuffix(weight.Name, "-weight")] = 0
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.kinds)) {
		c.report.Kinds = append(c.report.Kinds, Kind{name, c.kinds[name]})
		if c.kinds[name] == 0 {
			c.warn("no move of the kind %q was verified: it was never legal, or this algorithm does not use it", name)
		}
	}
}
