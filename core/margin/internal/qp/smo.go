package qp

import "math"

// smo moves weight between two points at a time, chosen by the second-order
// rule of Fan, Chen and Lin. It reports whether the violation fell to goal, and
// whether the meter let it end by itself.
func (s *solver) smo(goal float64) (reached, finished bool) {
	b := &s.sub
	size := len(b.points)
	for range 2*size + 16 {
		i, violation := b.mostEager()
		if violation <= goal {
			return true, true
		}
		s.debt += 12 * size
		if !s.proceed(12 * size) {
			return false, false
		}
		first := b.column(i)
		j := b.partner(i, first, s.factor.ridge)
		second := b.column(j)
		step := min((b.gradient[j]-b.gradient[i])/(max(first[j], 0)+s.factor.ridge), b.hi[i]-b.u[i], b.u[j]-b.lo[j])
		b.move(i, step)
		b.move(j, -step)
		gradient, half := b.gradient[:len(first)], step/2
		second = second[:len(first)]
		for t, d := range first {
			gradient[t] += half * (second[t] - d)
		}
	}
	return false, true
}

// mostEager returns the point to rise in the group with the largest violation.
func (b *subproblem) mostEager() (point int, violation float64) {
	e := b.extremesOf(b.span(0))
	if other := b.extremesOf(b.span(1)); other.violation() > e.violation() {
		e = other
	}
	return e.rising, e.violation()
}

// partner returns the point whose fall, as i rises, gains most.
func (b *subproblem) partner(i int, column []float64, ridge float64) (point int) {
	from, to := b.span(b.group(i))
	level, gain := b.gradient[i], 0.0
	gradient := b.gradient[from:to]
	fall, column := b.fall[from:to][:len(gradient)], column[from:to][:len(gradient)]
	for t, g := range gradient {
		slope := g - level
		if curvature := math.Abs(column[t]) + ridge; slope*math.Abs(slope)+fall[t] > gain*curvature {
			point, gain = from+t, slope*slope/curvature
		}
	}
	return point
}
