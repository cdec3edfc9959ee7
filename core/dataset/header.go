package dataset

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/metricmargin/metricmargin/core/internal/vec"
	"github.com/metricmargin/metricmargin/core/message"
)

// body is what the rows of data look like, going by the lower half of a sample.
type body struct {
	width, extent int              // the usual cells in a row, with and without empty ones at the end
	numeric       []bool           // for each column
	counts        []map[string]int // how often each text occurs in the columns that repeat their texts
}

func newBody(sample []record) body {
	var b body
	rows := lowerHalf(sample)
	b.width = commonest(rows, func(r record) int { return len(r.cells) })
	b.extent = commonest(rows, record.extent)
	b.numeric, b.counts = make([]bool, b.width), make([]map[string]int, b.width)
	for j := range b.width {
		balance := 0
		for _, r := range rows {
			if c := r.cell(j); isNumber(c) {
				balance += 2
			} else if !isMissing(c) {
				balance--
			}
		}
		if b.numeric[j] = balance > 0; b.numeric[j] {
			continue
		}
		cells := slices.DeleteFunc(column(sample, j), func(c string) bool { return c == "" })
		if counts := tally(cells); len(counts) < len(cells) {
			b.counts[j] = counts
		}
	}
	return b
}

func column(rows []record, j int) []string {
	return mapped(rows, func(r record) string { return r.cell(j) })
}

// likeness counts the cells of a row that are numbers where the body has numbers,
// those that are text there, and those that repeat a text of the body.
func (b body) likeness(r record) (numbers, texts, repeats int) {
	for j, numeric := range b.numeric {
		switch c := r.cell(j); {
		case !numeric && b.counts[j][c] > 1:
			repeats++
		case !numeric || isMissing(c):
		case isNumber(c) || c[0] < 'A' && isDressedNumber(c):
			numbers++
		default:
			texts++
		}
	}
	return numbers, texts, repeats
}

func (b body) isFull(r record) bool { return !r.isComment() && r.extent() >= b.extent }

// firstDataRow finds a row that is plainly data, then takes in the faulty rows just
// above it, so that they are reported and not dropped as titles.
func (b body) firstDataRow(sample []record, expected []string) int {
	const mostTitles = 5 // as wide as the table; more of them are data
	first := slices.IndexFunc(sample, func(r record) bool {
		numbers, texts, _ := b.likeness(r)
		return b.isFull(r) && texts == 0 && numbers > 0
	})
	for ; first > 0; first-- {
		above := sample[first-1]
		numbers, texts, repeats := b.likeness(above)
		isData := numbers > 0 && numbers >= texts || repeats > 0 && (texts == 0 || numbers > 0)
		if !isData || above.isComment() || above.extent() == 1 && b.extent > 1 {
			break
		}
	}
	if first >= 0 && len(filter(vec.Indices(first), func(i int) bool { return b.isFull(sample[i]) })) <= mostTitles {
		return first
	}
	// Numbers do not tell the header from the data, so its words have to.
	top := slices.IndexFunc(sample, b.isFull)
	if top < 0 || b.extent == 1 {
		return top
	}
	for i := top; i < min(len(sample), top+sampleRows/4); i++ {
		if _, _, repeats := b.likeness(sample[i]); repeats > 0 {
			break
		}
		if b.namesColumns(sample[i], expected) && (i == top || b.standsApart(sample[i], sample[i+1:])) {
			return i + 1
		}
	}
	if b.standsApart(sample[top], sample[top+1:]) {
		return top + 1
	}
	return top
}

// standsApart is true of a row of text whose label, however spelled, occurs nowhere
// below, although the rows below have several classes and each of them recurs.
func (b body) standsApart(r record, below []record) bool {
	for j, counts := range b.counts {
		if counts == nil {
			continue
		}
		classes := make(map[string]int)
		for _, other := range below {
			if other.cell(j) != "" {
				classes[fold(other.cell(j))]++
			}
		}
		if len(classes) > 1 && classes[fold(r.cell(j))] == 0 && slices.Min(slices.Collect(maps.Values(classes))) > 1 {
			return true
		}
	}
	return false
}

// namesColumns spots a header that could pass for data: it has a name that is expected,
// or pandas' numbers over an index, over text, or in a run too long for chance.
func (b body) namesColumns(r record, expected []string) bool {
	const tooLongForChance = 5
	if _, _, repeats := b.likeness(r); repeats == 0 && slices.ContainsFunc(r.cells, func(c string) bool {
		return c != "" && !isNumber(c) && (isLabelName(c) || isStringName(c) && b.extent > 1 || slices.Contains(expected, fold(c)))
	}) {
		return true
	}
	run := numberedRun(r)
	return run > 1 && !slices.ContainsFunc(r.cells, isText) && (r.cell(0) == "" || run >= tooLongForChance || slices.Contains(b.numeric[:b.extent], false))
}

