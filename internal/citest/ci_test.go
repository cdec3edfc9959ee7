//go:build linux

// Package citest runs the scripts of .ci on made-up systems.
package citest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// system is a checkout, and a PATH that holds only the shell's tools and stand-ins.
type system struct {
	*testing.T
	root string
}

func newSystem(t *testing.T, programs map[string]string) system {
	t.Helper()
	s := system{t, t.TempDir()}
	s.must(os.CopyFS(filepath.Join(s.root, ".ci"), os.DirFS("../../.ci")))
	s.must(os.Mkdir(filepath.Join(s.root, "bin"), 0o755))
	for _, tool := range strings.Fields("bash env dirname grep sed mkdir ln cp") {
		path, err := exec.LookPath(tool)
		s.must(err)
		s.must(os.Symlink(path, filepath.Join(s.root, "bin", tool)))
	}
	for _, name := range strings.Fields("go git npm xz bzip2") {
		s.add(name, "")
	}
	s.add("fc-list", "echo a font")
	s.add("ldconfig", "echo libdbus-glib-1.so.2")
	for name, script := range programs {
		s.add(name, script)
	}
	return s
}

func (s system) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s system) add(name, script string) {
	s.Helper()
	s.must(os.WriteFile(filepath.Join(s.root, "bin", name), []byte("#!/bin/sh\n"+script+"\n"), 0o755))
}

func (s system) run(script string, args ...string) (string, error) {
	cmd := exec.CommandContext(s.Context(), filepath.Join(s.root, ".ci", script), args...)
	cmd.Env = []string{"PATH=" + filepath.Join(s.root, "bin")}
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func TestWithoutAptExactlyWhatIsMissingIsNamed(t *testing.T) {
	s := newSystem(t, map[string]string{"node": "exit 1", "python3": "exit 1", "google-chrome": ""})
	const want = `The tests need these, which could not be installed:
  Node 18.13 or later
  NumPy for a python3 on PATH
  pdflatex with amsmath
  Firefox, or its path in FIREFOX
`
	if out, err := s.run("install-programs"); err == nil || out != want {
		t.Errorf("got %v:\n%s", err, out)
	}
}

func TestSnapsGiveWayToTheMakersBrowsers(t *testing.T) {
	s := newSystem(t, map[string]string{
		"chromium-browser": `exec /snap/bin/chromium "$@"`, "firefox": `exec /snap/bin/firefox "$@"`,
		"python3": "", "kpsewhich": "", "id": "echo 0", "dpkg": "",
		"apt-cache": `[ $2 = nodejs ] && echo "  Candidate: 18.19.1" || echo "  Candidate: (none)"`,
		"apt-get":   `echo "$@"; [ $1 = update ] || cp bin/go bin/pdflatex`,
		"npx":       `[ $2 = install ] || exit 0; to=$PLAYWRIGHT_BROWSERS_PATH/chromium-1/chrome-linux64; mkdir -p $to; cp bin/go $to/chrome`,
		"node":      `[ "$2" = install ] || exit 0; to=$5/firefox/linux-1/firefox; mkdir -p $to; cp bin/go $to/firefox`,
	})
	if out, err := s.run("install-programs"); err != nil || !strings.HasSuffix(out, "ca-certificates texlive-latex-base\n") {
		t.Fatalf("got %v:\n%s", err, out)
	}
	if out, err := s.run("download-browsers"); err != nil {
		t.Fatalf("got %v:\n%s", err, out)
	}
	for _, browser := range []string{"chromium", "firefox", "firefox_115"} {
		if path, err := s.run("find-browser", browser); err != nil || !strings.HasPrefix(path, filepath.Join(s.root, ".tools/browsers", browser)) {
			t.Errorf("got %v: %s", err, path)
		}
	}
	if out, err := s.run("install-programs"); err != nil || out != "" {
		t.Errorf("a second run gave %v:\n%s", err, out)
	}
}

func TestANodeThatIsTooOldGetsANewerBesideIt(t *testing.T) {
	s := newSystem(t, map[string]string{
		"chromium": "", "firefox": "", "python3": "", "pdflatex": "", "kpsewhich": "", "id": "echo 0", "apt-get": "",
		"node": "exit 1", "apt-cache": `echo "  Candidate: 12.22.9"`, "dpkg": "exit 1",
		"micromamba": `mkdir -p $4/bin; cp bin/go $4/bin/node`,
	})
	if out, err := s.run("install-programs"); err != nil {
		t.Errorf("got %v:\n%s", err, out)
	}
}

func TestFirefox115ComesFromCondaForgeOrIsNamed(t *testing.T) {
	s := newSystem(t, map[string]string{"chromium": "", "firefox": "", "node": "exit 1"})
	if out, err := s.run("download-browsers"); err == nil || !strings.Contains(out, "set FIREFOX_115 to its path") {
		t.Errorf("with no source, got %v:\n%s", err, out)
	}
	s.add("micromamba", `mkdir -p $4/bin/FirefoxApp; cp bin/go $4/bin/FirefoxApp/firefox`)
	if out, err := s.run("download-browsers"); err != nil {
		t.Errorf("got %v:\n%s", err, out)
	}
}
