package instinct

import (
	"embed"
	"fmt"
	"sync"

	"github.com/hemlock/hemlock/games/poison"
)

//go:embed weights/*.bin
var weights embed.FS

// FileName returns the name of the weights for a number of players.
func FileName(players int) string { return fmt.Sprintf("%d-players.bin", players) }

// trained decodes each pair on first use. They are never changed after that.
var trained = func() (all [poison.MaxPlayers + 1]func() (Networks, error)) {
	for players := range all {
		all[players] = sync.OnceValues(func() (Networks, error) {
			data, err := weights.ReadFile("weights/" + FileName(players))
			if err != nil {
				return Networks{}, err
			}
			return Decode(data)
		})
	}
	return all
}()

// Trained returns the embedded networks for a game's number of players.
func Trained(game *poison.Game) (Networks, error) { return trained[game.Players()]() }
