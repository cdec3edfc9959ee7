package dataset

import (
	"math"
	"slices"
	"strconv"

	"github.com/metricmargin/metricmargin/core/internal/vec"
	"github.com/metricmargin/metricmargin/core/message"
)

// readMatrix also says whether the file is beyond doubt a matrix, even a faulty one.
func readMatrix(src source, o Options) (d *Dataset, recognised bool, err error) {
	const beyondChance = 4
	f, err := scanMatrix(src, o)
	if err != nil {
		return nil, false, err
	}
	if o.Like != nil {
		d, err = f.rowsLike(o)
		return d, true, err
	}
	a, regular := f.arrange(o)
	if a.form == irregular {
		return nil, false, a.errShape()
	}
	if limit := o.limits().Matrix; len(a.rows) > limit {
		return nil, true, errMatrixLimit(limit)
	}
	d = f.dataset(a.toSquare(f.lone), o)
	n := d.Len()
	if header := a.header; d.Names == nil && len(header) >= n && allDistinct(header[len(header)-n:]) && d.Labels == nil {
		d.Names = header[len(header)-n:]
	}
	d.Layout = Layout{Kind: Matrix, Width: n, Positions: vec.Indices(n), Columns: d.Names}
	if d.Labels == nil && o.Labels == nil && !o.Unlabelled {
		err = message.New("dataset.matrix_labels", "This is a matrix of distances between {count} points. Give a file with their labels (--labels).", "count", n)
	}
	if asymmetry := d.symmetrise(); asymmetry != nil {
		err = asymmetry
	}
	// A tiny table with its labels last can look like a matrix by chance.
	mayHoldLabels := o.Labels == nil && !o.Unlabelled
	return d, regular && (n >= beyondChance || n == beyondChance-1 && a.form == square && !mayHoldLabels), err
}

func (f *matrixFile) dataset(rows []matrixRow, o Options) *Dataset {
	d := &Dataset{Rounding: f.precision.rounding(), Report: Report{DecimalComma: f.decimalComma, Titles: f.titles}}
	d.Names, d.Labels = tagColumns(rows)
	if f.labelColumn(o) != "" {
		d.Labels = make([]string, len(rows))
		for i, r := range rows {
			d.Labels[i] = r.label
		}
	}
	for _, r := range rows {
		d.Matrix, d.Lines = append(d.Matrix, r.values), append(d.Lines, r.line)
	}
	return d
}

// tagColumns takes the first column of distinct texts for names, and the first other for labels.
func tagColumns(rows []matrixRow) (names, labels []string) {
	count := len(slices.MinFunc(rows, func(a, b matrixRow) int { return len(a.tags) - len(b.tags) }).tags)
	for j := range count {
		tags := make([]string, len(rows))
		for i, r := range rows {
			tags[i] = r.tags[j]
		}
		if names == nil && allDistinct(tags) {
			names = tags
		} else if labels == nil {
			labels = tags
		}
	}
	return names, labels
}

// point is how messages refer to a row or column of the matrix.
func (d *Dataset) point(i int) string {
	if d.Names != nil {
		return brief(d.Names[i])
	}
	return strconv.Itoa(i + 1)
}

// symmetrise fills each half of the matrix from the other, and averages away rounding.
func (d *Dataset) symmetrise() error {
	const (
		singlePrecision = 1e-6 // what arithmetic in float32 leaves
		tile            = 64   // keeps the walk down a column within the cache
	)
	m := d.Matrix
	d.blankZeroTriangle()
	for i, row := range m {
		if x := row[i]; math.Abs(x) > singlePrecision*largest(row) {
			return message.New("dataset.diagonal", "The distance from point {point} to itself is {value}, not 0. Does the matrix hold similarities?", "point", d.point(i), "value", x)
		}
		row[i] = 0
	}
	for left := 0; left < len(m); left += tile {
		for i := left; i < len(m); i++ {
			for j := left; j < min(left+tile, i); j++ {
				a, b := m[j][i], m[i][j]
				if a == b && a >= 0 {
					continue
				}
				switch {
				case math.IsNaN(a) && math.IsNaN(b):
					return message.New("dataset.no_distance", "The distance between points {a} and {b} is missing.", "a", d.point(j), "b", d.point(i))
				case a < 0 || b < 0:
					return message.New("dataset.negative", "The distance between points {a} and {b} is negative.", "a", d.point(j), "b", d.point(i))
				case math.IsNaN(a):
					a = b
				case math.IsNaN(b):
				case math.Abs(a-b) > 2*d.Rounding+singlePrecision*a || d.Rounding == 0:
					return message.New("dataset.asymmetric", "The matrix is not symmetric: row {a}, column {b} holds {value}, but row {b}, column {a} holds {other}.",
						"a", d.point(j), "b", d.point(i), "value", a, "other", b)
				default:
					a = a/2 + b/2
					d.Report.Averaged++
				}
				m[j][i], m[i][j] = a, a
			}
		}
	}
	return nil
}

