package dataset

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/metricmargin/metricmargin/core/message"
)

// findCondensed returns the first rows of a single run of numbers: one on each line,
// perhaps after a row number, or all on one line. From is their first column. The rows are nil for any other file.
func findCondensed(src *source, o Options) (sample []record, sep separator, from int) {
	if t := narrowTable(src, o); t != nil && t.width == 2 && len(t.sample) > 2 && isCounting(column(t.sample, 0)) && o.Like == nil {
		return t.sample, t.separator, 1
	}
	sample = uncommented(sampleOf(src.head, wholeLines))
	for titled := o.Header == "yes"; len(sample) > 0 && (titled || strings.IndexFunc(sample[0].cell(0), unicode.IsLetter) == 0); titled = false {
		sample = sample[1:]
	}
	switch {
	case len(sample) == 1 && o.Like == nil:
		seps, _ := findSeparators(sample[0].cell(0), o) // open has checked the option
		return filter(sampleOf(src.head, seps[0]), func(r record) bool { return r.line == sample[0].line }), seps[0], 0
	case len(sample) > 2 && count(column(sample, 0), isLoneNumber) > len(sample)*2/3:
		return sample, wholeLines, 0
	}
	return nil, 0, 0
}

// readCondensed reads the n(n−1)/2 distances above the diagonal, row by row, as SciPy's pdist
// and R's dist hold them. They look like a single coordinate, so it takes a flag or n labels to prove them.
func readCondensed(src *source, o Options) (*Dataset, error) {
	sample, sep, from := findCondensed(src, o)
	if sample == nil || o.Kind == "" && o.Labels == nil {
		return nil, nil
	}
	// Lines are counted far sooner than numbers are read, so that a file past the limit is refused first.
	limit := o.limits().Matrix
	if src.allowLines(limit * limit); o.Kind != "" && !src.keep(limit*(limit-1)/2+sampleRows) {
		return nil, errMatrixLimit(limit)
	}
	numbers, err := newNumberReader(sample, sep, o)
	if err != nil {
		return nil, o.ifDeclared(err)
	}
	values, first, last, titles := make([]float64, 0, min(src.stream.lines+1, limit*limit/2)), sample[0].line, 0, 0
	for r := range src.records(sep) {
		if r.line < first && !r.isComment() {
			titles++
		}
		for j := from; j < r.extent() && r.line >= first && !r.isComment(); j++ {
			x, err := numbers.read(r.cells[j], r.line, j)
			if values, last = append(values, x), r.line; len(values) > limit*(limit-1)/2 {
				err = errMatrixLimit(limit)
			}
			if err != nil {
				return nil, o.ifDeclared(err)
			}
		}
	}
	n := int(1+math.Sqrt(float64(1+8*len(values)))) / 2
	switch {
	case o.Kind == "" && (n < enoughPoints || !slices.Contains([]int{n, n + 1}, len(labelRows(o.labels, n)))): // with a header or without
		return nil, nil
	case n < 2 || n*(n-1)/2 != len(values):
		return nil, o.ifDeclared(message.New("dataset.condensed", "A condensed matrix of n points has n(n−1)/2 numbers, such as {fewer} or {more}, but this file has {count}.",
			"fewer", n*(n-1)/2, "more", n*(n+1)/2, "count", len(values)))
	}
	d := &Dataset{Rounding: numbers.rounding(), Report: Report{DecimalComma: numbers.comma, Titles: titles}}
	for i, rest := 0, values; i < n; i, rest = i+1, rest[n-1-i:] {
		row := emptyRow(n)
		copy(row[i+1:], rest)
		d.Matrix, d.Lines = append(d.Matrix, row), append(d.Lines, min(first+len(values)-len(rest), last))
	}
	return d, d.completeMatrix(o)
}

// isLoneNumber does not take a triangle's row, such as 340 560, for a number in groups of three.
func isLoneNumber(line string) bool {
	return !isText(line) && !strings.Contains(line, " ") && strings.Count(line, ",") < 2
}
