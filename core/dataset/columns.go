package dataset

import (
	"slices"
	"strings"

	"github.com/metricmargin/metricmargin/core/message"
)

// findColumn returns the column that a name or number stands for.
func findColumn(header []string, width int, name string) (int, error) {
	name = strings.TrimSpace(name)
	// A number is always a place, even where the header is made of numbers.
	if x := parseFloat(name); isWhole(x) && x >= 1 && x <= float64(width) {
		return int(x) - 1, nil
	}
	for _, spelling := range []func(string) string{strings.TrimSpace, fold} {
		matches := func(h string) bool { return h != "" && spelling(h) == spelling(name) }
		if j := slices.IndexFunc(header, matches); j >= 0 {
			if slices.ContainsFunc(header[j+1:], matches) {
				return 0, message.New("dataset.same_name", "Two columns are named “{name}”. Give the column's number instead.", "name", brief(name))
			}
			return j, nil
		}
	}
	if header == nil {
		return 0, message.New("dataset.no_such_number", "There is no column “{name}”: the file has no header, and its columns are numbered 1 to {count}.", "name", brief(name), "count", width)
	}
	return 0, message.New("dataset.no_such_column", "There is no column “{name}”. The columns are: {columns}.", "name", brief(name), "columns", list(header))
}

// findColumns also takes ranges of numbers, such as 2-5.
func findColumns(header []string, width int, names []string) ([]int, error) {
	var columns []int
	seen := make([]bool, width)
	for _, name := range names {
		from, err := findColumn(header, width, name)
		to := from
		if low, high, isRange := strings.Cut(name, "-"); err != nil && isRange && parseFloat(low) <= parseFloat(high) {
			if from, err = findColumn(header, width, low); err == nil {
				to, err = findColumn(header, width, high)
			}
		}
		if err != nil {
			return nil, err
		}
		for j := from; j <= to; j++ {
			if seen[j] {
				return nil, message.New("dataset.column_twice", "Column {column} is chosen twice (--columns).", "column", j+1)
			}
			columns, seen[j] = append(columns, j), true
		}
	}
	return columns, nil
}
