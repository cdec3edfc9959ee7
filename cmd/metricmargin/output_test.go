//go:build unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const asCommand = "METRICMARGIN_TEST_AS_COMMAND"

// TestMain lets the test binary stand in for the command, with real streams and signals.
func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// script prepares a line of sh, in which $mm is the command.
func script(t *testing.T, line string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	cmd := exec.CommandContext(t.Context(), "sh", "-c", strings.ReplaceAll(line, "$mm", `"$0"`), self)
	cmd.Env = append(cmd.Environ(), asCommand+"=1")
	return cmd
}

func shell(t *testing.T, line string) outcome {
	t.Helper()
	var out, log strings.Builder
	cmd := script(t, line)
	cmd.Stdout, cmd.Stderr = &out, &log
	return outcome{t, exitCode(t, cmd.Run()), out.String(), log.String()}
}

func exitCode(t *testing.T, err error) int {
	t.Helper()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	must(t, err)
	return exitOK
}

func TestNoOutputReplacesAnInput(t *testing.T) {
	for line, cause := range map[string]string{
		"$mm fit - -o p.csv < p.csv":                                         "would replace",
		"$mm fit /dev/stdin -o ./p.csv < p.csv":                              "would replace",
		"cat p.csv | $mm fit - -o p.csv":                                     "no model",
		"cat p.csv | $mm link - --scene p.csv":                               "no scene",
		"ln -s p.csv p.svg; cat p.csv | $mm fit - --plot p.svg":              "no picture",
		"ln p.csv hard.json; $mm fit p.csv -o hard.json":                     "would replace",
		"ln -s . here; $mm fit p.csv -o here/p.csv":                          "would replace",
		"$mm fit p.csv --labels l.json -o l.json":                            "this command reads",
		"ln l.json l.svg; $mm fit p.csv --labels - --plot l.svg < l.json":    "this command reads",
		"ln -s l.json s.json; $mm link p.csv --labels l.json --scene s.json": "this command reads",
		"$mm fit p.csv >> p.csv":                                             "into its input",
		"$mm check - < p.csv >> p.csv":                                       "into its input",
		"$mm compare p.csv 2>> p.csv":                                        "into its input",
		"$mm link p.csv >> p.csv 2>&1":                                       "",
		"$mm fit p.csv -o /dev/stdout >> p.csv":                              "into its input",
		"$mm fit p.csv -o m.json && $mm predict m.json p.csv >> p.csv":       "into its input",
	} {
		t.Run(line, func(t *testing.T) {
			const labels = "a,a,b"
			inFolder(t, map[string]string{"p.csv": corner, "l.json": labels})
			shell(t, line).exits(exitBadInput, cause)
			if content(t, "p.csv") != corner || content(t, "l.json") != labels {
				t.Error("an input has changed")
			}
		})
	}
}

func TestOutputsAreCheckedBeforeAnyWork(t *testing.T) {
	for line, cause := range map[string]string{
		"$mm fit p.csv -o m.json > m.json":                                "redirected there too",
		"$mm fit p.csv --plot p.svg 2> p.svg || { cat p.svg; exit 2; }":   "redirected there too",
		"$mm fit p.csv -o p.svg --plot ./p.svg":                           "also writes",
		"ln -s p.svg m.json; $mm fit p.csv -o m.json --plot p.svg":        "also writes",
		"$mm link p.csv --scene s.json 2>&-; $mm fit p.csv -o s.json":     "no model",
		"$mm fit p.csv -o m.json >&- 2>&-; $mm link p.csv --scene m.json": "no scene",
		": > m.json; chmod a-w m.json; $mm fit p.csv -o m.json":           "read-only",
		"ln -s absent/m.json m.json; $mm fit p.csv -o m.json":             "no folder",
		"ln -s m.json m.json; $mm fit p.csv -o m.json":                    "circle",
		"$mm fit p.csv -o p.csv/m.json":                                   "not a directory",
		"$mm fit p.csv -o .":                                              "folder",
		"$mm fit p.csv -o " + strings.Repeat("m", 300):                    "too long",
	} {
		t.Run(line, func(t *testing.T) {
			inFolder(t, map[string]string{"p.csv": corner})
			if o := shell(t, line).exits(exitBadInput, cause); strings.Contains(o.out+o.log, "Classes") {
				t.Errorf("the points were read first:\n%s", o.log)
			}
		})
	}
}

