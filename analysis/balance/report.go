package balance

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/hemlock/hemlock/expectimax"
	"github.com/hemlock/hemlock/games"
	"github.com/hemlock/hemlock/games/treebattle"
)

// Summary is how a game of Tree Battle goes on average when both play their
// best. Among moves that tie, they gather or pass, or else buy the least boost.
type Summary struct {
	// Chance is the first player's.
	Chance
	// Positions is the size of the grid at the start of a turn, reachable or not.
	Positions int `json:"positions"`
	// Turns counts both players' turns.
	Turns float64 `json:"turns"`
	// CannonHits and AttackHits are the branches that each takes from both trees.
	CannonHits float64 `json:"cannon_hits"`
	AttackHits float64 `json:"attack_hits"`
	// LastBlowCannon and LastBlowAttack are the chances that each ends the game.
	LastBlowCannon float64 `json:"last_blow_cannon"`
	LastBlowAttack float64 `json:"last_blow_attack"`
}

// TreeReport is the balance report for one set of rules.
type TreeReport struct {
	Rules treebattle.Rules `json:"rules"`
	Summary
	// Verdict says in a sentence whether cannon or attack does more damage.
	Verdict   string     `json:"verdict"`
	Comebacks []Comeback `json:"comebacks"`
	// Decisions is optimal play against each fixed policy. It is empty if the
	// rules leave no choice.
	Decisions []Matchup `json:"decisions"`
	Length    Length    `json:"length"`
}

// ReportTree solves Tree Battle and reports on its balance.
func ReportTree(ctx context.Context, rules treebattle.Rules, progress func(done float64)) (*TreeReport, error) {
	t, err := solveTree(ctx, rules, false, stage(progress, 0, 0.4))
	if err != nil {
		return nil, err
	}
	r := &TreeReport{Rules: t.Rules(), Decisions: []Matchup{}}
	// The two jobs run side by side, and the longer shows its progress.
	lengthProgress := stage(progress, 0.4, 1)
	if rules.HasChoice() {
		lengthProgress = func(float64) {}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		course, scores := newChain(t.Start()), scoreLines{}
		summary, err := t.summarise(ctx, func(from, to treeState, times float64) {
			course.add(from, to, times)
			scores.add(t, from, to, times)
		})
		if err != nil {
			return err
		}
		r.Summary, r.Verdict, r.Comebacks = summary, summary.verdict(), scores.comebacks()
		r.Length, err = course.length(ctx, lengthProgress)
		return err
	})
	if rules.HasChoice() {
		group.Go(func() (err error) {
			r.Decisions, err = t.decisions(ctx, stage(progress, 0.4, 1))
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return r, nil
}

// summarise follows best play, and shows each step of it to observe, with the
// times that it happens in an average game.
func (t solvedTree) summarise(ctx context.Context, observe func(from, to treeState, times float64)) (Summary, error) {
	s := Summary{Chance: chanceOf(t.solution, t.Start(), 0), Positions: t.Positions()}
	best := t.solution.Policy()
	err := expectimax.Flow(ctx, expectimax.Fix(t.Game, best, best), func(from treeState, _ games.Move, to treeState, times float64) {
		observe(from, to, times)
		cannon, attack := from.Damage(to)
		s.CannonHits += times * float64(cannon)
		s.AttackHits += times * float64(attack)
		if from.EndsTurn(to) {
			s.Turns += times
		}
		switch {
		case t.Turn(to) != games.Over:
		case cannon > 0:
			s.LastBlowCannon += times
		default:
			s.LastBlowAttack += times
		}
	})
	// The two are a whole, which rounding must not take past 1.
	ended := s.LastBlowCannon + s.LastBlowAttack
	s.LastBlowCannon, s.LastBlowAttack = s.LastBlowCannon/ended, s.LastBlowAttack/ended
	return s, err
}
