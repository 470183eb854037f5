package poison

import (
	"slices"
	"testing"

	"github.com/hemlock/hemlock/games"
)

// slowRound is the rules as they are written, with lists of named cards.
type slowRound struct {
	hands, taken [][]string
	cauldrons    [3][]string
	turn         int
}

func slowValue(card string) int {
	if card == "X" {
		return 4
	}
	return int(card[1] - '0')
}

func slowColour(cards []string) byte {
	for _, card := range cards {
		if card != "X" {
			return card[0]
		}
	}
	return 0
}

func newSlowRound(g *Game, s State) *slowRound {
	r := &slowRound{taken: make([][]string, g.Players()), turn: int(g.rules.Leader)}
	for seat := range games.Player(g.Players()) {
		var hand []string
		for card := range s.Hand(seat).All() {
			hand = append(hand, card.String())
		}
		r.hands = append(r.hands, hand)
	}
	return r
}

// moves returns every legal move, and those left when alike cauldrons count once.
func (r *slowRound) moves() (all, listed []string) {
	for _, card := range slices.Compact(slices.Clone(r.hands[r.turn])) {
		begun := slices.ContainsFunc(r.cauldrons[:], func(c []string) bool { return slowColour(c) == card[0] })
		for i, c := range r.cauldrons {
			if card != "X" && slowColour(c) != card[0] && (begun || slowColour(c) != 0) {
				continue
			}
			move := card + "@" + "123"[i:i+1]
			all = append(all, move)
			if !slices.ContainsFunc(r.cauldrons[:i], func(earlier []string) bool { return slices.Equal(earlier, c) }) {
				listed = append(listed, move)
			}
		}
	}
	return all, listed
}

func (r *slowRound) play(move string) {
	card, cauldron := move[:len(move)-2], &r.cauldrons[move[len(move)-1]-'1']
	at := slices.Index(r.hands[r.turn], card)
	r.hands[r.turn] = slices.Delete(r.hands[r.turn], at, at+1)
	sum := slowValue(card)
	for _, c := range *cauldron {
		sum += slowValue(c)
	}
	if sum > 13 {
		r.taken[r.turn], *cauldron = append(r.taken[r.turn], *cauldron...), nil
	}
	*cauldron = append(*cauldron, card)
	r.turn = (r.turn + 1) % len(r.hands)
}

func (r *slowRound) points() (points [MaxPlayers]int) {
	count := func(seat int, letter byte) (n int) {
		for _, card := range r.taken[seat] {
			if card[0] == letter {
				n++
			}
		}
		return n
	}
	for seat := range r.taken {
		points[seat] = 2 * count(seat, 'X')
		for _, letter := range []byte("RBP") {
			for rival := range r.taken {
				if rival != seat && count(rival, letter) >= count(seat, letter) {
					points[seat] += count(seat, letter)
					break
				}
			}
		}
	}
	return points
}

func randomGame(t *testing.T, rng *games.RNG) *Game {
	t.Helper()
	players := MinPlayers + rng.IntN(MaxPlayers-1)
	g, err := New(Rules{Players: players, Leader: games.Player(rng.IntN(players)), Aside: []int{0, 0, 2, 12, 41}[rng.IntN(5)]})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func mustMove(t *testing.T, text string) games.Move {
	t.Helper()
	m, err := ParseMove(text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestRulesMatchTheSlowVersion(t *testing.T) {
	for seed := range uint64(400) {
		rng := games.NewRNG(seed)
		g := randomGame(t, rng)
		s := g.Deal(rng)
		slow := newSlowRound(g, s)
		var history []games.Move
		for len(slow.hands[slow.turn]) > 0 {
			all, listed := slow.moves()
			var got, accepted []string
			for _, m := range g.Moves(s, nil) {
				got = append(got, FormatMove(m))
			}
			for m := range games.Move(64) {
				if s.hands[slow.turn].Count(CardOf(m)) > 0 && s.table.Accepts(CardOf(m), CauldronOf(m)) {
					accepted = append(accepted, FormatMove(m))
				}
			}
			if int(g.Turn(s)) != slow.turn || !slices.Equal(got, listed) || !slices.Equal(accepted, all) {
				t.Fatalf("seed %d: seat %d lists %v and accepts %v; want seat %d, %v and %v", seed, g.Turn(s), got, accepted, slow.turn, listed, all)
			}
			move := all[rng.IntN(len(all))]
			slow.play(move)
			history = append(history, mustMove(t, move))
			s = g.Apply(s, mustMove(t, move))
			for i, cards := range Contents(history) {
				if !slices.EqualFunc(cards, slow.cauldrons[i], func(c Card, name string) bool { return c.String() == name }) {
					t.Fatalf("seed %d: cauldron %d holds %v; want %v", seed, i+1, cards, slow.cauldrons[i])
				}
			}
		}
		if g.Turn(s) != games.Over || s.Points() != slow.points() {
			t.Fatalf("seed %d: turn %d and points %v; want the end and %v", seed, g.Turn(s), s.Points(), slow.points())
		}
	}
}
