package qp

import "math"

// state is signed weights in their box, with the objective's gradient.
type state struct {
	u, lo, hi, gradient []float64
	// leeway is the rounding error that a far point's gradient has beyond the others'.
	leeway []float64
	// rise is leeway where a weight can rise and else +∞; fall is −leeway or −∞. Adding
	// them to the gradient rules points out of a search without a branch.
	rise, fall []float64
}

func (w *state) resize(n int) {
	arrays := []*[]float64{&w.u, &w.lo, &w.hi, &w.gradient, &w.leeway, &w.rise, &w.fall}
	if cap(w.u) < n {
		store := make([]float64, len(arrays)*n)
		for k, array := range arrays {
			*array = store[k*n : k*n : (k+1)*n]
		}
	}
	for _, array := range arrays {
		*array = (*array)[:n]
	}
}

func (w *state) set(i int, u float64) {
	w.u[i], w.rise[i], w.fall[i] = u, w.leeway[i], -w.leeway[i]
	if u >= w.hi[i] {
		w.rise[i] = math.Inf(1)
	}
	if u <= w.lo[i] {
		w.fall[i] = math.Inf(-1)
	}
}

// move changes a weight, landing exactly on a bound that it reaches.
func (w *state) move(i int, step float64) {
	switch {
	case step >= w.hi[i]-w.u[i]:
		w.set(i, w.hi[i])
	case step <= w.lo[i]-w.u[i]:
		w.set(i, w.lo[i])
	default:
		w.set(i, w.u[i]+step)
	}
}

func (w *state) free(i int) bool { return w.lo[i] < w.u[i] && w.u[i] < w.hi[i] }

// extremes is the point most eager to rise, and the one most eager to fall.
// At an optimum the first's gradient is not below the second's.
type extremes struct {
	lowest, highest float64
	rising, falling int
}

func noExtremes() extremes { return extremes{math.Inf(1), math.Inf(-1), -1, -1} }

func (e extremes) violation() float64 { return e.highest - e.lowest }

func (w *state) extremesOf(from, to int) extremes {
	e, gradient := noExtremes(), w.gradient[from:to]
	rise, fall := w.rise[from:to][:len(gradient)], w.fall[from:to][:len(gradient)]
	for t, g := range gradient {
		if up := g + rise[t]; up < e.lowest {
			e.lowest, e.rising = up, from+t
		}
		if down := g + fall[t]; down > e.highest {
			e.highest, e.falling = down, from+t
		}
	}
	return e
}
