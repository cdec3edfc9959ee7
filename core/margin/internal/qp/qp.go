// Package qp solves a program.Program whose squared norm is the quadratic form
//
//	−½ Σ u[i]·u[j]·D[i][j],   u[i] = Sign[i]·x[i],
//
// for a matrix D with a zero diagonal that makes the form non-negative when Σu = 0.
//
// It works in rounds on the points that are furthest from optimal. Sequential
// minimal optimisation is the cheapest way to move weights to their bounds, but
// crawls when the form is nearly singular; an active-set method takes over when
// that has cost as much as it would.
package qp

import (
	"math"
	"slices"

	"github.com/metricmargin/metricmargin/core/internal/vec"
	"github.com/metricmargin/metricmargin/core/margin/internal/program"
)

// Matrix gives D on demand.
type Matrix interface {
	// Column returns D[·][i], which the caller only reads.
	Column(i int) []float64
	// Gather writes D[points[k]][i] to dst[k].
	Gather(dst []float64, i int, points []int)
	// AddRows adds Σ weights[i]·D[i][·] to dst.
	AddRows(dst, weights []float64)
}

// Problem is a quadratic program.
type Problem struct {
	*program.Program
	Matrix Matrix
	// Start, if not nil, is a guess at the weights. It need not be feasible.
	Start []float64
}

// Solution holds the weights.
type Solution struct {
	X       []float64
	Outcome program.Outcome
	// Values holds −½ Σ u[j]·D[i][j] for each point i.
	Values []float64
}

const (
	// precision is the violation left at an optimum, relative to the margin.
	precision = 1e-10
	// rounding is the relative error allowed in a sum of entries of D.
	rounding = 2e-16
	// maxFactor bounds the memory of the active-set method.
	maxFactor = 3000
)

type solver struct {
	Problem
	state
	group  []uint8
	freed  int     // how many weights are between their bounds
	size   float64 // Σ|u|
	churn  float64 // the total size of the terms in the gradient
	change []float64

	sub    subproblem
	factor factor
	debt   int  // operations spent on SMO since the active-set method last ran
	crawls bool // SMO has failed on this problem
	items  []vec.Keyed
}

// Solve finds an optimum.
func Solve(p Problem) Solution {
	s := newSolver(p)
	outcome := s.run()
	for i, sign := range p.Sign {
		s.u[i] *= sign
	}
	if !p.Normalised {
		vec.AddScaled(s.gradient, 1, p.Sign)
	}
	return Solution{X: s.u, Outcome: outcome, Values: s.gradient}
}

func newSolver(p Problem) *solver {
	n := len(p.Sign)
	s := &solver{Problem: p, group: make([]uint8, n), change: make([]float64, n)}
	s.resize(n)
	x := s.change
	if p.Start != nil {
		x = slices.Clone(p.Start)
		p.Repair(x)
	} else if p.Normalised {
		x = s.firstGuess()
	}
	for i, sign := range p.Sign {
		s.lo[i], s.hi[i] = p.Cap[i]*(sign-1)/2, p.Cap[i]*(sign+1)/2
		s.group[i] = uint8(p.Group(i))
		if s.set(i, sign*x[i]); s.free(i) {
			s.freed++
		}
	}
	s.recompute()
	s.factor.ridge = 8 * rounding * p.Scale * p.Scale
	return s
}

// firstGuess takes the corner of each hull that faces the other, as judged by a
// few points of each class.
func (s *solver) firstGuess() []float64 {
	count, n := int(min(16, 1/s.Cap[0])), len(s.Sign)
	for _, sign := range []float64{-1, 1} {
		for _, i := range vec.Spread(n, count) {
			for s.Sign[i] != sign {
				i = (i + 1) % n
			}
			vec.AddScaled(s.gradient, -sign, s.Matrix.Column(i))
		}
	}
	x, _ := s.Extreme(s.gradient)
	return x
}

func (s *solver) recompute() {
	clear(s.gradient)
	if !s.Normalised {
		vec.AddScaled(s.gradient, -1, s.Sign)
	}
	s.size = 0
	for i, u := range s.u {
		s.change[i], s.size = -u/2, s.size+math.Abs(u)
	}
	s.churn = s.size
	s.flush()
}

// flush adds the rows that change weights to the gradient.
func (s *solver) flush() {
	s.Matrix.AddRows(s.gradient, s.change)
	clear(s.change)
}

func (s *solver) run() program.Outcome {
	best, least, idle := math.Inf(1), math.Inf(1), 0
	for s.Meter.Err() == nil {
		// Twice the objective when Normalised, and else that plus Σ|u|.
		square, size := vec.Dot(s.u, s.gradient), s.size
		if s.Normalised && square <= s.Floor*s.Floor {
			return program.AtFloor
		}
		noise := rounding * s.Scale * s.Scale
		tolerance, objective := precision+2*noise*size, square-size
		if s.Normalised {
			tolerance, objective = precision*square+2*noise*size, square
		}
		violation := s.choose(tolerance)
		if objective < best-noise*size*size || violation < least/2 {
			best, least, idle = min(best, objective), violation, 0
		}
		// Without progress, what is left of the violation is rounding error.
		if idle++; violation <= tolerance || idle > 500 || s.sub.exact && idle > 8 && violation < 100*tolerance {
			if s.churn*noise/4 <= max(tolerance/4, noise*size) {
				return program.Optimal
			}
			s.recompute()
			continue
		}
		finished := s.round(violation, tolerance)
		s.sub.store(s)
		if !finished {
			break
		}
	}
	return program.Interrupted
}

// wantsFactor reports whether SMO has cost as much as the active-set method
// would, with so many weights between their bounds.
func (s *solver) wantsFactor(free int) bool {
	return free <= maxFactor && (s.crawls || s.debt > free*free*(free+160)/8)
}

// round improves the weights of the chosen points.
func (s *solver) round(violation, tolerance float64) (finished bool) {
	if s.sub.exact {
		s.debt = 0
		return s.activeSet(tolerance / 2)
	}
	reached, finished := s.smo(max(violation/4, tolerance/2))
	s.crawls = !reached && s.wantsFactor(s.sub.countFree())
	return finished
}

// proceed counts an iteration on the subproblem.
func (s *solver) proceed(operations int) bool {
	if s.Observe != nil {
		s.Observe(func() program.Iterate {
			x := s.Signed(s.u)
			for t, i := range s.sub.points {
				x[i] = s.Sign[i] * s.sub.u[t]
			}
			return program.Iterate{X: x}
		})
	}
	return s.Meter.Iterate(operations)
}
