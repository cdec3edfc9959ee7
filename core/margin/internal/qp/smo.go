package qp

import "math"

// smo moves weight between two points at a time, chosen by the second-order
// rule of Fan, Chen and Lin. It reports whether the violation fell to goal, and
// whether the meter let it end by itself.
func (s *solver) smo(goal float64) (reached, finished bool) {
	b := &s.sub
	size := len(b.points)
	for range 2*size + 16 {
		e := b.mostEager()
		i, violation := e.rising, e.violation()
		if !(violation > goal) { // as when no point can rise, or a gradient is NaN
			return true, true
		}
		s.debt += 12 * size
		if !s.proceed(12 * size) {
			return false, false
		}
		first := b.column(i)
		j := b.partner(e, first)
		second := b.column(j)
		step := min((b.gradient[j]-b.gradient[i])/max(first[j]+b.own[i]+b.own[j], b.ridge[i], b.ridge[j]), b.hi[i]-b.u[i], b.u[j]-b.lo[j])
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

// mostEager returns the extremes of the group with the largest violation.
func (b *subproblem) mostEager() extremes {
	e := b.extremesOf(b.span(0))
	if other := b.extremesOf(b.span(1)); other.violation() > e.violation() {
		return other
	}
	return e
}

// partner returns the point whose fall gains most as e.rising rises, given that one's column.
func (b *subproblem) partner(e extremes, column []float64) (point int) {
	from, to := b.span(b.group(e.rising))
	// Slopes are taken relative to the steepest, so that their squares cannot underflow.
	point, gain, perSlope, base := e.falling, 0.0, 1/e.violation(), b.own[e.rising]
	gradient := b.gradient[from:to]
	fall, own, column := b.fall[from:to][:len(gradient)], b.own[from:to][:len(gradient)], column[from:to][:len(gradient)]
	for t, g := range gradient {
		slope := (g + fall[t] - e.lowest) * perSlope
		if curvature := math.Abs(column[t] + own[t] + base); slope*math.Abs(slope) > gain*curvature {
			point, gain = from+t, slope*slope/curvature
		}
	}
	return point
}
