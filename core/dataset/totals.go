package dataset

import (
	"maps"
	"math"
	"slices"

	"github.com/metricmargin/metricmargin/core/message"
)

// sums adds rows up as a spreadsheet does, passing over missing values.
type sums struct {
	total, filled []float64
	rows          int
}

func newSums(width int) *sums {
	return &sums{total: make([]float64, width), filled: make([]float64, width)}
}

func (s *sums) add(rows ...[]float64) *sums {
	for _, row := range rows {
		for j, x := range row {
			if !math.IsNaN(x) {
				s.total[j], s.filled[j] = s.total[j]+x, s.filled[j]+1
			}
		}
		s.rows++
	}
	return s
}

// explain is true if every cell of row is the sum of its column or, where means count, its mean.
func (s *sums) explain(row []float64, means bool) bool {
	const printing, arithmetic = 1e-3, 1e-9
	for j, x := range row {
		near := func(y float64) bool { return math.Abs(x-y) <= printing*math.Abs(x)+arithmetic }
		if !near(s.total[j]) && (!means || !near(s.total[j]/s.filled[j])) {
			return false
		}
	}
	return s.rows > 1 && slices.ContainsFunc(row, func(x float64) bool { return x != 0 })
}

// findTotals returns the rows that sum up others. Arithmetic proves them; a row comes
// under suspicion by a word such as "Total", or as the first or last and a class to itself.
func (d *Dataset) findTotals(o Options) (map[int]bool, error) {
	const enough = 4 // rows, for a sum to be no coincidence
	counts, n, width := tally(d.Labels), d.Len(), len(d.Vectors[0])
	worded := make(map[string]bool)
	var singles []string // the ordinary classes of one row
	for label, rows := range counts {
		worded[label] = isTotalName(label)
		if rows == 1 && !worded[label] && label != "" {
			singles = append(singles, label)
		}
	}
	totals := make(map[int]bool)
	above, group, added := newSums(width), newSums(width), 0
	for i, row := range d.Vectors {
		label := record{cells: d.Labels}.cell(i)
		alone := counts[label] == 1 && len(counts) > 2
		byWord := worded[label] || d.Names != nil && (alone || i == n-1) && isTotalName(d.Names[i])
		if !byWord && (!alone || n <= enough || i > 0 && i < n-1) || slices.Contains(o.Classes, label) {
			continue
		}
		above.add(d.Vectors[added:i]...)
		group.add(d.Vectors[added:i]...)
		added = i
		switch {
		case above.explain(row, byWord) || group.explain(row, byWord) || i == 0 && newSums(width).add(d.Vectors[1:]...).explain(row, byWord):
			totals[i], group, added = true, newSums(width), i+1
		case (byWord || above.explain(row, true)) && alone && (singles == nil || slices.Equal(singles, []string{label})) && !hasNaN(row) && !o.Unlabelled && len(o.Classes) == 0:
			return nil, message.New("dataset.which_total", "Line {line}, the only one of class “{label}”, may sum up the other rows. Remove it, or choose the classes to keep (--classes).",
				"line", d.Lines[i], "label", brief(label))
		}
	}
	// A class may be named "total" or "average", and one of its rows be a sum by chance.
	proved := tally(pick(d.Labels, slices.Collect(maps.Keys(totals))))
	maps.DeleteFunc(totals, func(i int, _ bool) bool {
		return d.Labels != nil && worded[d.Labels[i]] && proved[d.Labels[i]] < counts[d.Labels[i]]
	})
	return totals, nil
}
