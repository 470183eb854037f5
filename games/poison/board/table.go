package board

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hemlock/hemlock/games"
	"github.com/hemlock/hemlock/games/poison"
)

// readCauldrons fills in the table. A cauldron with no number takes the first free one.
func (d *draft) readCauldrons(b *Board) {
	var placed [len(b.Cauldrons)]*section
	var unnumbered []*section
	for _, s := range d.all(keyCauldron) {
		switch n := tokenise(s.subject).get(0); {
		case n.kind != number:
			unnumbered = append(unnumbered, s)
		case n.value < 1 || n.value > len(placed):
			d.refuse(s.lines[0], "there is no cauldron %d; expected 1, 2 or 3", n.value)
		case placed[n.value-1] != nil:
			d.refuse(s.lines[0], "cauldron %d is given twice, first on line %d; expected it once", n.value, placed[n.value-1].line())
		default:
			placed[n.value-1] = s
		}
	}
	for _, s := range unnumbered {
		if i := slices.Index(placed[:], nil); i >= 0 {
			placed[i] = s
		} else {
			d.refuse(s.lines[0], "this is a fourth cauldron; expected at most three")
		}
	}
	for i, s := range placed {
		if s == nil {
			continue
		}
		cards, err := d.readCauldron(s)
		if err != nil {
			d.refuseAll(s.line(), err)
			continue
		}
		var c poison.Cauldron
		for _, card := range cards {
			c, _ = c.Add(card)
		}
		twin := slices.IndexFunc(b.View.Table[:], func(other poison.Cauldron) bool { return other.Colour() == c.Colour() })
		if twin >= 0 && c.Colour() != poison.Colourless {
			if isGreen(s.subject) == isGreen(placed[twin].subject) {
				d.refuse(s.lines[0], "this is a second %v cauldron, after line %d; expected one cauldron for each colour", c.Colour(), placed[twin].line())
			}
			continue
		}
		b.Cauldrons[i], b.View.Table[i] = cards, c
		b.View.Played += poison.CardsOf(cards...)
		d.use(s.line(), cards)
	}
}

func isGreen(text string) bool { return strings.Contains(strings.ToLower(text), "green") }

func (d *draft) readCauldron(s *section) ([]poison.Card, error) {
	kind := tokenise(s.subject)
	if !slices.ContainsFunc(kind, token.isColour) && len(tokenise(s.lines[0].Remarks)) == 1 {
		kind = append(kind, tokenise(s.lines[0].Remarks)...)
	}
	list := cardList{bare: poison.Colourless, inCauldron: true}
	named := slices.IndexFunc(kind, token.isColour)
	if named >= 0 {
		list.bare = kind[named].colour
	}
	ts, total, err := cutTotal(tokenise(s.value()).without("is", "empty", "nothing", "none", "0"))
	if err != nil {
		return nil, err
	}
	if ts.get(len(ts)-1).text == "+" {
		return nil, fmt.Errorf("a card is missing after the last +; expected a value, or 4P for poison")
	}
	if list.bare == poison.Colourless && named >= 0 {
		ts = foursAsPoison(ts)
	}
	readings, err := list.read(ts)
	if err != nil && named < 0 && ts.is(0, number) && !ts.hasCard() {
		return nil, fmt.Errorf("the cauldron has no colour; expected a heading such as \"Red Cauldron:\", or cards such as R5")
	} else if err != nil {
		return nil, err
	}
	cards, err := settle(readings, func(cards []poison.Card) bool {
		return sumOf(cards) == total || total < 0 && sumOf(cards) <= poison.Limit
	})
	if err != nil {
		return nil, err
	}
	colour := list.bare
	for _, card := range cards {
		if named < 0 && colour == poison.Colourless {
			colour = card.Colour()
		}
		if card != poison.X && card.Colour() != colour {
			return nil, fmt.Errorf("%s is in a %v cauldron; expected only that colour and poison", card.Name(), colour)
		}
	}
	switch sum := sumOf(cards); {
	case sum > 0 && strings.Contains(strings.ToLower(s.subject), "empty"):
		return nil, fmt.Errorf("the empty cauldron has cards; expected none, or its colour in the heading")
	case sum == 0 && colour != poison.Colourless && s.value() == "":
		return nil, fmt.Errorf("the %v cauldron has no cards; expected values such as \"4 + 5\", or \"Empty Cauldron\"", colour)
	case sum > poison.Limit:
		return nil, fmt.Errorf("the cards add up to %d; expected at most %d, as a cauldron boils over above that", sum, poison.Limit)
	case total >= 0 && sum != total:
		d.problems.Addf(s.line(), "the total is given as %d; expected %d, which the cards add up to", total, sum)
	}
	return cards, nil
}

