package dataset

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/metricmargin/metricmargin/core/message"
)

// mostSides is how many columns of names and labels may stand on either side of a matrix.
const mostSides = 3

// gridRow is a row of a matrix's file. Names may look like numbers, so the cells
// that could be names keep their text too.
type gridRow struct {
	line   int
	values []float64 // NaN where there is no number
	edges  []string  // the first and the last mostSides cells
}

func isEdge(j, width int) bool { return j < mostSides || j >= width-mostSides }

// text returns the cell at an edge, and "" for any other.
func (r gridRow) text(j int) string {
	switch width := len(r.values); {
	case j < 0 || j >= width || !isEdge(j, width):
		return ""
	case j < mostSides:
		return r.edges[j]
	default:
		return r.edges[len(r.edges)-width+j]
	}
}

// grid is a matrix as it is written. It is read in one pass, since its text can be
// several times the size of its numbers.
type grid struct {
	above, below []record // rows of text: titles, a header, notes, or a point without distances
	first        []string // the cells of rows[0], which may be a header of numbers
	rows         []gridRow
	free         []float64    // room for the next rows
	numbers      numberReader // has seen the cells that are at no edge, below the first row
}

func scanGrid(rows iter.Seq2[record, error], numbers numberReader, o Options) (*grid, error) {
	g := &grid{numbers: numbers}
	widest := 0
	for r, err := range rows {
		if err != nil {
			return nil, err
		}
		if r.cells = r.cells[:r.extent()]; r.isComment() {
			continue
		}
		hasNumber := slices.ContainsFunc(r.cells, isNumber)
		switch {
		case g.rows == nil && (!hasNumber || isHeading(r.cells, numbers.comma)):
			g.above = append(g.above, r.clone())
		case !hasNumber:
			g.below = append(g.below, r.clone())
		default:
			for _, r := range append(g.below, r) { // those of text were not the last after all
				if err := g.add(r); err != nil {
					return nil, err
				}
			}
			g.below = nil
			widest = max(widest, len(r.cells))
		}
		const headerAndCount = 2
		switch limits := o.limits(); {
		case widest > limits.Matrix+2*mostSides:
			return nil, errMatrixLimit(limits.Matrix)
		case o.Like != nil:
			err = limits.checkSize(len(g.rows), widest)
		case len(g.rows) > widest+headerAndCount || len(g.above)+len(g.below) > sampleRows:
			err = message.New("dataset.too_tall", "A matrix is square or triangular, but this file has {columns} columns and more rows than that. If it is a list of pairs, choose its two names and its value (--columns).", "columns", widest)
		}
		if err != nil {
			return nil, err
		}
	}
	if g.rows == nil {
		return nil, errNoRows()
	}
	return g, nil
}

// isHeading is true of a row with more text than a point's name and label account for.
func isHeading(cells []string, decimalComma bool) bool {
	texts := 0
	for j, c := range cells {
		if math.IsNaN(parseNumber(c).value(decimalComma)) && !isMissing(c) {
			if texts++; !isEdge(j, len(cells)) {
				return true
			}
		}
	}
	return texts > max(len(cells)-texts, 2)
}

func (g *grid) add(r record) (err error) {
	const rowsAtOnce = 32 // one by one, each would be rounded up to whole pages
	width := len(r.cells)
	if len(g.free) < width {
		g.free = make([]float64, rowsAtOnce*width)
	}
	row, numbers := gridRow{r.line, g.free[:width:width], make([]string, 0, 2*mostSides)}, &g.numbers
	g.free = g.free[width:]
	if g.rows == nil {
		g.first, numbers = r.clone().cells, new(g.numbers)
	}
	for j, c := range r.cells {
		if isEdge(j, width) {
			row.values[j], row.edges = parseNumber(c).value(numbers.comma), append(row.edges, strings.Clone(unguard(c)))
		} else if row.values[j], err = numbers.read(c, r.line, j); err != nil {
			return err
		}
	}
	g.rows = append(g.rows, row)
	return nil
}

// numberReader reads the entries of a matrix, and learns how finely they were printed.
type numberReader struct {
	comma bool
	precision
}

// newNumberReader goes by the first row and column, which may be names, only if
// the other cells leave the decimal mark open.
func newNumberReader(sample []record, sep separator, o Options) (numberReader, error) {
	var inner, outer marks
	for i, r := range slices.DeleteFunc(slices.Clone(sample), record.isComment) {
		for j, c := range r.cells {
			evidence := &inner
			if i == 0 || j == 0 {
				evidence = &outer
			}
			if n := parseNumber(c); n.isNumber() {
				evidence.add(n, sighting{r.line, c})
			}
		}
	}
	if inner.point.line == 0 && inner.comma.line == 0 {
		inner.merge(outer)
	}
	comma, err := inner.isDecimalComma(sep, o)
	return numberReader{comma: comma}, err
}

// parse returns NaN for a missing value. The column counts from 0.
func (n numberReader) parse(cell string, line, column int) (float64, error) {
	return readNumber(cell, n.comma, line, func() string { return strconv.Itoa(column + 1) })
}

func (n *numberReader) read(cell string, line, column int) (float64, error) {
	x, err := n.parse(cell, line, column)
	n.add(cell, x)
	return x, err
}

func emptyRow(n int) []float64 { return slices.Repeat([]float64{math.NaN()}, n) }

func trimEmpty(values []float64) []float64 {
	for len(values) > 0 && math.IsNaN(values[0]) {
		values = values[1:]
	}
	for len(values) > 0 && math.IsNaN(values[len(values)-1]) {
		values = values[:len(values)-1]
	}
	return values
}
