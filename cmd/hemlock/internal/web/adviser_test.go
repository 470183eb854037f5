package web

import (
	"reflect"
	"strings"
	"testing"

	"github.com/hemlock/hemlock/analysis/advice"
	"github.com/hemlock/hemlock/cmd/hemlock/internal/scene"
	"github.com/hemlock/hemlock/games"
	"github.com/hemlock/hemlock/games/poison"
	"github.com/hemlock/hemlock/games/poison/board"
)

const sampleRecord = `Players: 4
Leader: Player 1
Moves: R1@1 R5@1 X@1 R2@1 R4@1 B7@2 R5@1 B5@2 P7@3 R2@1 B1@2 X@3
Hand: R1 R7 B2 B2 B5 P1 P4 P5 X X`

// At every move of a real round, the followed table, the same table set out for
// correction, and its text pasted back must all be what the seat sees.
func TestSetupsAgreeWithTheGame(t *testing.T) {
	for seed := range uint64(10) {
		rng := games.NewRNG(seed)
		rules := poison.Rules{Players: 2 + int(seed%5), Aside: rng.IntN(3) * 6}
		if rules.Leader = games.Player(rng.IntN(rules.Players)); seed%2 == 0 {
			rules.Match = poison.Match{Round: 2, Rounds: 3, Scores: [poison.MaxPlayers]int{7, 3}}
		}
		game, err := poison.New(rules)
		if err != nil {
			t.Fatal(err)
		}
		state, you := game.Deal(rng), games.Player(rng.IntN(rules.Players))
		followed := layout{view: game.View(state, nil, you)}.setup()
		for history := []games.Move(nil); game.Turn(state) != games.Over; {
			legal := game.Moves(state, nil)
			m := legal[rng.IntN(len(legal))]
			state, history, followed.Moves = game.Apply(state, m), append(history, m), append(followed.Moves, poison.FormatMove(m))
			want := scene.Of(game.View(state, history, you), poison.Contents(history))
			check := func(name string, s setup) position {
				got, _ := describePosition(nil, s)
				if got.Problem != nil {
					t.Fatalf("seed %d, %s: %v", seed, name, got.Problem)
				}
				if got.Table.Last = want.Last; !reflect.DeepEqual(*got.Table, want) {
					t.Fatalf("seed %d, %s:\n got %+v\nwant %+v", seed, name, *got.Table, want)
				}
				return got
			}
			now := check("followed", followed)
			check("corrected", *now.Now)
			if pasted, err := readBoard(nil, file{now.Text}); err != nil {
				t.Fatalf("seed %d: %v\n%s", seed, err, now.Text)
			} else if len(want.Hand) > 0 {
				check("pasted", pasted)
			}
		}
	}
}

func TestPastedRecordKeepsItsMoves(t *testing.T) {
	s, err := readBoard(nil, file{sampleRecord})
	if err != nil {
		t.Fatal(err)
	}
	got, err := s.follow()
	want, _ := board.Read(strings.NewReader(sampleRecord), board.Overrides{})
	if err != nil || !reflect.DeepEqual(got.view, want.View) {
		t.Errorf("got %+v, %v; want %+v", got.view, err, want.View)
	}
}

func TestNextRoundAddsThePoints(t *testing.T) {
	// Player 1 takes the red 7 and the poison, and so has the most red: 2 points.
	got, _ := describePosition(nil, setup{
		Players: 2, Aside: 46, Round: 1, Scores: []int{0, 5},
		Hand: []poison.Card{poison.R7, poison.R5}, Moves: []string{"R7@1", "X@1", "R5@1", "B1@2"},
	})
	if next := got.Next; next == nil || next.Round != 2 || next.Turn != 2 || !reflect.DeepEqual(next.Scores, []int{2, 5}) {
		t.Errorf("the next round is %+v (%v); want round 2, led by Player 2, at 2 to 5", next, got.Problem)
	}
}

func TestImpossibleSetups(t *testing.T) {
	s := start(t, false)
	for body, want := range map[string]string{
		`{}`:                                      "seats: 0 players",
		`{"players":2,"you":3}`:                   "seats: a seat is out of range",
		`{"players":2,"turn":-9}`:                 "seats: a seat is out of range",
		`{"players":2,"scores":[4,1]}`:            "seats: a match needs",
		`{"players":2,"taken":[[256]]}`:           "taken: Player 1 has taken",
		`{"players":2,"taken":[[0,0,0,0,0,1]]}`:   "taken: Player 1 has taken",
		`{"players":2,"cauldrons":[[],[],[],[]]}`: "cards: 4 cauldrons",
		`{"players":2,"cauldrons":[["R1","B1"]]}`: "cards: cauldron 1 has both",
		`{"players":2,"aside":46,"hand":["X"],"cauldrons":[["R1"],["R2"]]}`: "cards: 2 cauldrons are red",
		`{"players":2,"hand":["R4","R4"],"gone":["R4"]}`:                    "cards: one red 4 too many",
		`{"players":2,"aside":48,"hand":["X"],"moves":["X@1","X@1","X@1"]}`: "moves: move 3",
	} {
		got := decode[position](t, s.post("/api/poison/position", body))
		if got.Problem == nil || !strings.HasPrefix(got.Problem.Field+": "+got.Problem.Message, want) {
			t.Errorf("%s: %+v; want %s", body, got.Problem, want)
		}
	}
}

func TestAdviceStreams(t *testing.T) {
	got := start(t, false).post("/api/poison/advice", `{"seconds":1,"position":`+midgame+`}`)
	last := decode[advice.PoisonAdvice](t, got)
	if lines := strings.Count(got.body, "\n"); lines < 2 || last.Done != 1 || len(last.Moves) != 10 {
		t.Errorf("%d lines, the last with %d moves and %v done; want several, 10 and 1", lines, len(last.Moves), last.Done)
	}
}