// foursAsPoison reads a bare 4 in a poison cauldron.
func foursAsPoison(ts tokens) tokens {
	for i, t := range ts {
		if t.kind == number && t.value == poison.X.Value() && !ts.get(i+1).isColour() && !ts.get(i-1).isColour() {
			ts[i] = classify("poison")
		}
	}
	return ts
}

// cutTotal takes "= 11" off a cauldron's cards. Without one the total is -1.
func cutTotal(ts tokens) (cards tokens, total int, err error) {
	i := slices.IndexFunc(ts, func(t token) bool { return t.text == "=" || t.text == "total" || t.text == "sum" })
	if i < 0 {
		return ts, -1, nil
	}
	switch rest := ts[i:].without("=", "total", "sum", ":", ".", ",", ";"); {
	case len(rest) == 0:
		return ts[:i], -1, nil
	case rest.is(0, number) && !rest[1:].has(number): // Words after it are a remark.
		return ts[:i], rest[0].value, nil
	}
	return nil, 0, fmt.Errorf("the total cannot be read; expected one number after the cards, such as \"4 + 5 = 9\"")
}

func sumOf(cards []poison.Card) (sum int) {
	for _, card := range cards {
		sum += card.Value()
	}
	return sum
}

// pile is a player's counts, with the line of each; a slot not given has line 0.
type pile struct{ counts, lines [slots]int }

// readPiles fills in the cards taken, and returns the counts as they were given.
func (d *draft) readPiles(b *Board) (piles [poison.MaxPlayers]pile) {
	for _, s := range d.all(keyPlayer) {
		seat, err := d.seats.find(s.subject)
		if err != nil {
			d.refuseAll(s.line(), err)
			continue
		}
		d.seats.highest = max(d.seats.highest, seat)
		p := &piles[seat]
		for _, line := range s.lines {
			counts, err := readCounts(tokenise(line.Text))
			d.refuseAll(line.Number, err)
			for _, c := range counts {
				switch {
				case c.n > poison.DeckSize:
					d.refuse(line, "the count is above the whole deck; expected 0 to %d", poison.DeckSize)
				case p.lines[c.slot] == 0:
					p.counts[c.slot], p.lines[c.slot] = c.n, line.Number
				case c.slot != int(poison.Blue) || !d.mixesGreenAndBlue(keyPlayer):
					d.refuse(line, "%s has this count twice, first on line %d; expected it once, or another player's heading between", b.Name(seat), p.lines[c.slot])
				}
			}
		}
	}
	for seat := range games.Player(poison.MaxPlayers) {
		d.fillPile(b, seat, &piles[seat])
	}
	return piles
}

func (d *draft) fillPile(b *Board, seat games.Player, p *pile) {
	for colour := range b.View.Taken[seat] {
		b.View.Taken[seat][colour] = uint8(p.counts[colour])
	}
	b.View.FaceDown[seat] = uint8(p.counts[slotFaceDown])
	listed, total := b.View.Taken[seat].Len()+p.counts[slotFaceDown], p.counts[slotTotal]
	switch {
	case listed == 0:
		b.View.FaceDown[seat] = uint8(total)
	case p.lines[slotTotal] > 0 && total != listed:
		d.garbled = true
		d.problems.Addf(p.lines[slotTotal], "\"%d cards\" can be read two ways beside the %d that are listed, as the total or as more cards; expected the total %d, or \"%d unknown\" for more",
			total, listed, listed, total)
	}
}
