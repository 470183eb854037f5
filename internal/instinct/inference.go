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
	// trialDeals is the number of deals on which the policy is asked.
	trialDeals = 10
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

// hearWitnesses replays the history on a few random deals that fit the view.
func hearWitnesses(judge *Judge, view *poison.View, rng *games.RNG) (witnesses [poison.MaxPlayers]witness) {
	game, rules := judge.game, view.Rules
	trials := make([]trial, len(view.History))
	var moves []games.Move
	var scores [MaxMoves]float32
	for range trialDeals {
		now, start := game.Sample(*view, rng), poison.View{Rules: rules}
		for seat := range games.Player(rules.Players) {
			start.Hands[seat] = now.Hand(seat)
		}
		for i, m := range view.History {
			start.Hands[rules.TurnAfter(i)] += poison.CardsOf(poison.CardOf(m))
		}
		s := game.Sample(start, rng)
		for i, m := range view.History {
			if isHidden(view, game.Turn(s)) {
				moves = game.Moves(s, moves[:0])
				judge.Scores(&s, moves, scores[:])
				trials[i].add(moves, scores[:len(moves)], s.Table().Listed(m))
			}
			s = game.Apply(s, m)
		}
	}
	var playedSince [poison.MaxPlayers]poison.Cards
	for i, m := range slices.Backward(view.History) {
		if seat := rules.TurnAfter(i); isHidden(view, seat) {
			playedSince[seat] += poison.CardsOf(poison.CardOf(m))
			witnesses[seat] = append(witnesses[seat], trials[i].clue(playedSince[seat]))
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

func (t *trial) clue(certain poison.Cards) clue {
	const mostAppeal = 20 // in powers of e, to stay within a float32
	c := clue{options: float32(t.options) / trialDeals}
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
