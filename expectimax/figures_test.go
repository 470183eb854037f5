package expectimax_test

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/hemlock/hemlock/expectimax"
	"github.com/hemlock/hemlock/games"
	"github.com/hemlock/hemlock/games/pig"
	"github.com/hemlock/hemlock/games/treebattle"
)

// The figures in this file come from an independent solver in exact fractions,
// and for Pig from Neller and Presser, "Optimal Play of the Dice Game Pig".

type (
	treeState   = treebattle.State
	treeOptions = expectimax.Options[treeState]
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newTree(line string) *treebattle.Game {
	rules := treebattle.DefaultRules()
	if err := rules.Settings().Parse(line); err != nil {
		panic(err)
	}
	return must(treebattle.New(rules))
}

func solveTree(t *testing.T, line string) (*treebattle.Game, *expectimax.Solution[treeState]) {
	t.Helper()
	g := newTree(line)
	return g, must(expectimax.Solve(t.Context(), g, treeOptions{From: g.Grid()}))
}

func lastBranches(g *treebattle.Game, myFood, theirFood int) treeState {
	me, them := treebattle.Tree{Branches: 1, Food: myFood}, treebattle.Tree{Branches: 1, Food: theirFood}
	return must(g.State(treebattle.Position{Me: me, Them: them}, 0))
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v; want %v within %v", what, got, want, tolerance)
	}
}

func TestFirstPlayerWins(t *testing.T) {
	for line, want := range map[string]float64{
		"":                         0.5478380136246217,
		"second-tie=defender":      0.5468920657470013,
		"turn=choose":              0.5225791802523482,
		"boost-cost=2":             0.5466067790382171,
		"boost-cost=2 turn=choose": 0.5232746778274051,
	} {
		g, sol := solveTree(t, line)
		near(t, line, sol.Value(g.Start(), 0), want, sol.ErrorBound()+1e-15)
		near(t, line+", second player", sol.Value(g.Start(), 1), 1-want, sol.ErrorBound()+1e-15)
		near(t, line+", the error bound", sol.ErrorBound(), 0, 1e-13)
	}
}

func TestAsWritten(t *testing.T) {
	g, sol := solveTree(t, "")
	if digits := len(sol.Fraction(g.Start(), 0).Denom().String()); digits != 255 {
		t.Errorf("the denominator has %d digits; want 255", digits)
	}
	near(t, "(1,17) against (1,18)", sol.Value(lastBranches(g, 17, 18), 0), 0.7686327187285665, 0)

	var turns, byCannon, byAttack, lastByCannon, lastByAttack float64
	reached := map[treebattle.Position]bool{}
	err := expectimax.Flow(t.Context(), g, func(from treeState, _ games.Move, to treeState, times float64) {
		if from.Phase() == treebattle.Gathering {
			reached[from.Position()] = true
		}
		if from.EndsTurn(to) {
			turns += times
		}
		cannon, attack := from.Damage(to)
		byCannon, byAttack = byCannon+times*float64(cannon), byAttack+times*float64(attack)
		if g.Turn(to) == games.Over {
			lastByCannon, lastByAttack = lastByCannon+times*float64(cannon), lastByAttack+times*float64(attack)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	near(t, "reachable positions", float64(len(reached)), 3387, 0)
	near(t, "turns", turns, 13.639378, 5e-7)
	near(t, "branches by cannon", byCannon, 1.569062, 5e-7)
	near(t, "branches by attack", byAttack, 2.754216, 5e-7)
	near(t, "last blows by cannon", lastByCannon, 0.419142, 5e-7)
	near(t, "last blows by attack", lastByAttack, 0.580858, 5e-7)
}

func TestChooseMoves(t *testing.T) {
	g, sol := solveTree(t, "turn=choose")
	near(t, "gathering first", sol.Value(g.Apply(g.Start(), treebattle.Gather), 0), 0.4853958879410991, 0)
	near(t, "attacking first", sol.Value(g.Apply(g.Start(), treebattle.Attack), 0), 0.5225791802523482, 0)
	for _, c := range []struct {
		s              treeState
		best           games.Move
		gather, attack *big.Rat
	}{
		{lastBranches(g, 17, 18), treebattle.Gather, big.NewRat(155, 216), big.NewRat(8, 27)},
		{lastBranches(g, 13, 19), treebattle.Attack, new(big.Rat), big.NewRat(5, 24)},
	} {
		gather, attack := sol.Fraction(g.Apply(c.s, treebattle.Gather), 0), sol.Fraction(g.Apply(c.s, treebattle.Attack), 0)
		if best := sol.Best(c.s, nil); gather.Cmp(c.gather) != 0 || attack.Cmp(c.attack) != 0 || !slices.Equal(best, []games.Move{c.best}) {
			t.Errorf("%v: gather %v, attack %v, best %v; want %v, %v, %d", c.s.Position(), gather, attack, best, c.gather, c.attack, c.best)
		}
	}
}

func TestChooseTies(t *testing.T) {
	g := newTree("turn=choose")
	for _, floatsOnly := range []bool{false, true} {
		sol := must(expectimax.Solve(t.Context(), g, treeOptions{From: g.Grid(), FloatsOnly: floatsOnly}))
		counts, smallestGap := map[games.Move]int{}, 1.0
		for s := range g.Grid() {
			if best := sol.Best(s, nil); len(best) == 1 {
				counts[best[0]]++
				gap := sol.Value(g.Apply(s, treebattle.Gather), 0) - sol.Value(g.Apply(s, treebattle.Attack), 0)
				smallestGap = min(smallestGap, math.Abs(gap))
			}
		}
		if counts[treebattle.Gather] != 1650 || counts[treebattle.Attack] != 1541 || sol.Exact() == floatsOnly {
			t.Errorf("exact %v: %v; want gather 1650 and attack 1541, leaving 409 ties", sol.Exact(), counts)
		}
		near(t, "the smallest gap", smallestGap, 2.36e-7, 5e-10)
	}
}

func TestPiglet(t *testing.T) {
	// The safe side of a d2 is worth 2, so this is Piglet to 2 with scores doubled.
	g := must(pig.New(pig.Rules{Goal: 4, Sides: 2}))
	sol := must(expectimax.Solve(t.Context(), g, expectimax.Options[pig.State]{}))
	if got := sol.Fraction(g.Start(), 0); got.Cmp(big.NewRat(4, 7)) != 0 {
		t.Errorf("the first player wins %v; want 4/7", got)
	}
}

func TestPigTo100(t *testing.T) {
	if testing.Short() {
		t.Skip("a million states")
	}
	g := must(pig.New(pig.DefaultRules()))
	sol := must(expectimax.Solve(t.Context(), g, expectimax.Options[pig.State]{From: g.Grid()}))
	near(t, "the first player's win chance", sol.Value(g.Start(), 0), 0.5305927, 5e-8)
	if sol.Exact() || sol.ErrorBound() <= 0 || sol.ErrorBound() > 1e-12 {
		t.Errorf("exact %v, bound %v; want a bound of 1e-12 or less", sol.Exact(), sol.ErrorBound())
	}
}
