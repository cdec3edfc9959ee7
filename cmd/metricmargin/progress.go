package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	steps "github.com/metricmargin/metricmargin/internal/progress"
)

const (
	barDelay    = 400 * time.Millisecond // quick work shows no bar
	barInterval = 100 * time.Millisecond
)

// progress hears how much of some work is done. It is safe for concurrent use.
type progress func(done, total int)

// tally is how far some named work has come.
type tally struct {
	name        string
	done, total int
}

// counting is false for work that has no parts, or goes on after the last of them.
func (t *tally) counting() bool { return t != nil && t.total > 1 && t.done < t.total }

// phase is a part of a command.
type phase struct {
	start time.Time
	own   atomic.Pointer[tally]
	step  atomic.Pointer[tally] // the latest that the library reported
}

func newPhase(name string) *phase {
	p := &phase{start: time.Now()}
	p.own.Store(&tally{name: name})
	return p
}

// tally prefers the phase's own count, within which many steps may run at once.
func (p *phase) tally() tally {
	own, step := p.own.Load(), p.step.Load()
	switch {
	case own.counting():
		return *own
	case step.counting():
		return tally{own.name + ": " + step.name, step.done, step.total}
	}
	return tally{name: own.name, total: -1}
}

// during runs work as a phase, whose progress a terminal shows if it takes long.
func (c *console) during(what string, work func(progress) error) error {
	p := newPhase(what)
	c.status.phase.Store(p)
	defer c.betweenPhases()
	return work(func(done, total int) { p.own.Store(&tally{what, done, total}) })
}

// betweenPhases names whatever no phase covers, so that no work is silent for long.
func (c *console) betweenPhases() {
	c.status.phase.Store(newPhase("Preparing"))
	c.status.typing.Store(false)
}

// timed is during, followed by the time taken.
func (c *console) timed(what string, work func(progress) error) error {
	start := time.Now()
	err := c.during(what, work)
	if err == nil {
		c.say("%s took %.3f s.", what, time.Since(start).Seconds())
	}
	return err
}

// showProgress keeps the status line up to date until stop, if the log is a terminal.
// It also shows the library's steps under the context that it returns.
func (c *console) showProgress(ctx context.Context) (_ context.Context, stop func()) {
	ctx, stop = context.WithCancel(ctx)
	terminal, ok := asTerminal(c.log)
	if !ok {
		return ctx, stop
	}
	c.betweenPhases()
	c.status.columns = func() int {
		if columns, _, err := term.GetSize(terminal); err == nil && columns > 0 {
			return columns
		}
		return 80
	}
	go func() {
		for range time.Tick(barInterval) {
			if ctx.Err() != nil {
				return
			}
			c.logMutex.Lock()
			if !c.logEnded {
				c.status.draw(c.log)
			}
			c.logMutex.Unlock()
		}
	}()
	return steps.To(ctx, func(step string, done, total int) { c.status.phase.Load().step.Store(&tally{step, done, total}) }), stop
}

func asTerminal(stream any) (descriptor int, ok bool) {
	if f, isFile := stream.(*os.File); isFile {
		descriptor = int(f.Fd())
		ok = term.IsTerminal(descriptor)
	}
	return descriptor, ok
}

// statusLine is the last line of a terminal: a bar where there is a count, and else a spinner.
type statusLine struct {
	phase  atomic.Pointer[phase]
	typing atomic.Bool // the user is typing the input on that line

	columns func() int // nil without a terminal
	bar     *progressbar.ProgressBar
	shown   tally
}

func (s *statusLine) draw(w io.Writer) {
	p := s.phase.Load()
	if s.typing.Load() || s.bar == nil && time.Since(p.start) < barDelay {
		return
	}
	now := p.tally()
	if s.bar == nil || now.name != s.shown.name || now.total != s.shown.total {
		s.erase(w)
		s.bar = newBar(now)
	}
	if s.shown = now; now.total > 0 {
		_ = s.bar.Set(now.done)
	} else {
		_ = s.bar.Add(1) // a spinner turns only as it counts
	}
	s.write(w, strings.Trim(s.bar.String(), "\r "))
}

// newBar returns a bar that only formats its line. It foretells no end, since the parts
// of a job differ too much in length.
func newBar(t tally) *progressbar.ProgressBar {
	options := []progressbar.Option{
		progressbar.OptionSetWriter(io.Discard), progressbar.OptionSetDescription(t.name), progressbar.OptionSetWidth(12),
		progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(true),
	}
	if t.total > 0 {
		options = append(options, progressbar.OptionShowCount())
	}
	return progressbar.NewOptions(t.total, options...)
}

func (s *statusLine) erase(w io.Writer) {
	if s.bar != nil {
		s.write(w, "")
		s.bar = nil
	}
}

// write cuts text short of the edge, since a line that wraps cannot be erased. It pads
// with spaces, because older Windows consoles know no escape codes.
func (s *statusLine) write(w io.Writer, text string) {
	fmt.Fprintf(w, "\r%-[1]*.[1]*[2]s\r", s.columns()-1, text)
}
