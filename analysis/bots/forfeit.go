package bots

// Forfeit is the error by which a bot loses one game, and may play the next.
type Forfeit struct {
	Kind ForfeitKind
	// Reason follows the word "it": "gave no move within 10s".
	Reason string
}

// ForfeitKind is a word by which forfeits are counted.
type ForfeitKind string

// The ways in which an outside program forfeits.
const (
	Crash   ForfeitKind = "crash"
	Timeout ForfeitKind = "timeout"
	Flood   ForfeitKind = "flood"
	// Illegal is an illegal move, or a reply that is not a move at all.
	Illegal ForfeitKind = "illegal"
)

func (f *Forfeit) Error() string { return "the bot " + f.Reason }
