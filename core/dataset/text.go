package dataset

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/metricmargin/metricmargin/core/message"
)

const (
	headBytes    = 1 << 20 // how much of a file its form is judged by
	sampleRows   = 200     // and how many rows
	maxLineBytes = 1 << 20
)

// source is a file as UTF-8 with plain line ends. As with a bufio.Scanner, a fault ends
// the rows that it yields, and is kept in err. It outranks whatever was made of those rows.
type source struct {
	head   string           // its first whole lines
	whole  bool             // they are all that it has
	text   func() io.Reader // all of it, the head included; once only, unless it is kept
	stream *lineReader
	err    error

	separators []separator // several if the file does not tell; the first is in use
}

func sourceOf(text string) *source {
	return &source{head: text, whole: true, text: func() io.Reader { return strings.NewReader(text) }}
}

func (s *source) separator() separator { return s.separators[0] }

func (s *source) sample() []record { return sampleOf(s.head, s.separator()) }

func (s *source) fail(err error) { s.err = cmp.Or(s.err, err) }

// allowLines lifts the limit on rows, for a format that spreads a point over many lines.
func (s *source) allowLines(n int) { s.stream.rows = max(s.stream.rows, n) }

func open(r io.Reader, o Options) (*source, error) {
	raw := bufio.NewReaderSize(r, signatureBytes)
	signature, err := raw.Peek(signatureBytes)
	if err == nil || errors.Is(err, io.EOF) {
		err = cmp.Or(o.check(), checkSignature(signature))
	}
	if err != nil {
		return nil, err
	}
	decoded := transform.NewReader(raw, encoding.BOMOverride(encoding.UTF8.NewDecoder()))
	s := &source{stream: &lineReader{from: decoded, limits: o.limits(), rows: o.limits().Rows}}
	var start strings.Builder
	_, err = io.Copy(&start, io.LimitReader(s.stream, headBytes))
	text := start.String()
	switch {
	case err != nil:
		return nil, err
	case strings.TrimSpace(text) == "":
		return nil, message.New("dataset.empty", "The file is empty.")
	case strings.ContainsRune(text, 0):
		return nil, message.New("dataset.binary", "The file is not plain text: save the data as CSV in UTF-8.")
	}
	s.text = func() io.Reader { return io.MultiReader(strings.NewReader(text), s.stream) }
	if s.head, s.whole = text, len(text) < headBytes; !s.whole {
		s.head = text[:strings.LastIndexByte(text, '\n')+1]
	}
	if s.separators, err = findSeparators(s.head, o); err != nil {
		return nil, err
	}
	return s, nil
}

// keep reads s to its end, so that it can be read again, and is false if it stops short: at a fault,
// or after so many lines that are not blank. The text stays in pieces, since growing one string would hold it twice over.
func (s *source) keep(lines int) bool {
	var pieces []string
	from, buffer := s.text(), make([]byte, min(headBytes, 2*len(s.head)+1))
	for n := len(buffer); n == len(buffer) && lines >= 0 && s.err == nil; {
		var err error
		if n, err = io.ReadFull(from, buffer); !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
			s.fail(err)
		}
		pieces = append(pieces, string(buffer[:n]))
		lines -= bytes.Count(buffer[:n], []byte("\n")) - bytes.Count(buffer[:n], []byte("\n\n"))
	}
	s.text = func() io.Reader {
		return io.MultiReader(mapped(pieces, func(p string) io.Reader { return strings.NewReader(p) })...)
	}
	return s.err == nil && lines >= 0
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
	shown := mapped(names[:min(len(names), most)], brief)
	if len(names) > most {
		shown = append(shown, "…")
	}
	return strings.Join(shown, ", ")
}
