package dataset

import "github.com/metricmargin/metricmargin/core/internal/vec"

// pick returns the elements of all at the given positions, or nil if all is nil.
func pick[T any](all []T, positions []int) []T {
	if all == nil {
		return nil
	}
	return vec.Pick(all, positions)
}

func mapped[T, U any](all []T, convert func(T) U) []U {
	converted := make([]U, len(all))
	for i, x := range all {
		converted[i] = convert(x)
	}
	return converted
}

func filter[T any](all []T, keep func(T) bool) (kept []T) {
	for _, x := range all {
		if keep(x) {
			kept = append(kept, x)
		}
	}
	return kept
}

func count[T any](all []T, test func(T) bool) int { return len(filter(all, test)) }

// narrow applies each test in turn, unless no candidate would pass it.
func narrow[T any](candidates []T, tests ...func(T) bool) []T {
	for _, test := range tests {
		if passed := filter(candidates, test); len(passed) > 0 {
			candidates = passed
		}
	}
	return candidates
}

func tally(values []string) map[string]int {
	counts := make(map[string]int)
	for _, v := range values {
		counts[v]++
	}
	return counts
}

func allDistinct(values []string) bool { return len(tally(values)) == len(values) }

// commonest returns the size that most rows have, the larger at a tie.
func commonest[T any](rows []T, size func(T) int) int {
	value, most := 0, 0
	counts := make(map[int]int)
	for _, r := range rows {
		s := size(r)
		if counts[s]++; counts[s] > most || counts[s] == most && s > value {
			value, most = s, counts[s]
		}
	}
	return value
}
