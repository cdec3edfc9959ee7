package qp

import (
	"math"
	"slices"

	"github.com/metricmargin/metricmargin/core/internal/vec"
)

// batch is how many points of each kind, rising and falling, a round takes on.
const batch = 48

// subproblem is the problem on a few points, with the other weights held.
type subproblem struct {
	points    []int
	split     int // points before it are in group 0
	u, lo, hi []float64
	gradient  []float64
	exact     bool // it holds every free point, for the active-set method

	matrix  Matrix
	columns [][]float64
	storage []float64
	chosen  []bool
}

func (b *subproblem) span(group int) (from, to int) {
	if group == 0 {
		return 0, b.split
	}
	return b.split, len(b.points)
}

func (b *subproblem) group(t int) int {
	if t < b.split {
		return 0
	}
	return 1
}

func (b *subproblem) free(t int) bool { return b.u[t] > b.lo[t] && b.u[t] < b.hi[t] }

func (b *subproblem) countFree() (count int) {
	for t := range b.u {
		if b.free(t) {
			count++
		}
	}
	return count
}

// column returns D between the subproblem's point t and all its points.
func (b *subproblem) column(t int) []float64 {
	if b.columns[t] == nil {
		size, used := len(b.points), len(b.storage)
		if used+size > cap(b.storage) {
			b.storage, used = make([]float64, 0, max(2*cap(b.storage), 8*size)), 0
		}
		b.storage = b.storage[:used+size]
		column, whole := b.storage[used:], b.matrix.Column(b.points[t])
		for k, i := range b.points {
			column[k] = whole[i]
		}
		b.columns[t] = column
	}
	return b.columns[t]
}

// store hands the new weights back, and notes their change.
func (b *subproblem) store(s *solver) {
	for t, i := range b.points {
		s.change[i], s.u[i] = b.u[t]-s.u[i], b.u[t]
	}
}

// choose sets up the next subproblem, unless the largest violation of
// optimality, which it returns, is within tolerance.
func (s *solver) choose(tolerance float64) (violation float64) {
	lowest, highest := [2]float64{math.Inf(1), math.Inf(1)}, [2]float64{math.Inf(-1), math.Inf(-1)}
	free := 0
	for i, u := range s.u {
		g, gradient := s.Group(i), s.values[i]-s.Target(i)
		if gradient < lowest[g] && u < s.hi[i] {
			lowest[g] = gradient
		}
		if gradient > highest[g] && u > s.lo[i] {
			highest[g] = gradient
		}
		if u != 0 && u > s.lo[i] && u < s.hi[i] {
			free++
		}
	}
	violation = max(highest[0]-lowest[0], highest[1]-lowest[1])
	if violation <= tolerance {
		return violation
	}
	b := &s.sub
	b.exact = s.wantsFactor(free)
	b.points, b.matrix = b.points[:0], s.Matrix
	if b.chosen == nil {
		b.chosen = make([]bool, len(s.u))
	}
	// The free points are coupled tightly, so a few are best moved all together.
	allFree := b.exact || free <= 4*batch
	for g := range 2 {
		from := len(b.points)
		if highest[g] > math.Inf(-1) {
			s.chooseGroup(g, lowest[g], highest[g], allFree, batch+free/8)
		}
		slices.Sort(b.points[from:])
		if g == 0 {
			b.split = len(b.points)
		}
	}
	b.u, b.lo, b.hi, b.gradient = b.u[:0], b.lo[:0], b.hi[:0], b.gradient[:0]
	for _, i := range b.points {
		b.u, b.lo, b.hi = append(b.u, s.u[i]), append(b.lo, s.lo[i]), append(b.hi, s.hi[i])
		b.gradient, b.chosen[i] = append(b.gradient, s.values[i]-s.Target(i)), false
	}
	b.columns, b.storage = slices.Grow(b.columns[:0], len(b.points))[:len(b.points)], b.storage[:0]
	clear(b.columns)
	return violation
}

// chooseGroup takes the count points most eager to rise, and the same to fall.
func (s *solver) chooseGroup(g int, lowest, highest float64, allFree bool, count int) {
	b := &s.sub
	take := func(i int) {
		if !b.chosen[i] {
			b.points, b.chosen[i] = append(b.points, i), true
		}
	}
	// Points just short of violating will soon start to.
	margin := max(highest-lowest, 0) / 2
	if s.items == nil {
		s.items = make([]vec.Keyed, 2*len(s.u))
	}
	rising, falling := s.items[:0], s.items[len(s.u):len(s.u)]
	for i, u := range s.u {
		if s.Group(i) != g {
			continue
		}
		gradient, canRise, canFall := s.values[i]-s.Target(i), u < s.hi[i], u > s.lo[i]
		if allFree && canRise && canFall {
			take(i)
			continue
		}
		if canRise && gradient <= highest+margin {
			rising = append(rising, vec.Keyed{Key: gradient, Index: i})
		}
		if canFall && gradient >= lowest-margin {
			falling = append(falling, vec.Keyed{Key: -gradient, Index: i})
		}
	}
	for _, items := range [][]vec.Keyed{rising, falling} {
		for _, item := range vec.Smallest(items, count) {
			take(item.Index)
		}
	}
}
