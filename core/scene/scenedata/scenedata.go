// Package scenedata moves points between files and scenes. It stands apart from
// package scene so that showing a scene does not link the readers.
package scenedata

import (
	"strconv"

	"github.com/metricmargin/metricmargin/core/dataset"
	"github.com/metricmargin/metricmargin/core/scene"
)

// From returns the points of d, sharing their memory. Scaling, which may be nil, is
// the one that was applied to them.
func From(d *dataset.Dataset, scaling *dataset.Scaling) scene.Data {
	data := scene.Data{Points: d.Vectors, Strings: d.Strings, Matrix: d.Matrix, Rounding: d.Rounding, Scaling: (*scene.Scaling)(scaling)}
	data.Induced = d.Layout.Kind == dataset.Kernel
	if data.Points == nil {
		data.Points = [][]float64{}
	} else {
		data.Columns = d.Layout.Columns
	}
	for i, name := range d.Names {
		if !isRowNumber(name, d.Rows[i]) {
			data.Names = d.Names
			break
		}
	}
	data.SetLabels(d.Labels)
	return data
}

// isRowNumber is true of a name that says nothing, and would only lengthen a link.
func isRowNumber(name string, row int) bool {
	return name == strconv.Itoa(row) || name == strconv.Itoa(row+1)
}

// Unscaled returns the points of a scene in the units of the file that they came from.
func Unscaled(data *scene.Data) *dataset.Dataset {
	d := &dataset.Dataset{Labels: data.LabelNames(), Layout: dataset.Layout{Columns: data.Columns}}
	if len(data.Names) > 0 {
		d.Names = data.Names
	}
	switch {
	case len(data.Strings) > 0:
		d.Strings = data.Strings
	case len(data.Matrix) > 0:
		d.Matrix = data.Matrix
	default:
		d.Vectors = (*dataset.Scaling)(data.Scaling).Undo(data.Points)
	}
	return d
}
