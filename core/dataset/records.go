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

// clone outlives the reader's buffer.
func (r record) clone() record { return record{r.line, mapped(r.cells, strings.Clone)} }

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
	all := delimitedRows
	if sep.aligned() || sep == wholeLines {
		all = alignedRows
	}
	return func(yield func(record, error) bool) {
		for r, err := range all(text, sep) {
			if (err != nil || !r.isDecoration()) && !yield(r, err) {
				return
			}
		}
	}
}

// lines yields each line that is not blank as one cell, with its indentation.
func lines(text io.Reader) iter.Seq2[record, error] {
	return func(yield func(record, error) bool) {
		scanner := bufio.NewScanner(text)
		scanner.Buffer(nil, 2*maxLineBytes)
		for line := 1; scanner.Scan(); line++ {
			if content := strings.TrimRightFunc(scanner.Text(), unicode.IsSpace); content != "" && !yield(record{line, []string{content}}, nil) {
				return
			}
		}
		if scanner.Err() != nil {
			yield(record{}, scanner.Err())
		}
	}
}

// collect returns up to limit rows, or all for −1, and the fault that stopped it.
func collect(all iter.Seq2[record, error], limit int) (rows []record, err error) {
	for r, err := range all {
		if err != nil || len(rows) == limit {
			return rows, err
		}
		rows = append(rows, record{r.line, slices.Clone(r.cells)})
	}
	return rows, nil
}

// firstRecords returns up to limit rows, stopping short of a faulty one.
func firstRecords(text string, sep separator, limit int) []record {
	rows, _ := collect(records(strings.NewReader(text), sep), limit)
	return rows
}

func errOpenQuote(line int) error {
	return message.New("dataset.open_quote", "A quote that opens on line {line} is not closed.", "line", line)
}

func delimitedRows(text io.Reader, sep separator) iter.Seq2[record, error] {
	reader := csv.NewReader(text)
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = rune(sep), -1, true
	reader.LazyQuotes, reader.TrimLeadingSpace = true, sep != '\t'
	return func(yield func(record, error) bool) {
		for cells, err := reader.Read(); !errors.Is(err, io.EOF); cells, err = reader.Read() {
			r := record{cells: cells}
			if err == nil {
				r.line, _ = reader.FieldPos(0)
			}
			for i, c := range cells {
				// Lazy quoting would let a stray quote swallow the rows below it.
				if _, below, broken := strings.Cut(c, "\n"); broken && err == nil && (strings.HasSuffix(c, "\n") && below != "" || strings.Count(below, string(sep)) >= max(len(cells)-1, 1)) {
					err = errOpenQuote(r.line)
				}
				cells[i] = strings.TrimSpace(c)
			}
			if !yield(r, err) || err != nil {
				return
			}
		}
	}
}

func alignedRows(text io.Reader, sep separator) iter.Seq2[record, error] {
	return func(yield func(record, error) bool) {
		var cells []string
		for r, err := range lines(text) {
			cells = cells[:0]
			for rest := strings.TrimSpace(r.cell(0)); rest != ""; rest = strings.TrimLeftFunc(rest, unicode.IsSpace) {
				var cell string
				cell, rest = cutAligned(rest, sep)
				cells = append(cells, cell)
			}
			if !yield(record{r.line, cells}, err) {
				return
			}
		}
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
