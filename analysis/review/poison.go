package review

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/hemlock/hemlock/analysis/internal/budget"
	"github.com/hemlock/hemlock/games"
	"github.com/hemlock/hemlock/games/poison"
	"github.com/hemlock/hemlock/games/poison/board"
	"github.com/hemlock/hemlock/internal/fault"
	"github.com/hemlock/hemlock/internal/poisonsearch"
	"github.com/hemlock/hemlock/mcts"
)

// falseAlarms is the most that noise alone should mark any move of a review.
const falseAlarms = 0.05

// turn is one move, with what its player knew and what the search made of it.
type turn struct {
	view   poison.View
	played games.Move
	found  poisonsearch.Result
}

// Poison reviews the record of a round, or those of a match in order. A finished
// round shows every hand; otherwise only seats whose hands are known are judged.
func Poison(ctx context.Context, rounds []*board.Board, opts Options) (*Review, error) {
	r, turns, err := setOut(rounds, opts)
	if err != nil {
		return nil, err
	}
	if err := searchAll(ctx, turns, r.Bot, opts); err != nil {
		return nil, err
	}
	// Any rival of any move played could come out on top by luck, so the chance of
	// a false mark is shared among all those comparisons (Bonferroni).
	comparisons := 0
	for _, t := range turns {
		if r.Playouts += t.found.Playouts; !t.found.Solved {
			comparisons += len(t.found.Moves) - 1
		}
	}
	noiseLimit := distuv.UnitNormal.Quantile(1 - falseAlarms/float64(max(comparisons, 1)))
	for _, t := range turns {
		r.Moves = append(r.Moves, t.judge(r.Unit, noiseLimit))
	}
	r.total()
	return r, nil
}

// setOut returns a review that lacks only its moves, and the turns to judge.
func setOut(rounds []*board.Board, opts Options) (*Review, []turn, error) {
	if len(rounds) == 0 {
		return nil, nil, fault.Inputf("there is no round to review")
	}
	first, last := rounds[0].View.Rules, rounds[len(rounds)-1]
	r := &Review{
		Game: "poison", Rules: describeRules(first, last.View.Rules), Unit: Margin,
		Finished: last.View.Turn() == games.Over && last.View.Rules.Match.Round == last.View.Rules.Match.Rounds,
		Search:   &Search{Bot: cmp.Or(opts.Bot, budget.DefaultBot), Seed: opts.Seed},
	}
	if first.InMatch() {
		r.Unit = Win
	}
	if err := cmp.Or(first.Validate(), opts.checkSeats(first.Players)); err != nil {
		return nil, nil, err
	}
	points := poison.Score(last.View.Taken)
	for seat := range games.Player(first.Players) {
		total := last.View.Rules.Match.Scores[seat] + points[seat]
		r.Players = append(r.Players, Player{Seat: int(seat) + 1, Name: last.Name(seat), Points: &total})
	}
	var turns []turn
	moves := 0
	for i, round := range rounds {
		if !round.IsRecord() {
			return nil, nil, fault.Inputf("this is a board, which does not say who played what; expected a record, with \"Leader:\" and \"Moves:\"")
		} else if i > 0 && !follows(rounds[i-1].View.Rules, round.View.Rules) {
			return nil, nil, fault.Inputf("record %d is not the next round of the match", i+1)
		}
		known, hidden, err := turnsOf(round.View, opts)
		if err != nil {
			return nil, nil, err
		}
		for _, seat := range hidden {
			r.Players[seat].HandUnknown = opts.wants(seat)
		}
		turns, moves = append(turns, known...), moves+len(round.View.History)
	}
	if moves == 0 {
		return nil, nil, fault.Inputf("the record has no moves to review")
	} else if len(turns) == 0 {
		return nil, nil, fault.Inputf("the round is not over, and the record lacks the hand of any player to judge; expected a line such as \"Hand of Player 1:\", with the cards that are left")
	}
	for _, t := range turns {
		r.Players[t.view.Seat].Judged = true
	}
	return r, turns, nil
}

func describeRules(first, last poison.Rules) string {
	text := fmt.Sprintf("Poison for %d players", first.Players)
	if first.Aside > 0 {
		text += fmt.Sprintf(", %d aside", first.Aside)
	}
	if last.Match.Round > first.Match.Round {
		text += fmt.Sprintf(", rounds %d to %d of %d", first.Match.Round, last.Match.Round, last.Match.Rounds)
	} else if first.InMatch() {
		text += fmt.Sprintf(", round %d of %d", first.Match.Round, first.Match.Rounds)
	}
	return text
}

