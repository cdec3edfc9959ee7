package dataset

import (
	"math"
	"slices"
	"strconv"

	"github.com/metricmargin/metricmargin/core/internal/vec"
	"github.com/metricmargin/metricmargin/core/message"
)

// frame is one way to divide a grid into a block of numbers, a header above it,
// and columns of names and labels at its sides.
type frame struct {
	*grid
	rows        []gridRow
	header      []string
	lead, trail int // the side columns before and after the block
}

// frames lists the ways to divide g, those that set the fewest cells aside first.
func (g *grid) frames(o Options) []frame {
	var header []string
	for _, r := range g.above {
		if len(r.cells) >= max(len(header)-1, 2) && 2*count(r.cells, isUnit) < len(r.cells)-count(r.cells, isMissing) {
			header = r.cells
		}
	}
	var frames []frame
	for sides := range 2*mostSides + 1 {
		for trail := max(0, sides-mostSides); trail <= min(sides, mostSides); trail++ {
			if o.Header != "yes" || header != nil {
				frames = append(frames, frame{g, g.rows, header, sides - trail, trail})
			}
			if o.Header != "no" && len(g.rows) > 1 && (len(header) < len(g.first)-1 || len(g.first) == 1) {
				frames = append(frames, frame{g, g.rows[1:], g.first, sides - trail, trail})
			}
		}
	}
	return slices.DeleteFunc(frames, func(f frame) bool {
		return slices.ContainsFunc(f.rows, func(r gridRow) bool { return len(r.values) < f.lead+f.trail || f.strayText(r) >= 0 })
	})
}

// takesFirstRow is true if the header is a row that could pass for data.
func (f frame) takesFirstRow() bool { return len(f.rows) > 0 && f.rows[0].line > f.grid.rows[0].line }

func (f frame) block(r gridRow) []float64 { return r.values[f.lead : len(r.values)-f.trail] }

// strayText returns the place of a text within a row's block, or −1.
func (f frame) strayText(r gridRow) int {
	for j, end := f.lead, len(r.values)-f.trail; j < end; j++ {
		if !isEdge(j, len(r.values)) {
			j = len(r.values) - mostSides - 1
		} else if math.IsNaN(r.values[j]) && !isMissing(r.text(j)) {
			return j
		}
	}
	return -1
}

// titles lines the header up with a block of this width and its sides. It is nil if they do not fit.
func (f frame) titles(width int) []string {
	full, absent := f.lead+width+f.trail, 0
	switch n := len(f.header); {
	case n < width || n > full || n == 0:
		return nil
	case f.header[0] == "" || f.lead == 0:
	case n == width:
		absent = f.lead
	case n == full-1 && f.header[f.lead%n] != f.rows[0].text(0): // R leaves out the corner
		absent = 1
	}
	titles := make([]string, full)
	for j, name := range f.header {
		titles[absent+j] = unguard(name)
	}
	return titles
}

// columnNames are the titles over the block, or nil.
func (f frame) columnNames(width int) []string {
	if titles := f.titles(width); titles != nil && allDistinct(titles[f.lead:][:width]) {
		return titles[f.lead:][:width]
	}
	return nil
}

// side is a column beside the block.
type side struct {
	number int // from 1
	title  string
	cells  []string
}

func (s side) name() string {
	if s.title != "" {
		return s.title
	}
	return strconv.Itoa(s.number)
}

func (s side) isChosen(o Options) bool {
	return o.Labels == nil && o.Label != "" && (fold(o.Label) == fold(s.title) || o.Label == strconv.Itoa(s.number))
}

// isNumbers is true of a side that could pass for a part of the block.
func (s side) isNumbers() bool { return 2*count(s.cells, isText) < len(s.cells) }

func (f frame) sides(width int) []side {
	titles := record{cells: f.titles(width)}
	sides := make([]side, f.lead+f.trail)
	for k := range sides {
		place := func(width int) int {
			if k < f.lead {
				return k
			}
			return k + width
		}
		sides[k] = side{number: place(width) + 1, title: titles.cell(place(width))}
		for _, r := range f.rows {
			sides[k].cells = append(sides[k].cells, r.text(place(len(f.block(r)))))
		}
	}
	return sides
}

