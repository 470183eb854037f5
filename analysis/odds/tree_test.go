package odds_test

import (
	"slices"
	"testing"

	"github.com/hemlock/hemlock/analysis/odds"
	"github.com/hemlock/hemlock/games/treebattle"
)

func TestCombat(t *testing.T) {
	for tie, want := range map[treebattle.TieRule]string{treebattle.Reroll: "5/24", treebattle.Defender: "29/144", treebattle.Attacker: "31/144"} {
		rules := treebattle.DefaultRules()
		rules.SecondTie = tie
		c, err := odds.Combat(rules)
		if err != nil {
			t.Fatal(err)
		}
		if c.HitExact != want || c.WinExact != "1/6" || c.TieExact != "1/12" || c.LossExact != "3/4" {
			t.Errorf("second tie to %s: %+v; want a hit of %s", tie, c.Attack, want)
		}
		// With +1 the rolls are 2 to 7, of which 5, 3 and 1 beat a doubled 1, 2 and 3.
		if len(c.Boosts) != 4 || c.Boosts[1].WinExact != "1/4" {
			t.Errorf("boosts: %+v", c.Boosts)
		}
		if !slices.Equal(c.Grid[3], []string{"win", "tie", "loss", "loss", "loss", "loss"}) {
			t.Errorf("an attacking 4 gives %v", c.Grid[3])
		}
	}
}

func TestCannonAgainstBruteForce(t *testing.T) {
	rules := treebattle.DefaultRules()
	rules.Cannon, rules.GatherSides = 7, 3
	for food := range rules.Cannon {
		want := everyRoll(slices.Repeat([]chances{fairDie([]int64{1, 2, 3})}, rules.Cannon), func(roll []int64) (turns int64) {
			for held := int64(food); held < int64(rules.Cannon); turns++ {
				held += roll[turns]
			}
			return turns
		})
		got, err := odds.Cannon(rules, food)
		if err != nil {
			t.Fatal(err)
		}
		check(t, got, want)
	}
}
