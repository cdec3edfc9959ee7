package dataset

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/metricmargin/metricmargin/core/message"
)

// attribute is a column as Weka's ARFF declares it.
type attribute struct {
	numeric bool
	values  []string // of a nominal attribute
}

// arffWords splits a line at commas and spaces, up to its comment. Braces are words of
// their own, and a quoted word loses its quotes. It is false if a quote stays open.
func arffWords(line string) (words []string, ok bool) {
	for line = strings.TrimLeft(line, ", \t"); line != "" && line[0] != '%'; line = strings.TrimLeft(line, ", \t") {
		quote := line[0]
		if quote != '\'' && quote != '"' {
			end := strings.IndexAny(line, ", \t{}%")
			if end < 0 {
				end = len(line)
			}
			end = max(end, 1)
			words, line = append(words, line[:end]), line[end:]
			continue
		}
		var word []byte
		for line = line[1:]; line != "" && line[0] != quote; line = line[1:] {
			if line[0] == '\\' && len(line) > 1 {
				line = line[1:]
				if k := strings.IndexByte("ntr", line[0]); k >= 0 {
					word = append(word, "\n\t\r"[k])
					continue
				}
			}
			word = append(word, line[0])
		}
		if line == "" {
			return nil, false
		}
		words, line = append(words, string(word)), line[1:]
	}
	return words, true
}

// arffLines yields the words of each line that has any.
func (s *source) arffLines(yield func(record) bool) {
	for line, text := range s.lines {
		words, closed := arffWords(text)
		if !closed {
			s.fail(errOpenQuote(line))
		}
		if !closed || len(words) > 0 && !strings.HasPrefix(words[0], "```") && !yield(record{line, words}) {
			return
		}
	}
}

func isARFF(head string) bool {
	top := collect(sourceOf(head).arffLines, 1)
	return len(top) > 0 && slices.Contains([]string{"@relation", "@attribute"}, strings.ToLower(top[0].cell(0)))
}

// newARFF returns the table that the header declares.
func newARFF(src *source, limits Limits) (*table, error) {
	t := &table{separator: ','}
	for r := range src.arffLines {
		switch keyword, kind := strings.ToLower(r.cell(0)), strings.ToLower(r.cell(2)); {
		case t.width > limits.Columns:
			return nil, limits.checkSize(0, t.width)
		case keyword == "@relation":
			continue
		case keyword == "@data" && t.width > 0:
			t.records = t.arffRows(src, r.line)
			t.sample = collect(t.records, sampleRows)
			return t, nil
		case keyword == "@attribute" && kind == "{" && len(r.cells) > 4 && r.cells[len(r.cells)-1] == "}":
			t.declared = append(t.declared, attribute{values: r.cells[3 : len(r.cells)-1]})
		case keyword == "@attribute" && slices.Contains([]string{"numeric", "real", "integer", "string", "date"}, kind):
			t.declared = append(t.declared, attribute{numeric: kind != "string" && kind != "date"})
		default:
			return nil, message.New("dataset.arff_header", "Line {line}: ARFF needs @data here, or an @attribute that is numeric, a string, a date or a list of values in braces.", "line", r.line)
		}
		t.header, t.width = append(t.header, r.cell(1)), t.width+1
	}
	return nil, errNoRows()
}

func (t *table) arffRows(src *source, dataLine int) iter.Seq[record] {
	return func(yield func(record) bool) {
		for r := range src.arffLines {
			if r.line <= dataLine {
				continue
			}
			cells, err := t.arffCells(r)
			if src.fail(err); err != nil || !yield(record{r.line, cells}) {
				return
			}
		}
	}
}

// arffCells checks a row against the declarations. What a sparse row leaves out is 0, or a nominal attribute's first value.
func (t *table) arffCells(r record) ([]string, error) {
	cells, n := r.cells, len(r.cells)
	if n > 3 && cells[n-3] == "{" && cells[n-1] == "}" {
		return nil, message.New("dataset.arff_weight", "Line {line} gives its row a weight, and points have none here. Remove the weights.", "line", r.line)
	}
	if cells[0] == "{" && cells[n-1] == "}" {
		cells = mapped(t.declared, func(a attribute) string { return append(slices.Clip(a.values), "0")[0] })
		for pair := range slices.Chunk(r.cells[1:n-1], 2) {
			j, err := strconv.Atoi(pair[0])
			if err != nil || j < 0 || j >= t.width || len(pair) < 2 {
				return nil, message.New("dataset.arff_index", "Line {line}: a sparse row needs an index from 0 to {last} before each value, not “{value}”.", "line", r.line, "last", t.width-1, "value", brief(pair[0]))
			}
			cells[j] = pair[1]
		}
	}
	if len(cells) != t.width {
		return nil, errRowWidth(r.line, len(cells), t.width)
	}
	for j, a := range t.declared {
		if cells[j] == "?" {
			cells[j] = ""
		} else if a.values != nil && !slices.Contains(a.values, cells[j]) {
			return nil, message.New("dataset.arff_value", "Line {line}: “{value}” is none of the values declared for {column}: {values}.",
				"line", r.line, "value", brief(cells[j]), "column", brief(t.header[j]), "values", list(a.values))
		}
	}
	return cells, nil
}

func readARFF(src *source, o Options) (*Dataset, error) {
	if !isARFF(src.head) {
		return nil, nil
	}
	t, err := newARFF(src, o.limits())
	if err != nil {
		return nil, err
	}
	return t.read(o)
}