// turnsOf replays a round for the seats whose hands are known, and returns the others
// too. Each view holds its own seat's hand and no other.
func turnsOf(end poison.View, opts Options) (turns []turn, hidden []games.Player, err error) {
	hands := end.Hands
	for seat := range games.Player(end.Rules.Players) {
		if hands[seat].Len() != end.HandSize(seat) {
			hidden = append(hidden, seat)
		}
	}
	if len(hidden) == 1 && end.Rules.Aside == 0 {
		hands[hidden[0]], hidden = end.Unseen(), nil
	}
	for i, m := range end.History {
		hands[end.Rules.TurnAfter(i)] += poison.CardsOf(poison.CardOf(m))
	}
	public := poison.View{Rules: end.Rules}
	for i, m := range end.History {
		if seat := end.Rules.TurnAfter(i); opts.wants(seat) && !slices.Contains(hidden, seat) {
			view := public
			view.Seat, view.Hands[seat] = seat, hands[seat]
			if err := view.Validate(); err != nil {
				return nil, nil, err
			}
			turns = append(turns, turn{view: view, played: m})
			hands[seat] -= poison.CardsOf(poison.CardOf(m))
		}
		if err := public.Play(m); err != nil {
			return nil, nil, err
		}
	}
	return turns, hidden, nil
}

// searchAll gives each turn a seed of its own, so that its result depends on
// neither the threads nor the other turns.
func searchAll(ctx context.Context, turns []turn, bot string, opts Options) error {
	if err := (mcts.Options{Threads: opts.Threads}).Validate(); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	var reporting sync.Mutex
	done := 0
	for range min(cmp.Or(opts.Threads, runtime.GOMAXPROCS(0)), len(turns)) {
		group.Go(func() error {
			engine, err := newJudge(bot, opts)
			if err != nil {
				return err
			}
			for i := next.Add(1) - 1; int(i) < len(turns); i = next.Add(1) - 1 {
				t := &turns[i]
				seed := games.NewRNG(opts.Seed, uint64(t.view.Rules.Match.Round), uint64(len(t.view.History))).Uint64()
				if t.found, err = engine.Analyse(ctx, t.view, seed, nil); err != nil || ctx.Err() != nil {
					return cmp.Or(err, ctx.Err())
				}
				reporting.Lock()
				if done++; opts.Progress != nil {
					opts.Progress(float64(done) / float64(len(turns)))
				}
				reporting.Unlock()
			}
			return nil
		})
	}
	return group.Wait()
}

func newJudge(bot string, opts Options) (*poisonsearch.Engine, error) {
	engine, err := budget.Engine(bot, mcts.Options{Playouts: opts.Playouts, Time: opts.Time})
	if err == nil && engine.Options.Playouts == 0 && engine.Options.Time == 0 {
		engine.Options.Playouts = DefaultPlayouts
	}
	return engine, err
}

// judge marks a loss only if it is proved, or above noiseLimit standard errors.
func (t turn) judge(unit Unit, noiseLimit float64) Move {
	table, best := t.view.Table, t.found.Best()
	listed := table.Listed(t.played)
	found := t.found.Moves[slices.IndexFunc(t.found.Moves, func(r mcts.MoveResult) bool { return r.Move == listed })]
	if listed == best || t.found.Solved && found.Loss == 0 {
		best = t.played
	}
	m := Move{
		Round: t.view.Rules.Match.Round, Number: len(t.view.History) + 1, Seat: int(t.view.Seat) + 1,
		Move: poison.FormatMove(t.played), Words: board.Words(table, t.played),
		Best: poison.FormatMove(best), BestWords: board.Words(table, best),
		Forced: len(t.found.Moves) == 1, Solved: t.found.Solved, Value: found.Payoff,
	}
	if found.Visits > 0 || m.Solved || t.found.Playouts == 0 {
		m.Loss = &found.Loss
	}
	if found.Measured && !m.Solved && best != t.played {
		noise := distuv.UnitNormal.Quantile(0.975) * found.LossError
		m.LossCI = &[2]float64{found.Loss - noise, found.Loss + noise}
	}
	if m.Solved || found.Measured && found.Loss > noiseLimit*found.LossError {
		m.Mark = unit.mark(found.Loss)
	}
	return m
}
