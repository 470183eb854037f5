package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"hemlock": main})
}

// TestScripts runs the program as a user does, once for each file in testdata/script.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exitsWith,
			"json":  jsonHas,
		},
	})
}

// exitsWith is "exits CODE PROGRAM ARG...".
func exitsWith(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARG...")
	}
	code := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d; want %s", code, args[0])
	}
}

// jsonHas is "json PATH [VALUE [TOLERANCE]]", on the last command's output. A
// path looks like moves.0.win, and # is the length of a list.
func jsonHas(ts *testscript.TestScript, negated bool, args []string) {
	if len(args) < 1 || len(args) > 3 {
		ts.Fatalf("usage: json PATH [VALUE [TOLERANCE]]")
	}
	var document any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &document))
	got, matches := follow(document, strings.Split(args[0], "."))
	switch {
	case matches && len(args) == 2:
		matches = fmt.Sprint(got) == args[1]
	case matches && len(args) == 3:
		want, err := strconv.ParseFloat(args[1], 64)
		ts.Check(err)
		tolerance, err := strconv.ParseFloat(args[2], 64)
		ts.Check(err)
		number, isNumber := got.(float64)
		matches = isNumber && math.Abs(number-want) <= tolerance
	}
	if matches == negated {
		ts.Fatalf("%s is %v", args[0], got)
	}
}

func follow(value any, path []string) (any, bool) {
	if len(path) == 0 {
		return value, true
	}
	switch container := value.(type) {
	case map[string]any:
		if child, ok := container[path[0]]; ok {
			return follow(child, path[1:])
		}
	case []any:
		if path[0] == "#" {
			return float64(len(container)), true
		}
		if i, err := strconv.Atoi(path[0]); err == nil && i >= 0 && i < len(container) {
			return follow(container[i], path[1:])
		}
	}
	return nil, false
}
