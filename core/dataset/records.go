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

func (r record) width() int { return len(r.cells) }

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

func uncommented(rows []record) []record {
	return slices.DeleteFunc(slices.Clone(rows), record.isComment)
}

// lowerHalf returns the rows that are least likely to be titles or remarks.
func lowerHalf(rows []record) []record {
	rows = uncommented(rows)
	return rows[len(rows)/2:]
}

func column(rows []record, j int) []string {
	return mapped(rows, func(r record) string { return r.cell(j) })
}

// collect returns up to limit rows, or all for −1.
func collect(all iter.Seq[record], limit int) (rows []record) {
	for r := range all {
		if rows = append(rows, record{r.line, slices.Clone(r.cells)}); len(rows) == limit {
			break
		}
	}
	return rows
}

// sampleOf returns the first rows of a text, stopping short of a faulty one.
func sampleOf(text string, sep separator) []record {
	return collect(sourceOf(text).records(sep), sampleRows)
}

// lines yields the number and the text of each line that is not blank, with its indentation.
func (s *source) lines(yield func(int, string) bool) {
	scanner := bufio.NewScanner(s.text())
	scanner.Buffer(nil, 2*maxLineBytes)
	for line := 1; scanner.Scan(); line++ {
		if text := strings.TrimRightFunc(scanner.Text(), unicode.IsSpace); text != "" && !yield(line, text) {
			break
		}
	}
	s.fail(scanner.Err())
}

// records yields the rows that are no decoration. Each is valid until the next.
func (s *source) records(sep separator) iter.Seq[record] {
	if !sep.aligned() && sep != wholeLines {
		return s.delimited(sep)
	}
	return func(yield func(record) bool) {
		var cells []string
		for line, text := range s.lines {
			cells = cells[:0]
			for rest := strings.TrimSpace(text); rest != ""; rest = strings.TrimLeftFunc(rest, unicode.IsSpace) {
				var cell string
				cell, rest = cutAligned(rest, sep)
				cells = append(cells, cell)
			}
			if r := (record{line, cells}); !r.isDecoration() && !yield(r) {
				return
			}
		}
	}
}

func (s *source) delimited(sep separator) iter.Seq[record] {
	return func(yield func(record) bool) {
		reader := csv.NewReader(s.text())
		reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = rune(sep), -1, true
		reader.LazyQuotes, reader.TrimLeadingSpace = true, sep != '\t'
		for cells, err := reader.Read(); !errors.Is(err, io.EOF); cells, err = reader.Read() {
			if err != nil {
				s.fail(err)
				return
			}
			line, _ := reader.FieldPos(0)
			for i, c := range cells {
				// Lazy quoting would let a stray quote swallow the rows below it.
				if _, below, broken := strings.Cut(c, "\n"); broken && (strings.HasSuffix(c, "\n") && below != "" || strings.Count(below, string(sep)) >= max(len(cells)-1, 1)) {
					s.fail(errOpenQuote(line))
					return
				}
				cells[i] = strings.TrimSpace(c)
			}
			if r := (record{line, cells}); !r.isDecoration() && !yield(r) {
				return
			}
		}
	}
}

func errOpenQuote(line int) error {
	return message.New("dataset.open_quote", "A quote that opens on line {line} is not closed.", "line", line)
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
