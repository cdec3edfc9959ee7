package dataset

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
)

// profile sums up what a column holds.
type profile struct {
	numbers, dressed, texts int
	truths                  int  // the texts that spell true or false
	dashes                  int  // cells that are missing as numbers, but would do as labels
	fractional              bool // some number is not whole
	rising                  bool // each number is above the one before
	previous                float64
	values                  map[string]bool // the distinct cells; nil once there are too many for classes
	marks                   marks
}

func (t *table) profile(limits Limits) error {
	t.columns = make([]profile, t.width)
	for j := range t.columns {
		t.columns[j].values = make(map[string]bool)
	}
	for r := range t.records {
		t.rows++
		if err := cmp.Or(t.checkWidth(r), limits.checkSize(t.rows, 0)); err != nil {
			return err
		}
		for j, c := range r.cells[:min(len(r.cells), t.width)] {
			t.columns[j].add(sighting{r.line, c}, limits.Classes)
		}
	}
	switch {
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
	if p.values != nil && !p.values[at.cell] {
		if p.values[strings.Clone(at.cell)] = true; len(p.values) > maxClasses || p.isMeasurement() {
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

// isCodes is true of the numbers that classes usually get: −1 and 1, or whole numbers from 0 or 1 on, without a gap.
func (t *table) isCodes(j int) bool {
	c := &t.columns[j]
	codes := mapped(slices.Collect(maps.Keys(c.values)), func(cell string) float64 { return parseNumber(cell).either() })
	slices.Sort(codes)
	codes = slices.Compact(codes)
	return len(codes) > 0 && !c.fractional && math.Abs(codes[0]) <= 1 && codes[len(codes)-1] <= max(1, codes[0]+float64(len(codes)-1))
}

func (t *table) isNominal(j int) bool { return t.declared != nil && t.declared[j].values != nil }
