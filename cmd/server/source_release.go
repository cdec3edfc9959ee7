//go:build release

package main

import (
	"embed"
	"io/fs"
	"log"

	"github.com/metricmargin/metricmargin"
	"github.com/metricmargin/metricmargin/cmd/server/internal/site"
)

// The release script fills this folder before it builds.
//
//go:embed precompiled
var precompiled embed.FS

func newBuilder(logger *log.Logger) *site.Builder {
	compiled, _ := fs.Sub(precompiled, "precompiled") // fails only on a malformed name
	return &site.Builder{Source: metricmargin.Source, Precompiled: compiled, Log: logger}
}
