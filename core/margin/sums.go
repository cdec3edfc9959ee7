package margin

import (
	"math"

	"github.com/metricmargin/metricmargin/core/internal/vec"
	"github.com/metricmargin/metricmargin/core/metric"
)

// centredAxes returns each coordinate of the points, less the middle of its
// range, and those middles. Centring keeps sums accurate far from the origin.
func centredAxes(points [][]float64) (axes [][]float64, centre []float64) {
	n, dim := len(points), len(points[0])
	axes, centre = make([][]float64, dim), make([]float64, dim)
	store := make([]float64, n*dim)
	for k := range axes {
		low, high := points[0][k], points[0][k]
		for _, p := range points {
			if p[k] < low {
				low = p[k]
			} else if p[k] > high {
				high = p[k]
			}
		}
		axes[k], centre[k] = store[k*n:(k+1)*n], low/2+high/2
		for i, p := range points {
			axes[k][i] = p[k] - centre[k]
		}
	}
	return axes, centre
}

// weightedSum returns Σ weights[i]·values[i], without the error that grows with
// the number of terms.
func weightedSum(weights, values []float64) float64 {
	var sum vec.Sum
	for i, weight := range weights {
		if weight != 0 {
			sum.Add(weight * values[i])
		}
	}
	return sum.Value()
}

// euclidean is a set of points under L2, whose embedding is known.
type euclidean struct {
	points  [][]float64
	axes    coordinates
	squares []float64
	support []int
}

func newEuclidean(points [][]float64) *euclidean {
	e := &euclidean{points: points, squares: make([]float64, len(points))}
	e.axes, _ = centredAxes(points)
	for _, axis := range e.axes {
		for i, x := range axis {
			e.squares[i] += x * x
		}
	}
	return e
}

// gather writes d²(point i, point others[k]) to dst[k].
func (e *euclidean) gather(dst []float64, i int, others []int) {
	if len(e.axes) == 2 {
		xs, ys := e.axes[0], e.axes[1][:len(e.axes[0])]
		for k, other := range others {
			dx, dy := xs[other]-xs[i], ys[other]-ys[i]
			dst[k] = dx*dx + dy*dy
		}
		return
	}
	for k, other := range others {
		dst[k] = vec.SquaredDistance(e.points[i], e.points[other])
	}
}

// combination returns Σ weights[i]·point i, about the points' centre.
func (e *euclidean) combination(weights []float64) []float64 {
	sum := make([]float64, len(e.axes))
	e.axes.AddRows(sum, weights)
	return sum
}

// sums adds Σ weights[i]·d²(point i, ·) to dst in linear time, by expanding the square.
func (e *euclidean) sums(dst, weights []float64) {
	e.support = appendNonZero(e.support[:0], weights)
	if len(e.support) == 0 {
		return
	}
	sum := func(values []float64) float64 {
		var sum vec.Sum
		for _, i := range e.support {
			sum.Add(weights[i] * values[i])
		}
		return sum.Value()
	}
	cross := make([]float64, len(e.axes))
	for k, axis := range e.axes {
		cross[k] = -2 * sum(axis)
	}
	var total vec.Sum
	for _, i := range e.support {
		total.Add(weights[i])
	}
	constant, factor := sum(e.squares), total.Value()
	for i, square := range e.squares {
		dst[i] += constant + factor*square
	}
	vec.Combine(dst, cross, e.axes.Column)
}

// taxicab is a set of points under a distance that is a sum over axes of |a − b|:
// L1, or in the plane L∞ with the axes turned by 45°.
type taxicab struct {
	points [][]float64
	turned bool

	axes   [][]float64
	centre []float64
	order  [][]int // of the points along each axis
}

// newTaxicab returns nil for other distances.
func newTaxicab(m any, points [][]float64) *taxicab {
	p, dim := metric.TraitsOf(m).P, len(points[0])
	if p == 1 || p > 0 && dim == 1 || math.IsInf(p, 1) && dim == 2 {
		return &taxicab{points: points, turned: p != 1 && dim == 2}
	}
	return nil
}

func (t *taxicab) prepare() {
	if t.axes != nil {
		return
	}
	t.axes, t.centre = centredAxes(t.points)
	if t.turned {
		for i, x := range t.axes[0] {
			y := t.axes[1][i]
			t.axes[0][i], t.axes[1][i] = (x+y)/2, (x-y)/2
		}
	}
	line := make([][]float64, len(t.points))
	for _, axis := range t.axes {
		for i := range axis {
			line[i] = axis[i : i+1]
		}
		order, _ := sortedRows(line)
		t.order = append(t.order, order)
	}
}

// profile writes to dst[j] the sum Σ weights[i]·|axis[i] − axis[j]| on axis k.
func (t *taxicab) profile(dst []float64, k int, weights []float64) {
	axis := t.axes[k]
	var slope, offset vec.Sum // of the linear piece in which the sweep stands
	for i, weight := range weights {
		if weight != 0 {
			slope.Add(-weight)
			offset.Add(weight * axis[i])
		}
	}
	for _, j := range t.order[k] {
		if weight := weights[j]; weight != 0 {
			slope.Add(2 * weight)
			offset.Add(-2 * weight * axis[j])
		}
		dst[j] = slope.Value()*axis[j] + offset.Value()
	}
}

// sums adds Σ weights[i]·d(point i, ·) to dst in linear time.
func (t *taxicab) sums(dst, weights []float64) {
	t.prepare()
	profile := make([]float64, len(dst))
	for k := range t.axes {
		t.profile(profile, k, weights)
		vec.AddScaled(dst, 1, profile)
	}
}

// crossing returns the point that shares axis k with point at[k].
func (t *taxicab) crossing(at []int) []float64 {
	z := make([]float64, len(at))
	if t.turned && at[0] != at[1] {
		u, v := t.axes[0][at[0]], t.axes[1][at[1]]
		z[0], z[1] = u+v+t.centre[0], u-v+t.centre[1]
		return z
	}
	for k, i := range at {
		z[k] = t.points[i][k]
	}
	return z
}
