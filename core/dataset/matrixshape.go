package dataset

import (
	"math"
	"slices"
	"strconv"

	"github.com/metricmargin/metricmargin/core/message"
)

// arrangement is one way to see the rows of a file as a square or a triangle.
type arrangement struct {
	rows     []matrixRow
	header   []string
	form     form
	diagonal bool // the triangle includes it
}

type form int

const (
	irregular form = iota
	square
	lower
	upper
)

// arrange finds the shape of a matrix. Names that are numbers look like distances,
// so it tries the file with and without a first row and a first column of them.
func (f *matrixFile) arrange(o Options) (arrangement, bool) {
	fallback := arrangement{rows: f.rows}
	for _, drop := range []struct{ row, column bool }{{false, false}, {false, true}, {true, false}, {true, true}} {
		a := arrangement{rows: f.rows, header: f.header}
		if !drop.row && f.hasCorner() || drop.row && (o.Header == "no" || !a.takeNumberedHeader()) || drop.column && !a.takeNumberedNames() {
			continue
		}
		a.findForm()
		if a.form == square {
			a.orderColumns()
		}
		if a.form != irregular && (a.form != square || a.hasEmptyDiagonal()) {
			return a, true
		}
		if fallback.form == irregular && a.form != irregular {
			fallback = a
		}
	}
	return fallback, false
}

// hasCorner spots the empty cell where numbered rows and columns meet. With it, the
// numbers would pass for the distances to one more point.
func (f *matrixFile) hasCorner() bool {
	return f.header == nil && len(f.rows) > 1 && len(f.rows[0].values) > 1 && len(f.rows[1].values) > 1 &&
		math.IsNaN(f.rows[0].values[0]) && f.rows[1].values[1] == 0 && asNames(f.rows[0].values[1:]) != nil
}

// asNames returns distinct whole numbers as names, and nil for any others.
func asNames(values []float64) []string {
	var names []string
	for _, x := range values {
		if !isWhole(x) {
			return nil
		}
		names = append(names, strconv.FormatFloat(x, 'f', -1, 64))
	}
	if !allDistinct(names) {
		return nil
	}
	return names
}

func (a *arrangement) takeNumberedHeader() bool {
	names := asNames(trimEmpty(a.rows[0].values))
	if names == nil || len(a.rows) < 2 {
		return false
	}
	// A single number is PHYLIP's count of the points.
	if a.rows = a.rows[1:]; len(names) > 1 {
		a.header = names
	}
	return len(names) > 1 || names[0] == strconv.Itoa(len(a.rows)) || names[0] == strconv.Itoa(len(a.rows)+1) && len(a.rows[0].tags) > 0
}

func (a *arrangement) takeNumberedNames() bool {
	first := make([]float64, len(a.rows))
	for i, r := range a.rows {
		if len(r.values) == 0 {
			return false
		}
		first[i] = r.values[0]
	}
	names := asNames(first)
	if names == nil {
		return false
	}
	a.rows = slices.Clone(a.rows)
	for i := range a.rows {
		r := &a.rows[i]
		r.tags, r.values = append([]string{names[i]}, r.tags...), r.values[1:]
	}
	return true
}

func trimEmpty(values []float64) []float64 {
	for len(values) > 0 && math.IsNaN(values[0]) {
		values = values[1:]
	}
	for len(values) > 0 && math.IsNaN(values[len(values)-1]) {
		values = values[:len(values)-1]
	}
	return values
}

func (a *arrangement) findForm() {
	n := len(a.rows)
	all := func(test func(i int, values []float64) bool) bool {
		for i, r := range a.rows {
			if !test(i, trimEmpty(r.values)) {
				return false
			}
		}
		return true
	}
	switch {
	case all(func(i int, v []float64) bool { return len(v) == i+1 }):
		a.form, a.diagonal = lower, all(func(i int, v []float64) bool { return v[i] == 0 })
	case all(func(i int, v []float64) bool { return len(v) == n-i }):
		a.form, a.diagonal = upper, all(func(_ int, v []float64) bool { return v[0] == 0 })
	case n > 1 && !slices.ContainsFunc(a.rows, func(r matrixRow) bool { return len(r.values) > n }) &&
		slices.ContainsFunc(a.rows, func(r matrixRow) bool { return len(r.values) == n }) &&
		all(func(i int, v []float64) bool {
			return len(a.rows[i].values) == n || i == n-1 && len(a.rows[i].values) == i
		}):
		a.form = square
	case all(func(i int, v []float64) bool { return len(v) == i }), all(func(i int, v []float64) bool { return len(v) == n-1-i }):
		a.padTriangle()
	}
}

