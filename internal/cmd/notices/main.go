// Notices prints the notices of a release archive. It runs at the top of the project.
//
//	notices OS ARCH
package main

import (
	"context"
	"log"
	"os"

	"github.com/metricmargin/metricmargin/internal/gotool"
	"github.com/metricmargin/metricmargin/internal/notices"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: notices OS ARCH")
	}
	commands := gotool.Programs{Platform: gotool.Platform{OS: os.Args[1], Arch: os.Args[2]}, Pattern: "./cmd/..."}
	text, err := notices.Collect(context.Background(), ".", commands, gotool.Page) // the server holds the page
	if err == nil {
		_, err = os.Stdout.Write(text)
	}
	if err != nil {
		log.Fatal(err)
	}
}
