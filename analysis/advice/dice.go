package advice

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/hemlock/hemlock/expectimax"
	"github.com/hemlock/hemlock/games"
	"github.com/hemlock/hemlock/games/pig"
	"github.com/hemlock/hemlock/games/treebattle"
)

// Dice is a solved position of a dice game, for the player whose turn it is.
type Dice struct {
	// Win is the chance of winning when both play their best from here.
	Win float64 `json:"win"`
	// WinExact is Win as a fraction in lowest terms, unless that is too large.
	WinExact string `json:"win_exact,omitempty"`
	// ErrorBound is the most by which any win chance is wrong, if there are no fractions.
	ErrorBound float64 `json:"error_bound,omitempty"`
	// Best is empty when the player has no choice, and longer than one on a tie.
	// Without fractions, moves tie when the bound cannot part them.
	Best []string `json:"best"`
	// Moves holds every legal move, the best first.
	Moves []DiceMove `json:"moves"`
}

// DiceMove is what one move of a dice game is worth.
type DiceMove struct {
	Move     string  `json:"move"`
	Win      float64 `json:"win"`
	WinExact string  `json:"win_exact,omitempty"`
	// Loss is the win chance given up against the best move.
	Loss float64 `json:"loss"`
}

// Tree solves a position of Tree Battle. If progress is not nil, it is given the
// share done now and then.
func Tree(ctx context.Context, game *treebattle.Game, p treebattle.Position, progress func(done float64)) (Dice, error) {
	s, err := game.State(p, 0)
	if err != nil {
		return Dice{}, err
	}
	from := slices.Values([]treebattle.State{s})
	if hits, _ := game.Rules().HitOdds(0); hits == 0 {
		// Such rules may be endless somewhere, and are then refused everywhere.
		from = func(yield func(treebattle.State) bool) {
			if yield(s) {
				game.Grid()(yield)
			}
		}
	}
	return solveDice(ctx, game, s, from, progress)
}

// Pig solves a position of Pig, as [Tree] does.
func Pig(ctx context.Context, game *pig.Game, p pig.Position, progress func(done float64)) (Dice, error) {
	s, err := game.State(p, 0)
	if err != nil {
		return Dice{}, err
	}
	return solveDice(ctx, game, s, slices.Values([]pig.State{s}), progress)
}

func solveDice[S comparable](ctx context.Context, game games.Game[S], s S, from iter.Seq[S], progress func(float64)) (Dice, error) {
	sol, err := expectimax.Solve(ctx, game, expectimax.Options[S]{From: from, Progress: progress})
	if err != nil {
		return Dice{}, err
	}
	return Solved(game, sol, s, 0)
}

// Solved reads the advice for a seat from a solution already in hand. The game
// has a [games.Notation] and pays 1 for a win, and it is that seat's turn in s.
func Solved[S comparable](game games.Game[S], sol *expectimax.Solution[S], s S, seat games.Player) (Dice, error) {
	notation, written := games.As[games.Notation[S]](game)
	switch turn := game.Turn(s); {
	case !written:
		return Dice{}, errors.New("the game has no notation for its moves")
	case turn != seat && turn != games.Chance:
		return Dice{}, errors.New("it is not that seat's turn")
	case math.IsNaN(sol.Value(s, seat)):
		return Dice{}, errors.New("the solution does not cover that position")
	}
	result := Dice{
		Win: sol.Value(s, seat), WinExact: fractionText(sol.Fraction(s, seat)), ErrorBound: sol.ErrorBound(),
		Best: []string{}, Moves: []DiceMove{},
	}
	if game.Turn(s) == games.Chance {
		return result, nil
	}
	best, legal := sol.Best(s, nil), game.Moves(s, nil)
	var worse []DiceMove
	for _, m := range legal {
		next := game.Apply(s, m)
		move := DiceMove{Move: notation.FormatMove(s, m), Win: sol.Value(next, seat), WinExact: fractionText(sol.Fraction(next, seat))}
		if !slices.Contains(best, m) {
			move.Loss = max(result.Win-move.Win, 0)
			worse = append(worse, move)
			continue
		}
		result.Moves = append(result.Moves, move)
		if len(legal) > 1 {
			result.Best = append(result.Best, move.Move)
		}
	}
	slices.SortStableFunc(worse, func(a, b DiceMove) int { return cmp.Compare(b.Win, a.Win) })
	result.Moves = append(result.Moves, worse...)
	return result, nil
}

func fractionText(fraction *big.Rat) string {
	if fraction == nil {
		return ""
	}
	return fraction.RatString()
}
