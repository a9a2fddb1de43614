package profile

import (
	"fmt"

	"github.com/yaki/yaki/solver/trace"
)

// Brood describes the children of one tenth of a genetic search.
type Brood struct {
	Progress float64 `json:"progress"`
	Children int64   `json:"children"`
	// Survived is the share that entered the population, and Annealed the share that was improved so.
	Survived float64 `json:"survived"`
	Annealed float64 `json:"annealed"`
	// Distance is the mean between parents, or nil if the state has none.
	Distance *float64 `json:"distance"`
	// Temp is the mean at which the anneals started.
	Temp float64 `json:"temp"`
}

func broodsOf(breeding trace.Breeding) []Brood {
	broods := []Brood{}
	for i, b := range breeding {
		if b.Children == 0 {
			continue
		}
		children := float64(b.Children)
		brood := Brood{
			Progress: float64(i) / float64(len(breeding)), Children: b.Children,
			Survived: float64(b.Survivors) / children, Annealed: float64(b.Annealed) / children, Temp: b.Temp / float64(max(1, b.Annealed)),
		}
		if b.Measured > 0 {
			brood.Distance = new(b.Distance / float64(b.Measured))
		}
		broods = append(broods, brood)
	}
	return broods
}

func breedingRemarks(used trace.Options) (remarks []string) {
	if used.Population > 0 && used.Children == 0 {
		remarks = append(remarks, fmt.Sprintf("The genetic search had %d members, and did not improve its children.", used.Population))
	} else if used.Population > 0 {
		remarks = append(remarks, fmt.Sprintf("The genetic search began with %d members, and gave each child 1/%d of its budget.", used.Population, used.Children))
	}
	if used.StoppedBreeding != nil {
		remarks = append(remarks, fmt.Sprintf("Breeding did not pay, so from %.0f%% of the budget on the best member was improved alone.", 100**used.StoppedBreeding))
	}
	return remarks
}

// Tabu sums up the steps of a tabu search.
type Tabu struct {
	Steps int64 `json:"steps"`
	// Tenure is the mean.
	Tenure float64 `json:"tenure"`
	// Escapes counts the circles that were left by random moves.
	Escapes int64 `json:"escapes"`
}

func tabuOf(steps trace.Steps) *Tabu {
	if steps.Steps == 0 {
		return nil
	}
	return &Tabu{steps.Steps, steps.Tenure / float64(steps.Steps), steps.Escapes}
}

func (t *Tabu) remark() string {
	return fmt.Sprintf("Tabu search had a mean tenure of %.0f steps. Circles that it left by random moves: %d.", t.Tenure, t.Escapes)
}
