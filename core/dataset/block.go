package dataset

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/metricmargin/metricmargin/core/internal/vec"
	"github.com/metricmargin/metricmargin/core/message"
)

// shape is the part of a matrix that a file writes out.
type shape struct{ lower, diagonal, upper bool }

var square = shape{true, true, true}

// shapes puts those with a diagonal first, since its zeros are evidence. A kernel needs one.
func shapes(kind Kind) []shape {
	all := []shape{square, {lower: true, diagonal: true}, {diagonal: true, upper: true}, {lower: true}, {upper: true}}
	return filter(all, func(s shape) bool { return s.diagonal || kind != Kernel })
}

// span returns the columns that row i holds, among n.
func (s shape) span(i, n int) (from, to int) {
	from, to = i+1, i
	if s.diagonal {
		from, to = i, i+1
	}
	if s.lower {
		from = 0
	}
	if s.upper {
		to = n
	}
	return from, to
}

// block is a frame whose numbers fill a shape, with the evidence that they are a matrix.
type block struct {
	frame
	shape shape
	sides []side
	order []int // the column of each row's point

	diagonal bool // is 0 throughout or empty throughout; for a kernel, is complete
	mirrored bool // most cells equal their mirror images; a triangle's have none
	named    bool // the header repeats a side
	bold     bool // numbers are set aside as names or labels
}

func (b *block) isProved() bool { return b.diagonal && b.mirrored }

func (b *block) evidence() int {
	return count([]bool{b.diagonal, b.mirrored}, func(is bool) bool { return is })
}

// cells returns the numbers of row i, and the column of the first.
func (b *block) cells(i int) (values []float64, from int) {
	if values = b.block(b.rows[i]); b.shape != square {
		values = trimEmpty(values)
	}
	from, _ = b.shape.span(i, len(b.rows))
	return values, from
}

func (b *block) at(i, j int) float64 {
	values, from := b.cells(i)
	if j = b.order[j] - from; j < 0 || j >= len(values) {
		return math.NaN()
	}
	return values[j]
}

// fill returns nil unless the frame's numbers have the shape, and what it sets aside can be told from them.
func (f frame) fill(s shape, o Options) *block {
	b := &block{frame: f, shape: s}
	if !s.diagonal {
		b.addBareRow()
	}
	n := len(b.rows)
	for i := range n {
		values, from := b.cells(i)
		_, to := s.span(i, n)
		if lacksLast := s == square && i == n-1 && len(values) == i; len(values) != to-from && !lacksLast || n < 2 {
			return nil
		}
	}
	b.sides, b.order = b.frame.sides(n), vec.Indices(n)
	if !b.accountsForSides(o) || !b.accountsForHeader(o) {
		return nil
	}
	b.weigh(o.Kind)
	if shuffled := *b; b.evidence() == 0 && s == square && !b.named && o.Kind != Kernel && o.Like == nil && n >= enoughPoints && shuffled.orderByZeros() {
		if shuffled.weigh(o.Kind); shuffled.mirrored {
			return &shuffled
		}
	}
	return b
}

// isCounted is true if the first row is PHYLIP's count of the points.
func (b *block) isCounted() bool {
	return b.takesFirstRow() && slices.Equal(b.header, []string{strconv.Itoa(len(b.rows))})
}

// accountsForSides is false if numbers stand beside a triangle with nothing to tell them
// from it: no title, no count, no header that repeats them, and no diagonal of zeros.
func (b *block) accountsForSides(o Options) bool {
	n := len(b.rows)
	for k, side := range b.sides {
		named := allDistinct(side.cells) && (placesIn(b.header, side.cells[1:]) != nil || placesIn(b.header, side.cells[:n-1]) != nil)
		if order := placesIn(b.columnNames(n), side.cells); named && order != nil && b.shape == square {
			b.order = order
		}
		vouched := named || b.isCounted() && k == 0 && b.lead > 0 || side.isChosen(o) || isLabelName(side.title)
		b.named, b.bold = b.named || named, b.bold || side.isNumbers() && !vouched
	}
	return !b.bold || b.shape == square || b.shape.diagonal && o.Kind != Kernel
}

