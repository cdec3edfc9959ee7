// Package plane solves a Normalised program.Program for points of the plane
// under any norm, known only by its values.
//
// The differences between the two shrunken hulls fill a convex polygon, and the
// optimum is its point nearest the origin. The solver builds only the part of
// that polygon around the answer, one supporting line at a time.
package plane

import (
	"math"
	"slices"

	"github.com/metricmargin/metricmargin/core/geom"
	"github.com/metricmargin/metricmargin/core/internal/vec"
	"github.com/metricmargin/metricmargin/core/margin/internal/program"
)

// Problem is a set of points, best centred on the origin, and a norm.
type Problem struct {
	*program.Program
	Points []geom.Point
	Norm   Norm
}

// Solution holds the weights, and the direction w as Coef.
type Solution struct {
	program.Iterate
	Outcome program.Outcome
	Norm    float64
	// Fan holds the two extreme optimal directions, if they differ.
	Fan []geom.Point
}

// corner is a corner of the polygon, with what is known of the edge that follows it.
type corner struct {
	at      geom.Point
	outward geom.Point // a direction in which it is furthest
	along   float64    // where on the edge the norm is least, from 0 to 1
	least   float64    // that norm; NaN until measured
	final   bool       // the edge is the polygon's own
}

type solver struct {
	Problem
	corners []corner // counter-clockwise
	extent  float64
	values  []float64
}

// Solve finds an optimum. Of several directions it takes the shortest, and of
// several nearest points the middle one.
func Solve(p Problem) Solution {
	s := &solver{Problem: p, values: make([]float64, len(p.Points))}
	for _, q := range p.Points {
		s.extent = max(s.extent, math.Abs(q.X), math.Abs(q.Y))
	}
	for _, outward := range []geom.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
		c := s.furthest(outward)
		if !slices.ContainsFunc(s.corners, func(other corner) bool { return s.same(c.at, other.at) }) {
			s.corners = append(s.corners, c)
		}
	}
	for {
		if x := s.aroundOrigin(); x != nil {
			return Solution{Iterate: program.Iterate{X: x, Coef: []float64{0, 0}}, Outcome: program.AtFloor}
		}
		best, open := s.nearestEdges()
		switch {
		case s.corners[best].least <= p.Floor:
			return s.solution(best, program.AtFloor)
		case p.Observe != nil:
			p.Observe(func() program.Iterate { return s.solution(best, program.Interrupted).Iterate })
		}
		if open < 0 {
			if s.straighten() {
				continue
			}
			return s.solution(best, program.Optimal)
		}
		if !p.Meter.Iterate(20 * len(p.Points)) {
			return s.solution(best, program.Interrupted)
		}
		s.refine(open)
	}
}

func (s *solver) same(a, b geom.Point) bool {
	return math.Abs(a.X-b.X)+math.Abs(a.Y-b.Y) <= 1e-13*s.extent
}

func (s *solver) next(k int) int { return (k + 1) % len(s.corners) }

func (s *solver) edge(k int) (from, span geom.Point) {
	return s.corners[k].at, s.corners[s.next(k)].at.Sub(s.corners[k].at)
}

func (s *solver) weights(outward geom.Point) []float64 {
	for i, q := range s.Points {
		s.values[i] = -outward.Dot(q)
	}
	x, _ := s.Extreme(s.values)
	return x
}

func (s *solver) furthest(outward geom.Point) corner {
	var x, y vec.Sum
	for i, weight := range s.weights(outward) {
		if weight != 0 {
			x.Add(s.Sign[i] * weight * s.Points[i].X)
			y.Add(s.Sign[i] * weight * s.Points[i].Y)
		}
	}
	return corner{at: geom.Point{X: x.Value(), Y: y.Value()}, outward: outward, least: math.NaN()}
}

// mix returns the weights of a combination of corners.
func (s *solver) mix(corners []int, shares ...float64) []float64 {
	x := make([]float64, len(s.Points))
	vec.Combine(x, shares, func(k int) []float64 { return s.weights(s.corners[corners[k]].outward) })
	return x
}

// aroundOrigin returns weights for the origin, if three corners surround it.
func (s *solver) aroundOrigin() []float64 {
	a := s.corners[0].at
	for k := 1; k+1 < len(s.corners); k++ {
		b, c := s.corners[k].at, s.corners[k+1].at
		u, v, w := b.Cross(c), c.Cross(a), a.Cross(b)
		// In a thinner triangle the shares would be rounding errors.
		if area := u + v + w; min(u, v, w) >= 0 && area > 1e-8*s.extent*math.Sqrt(max(a.Dot(a), b.Dot(b), c.Dot(c))) {
			return s.mix([]int{0, k, k + 1}, u/area, v/area, w/area)
		}
	}
	return nil
}

