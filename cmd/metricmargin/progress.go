package main

import (
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	barDelay    = 400 * time.Millisecond // quick work shows no bar
	barInterval = 100 * time.Millisecond
)

// progress hears how much of some work is done. It is safe for concurrent use.
type progress func(done, total int)

// during runs work, and shows a bar on a terminal if it takes long.
func (c *console) during(what string, work func(progress) error) error {
	if f, ok := c.log.(*os.File); !ok || !term.IsTerminal(int(f.Fd())) {
		return work(func(int, int) {})
	}
	var meter meter
	finished, cleared := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(cleared)
		meter.show(c.log, what, finished)
	}()
	err := work(meter.set)
	close(finished)
	<-cleared
	return err
}

type meter struct{ done, total atomic.Int64 }

func (m *meter) set(done, total int) {
	m.done.Store(int64(done))
	m.total.Store(int64(total))
}

// show draws a spinner until the total is known, and then a bar.
func (m *meter) show(w io.Writer, what string, finished <-chan struct{}) {
	var bar *progressbar.ProgressBar
	var shownTotal int64
	for wait := barDelay; ; wait = barInterval {
		select {
		case <-finished:
			if bar != nil {
				_ = bar.Clear()
			}
			return
		case <-time.After(wait):
		}
		total := m.total.Load()
		if total <= 1 {
			total = -1
		}
		if total != shownTotal {
			bar, shownTotal = progressbar.NewOptions64(total, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(what),
				progressbar.OptionSetWidth(30), progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionSetPredictTime(total > 0)), total
		}
		// A full bar could no longer be cleared, and a spinner turns only as it counts.
		if total > 0 {
			_ = bar.Set64(min(m.done.Load(), total-1))
		} else {
			_ = bar.Add(1)
		}
	}
}
