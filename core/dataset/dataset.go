// Package dataset reads labelled points from files as people save them: tables, ARFF,
// LIBSVM's format, strings, FASTA, and matrices of distances or kernel values.
//
// A reader proves its reading, or asks. A format claims a file only on evidence that can
// be named, such as a declaration, a count in line 1 or a symmetric block, and must then
// account for every line; the Report says what was set aside. Where a file can be read in
// two ways, the error names the option that settles it, spelled as the command line's flag.
// The questions that a file can leave open are listed in choose.go.
package dataset

import (
	"cmp"
	"io"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/metricmargin/metricmargin/core/message"
)

// Kind is the sort of point that a file holds.
type Kind string

// The kinds. In Options, the zero Kind lets the file decide.
const (
	Vectors Kind = "vectors"
	Strings Kind = "strings"
	Matrix  Kind = "matrix"
	// Kernel is a matrix of kernel values or similarities, read as the distances that they induce.
	Kernel Kind = "kernel"
)

// Options settles what a file leaves open. The zero value suits most files.
type Options struct {
	Kind Kind `json:"kind,omitempty"`
	// Label is the column of the labels: a name, or a number from 1.
	Label string `json:"label,omitempty"`
	// Columns are the columns of the points: names, numbers or ranges such as 2-5.
	Columns []string `json:"columns,omitempty"`
	// Classes, if any, are the only ones kept.
	Classes []string `json:"classes,omitempty"`
	// Separator is one character, or "comma", "semicolon", "tab" or "space".
	Separator string `json:"separator,omitempty"`
	// Decimal is "point" or "comma".
	Decimal string `json:"decimal,omitempty"`
	// Header is "yes" or "no".
	Header string `json:"header,omitempty"`

	// Labels is a second file with the labels, in the points' order or beside their names.
	Labels io.Reader `json:"-"`
	// Unlabelled accepts a file without labels, and rows that lack theirs.
	Unlabelled bool `json:"-"`
	// Like reads further points for data that had this layout.
	Like *Layout `json:"-"`
	// Limits replaces DefaultLimits.
	Limits *Limits `json:"-"`

	labels []record // the rows of Labels
}

// Limits are the sizes beyond which a file is refused.
type Limits struct {
	Rows    int // of a table
	Columns int
	Cells   int // rows times columns in use
	Matrix  int // points of a distance matrix
	String  int // characters in a string
	Classes int
	Bytes   int64
}

// DefaultLimits suit a desktop computer.
func DefaultLimits() Limits {
	return Limits{Rows: 200_000, Columns: 20_000, Cells: 100_000_000, Matrix: 10_000, String: 10_000, Classes: 100, Bytes: 3 << 30}
}

func (o Options) limits() Limits {
	if o.Limits != nil {
		return *o.Limits
	}
	return DefaultLimits()
}

// Dataset is a list of points of the kind that Layout names.
type Dataset struct {
	Vectors [][]float64
	Strings []string
	// Matrix holds a row of distances for each point: square and symmetric, or
	// under Options.Like the distances to the earlier data's points.
	Matrix [][]float64
	// Rounding is half the last printed place of Matrix, or 0 if it is exact. For a
	// Kernel it is that of the kernel's values.
	Rounding float64
	// Shifted marks new points of a Kernel that came without k(x,x). The squares of
	// each row are then off by a constant, which cancels only under margin.Hilbert.
	Shifted bool

	Labels []string // nil if the file has none
	Names  []string // nil if the file has none
	Lines  []int    // each point's line in the file
	Rows   []int    // each point's place among the file's rows of data, from 0

	Layout Layout
	Report Report

	labelLines []int // in the file of labels, if there is one
	unordered  bool  // the file gives its points no order that labels could follow
}

// Len returns the number of points.
func (d *Dataset) Len() int { return len(d.Lines) }

// Layout records where a file kept its points, so that later files are read alike.
type Layout struct {
	Kind Kind `json:"kind"`
	// Sparse marks LIBSVM's format, whose columns are named by their indices.
	Sparse bool `json:"sparse,omitempty"`
	// Aligned marks a table whose columns are separated by spaces.
	Aligned bool `json:"aligned,omitempty"`
	// Width counts the file's columns, and Positions lists those in use, from 0.
	// The columns of a matrix are its points.
	Width     int   `json:"width"`
	Positions []int `json:"positions"`
	// Columns names the columns in use, if the file did.
	Columns []string `json:"columns,omitempty"`
	// Label is the number of the labels' column, from 1, or 0 if there is none.
	Label     int    `json:"label,omitempty"`
	LabelName string `json:"label_name,omitempty"`
	// Classes are the distinct labels, as they are spelled in Dataset.Labels.
	Classes []string `json:"classes,omitempty"`
	// Diagonal holds k(x,x) for each point in use of a Kernel.
	Diagonal []float64 `json:"diagonal,omitempty"`
}