// accountsForHeader is false if the header is rather the matrix's own first row, which by
// symmetry repeats its first column, or if it is a row of numbers that names no columns.
func (b *block) accountsForHeader(o Options) bool {
	n := len(b.rows)
	if len(b.header) == b.lead+n+b.trail && o.Header != "yes" && slices.ContainsFunc(b.sides[:b.lead], side.isPartOfBlock) {
		return false
	}
	if !b.takesFirstRow() || b.isCounted() {
		return true
	}
	b.bold = b.bold || !b.named
	if b.shape.diagonal {
		return b.columnNames(n) != nil
	}
	return n > 2 && (b.named || b.columnNames(n) != nil)
}

// isPartOfBlock is true of numbers under a title that is rather one more of them, or a faulty one.
func (s side) isPartOfBlock() bool {
	isEntry := !isText(s.title) || isDressedNumber(s.title) || strings.ContainsAny(s.title, "0123456789")
	return s.isNumbers() && s.title != "" && isEntry && !isIndexName(s.title)
}

// orderByZeros finds each row's own column where no names tell it, as the one that holds its only 0.
func (b *block) orderByZeros() bool {
	order, taken := make([]int, len(b.rows)), make([]bool, len(b.rows))
	for i := range order {
		values, _ := b.cells(i)
		if order[i] = slices.Index(values, 0); order[i] < 0 || taken[order[i]] || slices.Contains(values[order[i]+1:], 0) {
			return false
		}
		taken[order[i]] = true
	}
	b.order, b.bold = order, true
	return true
}

// addBareRow gives a triangle without a diagonal the row of the point that has no
// distances. Its name stands alone next to the block, or in the header.
func (b *block) addBareRow() {
	g, sides := *b.grid, b.lead+b.trail
	at, next, step := 0, b.rows[0], -1
	if b.shape.upper {
		at, next, step = len(b.rows), b.rows[len(b.rows)-1], 1
	}
	if len(trimEmpty(b.block(next))) != 1 { // the row is there, or this is no such triangle
		return
	}
	bare := gridRow{line: next.line, values: emptyRow(sides), edges: make([]string, sides)}
	takes := func(r record) bool {
		cells := slices.DeleteFunc(slices.Clone(r.cells), isMissing)
		if len(cells) == sides {
			bare.line, bare.edges = r.line, cells
		}
		return len(cells) == sides
	}
	switch last, named := len(g.above)-1, slices.Index(b.header, next.text(0)); {
	case sides == 0:
	case b.shape.lower && last >= 0 && takes(g.above[last]):
		g.above = g.above[:last]
	case b.shape.upper && len(g.below) > 0 && takes(g.below[0]):
		g.below = g.below[1:]
	case named >= 0 && named+step >= 0:
		bare.edges[0] = record{cells: b.header}.cell(named + step)
	}
	b.grid, b.rows = &g, slices.Insert(slices.Clone(b.rows), at, bare)
}

