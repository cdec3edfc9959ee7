package dataset

import (
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/metricmargin/metricmargin/core/internal/vec"
	"github.com/metricmargin/metricmargin/core/message"
)

// table is a file of rows and columns. It is read twice, first to learn what each
// column holds, so that no more than the text and the result is ever kept.
type table struct {
	text      string
	separator separator
	header    []string // nil if there is none
	width     int
	firstLine int // of the data
	titles    int // rows above the data, other than the header
	rowNames  bool
	rows      int
	columns   []profile
}

func newTable(head, text string, o Options) (*table, error) {
	sep, err := chooseSeparator(head, o)
	if err != nil {
		return nil, err
	}
	sample := firstRecords(head, sep, sampleRows)
	b := newBody(sample)
	if err := o.limits().checkSize(0, b.width); err != nil {
		return nil, err
	}
	header, first := findHeader(sample, b, sep, o)
	t := &table{text: text, separator: sep, header: header, width: max(b.width, len(header)), firstLine: math.MaxInt, titles: first}
	if first < len(sample) {
		t.firstLine = sample[first].line
	}
	if header != nil {
		t.titles--
		if t.rowNames = len(header) == b.extent-1; t.rowNames {
			t.header, t.width = append([]string{""}, header...), max(t.width, b.extent)
		} else if len(header) < b.extent {
			return nil, errRowWidth(t.firstLine, b.extent, len(header))
		}
		t.header = append(t.header, make([]string, t.width-len(t.header))...)
	}
	return t, nil
}

func errRowWidth(line, found, want int) error {
	return message.New("dataset.row_width", "Line {line} has {found} cells, but the table has {want} columns. Check that line and the separator (--separator); a value that contains the separator needs quotes.",
		"line", line, "found", found, "want", want)
}

// eachRow visits the rows of data.
func (t *table) eachRow(visit func(record) error) error {
	for r, err := range records(strings.NewReader(t.text), t.separator) {
		switch {
		case err != nil:
			return err
		case r.line < t.firstLine || r.isComment() || r.extent() == 1 && t.width > 1 && strings.HasPrefix(r.cell(0), "#"):
			continue
		case t.header != nil && slices.Equal(r.cells, t.header): // files that were joined end to end
			continue
		case r.extent() > t.width || t.separator.aligned() && len(r.cells) < t.width:
			return errRowWidth(r.line, r.extent(), t.width)
		}
		if err := visit(r); err != nil {
			return err
		}
	}
	return nil
}

// name is how messages refer to a column.
func (t *table) name(j int) string {
	if t.header != nil && t.header[j] != "" {
		return t.header[j]
	}
	return strconv.Itoa(j + 1)
}

func (t *table) names(columns []int) []string {
	names := make([]string, len(columns))
	for i, j := range columns {
		names[i] = t.name(j)
	}
	return names
}

func (t *table) read(o Options) (*Dataset, error) {
	if err := t.profile(o.limits()); err != nil {
		return nil, err
	}
	roles, err := t.chooseRoles(o)
	if err != nil {
		return nil, err
	}
	if err := o.limits().checkSize(t.rows, len(roles.points)); err != nil {
		return nil, err
	}
	d := t.describe(roles)
	readPoint := t.stringReader(d, roles.points[0], o.limits())
	if roles.kind == Vectors {
		if readPoint, err = t.vectorReader(d, roles.points, o); err != nil {
			return nil, err
		}
	}
	err = t.eachRow(func(r record) error {
		d.Lines = append(d.Lines, r.line)
		if roles.label >= 0 {
			d.Labels = append(d.Labels, strings.Clone(r.cell(roles.label)))
		}
		if roles.names >= 0 {
			d.Names = append(d.Names, strings.Clone(unguard(r.cell(roles.names))))
		}
		return readPoint(r)
	})
	if err != nil {
		return nil, err
	}
	if t.header == nil && o.Header == "" && o.Like == nil && startsWithStrayClass(d.Labels) {
		return nil, message.New("dataset.which_header", "Line {line} is the only one of class “{label}”, so it may hold the column names. Say whether it is a header (--header).",
			"line", d.Lines[0], "label", brief(d.Labels[0]))
	}
	return d, nil
}

