package site

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/natefinch/atomic"
)

var releaseFolder = regexp.MustCompile(`"(` + folderPrefix + `[0-9a-f]{12}/)`)

// Export writes the release into dir as a static site. An earlier export there is
// replaced, and other files are left alone.
func (s *Site) Export(dir string) error {
	if err := checkReplaceable(dir); err != nil {
		return err
	}
	oldIndex, _ := os.ReadFile(filepath.Join(dir, indexPage)) // absent in a first export
	if err := s.files.write(dir); err != nil {
		return err
	}
	if old := releaseFolder.FindSubmatch(oldIndex); old != nil && string(old[1]) != s.folder {
		return os.RemoveAll(filepath.Join(dir, string(old[1])))
	}
	return nil
}

// checkReplaceable refuses to overwrite the entry points of some other site.
func checkReplaceable(dir string) error {
	for _, name := range []string{indexPage, serviceWorker} {
		target := filepath.Join(dir, name)
		content, err := os.ReadFile(target)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case !releaseFolder.Match(content):
			return fmt.Errorf("%s is not from an earlier export, and would be overwritten: choose another folder", target)
		}
	}
	return nil
}

// write stores each file atomically, and the entry points last, so that dir can be
// served meanwhile.
func (set files) write(dir string) error {
	// The release folder sorts after index.html and the service worker.
	for _, name := range slices.Backward(set.names()) {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		if err := atomic.WriteFile(target, bytes.NewReader(set[name].content)); err != nil {
			return err
		}
		// A new file starts readable by its owner alone, which a web server is not.
		if err := os.Chmod(target, 0o644); err != nil {
			return err
		}
	}
	return nil
}
