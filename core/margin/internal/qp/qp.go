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
	u, lo, hi []float64 // signed weights and their bounds
	values    []float64
	churn     float64 // the total size of the terms in values
	change    []float64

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
	return Solution{X: s.weights(), Outcome: outcome, Values: s.values}
}

func newSolver(p Problem) *solver {
	n := len(p.Sign)
	store := make([]float64, 4*n)
	s := &solver{Problem: p, lo: store[:n:n], hi: store[n : 2*n : 2*n], values: store[2*n : 3*n : 3*n], change: store[3*n:]}
	for i, limit := range p.Cap {
		if p.Sign[i] > 0 {
			s.hi[i] = limit
		} else {
			s.lo[i] = -limit
		}
	}
	x := slices.Clone(p.Start)
	switch {
	case x != nil:
		p.Repair(x)
	case p.Normalised:
		x = s.firstGuess()
	default:
		x = make([]float64, n)
	}
	s.u = p.Signed(x)
	s.recompute()
	s.factor.ridge = 8 * rounding * p.Scale * p.Scale
	return s
}

// firstGuess takes the corner of each hull that faces the other, as judged by a
// few points of each class.
func (s *solver) firstGuess() []float64 {
	var members [2][]int
	for i := range s.Sign {
		members[s.Class(i)] = append(members[s.Class(i)], i)
	}
	count := int(min(16, 1/s.Cap[0])) + 1
	for _, class := range members {
		sample := program.Spread(len(class), count)
		for _, k := range sample {
			vec.AddScaled(s.values, -s.Sign[class[k]]/float64(len(sample)), s.Matrix.Column(class[k]))
		}
	}
	x, _ := s.Extreme(s.values)
	return x
}

func (s *solver) weights() []float64 { return s.Signed(s.u) }

func (s *solver) recompute() {
	clear(s.values)
	s.churn = 0
	s.add(slices.Clone(s.u))
}

// add brings values up to date with a change of u, and clears the change.
func (s *solver) add(change []float64) {
	for i, c := range change {
		if c != 0 {
			s.churn += math.Abs(c)
			change[i] = -c / 2
		}
	}
	s.Matrix.AddRows(s.values, change)
	clear(change)
}

func (s *solver) run() program.Outcome {
	best, least, idle := math.Inf(1), math.Inf(1), 0
	for s.Meter.Err() == nil {
		var square, size, total float64
		for i, u := range s.u {
			if u != 0 {
				square, size, total = square+u*s.values[i], size+math.Abs(u), total+u*s.Target(i)
			}
		}
		if s.Normalised && square <= s.Floor*s.Floor {
			return program.AtFloor
		}
		noise := rounding * s.Scale * s.Scale
		tolerance := precision + 2*noise*size
		if s.Normalised {
			tolerance = precision*square + 2*noise*size
		}
		violation := s.choose(tolerance)
		if objective := square/2 - total; objective < best-noise*size*size || violation < least/2 {
			best, least, idle = min(best, objective), violation, 0
		}
		// Without progress, what is left of the violation is rounding error.
		if idle++; violation <= tolerance || idle > 100 || s.sub.exact && idle > 8 {
			if s.churn*noise/4 <= max(tolerance/4, noise*size) {
				return program.Optimal
			}
			s.recompute()
			continue
		}
		finished := s.round(violation, tolerance)
		s.sub.store(s)
		s.add(s.change)
		if !finished {
			break
		}
	}
	return program.Interrupted
}

// wantsFactor reports whether SMO has cost as much as the active-set method
// would, with so many weights between their bounds.
func (s *solver) wantsFactor(free int) bool {
	return free <= maxFactor && (s.crawls || s.debt > free*free*(free+60)/3)
}

// round improves the weights of the chosen points.
func (s *solver) round(violation, tolerance float64) (finished bool) {
	if s.sub.exact {
		s.debt = 0
		return s.activeSet(tolerance / 2)
	}
	reached, finished := s.smo(max(violation/16, tolerance/2))
	s.crawls = !reached && s.wantsFactor(s.sub.countFree())
	return finished
}

// proceed counts an iteration on the subproblem.
func (s *solver) proceed(operations int) bool {
	if s.Observe != nil {
		s.Observe(func() program.Iterate {
			x := s.weights()
			for t, i := range s.sub.points {
				x[i] = s.Sign[i] * s.sub.u[t]
			}
			return program.Iterate{X: x}
		})
	}
	return s.Meter.Iterate(operations)
}
