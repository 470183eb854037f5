package balance_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/hemlock/hemlock/analysis/balance"
	"github.com/hemlock/hemlock/games"
	"github.com/hemlock/hemlock/games/treebattle"
)

func ExampleReportTree() {
	report, err := balance.ReportTree(context.Background(), treebattle.DefaultRules(), nil)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("%.4f\n%s\n", report.Win, report.Verdict)
	// Output:
	// 0.5478
	// Attacks do more damage than the cannon: 2.75 branches a game against 1.57.
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func rulesWith(changes string) treebattle.Rules {
	rules := treebattle.DefaultRules()
	return must(rules, rules.Settings().Parse(changes))
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %v; want %v", what, got, want)
	}
}

func TestReportMatchesTheIndependentSolver(t *testing.T) {
	r := must(balance.ReportTree(t.Context(), treebattle.DefaultRules(), nil))
	near(t, "win", r.Win, 0.5478380136246217, 1e-15)
	near(t, "turns", r.Turns, 13.639378, 1e-6)
	near(t, "cannon hits", r.CannonHits, 1.569062, 1e-6)
	near(t, "attack hits", r.AttackHits, 2.754216, 1e-6)
	near(t, "last blow by cannon", r.LastBlowCannon, 0.419142, 1e-6)
	near(t, "last blow by attack", r.LastBlowAttack, 0.580858, 1e-6)
	if _, denominator, _ := strings.Cut(r.WinExact, "/"); len(denominator) != 255 || r.Positions != 3600 || len(r.Decisions) != 0 {
		t.Errorf("%d digits, %d positions, decisions %v", len(denominator), r.Positions, r.Decisions)
	}
	mean := 0.0
	for _, turn := range r.Length.Histogram {
		mean += turn.P * float64(turn.Turns)
	}
	near(t, "mean of the histogram", mean, 13.639378, 1e-6)
}

// With one branch and the cannon out of reach, the game is a race to the first hit.
func TestLengthOfASuddenDeathIsGeometric(t *testing.T) {
	r := must(balance.ReportTree(t.Context(), rulesWith("branches=1 cannon=60 gather-sides=2"), nil))
	for i, turn := range r.Length.Histogram[:50] {
		near(t, fmt.Sprint("chance of ", turn.Turns), turn.P, math.Pow(19.0/24, float64(i))*5/24, 1e-14)
	}
	if median := r.Length.Quantiles[2]; median != (balance.Quantile{P: 0.5, Turns: 3}) || len(r.Comebacks) != 0 {
		t.Errorf("median %v, comebacks %v", median, r.Comebacks)
	}
}

// play plays one game, asking pick for each move, and returns its states.
func play(game *treebattle.Game, rng *games.RNG, pick func(s treebattle.State, legal []games.Move) games.Move) []treebattle.State {
	states := []treebattle.State{game.Start()}
	for s := game.Start(); game.Turn(s) != games.Over; states = append(states, s) {
		if game.Turn(s) == games.Chance {
			s = game.Apply(s, rng.Draw(game.Outcomes(s, nil)))
		} else {
			s = game.Apply(s, pick(s, game.Moves(s, nil)))
		}
	}
	return states
}

// The playtests below are within four standard errors of the truth.
const playtests, playtestError = 20_000, 0.015

func TestComebacksAgreeWithPlaytests(t *testing.T) {
	rules := rulesWith("cannon=9")
	game, rng := must(treebattle.New(rules)), games.NewRNG(1)
	reached, won := map[[2]int]float64{}, map[[2]int]float64{}
	for range playtests {
		states, last := play(game, rng, nil), [2]int{}
		for _, s := range states {
			a, b := s.Tree(0).Branches, s.Tree(1).Branches
			if score := [2]int{min(a, b), max(a, b)}; score != last {
				reached[score]++
				if last = score; (a < b) == (states[len(states)-1].Mover() == 0) {
					won[score]++
				}
			}
		}
	}
	r := must(balance.ReportTree(t.Context(), rules, nil))
	if len(r.Comebacks) != 2 {
		t.Fatalf("comebacks: %v", r.Comebacks)
	}
	for _, c := range r.Comebacks {
		var allReached, allWon float64
		for _, score := range c.Scores {
			near(t, fmt.Sprint("reached ", score.Branches), score.Reached, reached[score.Branches]/playtests, playtestError)
			near(t, fmt.Sprint("won from ", score.Branches), score.Win, won[score.Branches]/reached[score.Branches], playtestError)
			allReached, allWon = allReached+reached[score.Branches], allWon+won[score.Branches]
		}
		near(t, fmt.Sprint("won from a deficit of ", c.Deficit), c.Win, allWon/allReached, playtestError)
	}
}

func TestDecisionsAgreeWithPlaytests(t *testing.T) {
	rules := rulesWith("turn=choose branches=2 cannon=12 head-start=3 attack-cost=1 boost-cost=2 defence=1")
	game, rng := must(treebattle.New(rules)), games.NewRNG(2)
	optimal := map[treebattle.Position]string{}
	for _, p := range must(balance.PolicyForTree(t.Context(), rules, nil)).Positions {
		optimal[p.Position] = append(p.Best, p.Moves[0].Move)[0]
	}
	rivals := map[string]func(legal []games.Move) games.Move{
		"gather": func([]games.Move) games.Move { return treebattle.Gather },
		"attack": func(legal []games.Move) games.Move { return legal[min(1, len(legal)-1)] },
		"random": func(legal []games.Move) games.Move { return legal[rng.IntN(len(legal))] },
	}
	decisions := must(balance.ReportTree(t.Context(), rules, nil)).Decisions
	if len(decisions) != len(rivals) {
		t.Fatalf("decisions: %v", decisions)
	}
	for _, m := range decisions {
		for seat, want := range []float64{m.WinFirst, m.WinSecond} {
			wins := 0.0
			for range playtests {
				states := play(game, rng, func(s treebattle.State, legal []games.Move) games.Move {
					if int(s.Mover()) != seat {
						return rivals[m.Against](legal)
					}
					return must(game.ParseMove(s, optimal[s.Position()]))
				})
				if int(states[len(states)-1].Mover()) == seat {
					wins++
				}
			}
			near(t, fmt.Sprintf("seat %d against %s", seat, m.Against), want, wins/playtests, playtestError)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, reportErr := balance.ReportTree(ctx, rulesWith("turn=choose"), nil)
	_, sweepErr := balance.SweepTree(ctx, treebattle.DefaultRules(), []string{"cannon=1..50"}, 2, nil)
	if !errors.Is(reportErr, context.Canceled) || !errors.Is(sweepErr, context.Canceled) {
		t.Errorf("got %v and %v", reportErr, sweepErr)
	}
}
