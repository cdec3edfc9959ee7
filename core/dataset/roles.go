package dataset

import (
	"slices"

	"github.com/metricmargin/metricmargin/core/internal/vec"
	"github.com/metricmargin/metricmargin/core/message"
)

// roles says what each column of a table is for; −1 is no column.
type roles struct {
	kind         Kind
	points       []int
	label, names int
}

func filter(columns []int, keep func(int) bool) []int {
	return slices.DeleteFunc(slices.Clone(columns), func(j int) bool { return !keep(j) })
}

func (t *table) isNumeric(j int) bool { return t.columns[j].isNumeric() }
func (t *table) isText(j int) bool    { return !t.columns[j].isNumeric() }

// free lists the columns that hold something and have no role yet.
func (t *table) free(r roles) []int {
	return filter(t.unused(r), func(j int) bool { return !t.columns[j].isEmpty() && !t.isIndex(j) })
}

func (t *table) unused(r roles) []int {
	used := make([]bool, t.width)
	for _, j := range r.points {
		used[j] = true
	}
	return filter(vec.Indices(t.width), func(j int) bool { return !used[j] && j != r.label })
}

func (t *table) chooseRoles(o Options) (roles, error) {
	r := roles{kind: o.Kind, label: -1, names: -1}
	var err error
	if r.points, err = findColumns(t.header, t.width, o.Columns); err != nil {
		return r, err
	}
	if o.Label != "" && o.Labels == nil {
		if r.label, err = t.find(o.Label); err != nil {
			return r, err
		}
		if slices.Contains(r.points, r.label) {
			return r, message.New("dataset.label_in_use", "Column {column} cannot be both the label and a part of the points.", "column", brief(t.name(r.label)))
		}
	}
	if o.Like != nil {
		err = t.followLayout(&r, o)
	} else {
		err = t.guessRoles(&r, o)
	}
	if err != nil {
		return r, err
	}
	if r.kind == Strings && len(r.points) > 1 {
		return r, message.New("dataset.which_string", "The strings may be in any of the columns {columns}. Choose one (--columns).", "columns", list(t.names(r.points)))
	}
	unused := t.unused(r)
	names := filter(unused, func(j int) bool { return t.isText(j) && t.isUnique(j) && t.columns[j].filled() == t.rows })
	if names = append(names, filter(unused, t.isIndex)...); len(names) > 0 {
		r.names = names[0]
	}
	return r, nil
}

func (t *table) guessRoles(r *roles, o Options) (err error) {
	if r.label < 0 && o.Labels == nil {
		if r.label, err = t.guessLabel(t.free(*r), len(r.points) > 0, o); err != nil {
			return err
		}
	}
	chosen := len(r.points) > 0
	if !chosen {
		r.points = t.free(*r)
	}
	numeric := filter(r.points, t.isNumeric)
	if r.kind == "" {
		r.kind = Vectors
		if len(numeric) == 0 {
			r.kind = Strings
		}
	}
	switch {
	case chosen:
	case t.rows == 1 && t.header == nil && len(numeric) == 0 && o.Kind != Strings:
		return errNoRows() // a header alone
	case len(r.points) == 0:
		return message.New("dataset.one_column", "The file needs a column of labels and at least one more for the points. Check the separator (--separator).")
	case r.kind == Strings:
		r.points = narrow(r.points, t.isText, func(j int) bool { return t.columns[j].distinct() > 1 },
			func(j int) bool { return t.header != nil && isStringName(t.header[j]) })
	case len(numeric) == 0:
		return message.New("dataset.no_numbers", "No column holds numbers. For strings, choose the edit or the Hamming distance (--metric).")
	default:
		r.points = numeric
		return t.checkFirstColumn(numeric)
	}
	return nil
}

// narrow applies each test in turn, unless no column would pass it.
func narrow(columns []int, tests ...func(int) bool) []int {
	for _, test := range tests {
		if passed := filter(columns, test); len(passed) > 0 {
			columns = passed
		}
	}
	return columns
}

func (t *table) checkFirstColumn(points []int) error {
	const enoughToTell = 8
	if first := points[0]; t.columns[first].counting && t.rows >= enoughToTell && len(points) > 2 {
		return message.New("dataset.which_index", "Column {column} counts the rows, so it may be no measurement. Choose the columns to use (--columns).", "column", brief(t.name(first)))
	}
	return nil
}

// guessLabel takes the column that is named as the label, else the only one that
// looks like classes, else the last.
func (t *table) guessLabel(free []int, pointsChosen bool, o Options) (int, error) {
	if t.header != nil {
		named := filter(vec.Indices(t.width), func(j int) bool {
			return isLabelName(t.header[j]) && (slices.Contains(free, j) || t.columns[j].isEmpty())
		})
		if named = narrow(named, t.holdsClasses); len(named) == 1 {
			return named[0], nil
		}
	}
	if len(free) == 0 || len(free) == 1 && !pointsChosen {
		if o.Unlabelled {
			return -1, nil
		}
		return -1, message.New("dataset.no_label", "No column is left for the labels. Check the separator (--separator), or give a file of labels (--labels).")
	}
	candidates := t.labelCandidates(free, o)
	switch {
	case len(candidates) == 1:
		return candidates[0], nil
	case o.Unlabelled && !slices.ContainsFunc(candidates, t.isNumeric):
		return -1, nil
	case len(candidates) == 0:
		return -1, message.New("dataset.no_classes", "No column looks like classes: the last, {column}, has too many different values. Choose the label column (--label), or give a file of labels (--labels).",
			"column", brief(t.name(free[len(free)-1])))
	}
	return -1, message.New("dataset.which_label", "The labels may be in any of the columns {columns}. Choose the label column (--label).", "columns", list(t.names(candidates)))
}

func (t *table) labelCandidates(free []int, o Options) []int {
	const tiny, fewClasses = 12, 4
	first, last := free[0], free[len(free)-1]
	classes := filter(free, t.holdsClasses)
	texts := filter(classes, t.isText)
	distinct := func(j int) int { return t.columns[j].distinct() }
	switch {
	case len(texts) > 0 && t.isNumeric(last) && t.holdsClasses(last) && (distinct(last) == 2 || len(classes) < len(free)):
		return append(texts, last)
	case len(texts) > 0 && t.isText(last) && texts[len(texts)-1] != last && t.rows <= tiny && distinct(last) > 1 && o.Kind == Vectors:
		return append(texts, last)
	case len(texts) > 0:
		return texts
	case t.rows <= tiny: // too few rows for classes to recur
		if text := filter(free, t.isText); len(text) == 1 && text[0] == first && o.Kind != Strings && len(classes) == 0 && len(free) > 2 {
			return []int{first, last}
		}
		if t.isText(last) && distinct(last) == 1 || t.holdsClasses(last) || !slices.ContainsFunc(classes, func(j int) bool { return j == first && t.columns[last].fractional }) {
			return filter([]int{last}, func(j int) bool { return !t.columns[j].fractional && (!o.Unlabelled || t.isText(j) || len(free) > 2) })
		}
	case distinct(last) == 1:
		return append(filter(classes, func(j int) bool { return distinct(j) <= fewClasses }), last)
	case t.holdsClasses(last) && t.holdsClasses(first) && distinct(last) > fewClasses && distinct(first) < distinct(last):
		return []int{first, last}
	case t.holdsClasses(last):
		return []int{last}
	}
	return classes
}
