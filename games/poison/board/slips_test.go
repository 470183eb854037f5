package board_test

import (
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/hemlock/hemlock/games/poison/board"
)

// A board with no hand has no sizes to check, so here only the reader stands
// between a slip and a wrong answer.
func TestASlipInAWordIsNeverMisread(t *testing.T) {
	for _, clean := range []string{
		"Red Cauldron: 4 + 5\nPlayers: 4\nAside: 2\nYou: Player 2\nGreen Cauldron: 7\nEmpty Cauldron\nPlayer 1:\nRed - 3\nPoison - 1\nPlayer 2:\nPurple - 2\nGreen - 1\nPlayer 3: 2 cards\nGone: red 7\nRound: 1\nRounds: 9\nHand: ?",
		"Aside: 2\nEmpty Cauldron\nPoison Cauldron: 4P\nPlayer 2: 3 red, 1 poison\nPlayer 3: Blue 2\nPlayers: 4\nLeader: Player 2",
		"Player 2:\nPurple 2\nRed Cauldron 4\nAside 2\nPlayers 4",
		"Moves: R1@1\nPlayers: 4\nLeader: Player 2\nScores: 1 2 3 4\nRound: 2",
	} {
		want := mustRead(t, clean).View
		for _, word := range regexp.MustCompile(`\pL{3,}`).FindAllStringIndex(clean, -1) {
			for _, i := range []int{word[0], word[1] - 2} {
				dropped, swapped := clean[:i]+clean[i+1:], clean[:i]+clean[i+1:i+2]+clean[i:i+1]+clean[i+2:]
				for _, slip := range []string{dropped, swapped} {
					if got, err := board.Read(strings.NewReader(slip), board.Overrides{}); err == nil && !reflect.DeepEqual(got.View, want) {
						t.Errorf("the slip in %q went unnoticed", slip[max(word[0]-4, 0):min(word[1]+8, len(slip))])
					}
				}
			}
		}
	}
}
