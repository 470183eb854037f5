package instinct

import (
	"math"
	"slices"

	"github.com/hemlock/hemlock/games"
	"github.com/hemlock/hemlock/games/poison"
)

// Inference asks of each move that a rival made: had they held this or that
// card, would the policy have played it instead? A hand is then as likely as it
// makes the rival's moves, by Luce's rule: the chance of a move is its appeal
// over the appeal of all the cards in the hand.
const (
	// rivalTemperature is how many points of margin make a rival e times as
	// likely to choose a move. It is high, as rivals do not play like the policy.
	rivalTemperature = 0.3
	// slipRate is the chance that any one move was made without thought.
	slipRate = 0.1
	// erraticRate is the chance that all of a rival's moves were.
	erraticRate = 0.1
)

// clue is one move by a seat whose hand is hidden.
type clue struct {
	// appeal is that of each card that may be in the hand, against 1 for the move made.
	appeal [poison.Kinds]float32
	// certain is the appeal of the cards known to have been there: those played since.
	certain float32
	// options is the usual number of legal moves.
	options float32
}

// witness is what one seat's moves say.
type witness []clue

// likelihood is that of the seat's moves if it now holds this hand, against
// that of random moves.
func (w witness) likelihood(hand poison.Cards) float32 {
	var kinds [poison.Kinds]uint8
	count := 0
	for card := range poison.Card(poison.Kinds) {
		kinds[count%poison.Kinds] = uint8(card)
		count += oneIf(hand.Count(card) > 0)
	}
	product := float32(1 - erraticRate)
	for i := range w {
		c := &w[i]
		total := c.certain
		for _, card := range kinds[:count] {
			total += c.appeal[card%poison.Kinds]
		}
		product *= (1-slipRate)*c.options/total + slipRate
	}
	return product + erraticRate
}

// hearing puts the moves of a view to the policy, on random deals that fit it.
// The deals are the same under every seed, so that what is believed of a hand is
// part of the model and adds nothing to the noise of a search.
type hearing struct {
	judge  *Judge
	view   poison.View
	rng    games.RNG
	deals  int
	trials []trial // by move
}

func newHearing(judge *Judge, view poison.View) *hearing {
	return &hearing{judge: judge, view: view, trials: make([]trial, len(view.History))}
}

// replay tries the history on one more deal.
func (h *hearing) replay() {
	game, view := h.judge.game, &h.view
	now, start := game.Sample(*view, &h.rng), poison.View{Rules: view.Rules}
	for seat := range games.Player(view.Rules.Players) {
		start.Hands[seat] = now.Hand(seat)
	}
	for i, m := range view.History {
		start.Hands[view.Rules.TurnAfter(i)] += poison.CardsOf(poison.CardOf(m))
	}
	var buffer [MaxMoves]games.Move
	var scores [MaxMoves]float32
	s := game.Sample(start, &h.rng)
	for i, m := range view.History {
		if seat := game.Turn(s); view.Hands[seat] == 0 && now.Hand(seat) != 0 {
			moves := game.Moves(s, buffer[:0])
			h.judge.Scores(&s, moves, scores[:])
			h.trials[i].add(moves, scores[:len(moves)], s.Table().Listed(m))
		}
		s = game.Apply(s, m)
	}
	h.deals++
}

// witnesses returns what each seat's moves say, once so many deals have been tried.
func (h *hearing) witnesses(deals int) (witnesses [aside + 1]witness) {
	for h.deals < deals {
		h.replay()
	}
	var playedSince [poison.MaxPlayers]poison.Cards
	for i, m := range slices.Backward(h.view.History) {
		if seat := h.view.Rules.TurnAfter(i); isHidden(&h.view, seat) {
			playedSince[seat] += poison.CardsOf(poison.CardOf(m))
			witnesses[seat] = append(witnesses[seat], h.trials[i].clue(playedSince[seat], h.deals))
		}
	}
	return witnesses
}

func isHidden(view *poison.View, seat games.Player) bool {
	return view.Hands[seat] == 0 && view.HandSize(seat) > 0
}

// trial sums, over deals, how each card's best move scored against the move made.
type trial struct {
	advantage, held [poison.Kinds]float32
	options         int
}

func (t *trial) add(moves []games.Move, scores []float32, made games.Move) {
	t.options += len(moves)
	level := scores[slices.Index(moves, made)]
	for i := 0; i < len(moves); {
		card, best := poison.CardOf(moves[i]), scores[i]
		for ; i < len(moves) && poison.CardOf(moves[i]) == card; i++ {
			best = max(best, scores[i])
		}
		t.advantage[card] += best - level
		t.held[card]++
	}
}

func (t *trial) clue(certain poison.Cards, deals int) clue {
	const mostAppeal = 20 // in powers of e, to stay within a float32
	c := clue{options: float32(t.options) / float32(deals)}
	for card := range poison.Card(poison.Kinds) {
		advantage := float64(t.advantage[card] / max(t.held[card], 1))
		appeal := float32(math.Exp(min(advantage/rivalTemperature, mostAppeal)))
		if certain.Count(card) > 0 {
			c.certain += appeal
		} else {
			c.appeal[card] = appeal
		}
	}
	return c
}
