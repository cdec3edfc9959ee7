package dataset

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/metricmargin/metricmargin/core/message"
)

// readCondensed reads the n(n−1)/2 distances above the diagonal, row by row, as SciPy's
// pdist and R's dist hold them: one on each line, or all on one. It looks like a
// single coordinate, so it takes a flag or n labels to prove it.
func readCondensed(src source, o Options) (*Dataset, bool, error) {
	sample := slices.DeleteFunc(firstRecords(src.head, wholeLines, sampleRows), record.isComment)
	titles := slices.IndexFunc(sample, func(r record) bool { return strings.IndexFunc(r.cell(0), unicode.IsLetter) != 0 })
	if o.Header == "yes" {
		titles = max(titles, 1)
	}
	if titles < 0 || titles >= len(sample) || o.Kind == "" && o.Labels == nil {
		return nil, false, nil
	}
	first, sep := sample[titles].line, wholeLines
	if sample = sample[titles:]; len(sample) == 1 && o.Like == nil {
		sep, _ = chooseSeparator(sample[0].cell(0), o)
	} else if len(sample) < 3 || count(column(sample, 0), isLoneNumber) <= len(sample)*2/3 {
		sep = 0
	}
	if sep == 0 {
		return nil, false, nil
	}
	numbers, err := newNumberReader(filter(firstRecords(src.head, sep, sampleRows), func(r record) bool { return r.line >= first }), sep, o)
	if err != nil {
		return nil, o.Kind != "", err
	}
	limit := o.limits().Matrix
	src.allowLines(limit * limit / 2)
	var values []float64
	last := first
	for r, err := range records(src.text(), sep) {
		for j := 0; err == nil && j < r.extent() && r.line >= first && !r.isComment(); j++ {
			var x float64
			x, err = numbers.read(r.cells[j], r.line, j)
			values, last = append(values, x), r.line
		}
		if len(values) > limit*(limit-1)/2 {
			err = errMatrixLimit(limit)
		}
		if err != nil {
			return nil, o.Kind != "", err
		}
	}
	n := int(1+math.Sqrt(float64(1+8*len(values)))) / 2
	switch labels := len(o.labels); {
	case o.Kind == "" && (n < 4 || n*(n-1)/2 != len(values) || labels != n && labels != n+1):
		return nil, false, nil
	case n < 2 || n*(n-1)/2 != len(values):
		return nil, true, message.New("dataset.condensed", "A condensed matrix of n points has n(n−1)/2 numbers, such as {fewer} or {more}, but this file has {count}.",
			"fewer", n*(n-1)/2, "more", n*(n+1)/2, "count", len(values))
	}
	d := &Dataset{Rounding: numbers.rounding(), Report: Report{DecimalComma: numbers.comma, Titles: titles}}
	for i, rest := 0, values; i < n; i, rest = i+1, rest[n-1-i:] {
		row := emptyRow(n)
		copy(row[i+1:], rest)
		d.Matrix, d.Lines = append(d.Matrix, row), append(d.Lines, min(first+len(values)-len(rest), last))
	}
	return d, true, d.completeMatrix(o)
}

// isLoneNumber does not take a triangle's row, such as 340 560, for a number in groups of three.
func isLoneNumber(line string) bool {
	return !isText(line) && !strings.Contains(line, " ") && strings.Count(line, ",") < 2
}
