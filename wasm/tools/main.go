//go:build js && wasm

// Command tools is the worker for everything that the first picture does not need.
// Its long jobs leave the stage's worker free.
package main

import (
	"github.com/metricmargin/metricmargin/wasm/bridge"
	"github.com/metricmargin/metricmargin/wasm/classroom"
	"github.com/metricmargin/metricmargin/wasm/facade"
	"github.com/metricmargin/metricmargin/wasm/importer"
)

func main() { bridge.Serve(classroom.AddTo(importer.AddTo(facade.Tools()))) }
