package dataset

import (
	"hash/maphash"
	"math"
	"slices"

	"github.com/metricmargin/metricmargin/core/internal/vec"
)

// findLeaks reports what would make held-out errors look better than they are.
func (d *Dataset) findLeaks() {
	const enoughToTell, manyCopies = 10, 0.1
	if d.Len() < enoughToTell || d.Matrix != nil {
		return
	}
	if copies := d.countCopies(); float64(copies) >= max(2, manyCopies*float64(d.Len())) {
		d.Report.Copies = copies
	}
	// A class of one point is apart from most others in any column.
	if classes := d.Report.Classes; len(d.Report.Columns) > 1 && count(classes, func(c Class) bool { return c.Points > 1 }) > 1 {
		d.Report.Decisive = filter(mapped(vec.Indices(len(d.Report.Columns)), d.decisiveColumn()), func(name string) bool { return name != "" })
	}
}

// countCopies counts the points that equal an earlier one, by 64-bit hashes.
func (d *Dataset) countCopies() int {
	seed := maphash.MakeSeed()
	hashes := slices.Concat(mapped(d.Strings, func(s string) uint64 { return maphash.String(seed, s) }), mapped(d.Vectors, func(v []float64) (hash uint64) {
		for _, x := range v {
			hash = (hash ^ math.Float64bits(x+0)) * 0x9e3779b97f4a7c15
			hash ^= hash >> 32
		}
		return hash
	}))
	slices.Sort(hashes)
	return d.Len() - len(slices.Compact(hashes))
}

// decisiveColumn returns a function that names a column if no two classes' ranges meet in it.
func (d *Dataset) decisiveColumn() func(j int) string {
	class := mapped(d.Labels, func(label string) int {
		c, _ := slices.BinarySearch(d.Layout.Classes, label)
		return c
	})
	return func(j int) string {
		k := len(d.Layout.Classes)
		low, high := slices.Repeat([]float64{math.Inf(1)}, k), slices.Repeat([]float64{math.Inf(-1)}, k)
		for i, v := range d.Vectors {
			c := class[i]
			if v[j] >= low[c] && v[j] <= high[c] {
				continue
			}
			low[c], high[c] = min(low[c], v[j]), max(high[c], v[j])
			for other := range k {
				if other != c && low[c] <= high[other] && low[other] <= high[c] {
					return ""
				}
			}
		}
		return d.Report.Columns[j]
	}
}
