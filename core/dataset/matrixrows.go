package dataset

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/metricmargin/metricmargin/core/message"
)

// matrixRow is a row of distances, with NaN for an empty cell.
type matrixRow struct {
	line   int
	tags   []string // the texts before and after the numbers: a name, a label
	label  string   // from the column that Options.Label names
	values []float64
}

// matrixFile is a matrix as it is written. It is read in one pass, since its text
// can be several times the size of its numbers.
type matrixFile struct {
	header       []string
	rows         []matrixRow
	lone         []string // texts on rows of their own next to the data: in a triangle, a point's name
	titles       int
	decimalComma bool
	precision    precision
}

func scanMatrix(src source, o Options) (*matrixFile, error) {
	sep, err := chooseSeparator(src.head, o)
	if err != nil {
		return nil, err
	}
	var evidence marks
	for _, r := range firstRecords(src.head, sep, sampleRows) {
		for _, c := range r.cells {
			if n := parseNumber(c); n.isNumber() && !r.isComment() {
				evidence.add(n, sighting{r.line, c})
			}
		}
	}
	f := &matrixFile{}
	if f.decimalComma, err = evidence.isDecimalComma(sep, o); err != nil {
		return nil, err
	}
	widest := 0
	for r, err := range records(src.text, sep) {
		if err != nil {
			return nil, err
		}
		if r.isComment() || f.takeText(r, o) {
			continue
		}
		if err := f.takeRow(r, o); err != nil {
			return nil, err
		}
		widest = max(widest, len(f.rows[len(f.rows)-1].values))
		if err := checkMatrixSize(len(f.rows), widest, o); err != nil {
			return nil, err
		}
	}
	if len(f.rows) == 0 {
		return nil, errNoRows()
	}
	return f, nil
}

func checkMatrixSize(rows, width int, o Options) error {
	const nameAndHeader = 2
	switch limit := o.limits().Matrix; {
	case width > limit+1:
		return errMatrixLimit(limit)
	case o.Like != nil:
		return o.limits().checkSize(rows, width)
	case rows > width+nameAndHeader:
		return message.New("dataset.too_tall", "A matrix of distances is square or triangular, but this file has {columns} columns and more rows than that.", "columns", width)
	}
	return nil
}

func errMatrixLimit(limit int) error {
	return message.New("dataset.matrix_limit", "The matrix has more than {limit} points, which is the limit.", "limit", limit)
}

func isTag(cell string) bool {
	return !parseNumber(cell).isNumber() && !isMissing(cell) && !strings.EqualFold(cell, "inf")
}

// takeText deals with a row of titles or names, and says whether it was one.
func (f *matrixFile) takeText(r record, o Options) bool {
	const mostTags = 2
	cells := r.cells[:r.extent()]
	texts, numbers := 0, 0
	for _, c := range cells[:min(len(cells), sampleRows)] {
		if isTag(c) {
			texts++
		} else if !isMissing(c) {
			numbers++
		}
	}
	above := len(f.rows) == 0
	forced := o.Header == "yes" && above && f.header == nil && len(cells) > 1
	switch {
	case numbers == 0 && texts == 1 && isTag(cells[0]):
		if above {
			f.lone = f.lone[:0]
			f.titles++
		}
		f.lone = append(f.lone, strings.Clone(cells[0]))
	case !above || numbers > 0 && texts <= max(numbers, mostTags) && !forced:
		return false
	case texts+numbers >= len(f.header)-1:
		f.header, f.lone = nil, nil
		for _, c := range cells {
			f.header = append(f.header, unguard(c))
		}
	default:
		f.titles++
	}
	return true
}

func (f *matrixFile) takeRow(r record, o Options) error {
	row := matrixRow{line: r.line}
	cells := r.cells[:r.extent()]
	if name := f.labelColumn(o); name != "" {
		header := f.header
		if len(header) == len(cells)-1 {
			header = append([]string{""}, header...)
		}
		j, err := findColumn(header, len(cells), name)
		if err != nil {
			return err
		}
		if j >= len(cells) {
			return errRowWidth(r.line, len(cells), len(header))
		}
		row.label = strings.Clone(cells[j])
		cells = slices.Delete(cells, j, j+1)
	}
	// Later rows have as many tags as the first, so that a stray text is reported.
	most := len(cells)
	if len(f.rows) > 0 && (len(f.rows) > 1 || len(f.rows[0].tags) > 0) {
		most = len(f.rows[len(f.rows)-1].tags)
	}
	from, to := 0, len(cells)
	for ; from < to && len(row.tags) < most && (isTag(cells[from]) || from == 0 && f.expectsName()); from++ {
		row.tags = append(row.tags, strings.Clone(unguard(cells[from])))
	}
	for ; from < to && len(row.tags) < most && isTag(cells[to-1]); to-- {
		row.tags = append(row.tags, strings.Clone(cells[to-1]))
	}
	row.values = make([]float64, to-from)
	for j, c := range cells[from:to] {
		x, err := readNumber(c, f.decimalComma, r.line, func() string { return strconv.Itoa(from + j + 1) })
		if err != nil {
			return err
		}
		row.values[j] = x
		f.precision.add(c, x)
	}
	f.rows = append(f.rows, row)
	return nil
}

// labelColumn names the matrix's own column of labels, if it is known to have one.
func (f *matrixFile) labelColumn(o Options) string {
	if o.Label != "" && o.Labels == nil {
		return o.Label
	}
	if n := len(f.header); n > 0 && isLabelName(f.header[n-1]) {
		return f.header[n-1]
	}
	return ""
}

// expectsName is true once rows have begun with a name, so that a later one may be "7" or "NA".
func (f *matrixFile) expectsName() bool {
	return len(f.rows) > 0 && len(f.rows[0].tags) > 0 && slices.Index(f.header, f.rows[0].tags[0]) >= 0 &&
		slices.Index(f.header, f.rows[0].tags[0]) < 2
}

// precision learns how finely numbers were printed, whether to a fixed number of
// places or of significant digits.
type precision struct {
	places, digits int
	largest        float64 // of the numbers that are neither whole nor halves
}

func (p *precision) add(cell string, x float64) {
	if math.IsNaN(x) {
		return
	}
	places, digits, inFraction := 0, 0, false
scan:
	for i := range len(cell) {
		switch c := cell[i]; {
		case c == '.' || c == ',':
			places, inFraction = 0, true
		case c == 'e' || c == 'E':
			exponent, _ := strconv.Atoi(cell[i+1:])
			places -= exponent
			break scan
		case c >= '0' && c <= '9':
			if inFraction {
				places++
			}
			if digits > 0 || c != '0' {
				digits++
			}
		}
	}
	if !isWhole(2 * x) {
		p.places, p.digits, p.largest = max(p.places, places), max(p.digits, digits), max(p.largest, math.Abs(x))
	}
}

// rounding is half the last printed place, and 0 for whole and half numbers.
func (p *precision) rounding() float64 {
	if p.largest == 0 {
		return 0
	}
	magnitude := int(math.Floor(math.Log10(p.largest))) + 1
	return math.Pow10(max(-p.places, magnitude-p.digits)) / 2
}
