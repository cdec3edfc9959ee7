package dataset

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/metricmargin/metricmargin/core/message"
)

// sparseFields splits a line of LIBSVM's format, "label index:value …".
func sparseFields(line string) (label string, pairs []string) {
	line, _, _ = strings.Cut(line, "#")
	pairs = strings.Fields(line)
	if len(pairs) > 0 && !strings.Contains(pairs[0], ":") {
		label, pairs = pairs[0], pairs[1:]
	}
	if len(pairs) > 0 && strings.HasPrefix(pairs[0], "qid:") {
		pairs = pairs[1:]
	}
	if strings.HasPrefix(label, "```") {
		return "", nil
	}
	return label, pairs
}

func cutPair(pair string) (index int, value string, ok bool) {
	digits, value, found := strings.Cut(pair, ":")
	index, err := strconv.Atoi(digits)
	return index, value, found && err == nil && index >= 0
}

// isSparse is true if most lines go on from their label with index:value.
func isSparse(head string) bool {
	balance, lines := 0, 0
	for line := range strings.Lines(head) {
		if lines++; lines > sampleRows {
			break
		}
		label, pairs := sparseFields(line)
		if len(pairs) == 0 {
			continue
		}
		_, _, firstOK := cutPair(pairs[0])
		_, value, lastOK := cutPair(pairs[len(pairs)-1])
		if firstOK && lastOK && parseNumber(value).isNumber() && !strings.ContainsAny(label, ",;") {
			balance++
		} else {
			balance--
		}
	}
	return balance > 0
}

// eachPair visits the rows of a file in LIBSVM's format, and each row's entries.
func eachPair(text string, row func(line int, label string), entry func(line, index int, value string) error) error {
	line := 0
	for content := range strings.Lines(text) {
		line++
		label, pairs := sparseFields(content)
		if label == "" && len(pairs) == 0 {
			continue
		}
		row(line, label)
		for _, pair := range pairs {
			index, value, ok := cutPair(pair)
			if !ok {
				return message.New("dataset.not_a_pair", "Line {line}: “{value}” is not of the form index:value, as LIBSVM's format needs.", "line", line, "value", brief(pair))
			}
			if err := entry(line, index, value); err != nil {
				return err
			}
		}
	}
	return nil
}

func readSparse(text string, o Options) (*Dataset, error) {
	d := &Dataset{}
	var evidence marks
	low, high := 1, 0
	err := eachPair(text, func(line int, label string) {
		d.Lines, d.Labels = append(d.Lines, line), append(d.Labels, strings.Clone(label))
	}, func(line, index int, value string) error {
		low, high = min(low, index), max(high, index)
		if n := parseNumber(value); n.isNumber() {
			evidence.add(n, sighting{line, value})
		}
		return o.limits().checkSize(d.Len(), high)
	})
	if err != nil {
		return nil, err
	}
	if d.Report.DecimalComma, err = evidence.isDecimalComma(spaces, o); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(d.Labels, func(l string) bool { return l != "" }) {
		d.Labels = nil
	}
	indices, partial, err := sparseIndices(low, high, o)
	if err != nil {
		return nil, err
	}
	if err := o.limits().checkSize(d.Len(), len(indices)); err != nil {
		return nil, err
	}
	d.Layout = Layout{Kind: Vectors, Sparse: !partial, Width: len(indices) + 1, Label: 1}
	places := make(map[int]int, len(indices))
	for place, index := range indices {
		places[index] = place
		d.Layout.Positions = append(d.Layout.Positions, place+1)
		d.Layout.Columns = append(d.Layout.Columns, strconv.Itoa(index))
	}
	d.Report.Columns = d.Layout.Columns
	return d, d.fillSparse(text, places, high)
}

// sparseIndices lists the indices that become columns, and says whether they are
// only some. An index that earlier data lacked was 0 there, and is added at the end.
func sparseIndices(low, high int, o Options) (indices []int, partial bool, err error) {
	switch {
	case o.Like != nil:
		for i := range o.Like.Positions {
			index := i + 1
			if i < len(o.Like.Columns) {
				if named, err := strconv.Atoi(o.Like.Columns[i]); err == nil {
					index = named
				}
			}
			indices = append(indices, index)
		}
		if !o.Like.Sparse {
			if len(o.Like.Columns) == 0 && high > len(indices) {
				return nil, true, errOtherWidth(len(indices), high)
			}
			return indices, true, nil
		}
	case len(o.Columns) > 0:
		indices, err = findColumns(nil, high, o.Columns)
		for i := range indices {
			indices[i]++
		}
		return indices, true, err
	}
	known := slices.Sorted(slices.Values(indices))
	for index := low; index <= high; index++ {
		if _, found := slices.BinarySearch(known, index); !found {
			indices = append(indices, index)
		}
	}
	return indices, false, nil
}

func (d *Dataset) fillSparse(text string, places map[int]int, high int) error {
	width := len(d.Layout.Positions)
	free, lastSeen := make([]float64, d.Len()*width), make([]int, high+1)
	var vector []float64
	return eachPair(text, func(int, string) {
		vector, free = free[:width:width], free[width:]
		d.Vectors = append(d.Vectors, vector)
	}, func(line, index int, value string) error {
		if lastSeen[index] == line {
			return message.New("dataset.index_twice", "Line {line} gives index {index} twice.", "line", line, "index", index)
		}
		lastSeen[index] = line
		x, err := readNumber(value, d.Report.DecimalComma, line, func() string { return strconv.Itoa(index) })
		if place, used := places[index]; used {
			vector[place] = x
		}
		return err
	})
}

func hasNaN(values []float64) bool { return slices.ContainsFunc(values, math.IsNaN) }
