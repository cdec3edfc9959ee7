package metric

import (
	"math"

	"github.com/metricmargin/metricmargin/core/message"
)

// Row is a point known only by its distances to the points of a matrix.
type Row struct {
	// Index is the point's place in the matrix, or −1 for a new point.
	Index int `json:"index"`
	// Distances has one entry for each point of the matrix. A model needs only Index.
	Distances []float64 `json:"-"`
}

// Rows returns the points of a square matrix, sharing its memory.
func Rows(matrix [][]float64) []Row {
	rows := make([]Row, len(matrix))
	for i, distances := range matrix {
		rows[i] = Row{i, distances}
	}
	return rows
}

// Rounded reads distances from Rows whose entries may be off by this much: half
// of the last printed place.
type Rounded float64

// Precomputed reads exact distances from Rows.
const Precomputed Rounded = 0

// Distance looks one point up in the other's row. It is NaN between two new points.
func (Rounded) Distance(a, b Row) float64 {
	switch {
	case b.Index >= 0 && b.Index < len(a.Distances):
		return a.Distances[b.Index]
	case a.Index >= 0 && a.Index < len(b.Distances):
		return b.Distances[a.Index]
	case a.Index >= 0 && a.Index == b.Index:
		return 0
	}
	return math.NaN()
}

// Bind implements Binder.
func (Rounded) Bind(points []Row) Set[Row] { return rowSet(points) }

// SquaredError implements Inexact.
func (h Rounded) SquaredError(from Row, points []Row) []float64 {
	if h == 0 {
		return nil
	}
	errors := make([]float64, len(points))
	for i, p := range points {
		errors[i] = 2 * float64(h) * h.Distance(from, p)
	}
	return errors
}

// RoundedKernel reads distances that were induced by kernel values, each of which
// may be off by this much.
type RoundedKernel struct{ Rounded }

// SquaredError implements Inexact. The error of k(x,x) + k(y,y) − 2k(x,y) does not shrink with the distance.
func (h RoundedKernel) SquaredError(from Row, points []Row) []float64 {
	if h.Rounded == 0 {
		return nil
	}
	errors := make([]float64, len(points))
	for i, p := range points {
		if p.Index != from.Index {
			errors[i] = 4 * float64(h.Rounded)
		}
	}
	return errors
}

// Validate implements Validator.
func (Rounded) Validate(points []Row) error {
	need := 0
	for _, p := range points {
		need = max(need, p.Index+1)
	}
	for i, p := range points {
		if p.Distances != nil && len(p.Distances) < need {
			return &DomainError{message.New("metric.short_row", "Row {point} has {have} distances, but needs {need}.",
				"point", i+1, "have", len(p.Distances), "need", need), []int{i}}
		}
	}
	return nil
}

type rowSet []Row

func (s rowSet) Distances(dst []float64, from Row) {
	for i := range s {
		if k := s[i].Index; k >= 0 && k < len(from.Distances) {
			dst[i] = from.Distances[k]
		} else {
			dst[i] = Precomputed.Distance(from, s[i])
		}
	}
}