// Read reads a file of points.
func Read(r io.Reader, o Options) (*Dataset, error) {
	src, err := open(r, o)
	if err != nil {
		return nil, err
	}
	if o.Like != nil {
		o.Kind = o.Like.Kind
	}
	if o.Labels != nil {
		if o.labels, err = readLabelRows(o); err != nil {
			return nil, errInLabels(err)
		}
	}
	d, err := readPoints(src, o)
	if err == nil && o.Labels != nil {
		err = d.joinLabels(o)
	}
	if err == nil {
		err = d.finish(o)
	}
	if err != nil {
		return nil, err
	}
	return d, nil
}

// format is a way to write points. Its reader returns every row of data, or a fault,
// if the file shows the format's evidence. Else it returns neither.
type format struct {
	name  string
	kinds []Kind
	read  func(*source, Options) (*Dataset, error)
}

// readPoints tries the formats that declare themselves, then those that their numbers
// prove. What none claims is a table or, if a matrix was asked for, a faulty matrix.
func readPoints(src *source, o Options) (*Dataset, error) {
	tables, matrices := []Kind{"", Vectors, Strings}, []Kind{Matrix, Kernel}
	// FASTA, and a matrix that was asked for, are read as they stream by. Any other text may be needed twice.
	if slices.Contains(tables, o.Kind) && !isFASTA(src.head) && !src.keep(math.MaxInt) {
		return nil, src.err
	}
	if len(o.Columns) == 0 {
		matrices = append(matrices, "")
	}
	formats := []format{
		{"ARFF", tables, readARFF},
		{"FASTA", tables, readFASTA},
		{"LIBSVM", []Kind{"", Vectors, Matrix, Kernel}, readSparse},
		{"PHYLIP", matrices, readPHYLIP},
		{pairsFormat, matrices, readPairs},
		{condensedFormat, matrices, readCondensed},
		{"", matrices, readMatrix},
		{"", tables, readTable},
	}
	for _, f := range filter(formats, func(f format) bool { return slices.Contains(f.kinds, o.Kind) }) {
		switch d, err := f.read(src, o); {
		case src.err != nil || err != nil:
			return nil, cmp.Or(src.err, err)
		case d != nil:
			d.Report.Format = f.name
			return d, nil
		}
	}
	return nil, message.New("dataset.kind", "“{kind}” is no kind of point.", "kind", brief(string(o.Kind)))
}

// ifDeclared passes on a fault of a matrix that was asked for. In any other file, it only shows that this is none.
func (o Options) ifDeclared(fault error) error {
	if o.Kind == "" {
		return nil
	}
	return fault
}

func (o Options) check() error {
	for _, option := range []struct{ flag, value, first, second string }{
		{"--decimal", o.Decimal, "point", "comma"},
		{"--header", o.Header, "yes", "no"},
	} {
		if option.value != "" && option.value != option.first && option.value != option.second {
			return message.New("dataset.option", "{flag} takes “{first}” or “{second}”, not “{value}”.",
				"flag", option.flag, "first", option.first, "second", option.second, "value", option.value)
		}
	}
	return nil
}

func errNoRows() error { return message.New("dataset.no_rows", "The file has no rows of data.") }

func errTooManyRows(limit int) error {
	return message.New("dataset.too_many_rows", "The file has more than {limit} rows, which is the limit.", "limit", limit)
}

func (l Limits) checkSize(rows, columns int) error {
	switch {
	case rows > l.Rows:
		return errTooManyRows(l.Rows)
	case columns > l.Columns:
		return message.New("dataset.too_many_columns", "The file has {count} columns, and the limit is {limit}.", "count", columns, "limit", l.Columns)
	case columns > 0 && rows > l.Cells/columns:
		return message.New("dataset.too_many_cells", "{rows} rows of {columns} columns are more than the limit of {limit} numbers.",
			"rows", rows, "columns", columns, "limit", l.Cells)
	}
	return nil
}

func (l Limits) checkString(s string, line int) error {
	if length := utf8.RuneCountInString(s); length > l.String {
		return message.New("dataset.long_string", "The string on line {line} has {count} characters, and the limit is {limit}.",
			"line", line, "count", length, "limit", l.String)
	}
	return nil
}
