package site

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
)

// Builder makes a Site from the project's sources, compiling the WebAssembly when it is
// missing or stale. Its methods are safe for concurrent use.
type Builder struct {
	// Source is the project's tree.
	Source fs.FS
	// Dir is where Source lies on disk. If it is empty, Source is unpacked into the
	// user's cache to be compiled.
	Dir string
	// Precompiled, if not nil, holds the WebAssembly and its loader, and Go is never run.
	Precompiled fs.FS
	// ShareBase is the address at which other people can open the page, if there is one.
	ShareBase string
	// Log is told of slow and failed builds.
	Log *log.Logger

	latest       atomic.Pointer[Site]
	building     sync.Mutex
	compiled     files
	compiledFrom string
}

// Build returns the release that the sources make now.
func (b *Builder) Build(ctx context.Context) (*Site, error) {
	b.building.Lock()
	defer b.building.Unlock()
	last := b.latest.Load()
	if last != nil && b.Dir == "" {
		return last, nil
	}
	page, err := readPage(b.Source)
	if err != nil {
		return nil, err
	}
	if err := b.updateCompiled(ctx); err != nil {
		return nil, err
	}
	s, err := assemble(page, b.compiled, b.ShareBase)
	if err != nil {
		return nil, err
	}
	if last != nil && last.folder == s.folder {
		return last, nil // which has its files compressed already
	}
	b.latest.Store(s)
	return s, nil
}

func (b *Builder) updateCompiled(ctx context.Context) (err error) {
	if b.Precompiled != nil {
		b.compiled, err = readFiles(b.Precompiled, isPageFile, ".")
		return err
	}
	sources, err := readFiles(b.Source, isGoInput, "go.mod", "go.sum", "core", "internal", "wasm", "assets")
	if err != nil {
		return err
	}
	version := sources.digest()
	if version == b.compiledFrom {
		return nil
	}
	dir := b.Dir
	if dir == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return err
		}
		dir = filepath.Join(cache, "metricmargin", version)
		if err := sources.write(dir); err != nil {
			return err
		}
	}
	compiled, err := b.compile(ctx, dir)
	if err != nil {
		return err
	}
	b.compiled, b.compiledFrom = compiled, version
	return nil
}

func isGoInput(name string) bool {
	return !strings.HasSuffix(name, "_test.go") && !strings.Contains(name, "/testdata/")
}

// compile builds each main package under wasm/. The go command leaves alone a binary
// that is up to date.
func (b *Builder) compile(ctx context.Context, dir string) (files, error) {
	goRoot, err := runGo(ctx, dir, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	packages, err := runGo(ctx, dir, "list", "-find", "-buildvcs=false", "-f", `{{if eq .Name "main"}}{{.ImportPath}}{{end}}`, "./wasm/...")
	if err != nil {
		return nil, err
	}
	// The loader must come from the toolchain that compiled the binaries.
	outputs := []string{filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js")}
	for pkg := range strings.FieldsSeq(packages) {
		output := filepath.Join(dir, "build", path.Base(pkg)+".wasm")
		if _, err := os.Stat(output); err != nil {
			b.Log.Printf("Compiling %s…", filepath.Base(output))
		}
		if _, err := runGo(ctx, dir, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", output, pkg); err != nil {
			return nil, err
		}
		outputs = append(outputs, output)
	}
	compiled := files{}
	for _, output := range outputs {
		content, err := os.ReadFile(output)
		if err != nil {
			return nil, err
		}
		compiled[filepath.Base(output)] = newFile(content)
	}
	return compiled, nil
}

func runGo(ctx context.Context, dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOOS=js", "GOARCH=wasm", "GOWORK=off", "CGO_ENABLED=0")
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("compiling the page needs the go command on PATH; the server in a release archive needs none")
	}
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, &complaints)
	}
	return strings.TrimSpace(string(out)), nil
}
