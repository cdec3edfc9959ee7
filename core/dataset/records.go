package dataset

import (
	"bufio"
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/metricmargin/metricmargin/core/message"
)

// separator is the character between cells, or one of the values below.
type separator rune

const (
	spaces     separator = ' '  // any run of white space
	wideSpaces separator = -1   // a tab, or two or more spaces
	wholeLines separator = '\n' // one cell a line
)

func (s separator) aligned() bool { return s == spaces || s == wideSpaces }

// record is a row of trimmed cells.
type record struct {
	line  int
	cells []string
}

// cell returns a cell, which is empty beyond the end of the row.
func (r record) cell(i int) string {
	if i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

// extent counts the cells up to the last that is not empty.
func (r record) extent() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

// isDecoration is true of blank rows, ruled lines and the fences of Markdown.
func (r record) isDecoration() bool {
	if len(r.cells) > 0 && strings.HasPrefix(r.cells[0], "```") {
		return true
	}
	for _, c := range r.cells {
		if c != "" && (len(c) < 3 || strings.Trim(c, "-=:+") != "") {
			return false
		}
	}
	return true
}

// isComment tells a remark from a row that starts with a value such as #N/A.
func (r record) isComment() bool {
	first := r.cell(0)
	return first == "#" || strings.HasPrefix(first, "# ") || strings.HasPrefix(first, "##")
}

// records yields the rows that are no decoration. Each is valid until the next.
func records(text io.Reader, sep separator) iter.Seq2[record, error] {
	return func(yield func(record, error) bool) {
		next := delimitedRows(text, sep)
		if sep.aligned() || sep == wholeLines {
			next = alignedRows(text, sep)
		}
		for {
			r, err := next()
			if errors.Is(err, io.EOF) {
				return
			}
			if err != nil {
				yield(r, err)
				return
			}
			if !r.isDecoration() && !yield(r, nil) {
				return
			}
		}
	}
}

// firstRecords returns up to limit rows, stopping short of a faulty one.
func firstRecords(text string, sep separator, limit int) []record {
	var rows []record
	for r, err := range records(strings.NewReader(text), sep) {
		if err != nil || len(rows) == limit {
			break
		}
		rows = append(rows, record{r.line, slices.Clone(r.cells)})
	}
	return rows
}

func delimitedRows(text io.Reader, sep separator) func() (record, error) {
	reader := csv.NewReader(text)
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = rune(sep), -1, true
	reader.LazyQuotes, reader.TrimLeadingSpace = true, sep != '\t'
	return func() (record, error) {
		cells, err := reader.Read()
		if err != nil {
			return record{}, err
		}
		line, _ := reader.FieldPos(0)
		for i, c := range cells {
			// Lazy quoting would let a stray quote swallow the rows below it.
			if _, below, broken := strings.Cut(c, "\n"); broken && (strings.HasSuffix(c, "\n") && below != "" || strings.Count(below, string(sep)) >= max(len(cells)-1, 1)) {
				return record{}, message.New("dataset.open_quote", "A quote that opens on line {line} is not closed.", "line", line)
			}
			cells[i] = strings.TrimSpace(c)
		}
		return record{line, cells}, nil
	}
}

func alignedRows(text io.Reader, sep separator) func() (record, error) {
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, 2*maxLineBytes)
	var r record
	return func() (record, error) {
		if !lines.Scan() {
			if lines.Err() != nil {
				return r, lines.Err()
			}
			return r, io.EOF
		}
		r.line, r.cells = r.line+1, r.cells[:0]
		for rest := strings.TrimSpace(lines.Text()); rest != ""; rest = strings.TrimLeftFunc(rest, unicode.IsSpace) {
			var cell string
			cell, rest = cutAligned(rest, sep)
			r.cells = append(r.cells, cell)
		}
		return r, nil
	}
}

// cutAligned takes the first cell off a line. Quotes keep a cell's spaces.
func cutAligned(line string, sep separator) (cell, rest string) {
	if line[0] == '"' {
		if cell, rest, closed := strings.Cut(line[1:], `"`); closed && (rest == "" || sep != wholeLines && (rest[0] == ' ' || rest[0] == '\t')) {
			return cell, rest
		}
	}
	if sep == wholeLines {
		return line, ""
	}
	for i, r := range line {
		if !unicode.IsSpace(r) {
			continue
		}
		if sep == spaces || r == '\t' || strings.HasPrefix(line[i:], "  ") || strings.HasPrefix(line[i:], " \t") {
			return line[:i], line[i:]
		}
	}
	return line, ""
}
