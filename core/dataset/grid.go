package dataset

import (
	"cmp"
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
// that could be names keep their text too: those at the edges, and all of the first row.
type gridRow struct {
	line   int
	values []float64 // NaN where there is no number
	texts  map[int]string
}

func isEdge(j, width int) bool { return j < mostSides || j >= width-mostSides }

// grid is a matrix as it is written. It is read in one pass, since its text can be
// several times the size of its numbers.
type grid struct {
	above, below []record // rows of text: titles, a header, notes, or a point without distances
	first        []string // the cells of rows[0], which may be a header of numbers
	rows         []gridRow
	free         []float64    // room for the next rows
	numbers      numberReader // has seen the cells that keep no text
}

func (g *grid) scan(rows iter.Seq[record], o Options) (err error) {
	widest := 0
	for r := range rows {
		r.cells = r.cells[:r.extent()]
		switch hasNumber := slices.ContainsFunc(r.cells, isNumber); {
		case r.isComment():
		case g.rows == nil && (!hasNumber || isHeading(r.cells, g.numbers.comma)):
			g.above = append(g.above, r.clone())
		case !hasNumber:
			g.below = append(g.below, r.clone())
		default:
			for _, r := range append(g.below, r) { // those of text were not the last after all
				err = cmp.Or(err, g.add(r))
			}
			g.below, widest = nil, max(widest, r.width())
		}
		const headerAndCount = 2
		switch limits := o.limits(); {
		case widest > limits.Matrix+2*mostSides:
			return errMatrixLimit(limits.Matrix)
		case o.Like != nil:
			err = cmp.Or(err, limits.checkSize(len(g.rows), widest))
		case len(g.rows) > widest+headerAndCount || len(g.above)+len(g.below) > sampleRows:
			return message.New("dataset.too_tall", "A matrix is square or triangular, but this file has {columns} columns and more rows than that. If it is a list of pairs, choose its two names and its value (--columns).", "columns", widest)
		}
		if err != nil {
			return err
		}
	}
	if g.rows == nil {
		return errNoRows()
	}
	return nil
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
	width := r.width()
	if len(g.free) < width {
		g.free = make([]float64, rowsAtOnce*width)
	}
	if g.rows == nil {
		g.first = r.clone().cells
	}
	row := gridRow{r.line, g.free[:width:width], make(map[int]string)}
	for j, c := range r.cells {
		if g.rows == nil || isEdge(j, width) {
			row.values[j], row.texts[j] = parseNumber(c).value(g.numbers.comma), strings.Clone(unguard(c))
		} else if row.values[j], err = g.numbers.read(c, r.line, j); err != nil {
			return err
		}
	}
	g.rows, g.free = append(g.rows, row), g.free[width:]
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
	var evidence marks
	for skipped := 1; skipped >= 0 && evidence.point.line+evidence.comma.line == 0; skipped-- {
		for _, r := range skip(uncommented(sample), skipped) {
			for _, c := range skip(r.cells, skipped) {
				evidence.add(parseNumber(c), sighting{r.line, c})
			}
		}
	}
	comma, err := evidence.isDecimalComma(sep, o)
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