// dataset gives the sides their roles: the label is the one that is chosen or
// titled so, else the one whose values recur. The first with distinct values holds the names.
func (f frame) dataset(sides []side, o Options) (*Dataset, error) {
	d := &Dataset{Report: Report{DecimalComma: f.numbers.comma, Titles: len(f.above), Notes: len(f.below)}}
	if f.header != nil && !f.takesFirstRow() {
		d.Report.Titles--
	}
	isLabel := func(s side) bool {
		return s.isChosen(o) || isLabelName(s.title) || !allDistinct(s.cells) || o.Like != nil && o.Like.knows(s.cells)
	}
	labels := narrow(filter(sides, isLabel), func(s side) bool { return s.isChosen(o) }, func(s side) bool { return isLabelName(s.title) })
	switch {
	case o.Labels != nil:
		labels = nil
	case o.Label != "" && (len(labels) == 0 || !labels[0].isChosen(o)):
		return nil, message.New("dataset.no_such_side", "There is no column “{name}” beside the matrix (--label).", "name", brief(o.Label))
	case len(labels) > 1 && !o.Unlabelled:
		return nil, errWhichLabel(mapped(labels, side.name))
	}
	names := narrow(filter(sides, func(s side) bool { return allDistinct(s.cells) && (len(labels) == 0 || s.number != labels[0].number) }),
		func(s side) bool { return placesIn(f.header, s.cells) != nil }, func(s side) bool { return !isCounting(s.cells) })
	for _, s := range sides {
		switch {
		case len(labels) > 0 && s.number == labels[0].number:
			d.Labels, d.Report.Label = s.cells, s.name()
		case len(names) > 0 && s.number == names[0].number:
			d.Names = s.cells
		default:
			d.Report.Unused = append(d.Report.Unused, s.name())
		}
	}
	// Only now is it known which cells at the edges are entries of the matrix.
	numbers := f.numbers
	for _, r := range f.rows {
		d.Lines = append(d.Lines, r.line)
		for j, x := range f.block(r) {
			if r.line == f.grid.rows[0].line {
				numbers.add(f.first[f.lead+j], x)
			} else if isEdge(f.lead+j, len(r.values)) {
				numbers.add(r.text(f.lead+j), x)
			}
		}
	}
	d.Rounding = numbers.rounding()
	return d, nil
}

