package board

import (
	"fmt"

	"github.com/hemlock/hemlock/games"
	"github.com/hemlock/hemlock/games/poison"
)

// Words describes a legal move, such as "purple 1 into the purple cauldron, makes
// 12" or "red 7 into the red cauldron, takes 3 red and 1 poison".
func Words(table poison.Table, m games.Move) string {
	card, before := poison.CardOf(m), table[poison.CauldronOf(m)]
	place := fmt.Sprintf("the %v cauldron", before.Colour())
	if before.Sum() == 0 {
		place = "an empty cauldron"
	} else if before.Colour() == poison.Colourless {
		place = fmt.Sprintf("the cauldron with %d poison", before.Poisons())
	}
	after, taken := before.Add(card)
	var effect string
	switch {
	case taken.Len() == 0:
		effect = fmt.Sprintf("makes %d", after.Sum())
	case before.Potions() == 0:
		effect = fmt.Sprintf("takes %d poison", before.Poisons())
	case before.Poisons() == 0:
		effect = fmt.Sprintf("takes %d %v", before.Potions(), before.Colour())
	default:
		effect = fmt.Sprintf("takes %d %v and %d poison", before.Potions(), before.Colour(), before.Poisons())
	}
	return fmt.Sprintf("%s into %s, %s", card.Name(), place, effect)
}