func TestFilesOfTheSameKindAreReplaced(t *testing.T) {
	inFolder(t, map[string]string{"p.csv": corner, "empty": "", "held.json": "{}\n"})
	for _, flags := range []string{"fit -o empty", "fit -o held.json", "fit -o /dev/null", "fit --plot p.svg", "fit --plot p.png", "link --scene s"} {
		shell(t, "$mm "+flags+" p.csv && $mm "+flags+" p.csv --metric l1 > /dev/null").exits(exitOK)
	}
	for _, name := range []string{"empty", "held.json", "s"} {
		if !strings.Contains(content(t, name), `"l1"`) {
			t.Errorf("%s was not replaced", name)
		}
	}
}

func TestAFileSentToStandardOutputHasItAlone(t *testing.T) {
	inFolder(t, map[string]string{"p.csv": corner})
	shell(t, "$mm fit p.csv -o /dev/stdout | $mm predict - p.csv").exits(exitOK, "hull distance").prints("a\na\nb\n")
	shell(t, "$mm fit p.csv -o /dev/stdout > m.json && $mm predict m.json p.csv").prints("a\na\nb\n")
}

func TestAClosedPipeCostsNothing(t *testing.T) {
	inFolder(t, map[string]string{"p.csv": corner, "xor.csv": xor})
	reader, closed, err := os.Pipe()
	must(t, errors.Join(err, reader.Close()))
	defer closed.Close()
	for _, c := range []struct {
		line, file string
		code       int
	}{
		{"fit p.csv -o m.json", "m.json", exitOK},
		{"fit xor.csv --machine line --plot xor.svg", "xor.svg", exitNoClassifier},
		{"link p.csv --scene s.json", "s.json", exitOK},
		{"predict m.json p.csv", "", exitOK},
		{"check p.csv", "", exitOK},
		{"compare xor.csv --cv 2", "", exitOK},
		{"fit --help", "", exitOK},
		{"fit absent.csv", "", exitBadInput},
	} {
		cmd := script(t, "exec $mm "+c.line)
		cmd.Stdout, cmd.Stderr = closed, closed
		if code := exitCode(t, cmd.Run()); code != c.code || c.file != "" && content(t, c.file) == "" {
			t.Errorf("%s: exit %d, want %d and its file", c.line, code, c.code)
		}
	}

	var out strings.Builder
	cmd := script(t, "exec $mm predict m.json p.csv")
	cmd.Stdout, cmd.Stderr = &out, closed
	outcome{t: t, code: exitCode(t, cmd.Run()), out: out.String()}.prints("a\na\nb\n")
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestAFullDiskCostsNeitherTheResultNorAnotherFile(t *testing.T) {
	inFolder(t, map[string]string{"p.csv": corner, "xor.csv": xor})
	for line, want := range map[string]string{"fit p.csv -o m.json": "separated", "fit xor.csv --machine line": "overlap", "link p.csv": "http://"} {
		var log strings.Builder
		code := run(t.Context(), strings.Fields(line), &console{out: fullDisk{}, log: &log})
		outcome{t: t, code: code, log: log.String()}.exits(exitBadInput, want, "no space")
	}
	var out strings.Builder
	code := run(t.Context(), strings.Fields("predict m.json p.csv"), &console{out: &out, log: fullDisk{}})
	outcome{t: t, code: code, out: out.String()}.prints("a\na\nb\n")

	// The limit, in blocks of 512 bytes, leaves room for the model but not for the picture.
	shell(t, "ulimit -f 4; $mm fit p.csv -o small.json --plot large.png").exits(exitBadInput, "separated", "cannot write large.png")
	shell(t, "$mm predict small.json p.csv").prints("a\na\nb\n")
	expectFiles(t, "m.json p.csv small.json xor.csv")
}

func expectFiles(t *testing.T, want string) {
	t.Helper()
	if names, _ := filepath.Glob("*"); strings.Join(names, " ") != want {
		t.Errorf("the folder holds %v, want %s", names, want)
	}
}
