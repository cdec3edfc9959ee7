package plot

import (
	"math"

	"github.com/metricmargin/metricmargin/core/geom"
	"github.com/metricmargin/metricmargin/core/margin"
	"github.com/metricmargin/metricmargin/core/metric"
)

// prunable says whether prunedValues can stand in for m.Values.
func prunable(m *margin.Model[vector]) bool {
	return m.Machine == margin.Nearest && metric.TraitsOf(m.Metric).Metric
}

// prunedValues is m.Values for the nearest neighbour, which would otherwise measure
// from every point to every place. It halves the places again and again, and keeps for
// each part only the points that the triangle inequality lets be nearest.
func prunedValues(m *margin.Model[vector], xs []vector) []float64 {
	p := pruner{xs: append([]vector(nil), xs...), order: make([]int, len(xs)), values: make([]float64, len(xs))}
	for i := range p.order {
		p.order[i] = i
	}
	p.distances = make([]float64, max(len(xs), len(m.Points)))
	if len(xs) > 0 {
		p.evaluate(*m, 0, len(xs))
	}
	return p.values
}

type pruner struct {
	xs        []vector // rearranged, so that each part is a run
	order     []int    // where each of xs came from
	values    []float64
	distances []float64
}

func (p *pruner) evaluate(m margin.Model[vector], from, to int) {
	const worthSplitting = 3000 // distances
	box := geom.Rect{Min: geom.Point{X: math.Inf(1), Y: math.Inf(1)}, Max: geom.Point{X: math.Inf(-1), Y: math.Inf(-1)}}
	for _, x := range p.xs[from:to] {
		box = box.With(geom.Point{X: x[0], Y: x[1]})
	}
	centre := vector{(box.Min.X + box.Max.X) / 2, (box.Min.Y + box.Max.Y) / 2}
	p.prune(&m, centre, p.xs[from:to])
	if (to-from)*len(m.Points) > worthSplitting {
		axis := 0
		if size := box.Max.Sub(box.Min); size.Y > size.X {
			axis = 1
		}
		if middle := p.partition(from, to, axis, centre[axis]); middle > from && middle < to {
			p.evaluate(m, from, middle)
			p.evaluate(m, middle, to)
			return
		}
	}
	for i, value := range m.Values(p.xs[from:to]) {
		p.values[p.order[from+i]] = value
	}
}

// prune drops the points that are farther from centre than the nearest of their class
// by more than twice the reach of xs. An undefined distance drops nothing.
func (p *pruner) prune(m *margin.Model[vector], centre vector, xs []vector) {
	reach, distances := 0.0, p.distances[:len(xs)]
	metric.Bind(m.Metric, xs).Distances(distances, centre)
	for _, d := range distances {
		if math.IsNaN(d) {
			return
		} else if d > reach {
			reach = d
		}
	}
	distances = p.distances[:len(m.Points)]
	metric.Bind(m.Metric, m.Points).Distances(distances, centre)
	least := [2]float64{math.Inf(1), math.Inf(1)} // by class: Coef is −1 or +1
	for k, d := range distances {
		if side := int(m.Coef[k]+1) / 2; d < least[side] {
			least[side] = d
		}
	}
	points, coef := make([]vector, 0, len(distances)), make([]float64, 0, len(distances))
	for k, d := range distances {
		if !(d > (least[int(m.Coef[k]+1)/2]+2*reach)*(1+1e-9)) {
			points, coef = append(points, m.Points[k]), append(coef, m.Coef[k])
		}
	}
	m.Points, m.Coef = points, coef
}

func (p *pruner) partition(from, to, axis int, pivot float64) int {
	for i := from; i < to; i++ {
		if p.xs[i][axis] < pivot {
			p.xs[i], p.xs[from] = p.xs[from], p.xs[i]
			p.order[i], p.order[from] = p.order[from], p.order[i]
			from++
		}
	}
	return from
}
