package abreast

import "github.com/hemlock/hemlock/games"

// Rounds is the table of each round, and the rows that carry a move from one
// step to the next: Roll, then Draw, then Pour. Rounds beyond those in use hold
// anything.
type Rounds struct {
	Table Table
	// Ticket says which card of a bag is next, and Aim which colour's cauldron
	// gets it if it is poison.
	Ticket, Aim Row
	// Card is the one last drawn.
	Card Row
	// Held has a bit for each kind in the hand last surveyed, eight to a row.
	// Class has each cauldron's colour, or with no potion 3 plus its poisons.
	Held  [2]Row
	Class [colours]Row

	dice  [2]stream // for the even rounds and the odd
	words int       // in use in each row
	_     [Width - wordBytes]byte
}

// Begin puts some rounds in use, with fresh dice.
func (r *Rounds) Begin(count int, rng *games.RNG) {
	r.words = (count + wordBytes - 1) / wordBytes
	r.dice[0].seed(r.words, rng)
	r.dice[1].seed(r.words, rng)
}

// Roll gives each round a random aim, and one of count tickets that start at
// first. Each ticket's chance is right to within 1 in 65,536.
func (r *Rounds) Roll(first, count int) { r.roll(first, count) }

// Draw takes the card of each round's ticket out of a bag.
func (r *Rounds) Draw(bag *Bag) { r.draw(bag) }

// Pour plays the drawn card, and adds what boils over to a pile.
func (r *Rounds) Pour(taken *Pile) { r.pour(taken) }

// Survey fills in Held and Class, which decide the legal moves.
func (r *Rounds) Survey(hand *Bag) { r.survey(hand) }
