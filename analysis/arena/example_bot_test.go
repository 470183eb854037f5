package arena

import (
	"os/exec"
	"testing"
)

func TestExampleBotPlaysEveryGame(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed, so examples/bot.py cannot be run")
	}
	const bot = "exec:python3 ../../examples/bot.py"
	for _, s := range []Settings{poisonRun(10, bot, "random"), diceRun("tree", `{"turn":"choose"}`, 3, bot, "random"), diceRun("pig", "", 3, bot, "random")} {
		r := must(Run(t.Context(), s, Options{Threads: 1}))
		if r.Bots[0].Forfeits > 0 || s.Game == "poison" && *r.Bots[0].Margin < 5 {
			t.Errorf("%s", r.Text())
		}
		if again := must(Run(t.Context(), s, Options{Threads: 2})); steady(again) != steady(r) {
			t.Errorf("%s does not repeat under its seed", s.Game)
		}
	}
}
