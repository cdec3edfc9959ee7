package dataset

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/metricmargin/metricmargin/core/message"
)

// labelKey is the same for the spellings of one class, such as 1, +1 and 1.0.
func labelKey(label string) string {
	const exact = 1e15 // longer numbers are codes, which rounding must not merge
	if x := parseNumber(label).either(); math.Abs(x) < exact {
		return strconv.FormatFloat(x+0, 'f', -1, 64)
	}
	return norm.NFC.String(label)
}

// finish settles the spelling of the labels, and leaves out the rows that are
// incomplete or of an unwanted class.
func (d *Dataset) finish(o Options) error {
	if d.Labels == nil && !o.Unlabelled {
		return message.New("dataset.needs_labels", "The points have no labels. Give a file of labels (--labels).")
	}
	wanted, err := d.spellLabels(o)
	var totals map[int]bool
	if err == nil && d.Vectors != nil && d.Report.Format == "" {
		totals, err = d.findTotals(o)
	}
	if err != nil {
		return err
	}
	d.Report.Rows = d.Len()
	for i, line := range d.Lines {
		switch {
		case totals[i]:
			d.Report.Totals = append(d.Report.Totals, line)
		case d.Labels != nil && d.Labels[i] != "" && wanted != nil && !wanted[d.Labels[i]]:
			d.Report.OtherClasses++
		case d.isIncomplete(i) || d.Labels != nil && d.Labels[i] == "" && !o.Unlabelled:
			d.Report.Missing = append(d.Report.Missing, line)
		default:
			d.Rows = append(d.Rows, i)
		}
	}
	if len(d.Rows) == 0 {
		return message.New("dataset.all_missing", "Every row lacks a value or its label. Choose other columns (--columns, --label).")
	}
	if len(d.Rows) < d.Len() {
		d.keepRows(o.Like == nil)
	}
	d.Report.Points, d.Report.Kind = d.Len(), d.Layout.Kind
	counts := tally(d.Labels)
	delete(counts, "")
	if limit := o.limits().Classes; len(counts) > limit && !o.Unlabelled {
		return message.New("dataset.too_many_classes", "The labels name {count} classes, and the limit is {limit}. Choose another label column (--label), or some of the classes (--classes).",
			"count", len(counts), "limit", limit)
	}
	d.Layout.Classes = slices.Sorted(maps.Keys(counts))
	for _, name := range d.Layout.Classes {
		d.Report.Classes = append(d.Report.Classes, Class{name, counts[name]})
	}
	if o.Like == nil && !o.Unlabelled {
		d.findLeaks()
	}
	return nil
}

func (d *Dataset) isIncomplete(i int) bool {
	switch d.Layout.Kind {
	case Strings:
		return d.Strings[i] == ""
	case Matrix, Kernel:
		return hasNaN(d.Matrix[i])
	default:
		return hasNaN(d.Vectors[i])
	}
}

// keepRows drops the points that are not in d.Rows; a square matrix loses their columns too.
func (d *Dataset) keepRows(square bool) {
	d.Vectors, d.Strings, d.Matrix = pick(d.Vectors, d.Rows), pick(d.Strings, d.Rows), pick(d.Matrix, d.Rows)
	d.Labels, d.Names, d.Lines = pick(d.Labels, d.Rows), pick(d.Names, d.Rows), pick(d.Lines, d.Rows)
	if d.Matrix != nil && square {
		for i, row := range d.Matrix {
			d.Matrix[i] = pick(row, d.Rows)
		}
		d.Layout.Positions, d.Layout.Columns = pick(d.Layout.Positions, d.Rows), pick(d.Layout.Columns, d.Rows)
		d.Layout.Diagonal = pick(d.Layout.Diagonal, d.Rows)
	}
}

// spellLabels gives each class one spelling, and missing labels the empty one. It
// returns the classes that Options.Classes asks for, or nil for all.
func (d *Dataset) spellLabels(o Options) (map[string]bool, error) {
	keys, spellings := make(map[string]string), make(map[string]string)
	var firstSeen []sighting
	lines := d.labelLines
	if lines == nil {
		lines = d.Lines
	}
	for i, cell := range d.Labels {
		if _, seen := keys[cell]; seen || isMissingLabel(cell) && (cell == "" || !slices.Contains(o.Classes, cell)) {
			continue
		}
		label, err := cleanLabel(cell, lines[i])
		if err != nil {
			return nil, err
		}
		key := labelKey(label)
		keys[cell] = key
		old, known := spellings[key]
		if !known {
			firstSeen = append(firstSeen, sighting{lines[i], label})
		}
		if !known || len(label) < len(old) || len(label) == len(old) && label < old {
			spellings[key] = label
		}
	}
	if o.Like != nil {
		for _, class := range o.Like.Classes {
			spellings[labelKey(class)] = class
		}
	}
	for i, cell := range d.Labels {
		d.Labels[i] = spellings[keys[cell]]
	}
	wanted, err := wantedClasses(spellings, o)
	if err != nil || o.Unlabelled {
		return wanted, err
	}
	return wanted, checkLookAlikes(firstSeen, wanted, o)
}

func cleanLabel(cell string, line int) (string, error) {
	label, err := cleanText(cell, line)
	if strings.ContainsFunc(label, unicode.IsControl) {
		return "", message.New("dataset.control", "The label on line {line} holds a line break or another control character: “{value}”.", "line", line, "value", brief(label))
	}
	if math.IsNaN(parseFloat(label)) && !strings.ContainsAny(label, " '") {
		label = labelKey(label) // writes a number such as −1 or 1,0 plainly, so that it sorts as one
	}
	return label, err
}

func wantedClasses(spellings map[string]string, o Options) (map[string]bool, error) {
	if len(o.Classes) == 0 {
		return nil, nil
	}
	wanted := make(map[string]bool)
	for _, name := range o.Classes {
		class, found := spellings[labelKey(strings.TrimSpace(name))]
		if !found {
			return nil, message.New("dataset.no_such_class", "There is no class “{name}”. The classes are: {classes}.",
				"name", brief(name), "classes", list(slices.Sorted(maps.Values(spellings))))
		}
		wanted[class] = true
	}
	return wanted, nil
}

// checkLookAlikes refuses classes such as "Yes" and "yes", unless both are asked for.
// Single letters pass, for data about letters.
func checkLookAlikes(classes []sighting, wanted map[string]bool, o Options) error {
	seen := make(map[string]string)
	if o.Like != nil {
		for _, class := range o.Like.Classes {
			seen[fold(class)] = class
		}
	}
	for _, c := range classes {
		other, found := seen[fold(c.cell)]
		if !found {
			seen[fold(c.cell)] = c.cell
			continue
		}
		settled := wanted != nil && wanted[other] == wanted[c.cell] || o.Like != nil && slices.Contains(o.Like.Classes, c.cell)
		if !settled && labelKey(other) != labelKey(c.cell) && utf8.RuneCountInString(c.cell) > 1 {
			return message.New("dataset.look_alike", "The label “{label}” on line {line} is nearly the same as “{other}”. Spell them alike, or list both if they are two classes (--classes).",
				"label", brief(c.cell), "line", c.line, "other", brief(other))
		}
	}
	return nil
}