// placesIn returns where each of names stands in header, or nil if one is absent.
func placesIn(header, names []string) []int {
	places := make(map[string]int, len(header))
	for _, spelling := range []func(string) string{fold, unguard} {
		for j, name := range header {
			places[spelling(name)] = j
		}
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

// fault says why no frame of g holds a matrix. It takes the sides to be the columns of text.
func (g *grid) fault(o Options) error {
	for _, r := range g.above {
		if j := slices.IndexFunc(r.cells[1:], isText) + 1; j > 0 && count(r.cells, isText) < count(r.cells, isNumber)/2 && o.Like == nil {
			return errNotANumber(r.line, strconv.Itoa(j+1), r.cells[j]) // a row of data, which passed for a heading
		}
	}
	f := frame{grid: g, rows: g.rows}
	mostlyText := func(place func(gridRow) int) bool {
		return 2*count(g.rows, func(r gridRow) bool { return isText(r.text(place(r))) }) > len(g.rows)
	}
	for mostlyText(func(gridRow) int { return f.lead }) {
		f.lead++
	}
	for mostlyText(func(r gridRow) int { return len(r.values) - 1 - f.trail }) {
		f.trail++
	}
	widths := mapped(g.rows, func(r gridRow) int { return max(0, len(r.values)-f.lead-f.trail) })
	// The rows of a square are equally long, and those of a triangle grow or shrink by one.
	step := 0
	for _, change := range []int{1, -1} {
		if 2*count(vec.Indices(len(widths)-1), func(i int) bool { return (widths[i+1]-widths[i])*change > 0 }) >= len(widths) {
			step = change
		}
	}
	start := commonest(vec.Indices(len(widths)), func(i int) int { return widths[i] - i*step })
	for i, r := range g.rows {
		found, want := widths[i], start+i*step
		if step != 0 && found > 0 {
			found = len(trimEmpty(f.block(r)))
		}
		switch j := f.strayText(r); {
		case j >= 0:
			return errNotANumber(r.line, strconv.Itoa(j+1), r.text(j))
		case o.Like != nil && found != o.Like.Width && (found != want || found != len(o.Like.Positions)):
			return errMatrixWidth(o.Like, r.line, found)
		case found != want:
			return message.New("dataset.matrix_row", "Line {line} has {found} values of the matrix, but by the other rows it should have {want}.", "line", r.line, "found", found, "want", want)
		}
	}
	return message.New("dataset.not_square", "A matrix is square or triangular, but this one has {rows} rows, and {columns} numbers in the last. Correct it, or read it as a table of numbers (--metric l2).",
		"rows", len(g.rows), "columns", widths[len(widths)-1])
}

// newRows reads a row for each new point, against the points of an earlier matrix.
// A column of numbers beside the block needs a title, or the earlier classes or names in it.
func (g *grid) newRows(o Options) (*Dataset, error) {
	like := o.Like
	isHeader, err := g.startsWithHeader(o)
	if err != nil {
		return nil, err
	}
	isSideTitle := func(title string) bool {
		return title == "" || (isLabelName(title) || isIndexName(title) || fold(title) == selfTitle) && !slices.Contains(like.Columns, title)
	}
	frames := filter(g.frames(o), func(f frame) bool {
		width := len(f.block(f.rows[0]))
		names := f.columnNames(width)
		byName := slices.ContainsFunc(names[:min(len(names), 2*mostSides)], func(name string) bool { return slices.Contains(like.Columns, name) }) || placesIn(names, like.Columns) != nil
		return f.takesFirstRow() == isHeader && !slices.ContainsFunc(names, isSideTitle) &&
			(byName || width == like.Width || width == len(like.Positions)) &&
			!slices.ContainsFunc(f.rows, func(r gridRow) bool { return len(f.block(r)) != width }) &&
			!slices.ContainsFunc(f.sides(width), func(s side) bool {
				titled := names != nil && (byName || isSideTitle(s.title))
				return s.isNumbers() && !titled && !s.isChosen(o) && !like.knows(s.cells) && placesIn(like.Columns, s.cells) == nil
			})
	})
	frames = narrow(frames, func(f frame) bool {
		return slices.ContainsFunc(f.sides(len(f.block(f.rows[0]))), func(s side) bool { return s.isChosen(o) })
	}, func(f frame) bool { return placesIn(f.columnNames(len(f.block(f.rows[0]))), like.Columns) != nil })
	if len(frames) == 0 {
		return nil, g.fault(o)
	}
	f := frames[0]
	if len(frames) > 1 && frames[1].lead+frames[1].trail == f.lead+f.trail {
		return nil, errWhichLabel([]string{"1", strconv.Itoa(len(f.rows[0].values))})
	}
	width := len(f.block(f.rows[0]))
	sides := f.sides(width)
	var self []float64
	if k := slices.IndexFunc(sides, func(s side) bool { return fold(s.title) == selfTitle }); k >= 0 {
		self = mapped(sides[k].cells, func(c string) float64 { return parseNumber(c).value(g.numbers.comma) })
		sides = slices.Delete(sides, k, k+1)
	}
	d, err := f.dataset(sides, o)
	if err != nil {
		return nil, err
	}
	d.Matrix = mapped(f.rows, f.block)
	d.Layout.Columns = f.columnNames(width)
	if d.Layout.Columns == nil && len(f.header) >= width { // it fits no way, and yet must not be passed over
		d.Layout.Columns = f.header[len(f.header)-width:]
	}
	return d, d.follow(like, self)
}

// startsWithHeader says whether the first row of numbers names the earlier points.
func (g *grid) startsWithHeader(o Options) (bool, error) {
	hasCorner := (g.first[0] == "" || isIndexName(g.first[0])) && len(g.first) > len(o.Like.Positions)
	switch {
	case len(g.rows) == 1 || slices.ContainsFunc(g.above, func(r record) bool { return len(r.cells) >= len(o.Like.Positions) }):
		return false, nil
	case o.Header != "":
		return o.Header == "yes", nil
	case hasCorner || slices.ContainsFunc(g.first[1:], func(c string) bool { return isLabelName(c) || fold(c) == selfTitle }) || placesIn(g.first, o.Like.Columns) != nil:
		return true, nil
	case isCounting(g.first) && g.first[0] == "0" && g.rows[1].text(0) != "1": // with 1, it is a matrix of evenly spaced points
		return false, errNumberedRow(g.rows[0].line)
	}
	return false, nil
}

// isCounting is true of 0, 1, 2, … and 1, 2, 3, …, which number things and name none.
func isCounting(cells []string) bool {
	from := func(start int) bool {
		return !slices.ContainsFunc(vec.Indices(len(cells)), func(i int) bool { return cells[i] != strconv.Itoa(start+i) })
	}
	return len(cells) > 0 && (from(0) || from(1))
}
