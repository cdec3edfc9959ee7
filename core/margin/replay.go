package margin

import (
	"context"
	"math"

	"github.com/metricmargin/metricmargin/core/margin/internal/program"
)

// Replay fits from a cold start, and also returns the solver's iterations,
// thinned evenly to at most limit. The last step is the result.
func Replay[T any](ctx context.Context, p Problem[T], s Settings, limit int) (*Result[T], []Step[T], error) {
	s.Warm = nil
	j := &job[T]{Problem: p, settings: s, replay: &replay{limit: max(limit-1, 1)}}
	result, err := j.fit(ctx)
	if err != nil || result.Certificate == nil {
		return result, nil, err
	}
	hinge := j.Margin.Kind == KindC
	bounds := func(c *Certificate) (lower, upper float64) {
		if hinge {
			return max(c.Dual, 0), c.Primal
		}
		return c.Lower, c.Upper
	}
	var steps []Step[T]
	best := Step[T]{Upper: math.Inf(1)}
	add := func(alpha []float64, model *Model[T], c *Certificate) {
		lower, upper := bounds(c)
		best = Step[T]{Alpha: alpha, Model: model, Lower: max(best.Lower, lower), Upper: min(best.Upper, upper)}
		best.Lower = min(best.Lower, best.Upper)
		steps = append(steps, best)
	}
	for _, it := range j.replay.iterates[:min(len(j.replay.iterates), max(limit-1, 0))] {
		a := j.certify(j.replay.trial, it)
		if j.meter.Err() != nil {
			return result, nil, nil //nolint:nilerr // cancellation is no error, and the fit itself is whole
		}
		var model *Model[T]
		if a.norm > 0 {
			model = j.model(a.function)
		}
		var alpha []float64
		if a.alpha != nil {
			alpha = j.share(a.alpha, 1)
		}
		add(alpha, model, a.certificate)
	}
	add(result.Alpha, result.Model, result.Certificate)
	return result, steps, nil
}

// replay keeps every stride-th iterate of one solve.
type replay struct {
	limit     int
	recording bool
	trial     trial
	iterates  []program.Iterate
}

func (r *replay) start(p *program.Program, m Margin) func(snapshot func() program.Iterate) {
	r.trial, r.iterates = trial{program: p, margin: m}, nil
	seen, stride := -1, 1
	return func(snapshot func() program.Iterate) {
		if seen++; seen%stride != 0 {
			return
		}
		if r.iterates = append(r.iterates, snapshot()); len(r.iterates) > r.limit {
			kept := (len(r.iterates) + 1) / 2
			for k := range kept {
				r.iterates[k] = r.iterates[2*k]
			}
			r.iterates, stride = r.iterates[:kept], 2*stride
		}
	}
}
