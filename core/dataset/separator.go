package dataset

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/metricmargin/metricmargin/core/message"
)

// sampleRows is how many rows the separator and the header are judged by.
const sampleRows = 200

func chooseSeparator(head string, o Options) (separator, error) {
	switch o.Separator {
	case "":
		return detectSeparator(head, o), nil
	case "comma":
		return ',', nil
	case "semicolon":
		return ';', nil
	case "tab", `\t`:
		return '\t', nil
	case "space", " ":
		return evenest(head, spaces, wideSpaces), nil
	}
	r, size := utf8.DecodeRuneInString(o.Separator)
	if size != len(o.Separator) || r == '"' || r == utf8.RuneError || r != '\t' && unicode.IsControl(r) {
		return 0, message.New("dataset.separator", "The separator is one character, or comma, semicolon, tab or space; not “{value}”.", "value", brief(o.Separator))
	}
	return separator(r), nil
}

// detectSeparator takes the separator that splits the most rows into clean cells.
// The likelier ones come first, and a later one must do clearly better.
func detectSeparator(head string, o Options) separator {
	const clearly = 0.15
	candidates := []separator{'\t', ';', '|', ',', spaces}
	if o.Like != nil && o.Like.Kind == Strings && !o.Like.Aligned {
		candidates = candidates[:len(candidates)-1] // the strings may hold spaces
	}
	best, bestScore := wholeLines, 0.2
	for _, sep := range candidates {
		if !strings.ContainsRune(head, rune(sep)) && sep != spaces {
			continue
		}
		if score := splitScore(lowerHalf(firstRecords(head, sep, sampleRows)), sep); score > bestScore+clearly {
			best, bestScore = sep, score
		}
	}
	switch best {
	case '\t':
		if unevenRows(head, '\t', 2) > 0 { // the tabs only line the columns up
			return evenest(head, '\t', wideSpaces, spaces)
		}
	case ',':
		if hasDecimalCommas(head) {
			return spaces
		}
	case spaces:
		return evenest(head, spaces, wideSpaces)
	}
	return best
}

// hasDecimalCommas spots rows such as "a 3,68", which commas split as cleanly as spaces
// do. The header gives them away, or a "label" with more values than the text before it.
func hasDecimalCommas(head string) bool {
	const allButRounding = 0.999
	bySpace, byComma := lowerHalf(firstRecords(head, spaces, sampleRows)), lowerHalf(firstRecords(head, ',', sampleRows))
	if splitScore(bySpace, spaces) < allButRounding {
		return false
	}
	texts := len(tally(column(bySpace, 0)))
	return unevenRows(head, ',', 1) > 0 && unevenRows(head, spaces, 1) == 0 || texts < len(tally(column(byComma, 1)))-1
}

// lowerHalf returns the rows that are least likely to be titles or remarks.
func lowerHalf(rows []record) []record {
	rows = slices.DeleteFunc(slices.Clone(rows), record.isComment)
	return rows[len(rows)/2:]
}

func splitScore(rows []record, sep separator) float64 {
	const cellsJudged = 50
	score := 0.0
	splits := slices.ContainsFunc(rows, func(r record) bool { return len(r.cells) > 1 })
	for _, r := range rows {
		if len(r.cells) < 2 && (!splits || !isNumber(r.cell(0))) { // a triangle ends in one number
			continue
		}
		cells := r.cells[:min(len(r.cells), cellsJudged)]
		for _, c := range cells {
			if !isSplitWrongly(c, sep) {
				score += 1 / float64(len(cells)*len(rows))
			}
		}
	}
	return score
}

// isSplitWrongly spots a cell that another separator would have divided.
func isSplitWrongly(cell string, sep separator) bool {
	if isNumber(cell) {
		return false
	}
	if sep == spaces {
		return strings.ContainsAny(cell, ",;|")
	}
	first, _, spaced := strings.Cut(cell, " ")
	return strings.HasSuffix(cell, ",") || strings.ContainsAny(cell, "\t;") || spaced && isNumber(first)
}

// unevenRows counts the rows of at least that many cells whose width is not the usual one.
func unevenRows(head string, sep separator, atLeast int) int {
	rows := slices.DeleteFunc(firstRecords(head, sep, sampleRows), record.isComment)
	width := commonest(lowerHalf(rows), func(r record) int { return len(r.cells) })
	uneven := 0
	for i, r := range rows {
		// R leaves the column of row names out of the header.
		lacksCorner := i == 0 && len(r.cells) == width-1 && width > 2
		if width < 2 || len(r.cells) != width && len(r.cells) >= atLeast && !lacksCorner {
			uneven++
		}
	}
	return uneven
}

// evenest returns the first separator with the fewest uneven rows.
func evenest(head string, candidates ...separator) separator {
	best, fewest := candidates[0], unevenRows(head, candidates[0], 1)
	half := len(firstRecords(head, wholeLines, sampleRows)) / 2
	for _, sep := range candidates[1:] {
		if uneven := unevenRows(head, sep, 1); uneven < fewest && uneven <= half {
			best, fewest = sep, uneven
		}
	}
	return best
}
