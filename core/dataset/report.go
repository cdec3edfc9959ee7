package dataset

import (
	"fmt"
	"strconv"

	"github.com/metricmargin/metricmargin/core/message"
)

// Report says what was read from a file, and what was not.
type Report struct {
	Kind    Kind     `json:"kind"`
	Rows    int      `json:"rows"`   // of data in the file
	Points  int      `json:"points"` // kept
	Columns []string `json:"columns,omitempty"`
	Label   string   `json:"label,omitempty"`
	Unused  []string `json:"unused_columns,omitempty"`
	Classes []Class  `json:"classes,omitempty"`

	Missing      []int `json:"missing_lines,omitempty"` // the lines left out for a missing value
	OtherClasses int   `json:"other_classes,omitempty"` // rows left out by Options.Classes
	Titles       int   `json:"title_rows,omitempty"`    // rows skipped above the data
	Averaged     int   `json:"averaged,omitempty"`      // pairs of cells that differed by rounding
	DecimalComma bool  `json:"decimal_comma,omitempty"`
	JoinedByName bool  `json:"joined_by_name,omitempty"`
}

// Class is a label and the number of points that have it.
type Class struct {
	Name   string `json:"name"`
	Points int    `json:"points"`
}

// Messages puts the report in words.
func (r Report) Messages() []*message.Message {
	var all []*message.Message
	say := func(when bool, m *message.Message) {
		if when {
			all = append(all, m)
		}
	}
	var classes, lines []string
	for _, c := range r.Classes {
		classes = append(classes, fmt.Sprintf("%s (%d)", c.Name, c.Points))
	}
	for _, line := range r.Missing {
		lines = append(lines, strconv.Itoa(line))
	}
	say(r.Kind == Vectors, message.New("dataset.read_vectors", "Points read: {points}. Columns used ({count}): {columns}.", "points", r.Points, "count", len(r.Columns), "columns", list(r.Columns)))
	say(r.Kind == Strings, message.New("dataset.read_strings", "Strings read: {points}, from column {columns}.", "points", r.Points, "columns", list(r.Columns)))
	say(r.Kind == Matrix, message.New("dataset.read_matrix", "Points read from a matrix of distances: {points}.", "points", r.Points))
	say(r.Label != "", message.New("dataset.read_label", "Classes in column {column}: {classes}.", "column", brief(r.Label), "classes", list(classes)))
	say(r.Label == "" && classes != nil, message.New("dataset.read_classes", "Classes: {classes}.", "classes", list(classes)))
	say(r.JoinedByName, message.New("dataset.read_joined", "Labels were matched to the points by name."))
	say(r.Unused != nil, message.New("dataset.read_unused", "Columns not used: {columns}.", "columns", list(r.Unused)))
	say(lines != nil, message.New("dataset.read_missing", "Rows left out for a missing value: {count} (lines {lines}).", "count", len(lines), "lines", list(lines)))
	say(r.OtherClasses > 0, message.New("dataset.read_other", "Rows of other classes left out: {count}.", "count", r.OtherClasses))
	say(r.Titles > 0, message.New("dataset.read_titles", "Rows skipped above the data: {count}.", "count", r.Titles))
	say(r.DecimalComma, message.New("dataset.read_comma", "Numbers were read with a decimal comma."))
	say(r.Averaged > 0, message.New("dataset.read_averaged", "Pairs of cells that differed by rounding and were averaged: {count}.", "count", r.Averaged))
	return all
}
