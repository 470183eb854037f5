package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

func TestServePrintsAWorkingLinkFirst(t *testing.T) {
	for flags, pattern := range map[string]string{
		"--addr 127.0.0.1:0":       `^http://127\.0\.0\.1:\d+/\nOpen that link`,
		"--addr 127.0.0.1:0 --lan": `^http://127\.0\.0\.1:\d+/\?token=\w{26}\n([█▀▄ ]{37,}\n){19,}Scan the code`,
	} {
		ctx, interrupt := context.WithCancel(t.Context())
		printed, out := io.Pipe()
		root := newRootCommand(out)
		root.SetArgs(strings.Fields("serve " + flags))
		go func() { out.CloseWithError(root.ExecuteContext(ctx)) }()

		text := ""
		for lines := bufio.NewScanner(printed); !strings.Contains(text, "Ctrl-C") && lines.Scan(); {
			text += lines.Text() + "\n"
		}
		if !regexp.MustCompile(pattern).MatchString(text) {
			t.Fatalf("serve %s printed:\n%s", flags, text)
		}
		link, _, _ := strings.Cut(text, "\n")
		response, err := http.Get(link)
		if err != nil {
			t.Fatal(err)
		}
		page, err := io.ReadAll(response.Body)
		if err := errors.Join(err, response.Body.Close()); err != nil || !strings.Contains(string(page), "<title>Hemlock") {
			t.Errorf("%s gave %v: %.200s", link, err, page)
		}
		interrupt()
		if _, err := io.ReadAll(printed); !errors.Is(err, context.Canceled) {
			t.Errorf("serve ended with %v", err)
		}
	}
}
