//go:build unix

package atomicfile

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWriteReplacesTheTargetWhole(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	path, link := filepath.Join(dir, "model"), filepath.Join(dir, "link")
	must(os.WriteFile(path, []byte("old"), 0o600))
	must(os.Symlink(path, link))
	reader, err := os.Open(path)
	must(err)
	must(Write(link, []byte("new")))

	seen, err := io.ReadAll(reader)
	must(err)
	must(reader.Close())
	now, err := os.ReadFile(path)
	must(err)
	info, err := os.Stat(path)
	must(err)
	entries, err := os.ReadDir(dir)
	must(err)
	if string(seen) != "old" || string(now) != "new" || info.Mode().Perm() != 0o600 || len(entries) != 2 {
		t.Errorf("an open reader saw %q; the file holds %q with mode %v, among %v", seen, now, info.Mode(), entries)
	}
}

func TestAFailureNamesThePath(t *testing.T) {
	path := filepath.Join(t.TempDir(), "absent", "model")
	if err := Write(path, nil); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v", err)
	}
}
