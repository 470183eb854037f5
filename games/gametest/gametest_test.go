package gametest_test

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/hemlock/hemlock/games"
	"github.com/hemlock/hemlock/games/gametest"
)

// guess is a game in which Chance hides a coin and one player calls it. It
// breaks the one promise that its flaw names.
type guess struct{ flaw string }

type table struct{ step, coin, call games.Move }

func (guess) Players() int { return 1 }
func (guess) Start() table { return table{} }

func (g guess) Turn(s table) games.Player {
	switch {
	case s.step == 0:
		return games.Chance
	case g.flaw == "seat":
		return 1
	case s.step == 1 || g.flaw == "endless":
		return 0
	}
	return games.Over
}

func (g guess) Moves(_ table, dst []games.Move) []games.Move {
	switch g.flaw {
	case "stuck":
		return dst
	case "twice":
		dst = append(dst, 1)
	}
	return append(dst, 0, 1)
}

func (g guess) Outcomes(_ table, dst []games.Outcome) []games.Outcome {
	if g.flaw == "weight" {
		dst = append(dst, games.Outcome{Move: 2})
	}
	return append(dst, games.Outcome{Move: 0, Weight: 1}, games.Outcome{Move: 1, Weight: 1})
}

func (guess) Apply(s table, m games.Move) table {
	if s.step == 0 {
		return table{step: 1, coin: m}
	}
	return table{2, s.coin, m}
}

func (g guess) Payoff(s table, dst []float64) {
	if g.flaw != "payoff" {
		dst[0] = float64(1 - s.coin ^ s.call)
	}
}

func (g guess) View(s table, _ []games.Move, _ games.Player) table {
	if g.flaw != "leak" {
		s.coin = 0
	}
	return s
}

func (guess) Sample(view table, rng *games.RNG) table {
	view.coin = games.Move(rng.IntN(2))
	return view
}

func (guess) FormatMove(_ table, m games.Move) string { return strconv.Itoa(int(m)) }

func (g guess) ParseMove(_ table, text string) (games.Move, error) {
	n, err := strconv.Atoi(text)
	if g.flaw == "notation" {
		n = 0
	}
	return games.Move(n), err
}

func TestEachFlawIsFound(t *testing.T) {
	for flaw, want := range map[string]string{
		"seat": "turn of seat 1", "endless": "no end after 100", "stuck": "there is no move", "twice": "listed twice",
		"weight": "no weight", "payoff": "unset or not finite", "leak": "its view is", "notation": "read back as move 0",
	} {
		err := gametest.CheckHidden(guess{flaw}, gametest.Options[table]{MaxMoves: 100})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("flaw %q: got %v; want %q", flaw, err, want)
		}
	}
}

func TestInvariantIsApplied(t *testing.T) {
	tails := errors.New("tails")
	err := gametest.Check(guess{}, gametest.Options[table]{Invariant: func(s table) error {
		if s.coin == 1 {
			return tails
		}
		return nil
	}})
	if !errors.Is(err, tails) {
		t.Errorf("got %v; want the invariant's error", err)
	}
}

func ExampleCheckHidden() {
	fmt.Println(gametest.CheckHidden(guess{}, gametest.Options[table]{}))
	// Output: <nil>
}
