package dataset

import (
	"slices"

	"github.com/metricmargin/metricmargin/core/internal/vec"
	"github.com/metricmargin/metricmargin/core/message"
)

// joinLabels takes the labels from a second file.
func (d *Dataset) joinLabels(o Options) error {
	rows, err := readLabelRows(o, d.Len())
	if err != nil {
		return errInLabels(err)
	}
	width := commonest(lowerHalf(rows), record.extent)
	if width == 0 { // most rows hold only separators
		return errInLabels(errNoRows())
	}
	key := d.nameColumn(rows, width)
	label, err := labelColumn(rows, width, key, o)
	if err != nil {
		return err
	}
	d.Report.Label = ""
	if key >= 0 {
		d.Report.JoinedByName = true
		return d.labelByName(rows, key, label)
	}
	// Rows of titles and names are known by a label that no point has.
	counts := tally(column(rows, label))
	for len(rows) > d.Len() && counts[rows[0].cell(label)] == 1 || len(rows) > 1 && counts[rows[0].cell(label)] == 1 && isLabelName(rows[0].cell(label)) {
		rows = rows[1:]
	}
	for j := range width {
		if names := column(rows, j); j != label && d.Names != nil && allDistinct(names) && !countsRows(names) && !countsRows(d.Names) {
			return errNoLabelFor(d.Names[0])
		}
	}
	if len(rows) != d.Len() {
		return message.New("dataset.label_count", "There are {labels} labels for {points} points.", "labels", len(rows), "points", d.Len())
	}
	d.takeLabels(rows, label)
	return nil
}

// takeLabels is given each point's row in the file of labels.
func (d *Dataset) takeLabels(rows []record, label int) {
	d.Labels = column(rows, label)
	for _, r := range rows {
		d.labelLines = append(d.labelLines, r.line)
	}
}

func readLabelRows(o Options, points int) ([]record, error) {
	src, err := open(o.Labels, o)
	if err != nil {
		return nil, err
	}
	text, err := src.all()
	if err != nil {
		return nil, err
	}
	read := func(sep separator) []record {
		return slices.DeleteFunc(firstRecords(text, sep, -1), record.isComment)
	}
	sep := detectSeparator(src.head, Options{})
	rows := read(sep)
	switch {
	case len(rows) == 0:
		return nil, errNoRows()
	case len(rows) == 1 && points > 1: // all labels on one line
		line := rows[0]
		rows = nil
		for j := range line.extent() {
			rows = append(rows, record{line.line, line.cells[j : j+1]})
		}
	case sep == spaces:
		// Without a column of names, the spaces are part of the labels.
		last := rows[len(rows)-1]
		if !slices.ContainsFunc(vec.Indices(min(len(last.cells), sampleRows)), func(j int) bool { return allDistinct(column(rows, j)) }) {
			rows = read(wholeLines)
		}
	}
	return rows, nil
}

func countsRows(names []string) bool {
	var p profile
	for _, name := range names {
		p.add(sighting{cell: name}, 0)
	}
	return p.counting && p.numbers == len(names)
}

// nameColumn returns the column that holds the most of the points' names, or −1.
func (d *Dataset) nameColumn(rows []record, width int) int {
	if width < 2 || !allDistinct(d.Names) {
		return -1
	}
	names := make(map[string]bool)
	for _, name := range d.Names {
		names[labelKey(name)] = true
	}
	best, most := -1, len(names)/2
	for j := range width {
		found := 0
		for name := range tally(column(rows, j)) {
			if names[labelKey(name)] {
				found++
			}
		}
		if found > most {
			best, most = j, found
		}
	}
	return best
}

func labelColumn(rows []record, width, key int, o Options) (int, error) {
	header := rows[slices.IndexFunc(rows, func(r record) bool { return r.extent() >= width-1 && (r.extent() > 1 || width <= 2) })].cells
	if len(header) == width-1 { // R leaves out the name of its row names
		header = append([]string{""}, header...)
	}
	if o.Label != "" {
		return findColumn(header, width, o.Label)
	}
	body := rows[min(1, len(rows)-1):]
	candidates := narrow(vec.Indices(width),
		func(j int) bool { return j != key },
		func(j int) bool { return j < len(header) && isLabelName(header[j]) },
		func(j int) bool { return !allDistinct(column(body, j)) },
		func(j int) bool { return len(tally(column(lowerHalf(rows), j))) > 1 || len(tally(column(body, j))) > 1 },
		func(j int) bool { return width == 2 && j == 1 })
	if len(candidates) > 1 {
		return 0, message.New("dataset.which_label_file", "The file of labels has {count} columns. Choose the label column (--label).", "count", width)
	}
	return candidates[0], nil
}

func (d *Dataset) labelByName(rows []record, key, label int) error {
	named := make(map[string]record, len(rows))
	for _, r := range rows {
		name := labelKey(r.cell(key))
		if other, seen := named[name]; seen && name != "" && labelKey(other.cell(label)) != labelKey(r.cell(label)) {
			return message.New("dataset.two_labels", "The file of labels gives “{name}” two labels, “{label}” and “{other}”.",
				"name", brief(name), "label", brief(other.cell(label)), "other", brief(r.cell(label)))
		}
		named[name] = r
	}
	ordered := make([]record, d.Len())
	for i, name := range d.Names {
		var found bool
		if ordered[i], found = named[labelKey(name)]; !found {
			return errNoLabelFor(name)
		}
	}
	d.takeLabels(ordered, label)
	return nil
}

func errInLabels(reason error) error {
	return message.New("dataset.in_labels", "In the file of labels: {reason}", "reason", reason)
}

func errNoLabelFor(name string) error {
	return message.New("dataset.no_label_for", "The file of labels has no row for the point “{name}”.", "name", brief(name))
}
