package dataset

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/metricmargin/metricmargin/core/message"
)

// table is a file of rows and columns. It is read twice, first to learn what each
// column holds, so that no more than the text and the result is ever kept.
type table struct {
	records   iter.Seq[record] // the rows of data
	sample    []record         // the first of them
	separator separator
	header    []string    // nil if there is none
	declared  []attribute // ARFF only
	width     int
	titles    int // rows above the data, other than the header
	rowNames  bool
	doubt     error // a question about the separator or the header
	rows      int
	columns   []profile
}

func readTable(src *source, o Options) (*Dataset, error) {
	t, err := newTable(src, o)
	if err != nil {
		return nil, err
	}
	return t.read(o)
}

func newTable(src *source, o Options) (*table, error) {
	sample := src.sample()
	if err := o.limits().checkSize(0, commonest(lowerHalf(sample), record.width)); err != nil {
		return nil, err
	}
	b := newBody(sample, o)
	header, first, doubt := b.findHeader(src.separator(), o)
	t := &table{separator: src.separator(), header: header, width: b.width, titles: first, doubt: doubt}
	if t.sample = uncommented(sample[first:]); len(t.sample) == 0 {
		return nil, errNoRows()
	}
	if len(src.separators) > 1 {
		t.doubt = message.New("dataset.which_separator", "The commas in line {line} may separate the columns, or be decimal marks. Say whether the separator is a comma or a space (--separator).", "line", t.sample[0].line)
	}
	if header != nil {
		t.titles--
		if t.rowNames = len(header) == b.extent-1; t.rowNames {
			header = append([]string{""}, header...)
		} else if len(header) < b.extent {
			return nil, errRowWidth(t.sample[0].line, b.extent, len(header))
		}
		t.width = max(t.width, len(header))
		t.header = append(header, make([]string, t.width-len(header))...)
	}
	t.records = func(yield func(record) bool) {
		for r := range src.records(t.separator) {
			isRemark := r.isComment() || r.extent() == 1 && t.width > 1 && strings.HasPrefix(r.cell(0), "#")
			repeatsHeader := slices.Equal(r.cells, t.header) // as in files that were joined end to end
			if r.line >= t.sample[0].line && !isRemark && !repeatsHeader && !yield(r) {
				return
			}
		}
	}
	return t, nil
}

// narrowTable returns nil for a file that is no table, or has too many columns to be a list of anything.
func narrowTable(src *source, o Options) *table {
	const mostColumns = 20
	if slices.ContainsFunc(uncommented(src.sample()), func(r record) bool { return r.extent() > mostColumns }) {
		return nil
	}
	t, _ := newTable(src, o)
	return t
}

func errRowWidth(line, found, want int) error {
	return message.New("dataset.row_width", "Line {line} has {found} cells, but the table has {want} columns. Check that line and the separator (--separator); a value that contains the separator needs quotes.",
		"line", line, "found", found, "want", want)
}

func (t *table) checkWidth(r record) error {
	if r.extent() > t.width || t.separator.aligned() && r.width() < t.width {
		return errRowWidth(r.line, r.extent(), t.width)
	}
	return nil
}

func (t *table) title(j int) string { return record{cells: t.header}.cell(j) }

// name is how messages refer to a column.
func (t *table) name(j int) string { return cmp.Or(t.title(j), strconv.Itoa(j+1)) }

func (t *table) names(columns []int) []string { return mapped(columns, t.name) }

func (t *table) read(o Options) (*Dataset, error) {
	if err := cmp.Or(t.doubt, t.profile(o.limits())); err != nil {
		return nil, err
	}
	roles, err := t.chooseRoles(o)
	if err = cmp.Or(err, o.limits().checkSize(t.rows, len(roles.points))); err != nil {
		return nil, err
	}
	d := t.describe(roles)
	d.Lines = make([]int, 0, t.rows)
	readPoint := t.stringReader(d, roles.points[0], o.limits())
	if roles.kind == Vectors {
		if readPoint, err = t.vectorReader(d, roles.points, o); err != nil {
			return nil, err
		}
	}
	for r := range t.records {
		d.Lines = append(d.Lines, r.line)
		if roles.label >= 0 {
			d.Labels = append(d.Labels, strings.Clone(r.cell(roles.label)))
		}
		if roles.names >= 0 {
			d.Names = append(d.Names, strings.Clone(unguard(r.cell(roles.names))))
		}
		if err := readPoint(r); err != nil {
			return nil, err
		}
	}
	if t.header == nil && o.Header == "" && o.Like == nil && startsWithStrayClass(d.Labels) {
		return nil, message.New("dataset.which_header", "Line {line} is the only one of class “{label}”, so it may hold the column names. Say whether it is a header (--header).",
			"line", d.Lines[0], "label", brief(d.Labels[0]))
	}
	return d, nil
}

func (t *table) describe(r roles) *Dataset {
	d := &Dataset{Layout: Layout{Kind: r.kind, Aligned: t.separator.aligned(), Width: t.usedWidth(), Positions: r.points, Label: r.label + 1}}
	d.Report = Report{Columns: t.names(r.points), Titles: t.titles, ByPlace: r.byPlace}
	if r.kind == Vectors {
		d.Report.Truths = t.names(filter(r.points, t.isTruth))
	}
	if t.header != nil {
		d.Layout.Columns = d.Report.Columns
	}
	if r.label >= 0 {
		d.Report.Label, d.Labels = t.name(r.label), make([]string, 0, t.rows)
		d.Layout.LabelName = t.title(r.label)
	}
	d.Report.Unused = t.names(filter(t.unused(r), func(j int) bool { return !t.columns[j].isEmpty() }))
	return d
}

// usedWidth leaves out the empty columns that trailing separators make.
func (t *table) usedWidth() int {
	n := t.width
	for n > 1 && t.columns[n-1].isEmpty() && t.title(n-1) == "" {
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
	d.Report.DecimalComma, d.Vectors = comma, make([][]float64, 0, t.rows)
	free := make([]float64, t.rows*len(columns))
	return func(r record) error {
		vector := free[:len(columns):len(columns)]
		free = free[len(columns):]
		for i, j := range columns {
			if x, isTruth := truthValue(r.cell(j)); isTruth && t.isTruth(j) {
				vector[i] = x
			} else if vector[i], err = readNumber(r.cell(j), comma, r.line, func() string { return t.name(j) }); err != nil {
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
		d.Strings = append(d.Strings, s)
		return cmp.Or(err, limits.checkString(s, r.line))
	}
}