// startsWithStrayClass is true when the first label alone makes a third class of one row.
func startsWithStrayClass(labels []string) bool {
	const enoughToTell = 10
	counts := tally(labels)
	return len(labels) >= enoughToTell && len(counts) > 2 && counts[labels[0]] == 1 && !isMissingLabel(labels[0]) &&
		!slices.ContainsFunc(labels[1:], func(l string) bool { return counts[l] == 1 || labelKey(l) == labelKey(labels[0]) })
}

func (t *table) describe(r roles) *Dataset {
	d := &Dataset{Layout: Layout{Kind: r.kind, Aligned: t.separator.aligned(), Width: t.usedWidth(), Positions: r.points, Label: r.label + 1}}
	d.Report = Report{Columns: t.names(r.points), Titles: t.titles}
	if t.header != nil {
		d.Layout.Columns = d.Report.Columns
	}
	if r.label >= 0 {
		d.Report.Label = t.name(r.label)
		if t.header != nil {
			d.Layout.LabelName = t.header[r.label]
		}
	}
	for _, j := range t.unused(r) {
		if !t.columns[j].isEmpty() {
			d.Report.Unused = append(d.Report.Unused, t.name(j))
		}
	}
	return d
}

// usedWidth leaves out the empty columns that trailing separators make.
func (t *table) usedWidth() int {
	n := t.width
	for n > 1 && t.columns[n-1].isEmpty() && (t.header == nil || t.header[n-1] == "") {
		n--
	}
	return n
}

// vectorReader appends a vector for each row, with NaN for what is missing.
func (t *table) vectorReader(d *Dataset, columns []int, o Options) (func(record) error, error) {
	var evidence marks
	for _, j := range columns {
		evidence.merge(t.columns[j].marks)
	}
	comma, err := evidence.isDecimalComma(t.separator, o)
	if err != nil {
		return nil, err
	}
	d.Report.DecimalComma = comma
	free := make([]float64, t.rows*len(columns))
	return func(r record) error {
		vector := free[:len(columns):len(columns)]
		free = free[len(columns):]
		for i, j := range columns {
			if vector[i], err = readNumber(r.cell(j), comma, r.line, func() string { return t.name(j) }); err != nil {
				return err
			}
		}
		d.Vectors = append(d.Vectors, vector)
		return nil
	}, nil
}

func (t *table) stringReader(d *Dataset, column int, limits Limits) func(record) error {
	return func(r record) error {
		s, err := cleanText(r.cell(column), r.line)
		if length := utf8.RuneCountInString(s); length > limits.String {
			return message.New("dataset.long_string", "The string on line {line} has {count} characters, and the limit is {limit}.",
				"line", r.line, "count", length, "limit", limits.String)
		}
		d.Strings = append(d.Strings, s)
		return err
	}
}

// Preview is the top of a file, split into cells.
type Preview struct {
	Columns []string   `json:"columns"` // the header's names, or else numbers from 1
	Rows    [][]string `json:"rows"`
}

// Peek returns the first rows of a table, from which a person can choose Options.
func Peek(r io.Reader, o Options, rows int) (Preview, error) {
	src, err := open(r, o)
	if err != nil {
		return Preview{}, err
	}
	t, err := newTable(src.head, src.head, o)
	if err != nil {
		return Preview{}, err
	}
	p := Preview{Columns: t.names(vec.Indices(t.width)), Rows: [][]string{}}
	for _, r := range firstRecords(src.head, t.separator, sampleRows) {
		if r.line >= t.firstLine && !r.isComment() && len(p.Rows) < rows {
			for j, c := range r.cells {
				r.cells[j] = brief(c)
			}
			p.Rows = append(p.Rows, r.cells)
		}
	}
	return p, nil
}
