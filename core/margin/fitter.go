package margin

import (
	"math"

	"github.com/metricmargin/metricmargin/core/margin/internal/program"
	"github.com/metricmargin/metricmargin/core/margin/internal/work"
	"github.com/metricmargin/metricmargin/core/message"
	"github.com/metricmargin/metricmargin/core/metric"
)

// fitter turns a margin into programs, has an engine solve them, and judges the outcome.
type fitter struct {
	*sample
	Settings
	meter  *work.Meter
	traits metric.Traits
	replay *replay
	engine engine

	among         *table  // distances among the points; squared under Hilbert
	scale         float64 // at most the diameter
	exactDiameter float64
	pardoned      float64 // the size of a negative eigenvalue put down to rounding

	landmarkSample *sample
	centre         []float64 // the origin of a line's coordinates
	box            *Box

	notes []*message.Message
	warm  *Warm
}

// engine is one machine's way to solve a program and to measure the result.
type engine interface {
	solve(p *program.Program, start *hint) trial
	// measure is the certificate's, and must use nothing that solve worked out.
	measure(p *program.Program, it program.Iterate) measurement
}

// trial is a solved program.
type trial struct {
	program.Iterate
	program *program.Program
	margin  Margin
	outcome program.Outcome
	norm    float64 // ρ as the solver has it, when the program is normalised
	hint    *hint
	warm    bool
	fan     [][]float64
	// untie applies the tie rule, and reports whether the start may still show.
	untie func() (program.Iterate, bool)
}

func (f *fitter) note(m *message.Message) { f.notes = append(f.notes, m) }

// name returns a distinct point's index in the caller's problem.
func (f *fitter) name(i int) int { return f.rowNames(f.row[i : i+1])[0] }

// mu returns the cap on α under a hard or ν margin.
func (f *fitter) mu(m Margin) float64 {
	if m.Kind != KindNu {
		return 1
	}
	// At the largest ν, rounding must not leave the smaller class short of 1.
	return min(1, max(2/(m.Value*float64(len(f.of))), 1/float64(min(f.counts[0], f.counts[1]))))
}

func (f *fitter) program(m Margin, floor float64) *program.Program {
	p := &program.Program{Sign: f.sign, Cap: make([]float64, len(f.sign)), Normalised: m.Kind != KindC, Scale: f.scale, Meter: f.meter}
	if p.Scale == 0 {
		p.Scale = 1
	}
	p.Floor = max(floor, touching*p.Scale)
	limit := m.Value
	if p.Normalised {
		limit = f.mu(m)
	}
	for i, weight := range f.weight {
		if p.Cap[i] = limit * weight; p.Normalised && p.Cap[i] > 1 {
			p.Cap[i] = 1
		}
	}
	return p
}

// try solves for a margin, giving up once ρ is known to be at most floor.
func (f *fitter) try(m Margin, floor float64, start *hint) trial {
	p := f.program(m, floor)
	if f.replay != nil && f.replay.recording {
		p.Observe = f.replay.start(p, m)
	}
	var t trial
	if i := f.clash(); i >= 0 && m.Kind == KindHard {
		t = trial{Iterate: program.Iterate{X: make([]float64, len(f.sign))}, outcome: program.AtFloor}
		t.X[i], t.X[i+1] = 1, 1
	} else {
		t = f.engine.solve(p, start)
		t.warm = start != nil
	}
	t.program, t.margin = p, m
	f.remember(m, t.hint)
	return t
}

func (f *fitter) run() answer {
	var t trial
	if f.Margin.Kind == KindAuto {
		t = f.auto()
	} else {
		t = f.try(f.Margin, 0, f.recall(f.Margin))
	}
	if f.replay != nil {
		f.replay.recording = true
		t = f.try(t.margin, 0, nil)
		f.replay.recording = false
	}
	a := f.conclude(t)
	if t.warm && t.outcome != program.Interrupted && (a.unsettled || a.status == Bracketed || a.status == Stopped) {
		a = f.conclude(f.try(t.margin, t.program.Floor, nil)) // exactly as a cold fit does
	}
	if f.Margin.Kind == KindC && !a.interrupted && (a.status == Bracketed && f.box == nil || a.status == Stopped) {
		a = f.rescue(a)
	}
	f.explain(&a)
	return a
}

