package balance

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/hemlock/hemlock/expectimax"
	"github.com/hemlock/hemlock/games"
	"github.com/hemlock/hemlock/games/treebattle"
)

type treePolicy = expectimax.Policy[treeState]

// Result is how one way of playing does against another.
type Result struct {
	// Chance is with a fair roll for who starts.
	Chance
	WinFirst  float64 `json:"win_first"`
	WinSecond float64 `json:"win_second"`
}

// Matchup is how optimal play does against a fixed policy. It plays as it would
// against itself, and does not stoop to exploit the other.
type Matchup struct {
	// Against is "gather", which gathers or passes whenever it may; "attack",
	// which attacks whenever it can pay, without a boost; or "random".
	Against string `json:"against"`
	// Result is nil if the two could play for ever.
	*Result
}

func (t solvedTree) decisions(ctx context.Context, progress func(float64)) ([]Matchup, error) {
	rivals := []struct {
		name   string
		policy treePolicy
	}{
		{"gather", tactic{}.policy},
		{"attack", tactic{attack: true}.policy},
		{"random", func(_ treeState, legal []games.Move) []games.Move { return legal }},
	}
	var matchups []Matchup
	for i, rival := range rivals {
		part := stage(progress, float64(i)/float64(len(rivals)), float64(i+1)/float64(len(rivals)))
		result, err := t.match(ctx, t.solution.Policy(), rival.policy, part)
		if err != nil && !errors.Is(err, expectimax.ErrEndless) {
			return nil, err
		}
		matchups = append(matchups, Matchup{rival.name, result})
	}
	return matchups, nil
}

// match solves own against rival, from both seats, and returns own's result.
func (t solvedTree) match(ctx context.Context, own, rival treePolicy, progress func(float64)) (*Result, error) {
	first := t.Start()
	second, err := t.State(first.Position(), 1)
	if err != nil {
		return nil, err
	}
	solution, err := expectimax.Solve(ctx, expectimax.Fix(t.Game, own, rival),
		expectimax.Options[treeState]{From: slices.Values([]treeState{first, second}), Progress: progress})
	if err != nil {
		return nil, err
	}
	r := &Result{WinFirst: solution.Value(first, 0), WinSecond: solution.Value(second, 0)}
	r.Win, r.ErrorBound = (r.WinFirst+r.WinSecond)/2, solution.ErrorBound()
	if solution.Exact() {
		mean := new(big.Rat).Add(solution.Fraction(first, 0), solution.Fraction(second, 0))
		r.WinExact = mean.Mul(mean, big.NewRat(1, 2)).RatString()
	}
	return r, nil
}

// tactic is one thing to do wherever the rules allow it: gather or pass, or
// attack with as much of a boost as the food pays for.
type tactic struct {
	attack bool
	boost  int
}

// pick returns the index of the tactic's move. Legal moves come in rising order.
func (t tactic) pick(legal []games.Move) int {
	i := 0
	for t.attack && i+1 < len(legal) && legal[i+1] <= treebattle.Attack+games.Move(t.boost) {
		i++
	}
	return i
}

func (t tactic) policy(_ treeState, legal []games.Move) []games.Move {
	return legal[t.pick(legal):][:1]
}
