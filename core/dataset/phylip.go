package dataset

import (
	"cmp"
	"iter"
	"strconv"
	"strings"

	"github.com/metricmargin/metricmargin/core/message"
)

// phylip is one way to read PHYLIP's format: the number of points, and then each
// point's name and distances, which may run on over further lines.
type phylip struct {
	points int
	shape  shape
	strict bool // a name is the first ten characters of its line, and else the words before the numbers
}

// findPHYLIP returns the reading that accounts for the most rows of a file's head.
// One that fails is claimed only if it got too far for chance, so that its fault is reported.
func findPHYLIP(src *source, kind Kind) (best phylip, rows []record, claimed bool) {
	const beyondChance = 3
	top := uncommented(collect(sourceOf(src.head).records(spaces), 5))
	if len(top) < 2 || len(top[0].cells) != 1 {
		return best, nil, false
	}
	points, err := strconv.Atoi(top[0].cell(0))
	if err != nil || points < 2 {
		return best, nil, false
	}
	for _, s := range shapes(kind) {
		for _, strict := range []bool{false, true} {
			p := phylip{points, s, strict}
			head := sourceOf(src.head)
			read := collect(p.rows(head), -1)
			if len(read) < 2 || !allDistinct(column(read[1:], 0)) {
				continue
			}
			if head.err == nil && (kind == Kernel || !s.diagonal || p.hasZeroDiagonal(read[1:])) {
				return p, read, true
			}
			if len(read) > len(rows) {
				best, rows = p, read
			}
		}
	}
	return best, rows, len(rows) > beyondChance && (isText(rows[1].cell(0)) || len(rows) > points || !src.whole)
}

func (p phylip) hasZeroDiagonal(rows []record) bool {
	for i, r := range rows {
		if from, _ := p.shape.span(i, p.points); parseNumber(r.cell(1+i-from)).either() != 0 {
			return false
		}
	}
	return true
}

func (p phylip) cutName(line string) (name string, cells []string) {
	const nameLength = 10
	if p.strict {
		name = string([]rune(line)[:min(nameLength, len([]rune(line)))])
		return strings.TrimSpace(name), strings.Fields(strings.TrimPrefix(line, name))
	}
	cells = strings.Fields(line)
	words := 1
	for words < len(cells) && isText(cells[words]) {
		words++
	}
	return strings.Trim(strings.Join(cells[:words], " "), `"`), cells[words:]
}

// rows yields the count, and then a whole row for each point.
func (p phylip) rows(src *source) iter.Seq[record] {
	return func(yield func(record) bool) {
		var row record
		done := -1 // whole rows, after the count
		for line, text := range src.lines {
			cells := strings.Fields(text)
			switch whole := (record{line, []string{text}}); {
			case whole.isDecoration() || whole.isComment():
				continue
			case done < 0:
				row, cells = record{line, cells}, nil
			case row.cells == nil:
				var name string
				name, cells = p.cutName(text)
				row = record{line, []string{name}}
			}
			row.cells = append(row.cells, cells...)
			switch want := p.entries(done); {
			case done == p.points || len(row.cells) > 1+want || len(cells) == 0 && want > 0 || len(cells) > 0 && isText(cells[0]):
				src.fail(p.errRow(row.line, done))
				return
			case len(row.cells) == 1+want:
				if !yield(row) {
					return
				}
				row, done = record{}, done+1
			}
		}
		if done < p.points {
			src.fail(message.New("dataset.phylip_short", "The first line counts {count} points, but the file ends after {found} whole rows.", "count", p.points, "found", done))
		}
	}
}

// entries counts the numbers after the name in row i.
func (p phylip) entries(i int) int {
	if i < 0 {
		return 0
	}
	from, to := p.shape.span(i, p.points)
	return to - from
}

func (p phylip) errRow(line, i int) error {
	if i == p.points {
		return message.New("dataset.phylip_long", "The first line counts {count} points, but the file goes on after them, on line {line}. Keep one matrix in a file.", "count", p.points, "line", line)
	}
	return message.New("dataset.phylip_row", "The row that starts on line {line} should hold a name and {want} distances, since the first line counts {count} points.", "line", line, "want", p.entries(i), "count", p.points)
}

func readPHYLIP(src *source, o Options) (*Dataset, error) {
	p, sample, claimed := findPHYLIP(src, o.Kind)
	if !claimed {
		return nil, nil
	}
	if p.points > o.limits().Matrix {
		return nil, errMatrixLimit(o.limits().Matrix)
	}
	src.allowLines(p.points * p.points)
	o.Kind, o.Header = cmp.Or(o.Kind, Matrix), "yes" // the count
	return readGrid(p.rows(src), sample, spaces, o)
}
