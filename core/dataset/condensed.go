package dataset

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/metricmargin/metricmargin/core/message"
)

// findCondensed returns the first rows of a single run of numbers: one on each line,
// perhaps after a row number, or all on one line. It is nil for any other file.
func findCondensed(src source, o Options) (sample []record, sep separator, indexed bool) {
	if t := narrowTable(src, o); t != nil && t.width == 2 && len(t.sample) > 2 && isCounting(column(t.sample, 0)) {
		return t.sample, t.separator, true
	}
	sample = slices.DeleteFunc(firstRecords(src.head, wholeLines, sampleRows), record.isComment)
	for titled := o.Header == "yes"; len(sample) > 0 && (titled || strings.IndexFunc(sample[0].cell(0), unicode.IsLetter) == 0); titled = false {
		sample = sample[1:]
	}
	switch {
	case len(sample) == 1 && o.Like == nil:
		if sep, err := chooseSeparator(sample[0].cell(0), o); err == nil {
			return filter(firstRecords(src.head, sep, sampleRows), func(r record) bool { return r.line == sample[0].line }), sep, false
		}
	case len(sample) > 2 && count(column(sample, 0), isLoneNumber) > len(sample)*2/3:
		return sample, wholeLines, false
	}
	return nil, 0, false
}

// readCondensed reads the n(n−1)/2 distances above the diagonal, row by row, as SciPy's pdist
// and R's dist hold them. They look like a single coordinate, so it takes a flag or n labels to prove them.
func readCondensed(src source, o Options) (*Dataset, bool, error) {
	if o.Kind == "" && o.Labels == nil {
		return nil, false, nil
	}
	sample, sep, indexed := findCondensed(src, o)
	if sample == nil || indexed && o.Like != nil {
		return nil, false, nil
	}
	first, from := sample[0].line, 0
	if indexed {
		from = 1
	}
	numbers, err := newNumberReader(sample, sep, o)
	if err != nil {
		return nil, o.Kind != "", err
	}
	limit := o.limits().Matrix
	src.allowLines(limit * limit / 2)
	var values []float64
	last, titles := first, 0
	for r, err := range records(src.text(), sep) {
		if r.line < first && !r.isComment() {
			titles++
		}
		for j := from; err == nil && j < r.extent() && r.line >= first && !r.isComment(); j++ {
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
	labelsFit := func() bool { // with a header or without
		labels := len(labelRows(o.labels, n))
		return labels == n || labels == n+1
	}
	switch {
	case o.Kind == "" && (n < enoughPoints || n*(n-1)/2 != len(values) || !labelsFit()):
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
