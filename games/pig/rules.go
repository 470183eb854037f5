package pig

import (
	"fmt"

	"github.com/hemlock/hemlock/games/setting"
)

// Rules are the rules in force. Start from [DefaultRules]. The JSON keys are the
// names of the flags, and keys that are left out keep their defaults.
type Rules struct {
	// Goal is the score that wins.
	Goal int `json:"goal"`
	// Sides is the sides of the die.
	Sides int `json:"sides"`
}

// DefaultRules returns the usual game: a d6, to 100.
func DefaultRules() Rules { return Rules{Goal: 100, Sides: 6} }

const (
	maxGoal  = 10_000
	maxSides = 1000
)

// Settings returns the rules by name, with their limits. Setting one changes r.
func (r *Rules) Settings() setting.List {
	return setting.List{
		setting.Number("goal", &r.Goal, 1, maxGoal, "score that wins"),
		setting.Number("sides", &r.Sides, 2, maxSides, "sides of the die"),
	}
}

// UnmarshalJSON reads an object keyed by flag name, over the default rules.
func (r *Rules) UnmarshalJSON(object []byte) error {
	*r = DefaultRules()
	return r.Settings().ParseJSON(object)
}

// Validate returns an error if a rule is past its limits.
func (r Rules) Validate() error { return r.Settings().Check() }

// String names the rules in force, in a sentence without its full stop.
func (r Rules) String() string { return fmt.Sprintf("Pig to %d with a d%d", r.Goal, r.Sides) }
