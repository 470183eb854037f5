package board

import (
	"slices"
	"strings"

	"github.com/hemlock/hemlock/games/poison"
)

// colourLines is the first line on which each word for a colour is used.
type colourLines struct {
	green, blue int
	used        [poison.Colourless]bool
}

func (d *draft) colourLines(keys ...key) (found colourLines) {
	for _, s := range d.sections {
		for i, line := range s.lines {
			if !slices.Contains(keys, s.key) {
				break
			}
			if i == 0 && s.key == keyCauldron {
				line.Text = s.subject + " " + line.Text
			}
			for _, t := range tokenise(line.Text) {
				if t.kind == potion {
					found.used[t.colour] = true
				}
				if found.green == 0 && strings.HasPrefix(t.text, "green") && t.kind == potion {
					found.green = line.Number
				}
				if found.blue == 0 && strings.HasPrefix(t.text, "blue") && t.kind == potion {
					found.blue = line.Number
				}
			}
		}
	}
	return found
}

func (c colourLines) mixed() bool { return c.green > 0 && c.blue > 0 }

func (d *draft) mixesGreenAndBlue(k key) bool { return d.colourLines(k).mixed() }

// checkGreen refuses green where it may not mean blue: beside blue in lines of
// one kind, or in a file that has blue and leaves another colour for it to be.
func (d *draft) checkGreen() {
	kinds := []key{keyCauldron, keyPlayer, keyHand, keyGone, keyMoves}
	found := d.colourLines(kinds...)
	other := poison.Purple
	if !found.used[poison.Red] && found.used[poison.Purple] {
		other = poison.Red
	}
	if i := slices.IndexFunc(kinds, d.mixesGreenAndBlue); i >= 0 {
		found = d.colourLines(kinds[i])
	} else if !found.mixed() || found.used[other] {
		return
	}
	d.garbled = true
	d.problems.Addf(found.green, "\"Green\" beside \"Blue\" (line %d) can be read two ways, as blue or as %v; expected Red, Blue and Purple, or Red, Green and Purple", found.blue, other)
}
