package dataset

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/metricmargin/metricmargin/core/message"
)

const (
	headBytes    = 1 << 20 // how much of a file its form is judged by
	maxLineBytes = 1 << 20
)

// source is a file as UTF-8 with plain line ends.
type source struct {
	head  string           // its first whole lines
	whole bool             // they are all that it has
	text  func() io.Reader // all of it, the head included; once only, unless it is kept
	// allowLines lifts the limit on rows, for a format that spreads a point over many lines.
	allowLines func(int)
	// separator is worked out once for all the formats that ask.
	separator func() (separator, error)
}

func sourceOf(text string) source {
	return source{head: text, whole: true, text: func() io.Reader { return strings.NewReader(text) }}
}

func open(r io.Reader, o Options) (source, error) {
	if err := o.check(); err != nil {
		return source{}, err
	}
	raw := bufio.NewReaderSize(r, signatureBytes)
	signature, err := raw.Peek(signatureBytes)
	if err == nil || errors.Is(err, io.EOF) {
		err = checkSignature(signature)
	}
	if err != nil {
		return source{}, err
	}
	decoded := transform.NewReader(raw, encoding.BOMOverride(encoding.UTF8.NewDecoder()))
	lines := &lineReader{from: decoded, limits: o.limits(), rows: o.limits().Rows}
	start, err := readAll(io.LimitReader(lines, headBytes))
	if err != nil {
		return source{}, err
	}
	head := start
	if len(start) == headBytes {
		head = start[:strings.LastIndexByte(start, '\n')+1]
	}
	switch {
	case strings.TrimSpace(start) == "":
		return source{}, message.New("dataset.empty", "The file is empty.")
	case strings.ContainsRune(start, 0):
		return source{}, message.New("dataset.binary", "The file is not plain text: save the data as CSV in UTF-8.")
	}
	text := func() io.Reader { return io.MultiReader(strings.NewReader(start), lines) }
	sep := sync.OnceValues(func() (separator, error) { return chooseSeparator(head, o) })
	return source{separator: sep, head: head, whole: len(start) < headBytes, text: text, allowLines: func(n int) { lines.rows = max(lines.rows, n) }}, nil
}

// kept reads s to its end, so that it can be read again. The text stays in
// pieces, since growing one string would hold it twice over.
func (s source) kept() (source, error) {
	var pieces []string
	from, buffer := s.text(), make([]byte, min(headBytes, 2*len(s.head)+1))
	for {
		n, err := io.ReadFull(from, buffer)
		if pieces = append(pieces, string(buffer[:n])); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			break
		} else if err != nil {
			return s, err
		}
	}
	s.text = func() io.Reader {
		return io.MultiReader(mapped(pieces, func(p string) io.Reader { return strings.NewReader(p) })...)
	}
	return s, nil
}

func readAll(r io.Reader) (string, error) {
	var text strings.Builder
	_, err := io.Copy(&text, r)
	return text.String(), err
}

// lineReader turns CR and CR LF into LF, and stops as soon as a limit is passed.
type lineReader struct {
	from             io.Reader
	limits           Limits
	rows             int
	afterCR          bool
	size             int64
	lines, lineBytes int
}

func (l *lineReader) Read(p []byte) (int, error) {
	n, err := l.from.Read(p)
	p = p[:n]
	if l.afterCR || bytes.IndexByte(p, '\r') >= 0 {
		p = l.plainEnds(p)
	}
	l.size += int64(len(p))
	l.lines += bytes.Count(p, []byte{'\n'})
	if last := bytes.LastIndexByte(p, '\n'); last >= 0 {
		l.lineBytes = len(p) - last
	} else {
		l.lineBytes += len(p)
	}
	const titleLines = 1000
	switch {
	case l.size > l.limits.Bytes:
		err = message.New("dataset.too_large", "The file is larger than {limit} MB, which is the limit.", "limit", l.limits.Bytes>>20)
	case (l.lines-titleLines)/2 > l.rows: // every other line may be blank
		err = errTooManyRows(l.rows)
	case l.lineBytes >= maxLineBytes:
		err = message.New("dataset.long_line", "Line {line} is longer than 1 MB, which is the limit.", "line", l.lines+1)
	}
	return len(p), err
}

func (l *lineReader) plainEnds(p []byte) []byte {
	kept := p[:0]
	for _, b := range p {
		if b == '\r' {
			kept = append(kept, '\n')
		} else if b != '\n' || !l.afterCR {
			kept = append(kept, b)
		}
		l.afterCR = b == '\r'
	}
	return kept
}

// cleanText returns a label or string in the one form that equal-looking texts share.
func cleanText(cell string, line int) (string, error) {
	if strings.ContainsRune(cell, utf8.RuneError) {
		return "", message.New("dataset.encoding", "Line {line} is not UTF-8: “{value}”. Save the file as UTF-8, or name its encoding (--encoding).",
			"line", line, "value", brief(cell))
	}
	return strings.Clone(norm.NFC.String(unguard(cell))), nil
}

// fold makes names equal that differ in letter case, width or a closing full stop.
func fold(name string) string {
	return strings.ToLower(strings.TrimSuffix(norm.NFKC.String(strings.TrimSpace(name)), "."))
}

// brief makes a cell fit for a message, and harmless on a terminal.
func brief(cell string) string {
	const most = 40
	var short []rune
	for _, r := range cell {
		if len(short) == most {
			return string(short) + "…"
		}
		if unicode.IsControl(r) {
			r = '·'
		}
		short = append(short, r)
	}
	return string(short)
}

// list joins names for a message, cutting a long list short.
func list(names []string) string {
	const most = 12
	var shown []string
	for _, name := range names[:min(len(names), most)] {
		shown = append(shown, brief(name))
	}
	if len(names) > most {
		shown = append(shown, "…")
	}
	return strings.Join(shown, ", ")
}
