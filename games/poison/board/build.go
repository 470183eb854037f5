package board

import (
	"cmp"
	"slices"

	"github.com/hemlock/hemlock/games"
	"github.com/hemlock/hemlock/games/poison"
)

func (d *draft) all(k key) []*section {
	return slices.DeleteFunc(slices.Clone(d.sections), func(s *section) bool { return s.key != k })
}

// only returns the section of a key that a file has at most once, or nil.
func (d *draft) only(k key) *section {
	if found := d.all(k); len(found) > 0 {
		return found[0]
	}
	return nil
}

func (d *draft) refuseRepeats() {
	for _, s := range d.sections {
		first := d.only(s.key)
		if first != s && s.key != keyHand && s.key != keyCauldron && s.key != keyPlayer {
			d.refuse(s.lines[0], "%s is given twice, first on line %d; expected one board or record in a file", s.key, first.line())
		}
	}
}

// refuseAll adds a problem for each error that err joins.
func (d *draft) refuseAll(line int, err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			d.refuseAll(line, each)
		}
	} else if d.problems.Add(line, err) {
		d.garbled = true
	}
}

// build makes the board, which means nothing if there are problems.
func (d *draft) build(given Overrides) *Board {
	b := new(Board)
	if given.Players != 0 && (given.Players < poison.MinPlayers || given.Players > poison.MaxPlayers) {
		d.problems.Add(0, poison.Rules{Players: given.Players}.Validate())
		return b
	}
	if d.checkGame(); len(d.sections) == 0 && (len(d.problems) > 0 || given.Hand == "") {
		if len(d.problems) == 0 {
			d.problems.Addf(0, "there is no board here; expected lines such as \"Players: 4\", \"Hand: R1 B5 X\" and \"Red Cauldron: 4 + 5\"")
		}
		return b
	}
	d.refuseRepeats()
	d.readSeating(given.Players)
	rules := &b.View.Rules
	rules.Aside = d.readAside(given.Aside)
	var scored int
	rules.Match, scored = d.readMatch()
	b.Names = d.seats.names
	d.seats.players = cmp.Or(d.seats.players, scored)
	rules.Players = d.seats.players
	d.checkGreen()

	var piles [poison.MaxPlayers]pile
	if moves := d.only(keyMoves); moves != nil && (moves.value() != "" || len(d.all(keyCauldron)) == 0) {
		d.readRecord(b, moves)
	} else {
		piles = d.readBoard(b)
	}
	d.readHands(b, given)
	d.checkDeck(piles)
	if len(d.problems) == 0 && b.HasHand() {
		d.problems.Add(0, b.View.Validate())
	}
	return b
}

func (d *draft) readBoard(b *Board) [poison.MaxPlayers]pile {
	v := &b.View
	v.Seat, _ = d.readYou()
	leader, leaderLine := d.seatIn(keyLeader)
	d.readCauldrons(b)
	piles := d.readPiles(b)
	d.readGone(b)
	if b.PlayersUnknown = v.Rules.Players == 0; b.PlayersUnknown {
		v.Rules.Players = max(int(max(d.seats.highest, v.Seat, leader))+1, poison.MinPlayers)
	}
	played, players := v.CardsPlayed(), v.Rules.Players
	v.Rules.Leader = games.Player((int(v.Seat) + players - played%players) % players)
	if dealt := poison.DeckSize - v.Rules.Aside; played > dealt {
		d.garbled = true
		d.problems.Addf(d.sections[len(d.sections)-1].line(), "the cauldrons and piles hold %d cards; expected at most the %d that were dealt", played, dealt)
	}
	if leaderLine > 0 && leader != v.Rules.Leader && !d.garbled && !b.PlayersUnknown {
		d.problems.Addf(leaderLine, "the leader is given as %s; expected %s, as %d cards have been played and %s is to move",
			b.Name(leader), b.Name(v.Rules.Leader), played, b.Name(v.Seat))
	}
	return piles
}

func (d *draft) readGone(b *Board) {
	s := d.only(keyGone)
	if s == nil {
		return
	}
	readings, err := readCards(tokenise(s.value()).without("none", "nothing"))
	var cards []poison.Card
	if err == nil {
		cards, err = settle(readings, func([]poison.Card) bool { return true })
	}
	d.problems.Add(s.line(), err)
	d.use(s.line(), cards)
	b.View.Played += poison.CardsOf(cards...)

	var spare, excess int
	for _, n := range b.View.FaceDown {
		spare += int(n)
	}
	for colour := range poison.Colourless + 1 {
		taken := 0
		for _, pile := range b.View.Taken {
			taken += int(pile[colour])
		}
		gone := len(slices.DeleteFunc(slices.Clone(cards), func(c poison.Card) bool { return c.Colour() != colour }))
		if room := taken + spare - excess; gone > room && !d.garbled {
			d.problems.Addf(s.line(), "%d %v named as gone; expected at most %d, as the players have taken no more", gone, colour, room)
		} else {
			excess += max(gone-taken, 0)
		}
	}
}
