package site

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/metricmargin/metricmargin/core/atomicfile"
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
		if err := atomicfile.Write(target, set[name].content); err != nil {
			return err
		}
	}
	return nil
}
