package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// checkOutput finds out before any long work that a file can be written, and would replace no input.
func checkOutput(path string, others ...string) error {
	if path == "" {
		return nil
	}
	if path == "-" {
		return errors.New(`"-" cannot be written to: give the name of a file`)
	}
	if folder, err := os.Stat(filepath.Dir(path)); err != nil || !folder.IsDir() {
		return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	existing, err := os.Stat(path)
	if err == nil && existing.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder", path)
	}
	for _, other := range others {
		if info, _ := os.Stat(other); other == path || os.SameFile(existing, info) {
			return fmt.Errorf("writing %s would replace a file that this command also uses", path)
		}
	}
	return nil
}