// numberedRun returns the longest run 0, 1, 2, … in a row whose numbers all belong to such runs,
// and else 0. pandas heads unnamed columns so, and starts again for each frame that was joined on.
func numberedRun(r record) (longest int) {
	run := 0
	for _, c := range r.cells {
		switch {
		case c == strconv.Itoa(run):
			run++
		case c == "0":
			run = 1
		case isNumber(c):
			return 0
		}
		longest = max(longest, run)
	}
	return longest
}

// mayBeNumbered is true of a first row like pandas' header, if it is long or stands above a column with no other single digit.
func mayBeNumbered(rows []record) bool {
	const enoughToTell = 4
	if len(rows) < enoughToTell {
		return false
	}
	run, width := numberedRun(rows[0]), rows[0].extent()
	if run < 2 && !slices.Equal(rows[0].cells, []string{"0", "0"}) {
		return false
	}
	standsOut := run > 2 && width > 3
	for j, c := range rows[0].cells {
		below := column(rows[1:], j)
		if isText(c) && slices.Contains(below, c) {
			return false
		}
		standsOut = standsOut || c != "" && !isText(c) && !slices.ContainsFunc(below, func(c string) bool { return len(strings.TrimPrefix(c, "-")) == 1 })
	}
	return standsOut
}

func errNumberedRow(line int) error {
	return message.New("dataset.which_numbered", "Line {line} may hold data, or numbers that name the columns. Say whether it is a header (--header).", "line", line)
}

// findHeader returns the row of column names, if there is one, and the index of the first row of data.
func findHeader(sample []record, b body, sep separator, o Options) (header []string, first int) {
	expected := append([]string{o.Label}, o.Columns...)
	if o.Like != nil {
		expected = slices.Concat(expected, o.Like.Columns, []string{o.Like.LabelName})
	}
	for i, name := range expected {
		expected[i] = fold(name)
	}
	first = b.firstDataRow(sample, expected)
	if first < 0 {
		return nil, len(sample)
	}
	if o.Header == "no" {
		for first > 0 && b.isFull(sample[first-1]) {
			first--
		}
		return nil, first
	}
	if first < len(sample) && (first == 0 || !b.isFull(sample[first-1])) && (b.namesColumns(sample[first], expected) || headsIndex(sample[first:])) {
		first++
	}
	header = bestHeader(sample, first, b, sep)
	if header == nil && o.Header == "yes" && first < len(sample) {
		return sample[first].cells, first + 1
	}
	return header, first
}

// headsIndex is true if the first row is blank above rows that are numbered from 0.
func headsIndex(rows []record) bool {
	return len(rows) > 2 && rows[0].cell(0) == "" && rows[1].cell(0) == "0" && isCounting(column(rows[1:], 0))
}

// namesRows is true if rows lie right below a header, and start with names or row numbers.
func namesRows(rows []record, header record) bool {
	names := column(rows, 0)
	return len(rows) > 0 && rows[0].line == header.line+1 && allDistinct(names) &&
		!slices.ContainsFunc(names, func(name string) bool {
			n := parseNumber(name)
			return n.isNumber() && (n.either() < 0 || !isWhole(n.either()))
		})
}

// bestHeader picks the column names from among titles, group names and units.
func bestHeader(sample []record, first int, b body, sep separator) []string {
	var best []string
	most := min(b.extent, 2)
	for _, r := range sample[:first] {
		cells := r.cells
		if r.isComment() { // NumPy writes its header as a comment
			cells = slices.Clone(cells)
			if cells[0] = strings.TrimLeft(cells[0], "# "); cells[0] == "" && sep.aligned() {
				cells = cells[1:]
			}
		}
		fits := len(cells) == b.width || len(cells) == b.width-1 && !r.isComment() && namesRows(sample[first:], r)
		if !fits && (sep.aligned() || r.isComment()) {
			continue
		}
		names := slices.DeleteFunc(slices.Clone(cells), func(c string) bool { return c == "" || isUnit(c) })
		score := len(tally(names))
		if fits && len(cells) > 1 && cells[0] == "" && len(names) == len(cells)-1 { // the blank over an index is as good as a name
			score++
		}
		if score >= most {
			best, most = cells, score
		}
	}
	return best
}
