package main

import (
	"context"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// outcome is what a run of the command left.
type outcome struct {
	t        *testing.T
	code     int
	out, log string
}

func runWith(ctx context.Context, t *testing.T, stdin string, args ...string) outcome {
	var out, log strings.Builder
	code := run(ctx, args, &console{in: strings.NewReader(stdin), out: &out, log: &log})
	return outcome{t, code, out.String(), log.String()}
}

// invoke runs a command line whose arguments hold no spaces.
func invoke(t *testing.T, stdin, line string) outcome {
	return runWith(t.Context(), t, stdin, strings.Fields(line)...)
}

// inFolder moves the test to a new folder with these files.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func content(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.FromSlash(path))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// exits checks the exit code, and that the output or the log has each of parts.
func (o outcome) exits(code int, parts ...string) outcome {
	o.t.Helper()
	if o.code != code {
		o.t.Fatalf("exit %d, want %d:\n%s%s", o.code, code, o.log, o.out)
	}
	for _, part := range parts {
		if !strings.Contains(o.log+o.out, part) {
			o.t.Errorf("%q is not in:\n%s%s", part, o.log, o.out)
		}
	}
	return o
}

func (o outcome) prints(want string) {
	o.t.Helper()
	if o.exits(exitOK).out != want {
		o.t.Errorf("printed %q, want %q", o.out, want)
	}
}

type fields = map[string]any

// has checks fields of the one JSON object printed; numbers to 1e-6, relative. Nil means absent.
func (o outcome) has(want fields) fields {
	o.t.Helper()
	var got fields
	if err := json.Unmarshal([]byte(o.out), &got); err != nil {
		o.t.Fatalf("%v in:\n%s%s", err, o.log, o.out)
	}
	for name, value := range want {
		if n, isInt := value.(int); isInt {
			value = float64(n)
		}
		x, isNumber := value.(float64)
		y, gotNumber := got[name].(float64)
		if isNumber && !(gotNumber && math.Abs(x-y) <= 1e-6*math.Abs(x)) || !isNumber && got[name] != value {
			o.t.Errorf("%s is %v, want %v", name, got[name], value)
		}
	}
	return got
}