const (
	autoStep  = 0.05
	autoShare = 0.05
)

// auto finds the hardest margin that leaves a fair share of the widest gap. As ρ
// never falls when ν rises, it can bisect; and a solver can tell that ρ is below
// the threshold much sooner than it can find ρ.
func (f *fitter) auto() trial {
	choices := []Margin{Hard()}
	for step := 1.0; step*autoStep < f.maxNu()*(1-1e-12); step++ {
		if m := Nu(step / (1 / autoStep)); f.mu(m) < 1 {
			choices = append(choices, m)
		}
	}
	if softest := Nu(f.maxNu()); f.mu(softest) < 1 {
		choices = append(choices, softest)
	}
	low, high := 0, len(choices)-1
	best := f.try(choices[high], 0, f.recall(choices[high]))
	if best.outcome != program.Optimal || f.touches(best.norm) {
		return best
	}
	threshold := autoShare * best.norm * (1 - program.TieTolerance)
	if threshold < 100*touching*f.scale {
		threshold = max(threshold, touching*f.diameter())
	}
	for guess := f.lastChoice(choices); low < high; guess = (low + high) / 2 {
		guess = min(max(guess, low), high-1)
		switch t := f.try(choices[guess], threshold, f.recall(choices[guess])); t.outcome {
		case program.AtFloor:
			low = guess + 1
		case program.Optimal:
			best, high = t, guess
		case program.Interrupted:
			best.outcome = program.Interrupted
			return best
		}
		if f.Warm != nil && guess == high && low < high && f.Warm.chosen == choices[high] {
			// The last fit's choice holds again if the one before it fails again.
			if f.try(choices[high-1], threshold, f.recall(choices[high-1])).outcome == program.AtFloor {
				low = high
			}
		}
	}
	f.warm.chosen = best.margin
	return best
}

// explain adds the notes that go with an answer's status.
func (f *fitter) explain(a *answer) {
	switch a.status {
	case Overlap:
		if support := nonZero(a.alpha); len(support) == 2 && f.touches(f.distance(support[0], support[1])) {
			first, second := f.name(support[0])+1, f.name(support[1])+1
			f.note(message.New("margin.clash", "Points {a} and {b} are in different classes, but the distance between them is as good as 0.",
				"a", min(first, second), "b", max(first, second)))
		} else if f.Machine == Banach && !f.Space {
			f.note(message.New("margin.overlap_landmarks", "The hulls overlap, as far as these landmarks can tell."))
		} else {
			f.note(message.New("margin.overlap", "Some point lies in both hulls, so no band fits between them."))
		}
	case NoMargin:
		softest := f.try(Nu(f.maxNu()), 0, nil)
		if a.largerCHelps = softest.outcome != program.AtFloor && !f.touches(softest.norm); a.largerCHelps {
			f.note(message.New("margin.small_c", "At this C the best f is constant. A larger C gives a classifier."))
		} else {
			f.note(message.New("margin.any_c", "The best f is constant at every C, because the hulls overlap however far they shrink."))
		}
	case Bracketed, Stopped:
		if f.box != nil && !a.interrupted {
			f.note(message.New("margin.box", "The search for landmarks covered a box around the points. Over that box ρ lies between the two bounds."))
		} else if a.interrupted {
			f.note(message.New("margin.budget", "The solver spent its budget of {iterations} iterations before the bounds met.", "iterations", f.meter.Iterations))
		} else {
			f.note(message.New("margin.rounding", "Rounding errors keep the bounds from meeting."))
		}
	case Separated, NotHilbertian, NotANorm, OneClass:
	}
}

func (f *fitter) distance(i, k int) float64 {
	if f.Machine == Hilbert {
		return math.Sqrt(math.Abs(f.among.row(i)[k]))
	}
	return f.among.row(i)[k]
}