// padTriangle makes a square of a triangle that has a row for each point but no diagonal.
func (a *arrangement) padTriangle() {
	n := len(a.rows)
	isLower := len(trimEmpty(a.rows[0].values)) == 0
	a.form, a.rows = square, slices.Clone(a.rows)
	for i := range a.rows {
		row, at := emptyRow(n), i+1
		if isLower {
			at = 0
		}
		copy(row[at:], trimEmpty(a.rows[i].values))
		a.rows[i].values = row
	}
}

func emptyRow(n int) []float64 { return slices.Repeat([]float64{math.NaN()}, n) }

// orderColumns puts the columns in the order of the rows, where names say that it differs.
func (a *arrangement) orderColumns() {
	names, _ := tagColumns(a.rows)
	order := placesIn(a.header, names)
	if order == nil || slices.IsSorted(order) || slices.ContainsFunc(a.rows, func(r matrixRow) bool { return len(r.values) != len(order) }) {
		return
	}
	first := slices.Min(order)
	if slices.Max(order)-first != len(order)-1 {
		return
	}
	a.rows = slices.Clone(a.rows)
	for i := range order {
		order[i] -= first
	}
	for i, r := range a.rows {
		a.rows[i].values = pick(r.values, order)
	}
}

// placesIn returns where each of names stands in header, or nil if one is absent.
func placesIn(header, names []string) []int {
	places := make(map[string]int, len(header))
	for j, name := range header {
		places[fold(name)] = j
	}
	for j, name := range header {
		places[name] = j
	}
	var order []int
	for _, name := range names {
		j, found := places[name]
		if !found {
			if j, found = places[fold(name)]; !found {
				return nil
			}
		}
		order = append(order, j)
	}
	return order
}

func (a *arrangement) hasEmptyDiagonal() bool {
	const noise = 1e-6
	for i, r := range a.rows {
		if i < len(r.values) && math.Abs(r.values[i]) > noise*largest(r.values) {
			return false
		}
	}
	return true
}

// largest ignores NaN.
func largest(values []float64) float64 {
	most := 0.0
	for _, x := range values {
		if x > most {
			most = x
		}
	}
	return most
}

// toSquare gives every point a full row, with NaN where the file has no cell.
func (a *arrangement) toSquare(lone []string) []matrixRow {
	rows := slices.Clone(a.rows)
	if a.form != square && !a.diagonal {
		// One point has no row of its own. Its name stands alone, or in the header.
		at, from := 0, 0
		if a.form == upper {
			at, from = len(rows), len(a.header)-1
		}
		extra := matrixRow{line: rows[min(at, len(rows)-1)].line}
		if len(rows[0].tags) == 1 && len(lone) > 0 {
			extra.tags = lone[len(lone)-1:]
		} else if header := a.header; len(rows[0].tags) == 1 && len(header) > 1 {
			if a.form == lower && (header[0] == "" || header[1] != rows[0].tags[0]) {
				from = 1
			}
			extra.tags = header[from : from+1]
		}
		rows = slices.Insert(rows, at, extra)
	}
	n := len(rows)
	for i, r := range rows {
		if len(r.values) == n && a.form == square {
			continue
		}
		values, at := r.values, 0
		if a.form != square {
			values = trimEmpty(values)
		}
		if a.form == upper {
			at = n - len(values)
		}
		rows[i].values = emptyRow(n)
		copy(rows[i].values[at:], values)
	}
	return rows
}

func (a *arrangement) errShape() error {
	if first := a.rows[0]; len(a.rows) > 1 && len(first.tags) > len(a.rows[1].tags) && len(first.values) < len(a.rows[1].values) {
		column := len(a.rows[1].tags)
		return errNotANumber(first.line, strconv.Itoa(column+1), first.tags[column])
	}
	usual := commonest(a.rows, func(r matrixRow) int { return len(r.values) })
	for _, r := range a.rows {
		if len(r.values) != usual && usual >= len(a.rows)-1 {
			return message.New("dataset.matrix_row", "Line {line} has {found} distances, but the other rows have {want}.", "line", r.line, "found", len(r.values), "want", usual)
		}
	}
	return message.New("dataset.not_square", "A matrix of distances is square or triangular, but this one has {rows} rows, and {columns} numbers in the last.",
		"rows", len(a.rows), "columns", len(a.rows[len(a.rows)-1].values))
}