// weigh looks at a corner of the block only: symmetrise checks every cell of the one that is chosen.
func (b *block) weigh(kind Kind) {
	const corner = 64
	n := min(len(b.rows), corner)
	zeros, empty, ones, balance := 0, 0, 0, 0
	for i := range n {
		values, _ := b.cells(i)
		if largest(values) == 1 && (i > 0 && b.at(i, i-1) == 1 || i < n-1 && b.at(i, i+1) == 1) {
			ones++
		}
		if math.IsNaN(b.at(i, i)) {
			empty++
		} else if math.Abs(b.at(i, i)) <= singlePrecision*largest(values) {
			zeros++
		}
		for j := range i {
			if x, y := b.at(i, j), b.at(j, i); math.Abs(x-y) > singlePrecision*math.Abs(x) {
				balance--
			} else if x != 0 && !math.IsNaN(x+y) {
				balance++
			}
		}
	}
	b.diagonal, b.mirrored = zeros == n || empty == n, balance > 0 || b.shape != square
	if kind == Kernel {
		b.diagonal = empty == 0
	}
	// A triangle has a diagonal after all if the header knows no further point, or if 1s bound it as they do similarities.
	if !b.shape.diagonal && (b.named && slices.Contains(b.sides[0].cells, "") || kind == "" && ones == n-1) {
		b.diagonal, b.mirrored = false, false
	}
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

// findBlock returns the block with the most evidence, or nil. Of equals it takes the
// largest, since whatever proves a matrix also proves it less its first row and column.
func (g *grid) findBlock(o Options) (best *block, doubt error) {
	for _, f := range g.frames(o) {
		if best != nil && best.isProved() && f.lead+f.trail > best.lead+best.trail+1 {
			break // only a column of names can still add evidence
		}
		for _, s := range shapes(o.Kind) {
			switch b := f.fill(s, o); {
			case b == nil || b.bold && !b.mirrored && (!b.diagonal || o.Kind == Kernel):
			case best == nil || b.evidence() > best.evidence() || b.isProved() && b.named && !best.named && b.takesFirstRow() == best.takesFirstRow():
				best, doubt = b, nil
			case !b.isProved() || s != best.shape:
			case b.named && b.takesFirstRow() && !best.takesFirstRow() && g.first[0] == "" && o.Header == "" && mayBeNames(g.rows[0].values[1:]):
				doubt = errNumberedRow(g.rows[0].line)
			case b.lead+b.trail == best.lead+best.trail && b.lead != best.lead && len(b.rows) == len(best.rows) && o.Label == "":
				doubt = errWhichLabel([]string{"1", strconv.Itoa(len(g.rows[len(g.rows)-1].values))})
			case slices.ContainsFunc(b.sides, func(s side) bool { return s.isChosen(o) }) && b.lead+b.trail == best.lead+best.trail:
				best = b
			}
		}
	}
	return best, doubt
}

func mayBeNames(values []float64) bool {
	return slices.IsSorted(values) || count(values, isWhole) == len(values)
}

// enoughPoints is the size from which a table does not look like a matrix by chance.
const enoughPoints = 4

// isBeyondChance is true of a block that no table would hold, even if the matrix has faults.
func (b *block) isBeyondChance(o Options) bool {
	n, labelsApart := len(b.rows), o.Labels != nil || o.Unlabelled
	if n == enoughPoints-1 && b.shape == square {
		return b.named && b.mirrored || labelsApart && b.evidence() > 0 && !b.bold
	}
	return n >= enoughPoints && (b.mirrored || b.diagonal && !b.bold)
}

// startsAsMatrix is true of a matrix of distances with rows or columns too many or too few.
func (f frame) startsAsMatrix() bool {
	n := min(len(f.rows), len(f.block(f.rows[0])))
	f.rows = f.rows[:n]
	b := block{frame: f, shape: square, order: vec.Indices(n)}
	b.weigh(Matrix)
	return n > enoughPoints && b.isProved()
}

// readGrid reads a square or a triangle. It does not claim a file that may be a table.
func readGrid(g *grid, o Options) (d *Dataset, claimed bool, err error) {
	b, doubt := g.findBlock(o)
	switch {
	case o.Like != nil && (b == nil || !b.isProved() || len(b.rows) != o.Like.Width || len(g.rows) == 1 || b.shape == square && len(b.header) != 1):
		d, err = g.newRows(o)
		return d, true, err
	case b == nil || o.Kind == "" && !b.isBeyondChance(o):
		return nil, o.Kind != "" || slices.ContainsFunc(g.frames(o), frame.startsAsMatrix), g.fault(o)
	case doubt != nil:
		return nil, true, doubt
	}
	n := len(b.rows)
	if n > o.limits().Matrix {
		return nil, true, errMatrixLimit(o.limits().Matrix)
	}
	if d, err = b.dataset(b.sides, o); err != nil {
		return nil, true, err
	}
	inOrder := slices.IsSorted(b.order)
	if d.Layout.Columns = pick(b.columnNames(n), b.order); d.Names == nil {
		d.Names = d.Layout.Columns
	} else if b.named || isCounting(d.Layout.Columns) {
		d.Layout.Columns = nil
	}
	for i := range n {
		row, from := b.cells(i)
		if len(row) < n {
			row = slices.Replace(emptyRow(n), from, from+len(row), row...)
		}
		if !inOrder {
			row = pick(row, b.order)
		}
		d.Matrix, b.rows[i].values = append(d.Matrix, row), nil
	}
	if err = d.completeMatrix(o); o.Like == nil {
		d.Layout.Positions = b.order
	}
	return d, true, err
}

func errMatrixLimit(limit int) error {
	return message.New("dataset.matrix_limit", "The matrix has more than {limit} points, which is the limit.", "limit", limit)
}
