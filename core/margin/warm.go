package margin

import (
	"slices"

	"github.com/metricmargin/metricmargin/core/margin/internal/lp"
)

// Warm is what a fit leaves for the next one to start from. It is never changed,
// so it may be used any number of times, and from any goroutine.
type Warm struct {
	machine Machine
	hints   map[Margin]*hint // one for each program that was solved
	last    Margin
	chosen  Margin // by an automatic margin
	pairs   map[[2]string]*Warm
}

// hint is a solution in terms of the problem's rows, which outlast the order of
// the distinct points.
type hint struct {
	rows    []int
	weights []float64 // of each of rows, as a share of its cap
	basis   lp.Basis
}

func (f *fitter) remember(m Margin, h *hint) {
	if f.warm == nil {
		f.warm = &Warm{machine: f.Machine, hints: map[Margin]*hint{}}
	}
	if h != nil {
		f.warm.hints[m], f.warm.last = h, m
	}
}

// recall returns the best start for a margin, or nil.
func (f *fitter) recall(m Margin) *hint {
	w := f.Warm
	if w == nil || w.machine != f.Machine || f.Space {
		return nil
	}
	if h := w.hints[m]; h != nil {
		return h
	}
	// A slider moves a little at a time.
	if near := w.last; near.Kind == m.Kind && near.Value < 1.5*m.Value && m.Value < 1.5*near.Value {
		return w.hints[near]
	}
	return nil
}

// lastChoice returns where in choices an automatic margin ended last time, or 0.
func (f *fitter) lastChoice(choices []Margin) int {
	if f.Warm == nil {
		return 0
	}
	return max(0, slices.Index(choices, f.Warm.chosen))
}

// distinct maps rows to distinct points, leaving out rows that no longer exist.
func (s *sample) distinct(rows []int) (points []int) {
	for _, row := range rows {
		if row < len(s.of) {
			points = append(points, s.of[row])
		}
	}
	return points
}
