package dataset

import (
	"maps"
	"slices"
	"strings"

	"github.com/metricmargin/metricmargin/core/internal/vec"
	"github.com/metricmargin/metricmargin/core/message"
)

// roles says what each column of a table is for; −1 is no column.
type roles struct {
	kind         Kind
	points       []int
	label, names int
	byPlace      bool // the points follow an earlier file without names to go by
}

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
		err = t.findRoles(&r, o)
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

func (t *table) findRoles(r *roles, o Options) (err error) {
	if r.label < 0 && o.Labels == nil {
		if r.label, err = t.findLabel(t.free(*r), len(r.points) > 0, o); err != nil {
			return err
		}
	}
	chosen := len(r.points) > 0
	if !chosen {
		r.points = t.free(*r)
	}
	numeric := filter(r.points, t.isCoordinate)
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
			func(j int) bool { return isStringName(t.title(j)) })
	case len(numeric) == 0:
		return errNoNumbers()
	default:
		r.points = numeric
		return t.checkRecordNumbers(numeric)
	}
	return nil
}

func errNoNumbers() error {
	return message.New("dataset.no_numbers", "No column holds numbers. For strings, choose the edit or the Hamming distance (--metric).")
}

// enoughRows is the number from which a column does not rise by chance.
const enoughRows = 8

// checkRecordNumbers asks about distinct whole numbers that are titled like identifiers, or
// alone rise from row to row. In the plane, a rising column is rather an axis.
func (t *table) checkRecordNumbers(points []int) error {
	whole := filter(points, func(j int) bool { return t.isNumeric(j) && !t.columns[j].fractional && t.isUnique(j) })
	suspects := filter(whole, func(j int) bool { return suggestsIndex(t.title(j)) })
	rising := filter(whole, func(j int) bool { return t.columns[j].rising && t.columns[j].numbers >= enoughRows })
	if len(points) > 2 && len(rising) < len(points) {
		suspects = append(suspects, rising...)
	}
	if len(suspects) > 0 && t.rows > 3 && len(points) > 1 {
		return errWhichIndex(t.name(suspects[0]))
	}
	return nil
}

func errWhichIndex(column string) error {
	return message.New("dataset.which_index", "Column {column} may number the records, and be no measurement. Choose the columns to use (--columns).", "column", brief(column))
}

// findLabel takes the column that is named as the label, else the only candidate.
func (t *table) findLabel(free []int, pointsChosen bool, o Options) (int, error) {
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
	if plain := slices.DeleteFunc(slices.Clone(free), t.isRemarks); len(plain) > 1 && slices.ContainsFunc(plain, t.holdsClasses) {
		free = plain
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
	return -1, errWhichLabel(t.names(candidates))
}

func errWhichLabel(columns []string) error {
	return message.New("dataset.which_label", "The labels may be in any of the columns {columns}. Choose the label column (--label).", "columns", list(columns))
}

// isRemarks is true of text that is titled so, or that most rows lack.
func (t *table) isRemarks(j int) bool {
	return (t.isText(j) || t.columns[j].isEmpty()) && (isRemarkName(t.title(j)) || 2*t.columns[j].filled() < t.rows && !suggestsLabel(t.title(j)))
}

// labelCandidates lists the columns that have a claim to be the label. Among those whose few
// values recur, text has one; numbers, which may be coordinates, need a title or a place at an end.
func (t *table) labelCandidates(free []int, o Options) []int {
	const tiny, fewClasses = 12, 4
	first, last := free[0], free[len(free)-1]
	if nominal := filter(free, func(j int) bool { return t.declared != nil && t.declared[j].values != nil }); nominal != nil {
		return narrow(nominal, func(j int) bool { return j == last }) // Weka's rule
	}
	distinct := func(j int) int { return t.columns[j].distinct() }
	titled := func(j int) bool { return suggestsLabel(t.title(j)) }
	classes := filter(free, t.holdsClasses)
	texts, numeric := filter(classes, t.isText), filter(free, t.isNumeric)
	// Truth values are coordinates beside a titled column of words, or if several lead up to one.
	if words := filter(texts, func(j int) bool { return !t.isTruth(j) }); slices.ContainsFunc(words, titled) || slices.Equal(words, []int{last}) && len(texts) > 2 {
		texts = filter(texts, func(j int) bool { return !t.isTruth(j) || titled(j) || j == last })
	}
	var claims func(j int) bool
	switch {
	case len(texts) > 0:
		// Codes that close a row of measurements may be the label, with remarks after it.
		closing := len(numeric) > 2 && !t.isTruth(texts[0]) && count(classes, t.isNumeric) == 1 && t.columns[numeric[0]].fractional && !slices.ContainsFunc(texts, titled)
		if titled(last) && slices.Contains(texts, last) {
			return texts
		}
		claims = func(j int) bool {
			if t.isText(j) {
				return slices.Contains(texts, j) || j == last && t.rows <= tiny && distinct(j) > 1 && o.Kind == Vectors && !t.holdsClasses(j)
			}
			return t.holdsClasses(j) && (j == last && (distinct(j) == 2 || len(classes) < len(free)) || closing && j == numeric[len(numeric)-1] && distinct(j) <= fewClasses)
		}
	case t.holdsClasses(last) && (t.rows > tiny || !o.Unlabelled || len(free) > 2):
		// Without titles, nothing tells the last of several like columns from the first. A small table of them is rather a truth table.
		untitled := len(tally(mapped(free, func(j int) string { return strings.TrimRight(t.title(j), "0123456789") }))) == 1
		twins := count(free, func(j int) bool { return maps.Equal(t.columns[j].values, t.columns[last].values) })
		alike := untitled && len(classes) == len(free) && twins > 1 && (t.rows > tiny || len(free) > fewClasses)
		fewer := distinct(last) > fewClasses && distinct(first) < distinct(last)
		claims = func(j int) bool { return j == last || j == first && t.holdsClasses(j) && (alike || fewer) }
	case t.rows > tiny:
		claims = func(j int) bool {
			return t.holdsClasses(j) && (distinct(last) > 1 || distinct(j) <= fewClasses) || j == last && distinct(j) == 1
		}
	case slices.Equal(filter(free, t.isText), free[:1]) && o.Kind != Strings && len(classes) == 0 && len(free) > 2:
		return []int{first, last}
	case t.columns[last].fractional:
		claims = func(j int) bool { return t.holdsClasses(j) && t.holdsClasses(first) }
	default: // too few rows for classes to recur
		claims = func(j int) bool {
			return j == last && (!o.Unlabelled || t.isText(j) || len(free) > 2) || j == first && t.holdsClasses(j) && t.isNumeric(last) && distinct(last) > 3 && !o.Unlabelled
		}
	}
	return filter(free, func(j int) bool {
		return claims(j) || titled(j) && (t.holdsClasses(j) || len(texts) == 0 && t.rows <= tiny)
	})
}