// nearestEdges returns the edge nearest the origin, and one as near that may not
// be final, or −1.
func (s *solver) nearestEdges() (best, open int) {
	for k := range s.corners {
		if c := &s.corners[k]; math.IsNaN(c.least) {
			c.along, c.least = s.Norm.leastOn(s.edge(k))
		}
		if s.corners[k].least < s.corners[best].least {
			best = k
		}
	}
	return best, slices.IndexFunc(s.corners, func(c corner) bool {
		return !c.final && c.least <= s.corners[best].least*(1+2*program.TieTolerance)
	})
}

// refine adds the corner that lies beyond edge k, or finds that none does.
func (s *solver) refine(k int) {
	from, span := s.edge(k)
	outward := geom.Point{X: span.Y, Y: -span.X}
	c := s.furthest(outward)
	if outward.Dot(c.at.Sub(from)) <= 1e-14*s.extent*math.Hypot(span.X, span.Y) || s.same(c.at, from) || s.same(c.at, from.Add(span)) {
		s.corners[k].final = true
		return
	}
	s.corners[k].least = math.NaN()
	s.corners = slices.Insert(s.corners, k+1, c)
}

// straighten removes a false corner, one in the middle of an edge, if there is one.
func (s *solver) straighten() bool {
	for k := range s.corners {
		_, first := s.edge(k)
		_, second := s.edge(s.next(k))
		whole := first.Add(second)
		if s.corners[k].final && s.corners[s.next(k)].final && first.Dot(second) > 0 &&
			math.Abs(first.Cross(second)) <= 1e-14*s.extent*math.Hypot(whole.X, whole.Y) {
			s.corners[k].least = math.NaN()
			s.corners = slices.Delete(s.corners, s.next(k), s.next(k)+1)
			return true
		}
	}
	return false
}

func (s *solver) solution(best int, outcome program.Outcome) Solution {
	c := s.corners[best]
	solution := Solution{Outcome: outcome, Norm: c.least}
	if outcome == program.AtFloor {
		solution.X, solution.Coef = s.mix([]int{best, s.next(best)}, 1-c.along, c.along), []float64{0, 0}
		return solution
	}
	// Near a corner two edges tie, and the flatter one holds the whole tie.
	along, length := c.along, -1.0
	for k, other := range s.corners {
		if other.least > c.least*(1+1e-12) {
			continue
		}
		from, span := s.edge(k)
		middle, share := s.Norm.middleOfLeast(from, span, other.along, c.least)
		if reach := share * math.Hypot(span.X, span.Y); reach > length {
			best, along, length = k, middle, reach
		}
	}
	solution.X = s.mix([]int{best, s.next(best)}, 1-along, along)
	from, span := s.edge(best)
	w := geom.Point{X: span.Y, Y: -span.X}
	if w.Dot(from) < 0 {
		w = w.Scale(-1)
	}
	for _, k := range []int{best, s.next(best)} {
		if s.Norm(s.corners[k].at) <= c.least*(1+program.TieTolerance) && length <= 1e-4*c.least*s.extent/s.Scale {
			w, solution.Fan = s.atCorner(k)
		}
	}
	solution.Coef = []float64{w.X, w.Y}
	return solution
}

// atCorner returns the shortest direction that supports both the polygon and the
// norm's ball at corner k, and the ends of the range of such directions.
func (s *solver) atCorner(k int) (w geom.Point, fan []geom.Point) {
	v := s.corners[k].at
	across := geom.Point{X: -v.Y, Y: v.X}
	across = across.Scale(s.Norm(v) / s.Norm(across))
	// direction(t)·v = 1 and direction(t)·across = t, so t = 0 is the shortest.
	straight, tilt := v.Scale(1/v.Dot(v)), across.Scale(1/across.Dot(across))
	direction := func(t float64) geom.Point { return straight.Add(tilt.Scale(t)) }
	low, high := s.Norm.slopes(v, across)
	for _, neighbour := range []int{s.next(k), (k + len(s.corners) - 1) % len(s.corners)} {
		span := s.corners[neighbour].at.Sub(v)
		if rate := tilt.Dot(span); rate > 0 {
			low, high = max(low, -straight.Dot(span)/rate), max(high, -straight.Dot(span)/rate)
		} else if rate < 0 {
			low, high = min(low, -straight.Dot(span)/rate), min(high, -straight.Dot(span)/rate)
		}
	}
	if high-low > 1e-6 {
		fan = []geom.Point{direction(low), direction(high)}
	}
	return direction(min(max(0, low), high)), fan
}