// blankZeroTriangle treats a half that holds only zeros as left out, as NumPy's triu and tril leave it.
func (d *Dataset) blankZeroTriangle() {
	halves := []func(i int) []float64{
		func(i int) []float64 { return d.Matrix[i][:i] },
		func(i int) []float64 { return d.Matrix[i][i+1:] },
	}
	for _, half := range halves {
		nonZero := func(i int) bool { return slices.ContainsFunc(half(i), func(x float64) bool { return x != 0 }) }
		if d.Len() > 2 && !slices.ContainsFunc(vec.Indices(d.Len()), nonZero) {
			for i := range d.Matrix {
				copy(half(i), emptyRow(d.Len()))
			}
			return
		}
	}
}

// rowsLike reads the distances from new points to those of an earlier matrix.
func (f *matrixFile) rowsLike(o Options) (*Dataset, error) {
	like := o.Like
	a := arrangement{rows: f.rows, header: f.header}
	if first := a.rows[0].values; a.header == nil && o.Header != "no" && len(first) > 0 &&
		(math.IsNaN(first[0]) && len(first) > like.Width || like.Columns != nil && slices.Equal(asNames(first), like.Columns)) {
		a.takeNumberedHeader()
	}
	if a.header != nil && len(a.rows[0].tags) == 0 && len(a.rows[0].values) == like.Width+1 {
		a.takeNumberedNames()
	}
	rows := a.rows
	if whole, regular := f.arrange(o); regular && whole.form != square && len(rows) > 1 {
		a, rows = whole, whole.toSquare(f.lone)
		if err := f.dataset(rows, o).symmetrise(); err != nil {
			return nil, err
		}
	}
	d := f.dataset(rows, o)
	if d.Labels == nil && d.Names != nil && !slices.ContainsFunc(d.Names, func(name string) bool { return !slices.Contains(like.Classes, name) }) {
		d.Names, d.Labels = nil, d.Names // so few rows that no label repeats
	}
	d.Layout = *like
	width := commonest(rows, func(r matrixRow) int { return len(r.values) })
	columns := likeColumns(a.header, width, like)
	for i, row := range d.Matrix {
		if columns == nil || len(row) != width {
			return nil, message.New("dataset.matrix_width", "Each row needs {want} columns, the distances to the training points, but line {line} has {found}.",
				"want", like.Width, "line", d.Lines[i], "found", len(row))
		}
		if j := slices.IndexFunc(row, func(x float64) bool { return x < 0 }); j >= 0 {
			return nil, message.New("dataset.negative_cell", "Line {line} holds the negative distance {value}.", "line", d.Lines[i], "value", row[j])
		}
		if len(columns) < width || !slices.IsSorted(columns) {
			d.Matrix[i] = pick(row, columns)
		}
	}
	return d, nil
}

// likeColumns finds the earlier points among width columns: by name, or by their
// places among all that file's points, or among those that were kept.
func likeColumns(header []string, width int, like *Layout) []int {
	if order := placesIn(header, like.Columns); order != nil && len(header) >= width {
		// The header may also name a column of names before the distances, and one of labels after.
		before := min(slices.Min(order), len(header)-width)
		if len(header) > width && isLabelName(header[len(header)-1]) {
			before = min(before, len(header)-width-1)
		}
		for i := range order {
			order[i] -= before
		}
		if slices.Max(order) < width {
			return order
		}
	}
	switch width {
	case like.Width:
		return like.Positions
	case len(like.Positions):
		return vec.Indices(width)
	}
	return nil
}
