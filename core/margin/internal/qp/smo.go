package qp

import "math"

// smo moves weight between two points at a time, chosen by the second-order
// rule of Fan, Chen and Lin. It reports whether the violation fell to goal, and
// whether the meter let it end by itself.
func (s *solver) smo(goal float64) (reached, finished bool) {
	b := &s.sub
	size := len(b.points)
	for range 4*size + 16 {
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

// move changes a weight, landing exactly on a bound that it reaches.
func (b *subproblem) move(t int, step float64) {
	switch {
	case step >= b.hi[t]-b.u[t]:
		b.u[t] = b.hi[t]
	case step <= b.lo[t]-b.u[t]:
		b.u[t] = b.lo[t]
	default:
		b.u[t] += step
	}
}

// mostEager returns the point to rise in the group with the largest violation.
func (b *subproblem) mostEager() (point int, violation float64) {
	u, lo, hi := b.u[:len(b.gradient)], b.lo[:len(b.gradient)], b.hi[:len(b.gradient)]
	for g := range 2 {
		lowest, highest, at := math.Inf(1), math.Inf(-1), -1
		from, to := b.span(g)
		for t := from; t < to; t++ {
			gradient := b.gradient[t]
			if gradient < lowest && u[t] < hi[t] {
				lowest, at = gradient, t
			}
			if gradient > highest && u[t] > lo[t] {
				highest = gradient
			}
		}
		if highest-lowest > violation {
			point, violation = at, highest-lowest
		}
	}
	return point, violation
}

// partner returns the point whose fall, as i rises, gains most.
func (b *subproblem) partner(i int, column []float64, ridge float64) (point int) {
	from, to := b.span(b.group(i))
	level, gain := b.gradient[i], 0.0
	for t := from; t < to; t++ {
		slope := b.gradient[t] - level
		if curvature := math.Abs(column[t]) + ridge; slope*math.Abs(slope) > gain*curvature && b.u[t] > b.lo[t] {
			point, gain = t, slope*slope/curvature
		}
	}
	return point
}
