// Command metricmargin fits maximal-margin classifiers to tables, strings and
// distance matrices. Run it with --help for its commands.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const (
	exitOK           = 0
	exitNoClassifier = 1
	exitBadInput     = 2
	exitInterrupted  = 130
)

// errNoClassifier ends a command that has already said why there is none.
var errNoClassifier = errors.New("no classifier")

func main() {
	// The heap is mostly rows of distances, which cost the collector nothing to scan,
	// so the usual headroom would only double the memory.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(30)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	os.Exit(run(ctx, os.Args[1:], &console{in: os.Stdin, out: os.Stdout, log: os.Stderr}))
}

// console holds a run's streams. Results go to out, and all else to log.
type console struct {
	in       io.Reader
	out, log io.Writer
	inUsed   bool
}

func (c *console) say(format string, args ...any) {
	_, _ = fmt.Fprintf(c.log, format+"\n", args...)
}

func (c *console) print(text string) error {
	_, err := io.WriteString(c.out, text)
	return err
}

// printResult writes a result as one JSON object, or as text.
func (c *console) printResult(result fmt.Stringer, asJSON bool) error {
	if !asJSON {
		return c.print(result.String())
	}
	encoder := json.NewEncoder(c.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

func run(ctx context.Context, args []string, c *console) int {
	root := newRoot(c)
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	switch {
	case err == nil:
		return exitOK
	case ctx.Err() != nil:
		c.say("Interrupted. No file was written.")
		return exitInterrupted
	case errors.Is(err, errNoClassifier):
		return exitNoClassifier
	}
	c.say("metricmargin: %v", err)
	return exitBadInput
}

func newRoot(c *console) *cobra.Command {
	root := &cobra.Command{
		Use:   "metricmargin",
		Short: "Maximal-margin classification in any metric space",
		Long: `Maximal-margin classification in any metric space.

FILE is a table (CSV, TSV or aligned with spaces), a file in LIBSVM's format, a
list of labelled strings or a matrix of distances. "-" is standard input.

Exit status: 0 on success, 1 for valid input that has no classifier, 2 for bad
input or usage, 130 when interrupted.`,
		Example: `  metricmargin fit points.csv --metric l1 -o model.json
  metricmargin predict model.json new.csv
  metricmargin compare points.csv`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return fmt.Errorf("a command is needed\n\n%s", strings.TrimSpace(cmd.UsageString()))
		},
	}
	root.SetOut(c.out)
	root.SetErr(c.log)
	root.SetFlagErrorFunc(withHelpHint)
	root.SetGlobalNormalizationFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.Replace(name, "standardize", "standardise", 1))
	})
	root.AddCommand(fitCommand(c), predictCommand(c), checkCommand(c), compareCommand(c), linkCommand(c))
	for _, cmd := range root.Commands() {
		cmd.Flags().SortFlags = false
	}
	return root
}

func withHelpHint(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nSee %q", err, cmd.CommandPath()+" --help")
}

// takes checks that a command is given exactly the named arguments.
func takes(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == len(names) {
			return nil
		}
		hint := `"-" is standard input`
		if len(args) > len(names) {
			hint = "a formula or a list with spaces needs quotes"
		}
		return withHelpHint(cmd, fmt.Errorf("%s takes %s, but was given %q; %s", cmd.Name(), strings.Join(names, " and "), args, hint))
	}
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return "unknown"
}
