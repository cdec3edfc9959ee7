package dataset

import (
	"math"
	"slices"
	"strings"

	"github.com/metricmargin/metricmargin/core/message"
)

// profile sums up what a column holds.
type profile struct {
	numbers, dressed, texts int
	truths                  int  // the texts that spell true or false
	dashes                  int  // cells that are missing as numbers, but would do as labels
	fractional              bool // some number is not whole
	rising                  bool // each number is above the one before
	previous                float64
	values                  map[string]struct{} // the distinct cells; nil once there are too many for classes
	marks                   marks
}

func (t *table) profile(limits Limits) error {
	t.columns = make([]profile, t.width)
	for j := range t.columns {
		t.columns[j].values = make(map[string]struct{})
	}
	err := t.eachRow(func(r record) error {
		if t.rows++; t.rows > limits.Rows {
			return errTooManyRows(limits.Rows)
		}
		for j, c := range r.cells[:min(len(r.cells), t.width)] {
			t.columns[j].add(sighting{r.line, c}, limits.Classes)
		}
		return nil
	})
	switch {
	case err != nil:
		return err
	case t.rows == 0:
		return errNoRows()
	case t.rowNames && (t.columns[0].fractional || !t.isUnique(0)):
		return errRowWidth(t.sample[0].line, t.width, t.width-1)
	}
	return nil
}

func (p *profile) add(at sighting, maxClasses int) {
	n := parseNumber(at.cell)
	switch {
	case n.isNumber():
		x := n.either()
		p.rising = p.numbers == 0 || p.rising && x > p.previous
		p.fractional = p.fractional || !isWhole(x)
		p.numbers, p.previous = p.numbers+1, x
		p.marks.add(n, at)
	case isMissingLabel(at.cell):
		return
	case isMissing(at.cell):
		p.dashes++
	case isDressedNumber(at.cell):
		p.dressed++
	default:
		p.texts++
		if _, ok := truthValue(at.cell); ok {
			p.truths++
		}
	}
	if _, seen := p.values[at.cell]; !seen && p.values != nil {
		if p.values[strings.Clone(at.cell)] = struct{}{}; len(p.values) > maxClasses || p.isMeasurement() {
			p.values = nil
		}
	}
}

// isMeasurement spares a wide table from remembering a hundred values of every column.
func (p *profile) isMeasurement() bool {
	return p.fractional && p.texts == 0 && len(p.values) > 2
}

func (p *profile) filled() int   { return p.numbers + p.dressed + p.texts + p.dashes }
func (p *profile) isEmpty() bool { return p.filled() == 0 }

// isNumeric errs toward numbers: a stray text then stops the reading with a
// message, where a column taken for text would be dropped.
func (p *profile) isNumeric() bool {
	return p.numbers+p.dressed > 0 && 2*(p.numbers+p.dressed) >= p.texts
}

func (p *profile) distinct() int {
	if p.values == nil {
		return math.MaxInt
	}
	return len(p.values)
}

// isUnique is true of a column in which no value is seen to repeat.
func (t *table) isUnique(j int) bool { return t.columns[j].distinct() >= t.columns[j].filled() }

// isIndex is true of the row numbers and identifiers that programs add.
func (t *table) isIndex(j int) bool {
	c, title := &t.columns[j], t.title(j)
	if t.header == nil || c.isEmpty() || c.fractional && title != "" && !isIdentifierName(title) {
		return false
	}
	return j == 0 && title == "" || isIndexName(title) && (t.isUnique(j) || c.isNumeric() && !t.holdsClasses(j))
}

// isNumeric goes by the declaration, if there is one. Numbers that stand for more than two nominal values measure nothing.
func (t *table) isNumeric(j int) bool {
	if t.declared != nil {
		return t.declared[j].numeric || len(t.declared[j].values) == 2 && t.columns[j].isNumeric()
	}
	return t.columns[j].isNumeric()
}

func (t *table) isText(j int) bool { return !t.isNumeric(j) }

func (t *table) isTruth(j int) bool {
	c := &t.columns[j]
	return c.truths > 0 && c.truths+c.dashes == c.filled()
}

// isCoordinate is true of a column that can be a part of a vector.
func (t *table) isCoordinate(j int) bool { return t.isNumeric(j) || t.isTruth(j) }

// holdsClasses is true of a column with few values that each recur.
func (t *table) holdsClasses(j int) bool {
	const mostNumbered = 30
	c := &t.columns[j]
	if c.isNumeric() && (c.distinct() > mostNumbered || c.fractional && c.distinct() > 2) {
		return false
	}
	return c.distinct() > 1 && c.distinct() <= c.filled()*2/3
}

// find returns the column that a name or number stands for.
func (t *table) find(name string) (int, error) { return findColumn(t.header, t.width, name) }

func findColumn(header []string, width int, name string) (int, error) {
	name = strings.TrimSpace(name)
	// A number is always a place, even where the header is made of numbers.
	if x := parseFloat(name); isWhole(x) && x >= 1 && x <= float64(width) {
		return int(x) - 1, nil
	}
	return findNamed(header, width, name)
}

func findNamed(header []string, width int, name string) (int, error) {
	for _, spelling := range []func(string) string{strings.TrimSpace, fold} {
		matches := func(h string) bool { return h != "" && spelling(h) == spelling(name) }
		if j := slices.IndexFunc(header, matches); j >= 0 {
			if slices.ContainsFunc(header[j+1:], matches) {
				return 0, message.New("dataset.same_name", "Two columns are named “{name}”. Give the column's number instead.", "name", brief(name))
			}
			return j, nil
		}
	}
	if header == nil {
		return 0, message.New("dataset.no_such_number", "There is no column “{name}”: the file has no header, and its columns are numbered 1 to {count}.", "name", brief(name), "count", width)
	}
	return 0, message.New("dataset.no_such_column", "There is no column “{name}”. The columns are: {columns}.", "name", brief(name), "columns", list(header))
}

// findColumns also takes ranges of numbers, such as 2-5.
func findColumns(header []string, width int, names []string) ([]int, error) {
	var columns []int
	seen := make([]bool, width)
	for _, name := range names {
		from, err := findColumn(header, width, name)
		to := from
		if low, high, isRange := strings.Cut(name, "-"); err != nil && isRange && parseFloat(low) <= parseFloat(high) {
			if from, err = findColumn(header, width, low); err == nil {
				to, err = findColumn(header, width, high)
			}
		}
		if err != nil {
			return nil, err
		}
		for j := from; j <= to; j++ {
			if seen[j] {
				return nil, message.New("dataset.column_twice", "Column {column} is chosen twice (--columns).", "column", j+1)
			}
			columns, seen[j] = append(columns, j), true
		}
	}
	return columns, nil
}
