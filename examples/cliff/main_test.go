package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// TestPageMatchesProgram checks that the guide shows all of this program's code
// after the imports, and what it prints.
func TestPageMatchesProgram(t *testing.T) {
	page, source := read(t, "../../docs/adding-a-game.md"), read(t, "main.go")
	var blocks []string
	for _, match := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, match[1])
	}
	if _, code, _ := strings.Cut(source, "\n)\n\n"); code != strings.Join(blocks, "\n") {
		t.Error("the Go blocks of the page differ from main.go")
	}

	output, err := exec.CommandContext(t.Context(), "go", "run", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(page, "```text\n"+string(output)+"```") {
		t.Errorf("the page does not show the output:\n%s", output)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}
