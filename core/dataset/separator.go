package dataset

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/metricmargin/metricmargin/core/message"
)

// split is the top of a file as one separator divides it.
type split struct {
	separator
	rows   []record // all but the comments
	closed bool     // no quote stays open
}

// findSeparators returns the separators that the head of a file leaves possible.
func findSeparators(head string, o Options) ([]separator, error) {
	candidates, named := map[string][]separator{
		"":          {'\t', ';', '|', ',', spaces, wideSpaces},
		"comma":     {','},
		"semicolon": {';'},
		"tab":       {'\t'},
		`\t`:        {'\t'},
		"space":     {spaces, wideSpaces},
		" ":         {spaces, wideSpaces},
	}[o.Separator]
	switch r, size := utf8.DecodeRuneInString(o.Separator); {
	case o.Separator == "" && o.Like != nil && o.Like.Kind == Strings && !o.Like.Aligned: // the strings may hold spaces
		candidates = slices.DeleteFunc(candidates, separator.aligned)
	case named:
	case size != len(o.Separator) || r == '"' || r == utf8.RuneError || r != '\t' && unicode.IsControl(r):
		return nil, message.New("dataset.separator", "The separator is one character, or comma, semicolon, tab or space; not “{value}”.", "value", brief(o.Separator))
	default:
		candidates = []separator{separator(r)}
	}
	splits := mapped(candidates, func(sep separator) split {
		top := sourceOf(head)
		rows := uncommented(collect(top.records(sep), sampleRows))
		return split{sep, rows, top.err == nil}
	})
	if o.Separator == "" && !slices.ContainsFunc(splits, split.divides) {
		return []separator{wholeLines}, nil
	}
	splits = narrow(splits, split.divides, func(s split) bool { return s.closed })
	splits = fewest(splits, split.leftovers)
	splits = fewest(splits, split.unevenRows)
	splits = narrow(splits, func(s split) bool { return s.separator != spaces || !slices.ContainsFunc(splits, split.alignsPhrases) })
	// Of equals the first is there on purpose, but in "a 3,68" the comma may be a decimal mark.
	if len(splits) > 1 && splits[0].separator == ',' && splits[1].leftovers() == 0 {
		return mapped(narrow([]split{splits[1], splits[0]}, split.leavesClasses), func(s split) separator { return s.separator }), nil
	}
	return []separator{splits[0].separator}, nil
}

// alignsPhrases is true of columns two spaces apart in which single spaces join words, and no numbers.
func (s split) alignsPhrases() bool {
	phrases := filter(first(lowerHalf(s.rows)).cells, func(cell string) bool { return strings.Contains(cell, " ") })
	return s.separator == wideSpaces && phrases != nil && !slices.ContainsFunc(strings.Fields(strings.Join(phrases, " ")), isNumber)
}

// leavesClasses looks where a row such as "a 3,68" has its label: before the space, or after the comma.
func (s split) leavesClasses() bool {
	labels := column(s.rows, 0)
	if s.separator == ',' {
		labels = column(s.rows, 1)
	}
	return len(tally(labels)) > 1 && len(tally(labels)) <= len(labels)*2/3
}

// divides is true if most rows have several cells, or a triangle's lower rows have several numbers or one.
func (s split) divides() bool {
	lower, isDivided := lowerHalf(s.rows), func(r record) bool { return r.width() > 1 }
	numbered := filter(lower, func(r record) bool { return slices.ContainsFunc(r.cells, isNumber) })
	isTriangle := 2*len(numbered) > len(lower) && slices.ContainsFunc(numbered, isDivided)
	return most(s.rows, isDivided) || most(lower, isDivided) || isTriangle
}

// leftovers weighs what another separator would still divide in a usual row.
func (s split) leftovers() int {
	const cellsJudged = 50
	return commonest(lowerHalf(s.rows), func(r record) int {
		texts := filter(r.cells[:min(r.width(), cellsJudged)], isText)
		return count(texts, s.isBadlyCut) + 2*count(texts, s.hidesNumber)
	})
}

// isBadlyCut is true of a cell with punctuation left over, or a number that spaces set off.
func (s split) isBadlyCut(cell string) bool {
	words := strings.Fields(cell)
	return s.aligned() && strings.ContainsFunc(cell, isSeparator) || strings.HasSuffix(cell, ",") ||
		len(words) > 1 && isNumber(words[0]) && (s.separator == ',' || isNumber(words[1]))
}

// hidesNumber is true if another separator would cut a number from the cell. Between tabs, anything may stand.
func (s split) hidesNumber(cell string) bool {
	return s.separator != '\t' && slices.ContainsFunc(strings.FieldsFunc(strings.ReplaceAll(cell, "  ", "\t"), isSeparator), isNumber)
}

func isSeparator(r rune) bool { return strings.ContainsRune("\t;|,", r) }

// unevenRows counts the rows whose width is not the usual one, up to half of them: a triangle has no usual width.
func (s split) unevenRows() int {
	width := commonest(lowerHalf(s.rows), record.width)
	isTitle := func(r record) bool { return r.width() == 1 && s.separator == '\t' }
	return min(len(s.rows)/2+1, count(s.rows, func(r record) bool { return r.width() != width && !isTitle(r) }))
}
