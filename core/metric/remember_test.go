package metric

import "testing"

func TestRememberMeasuresEachPairOnce(t *testing.T) {
	calls := 0
	counted := Func[string](func(a, b string) float64 {
		calls++
		return Edit.Distance(a, b)
	})
	words := []string{"cat", "cart", "dog", "cat"}
	m := Remember[string](counted, words)
	check := func(points []string, from string) {
		row := make([]float64, len(points))
		Bind(m, points).Distances(row, from)
		for i, p := range points {
			if row[i] != Edit.Distance(from, p) {
				t.Errorf("d(%s, %s) = %g", from, p, row[i])
			}
		}
	}
	check(words, "cart")
	check(words[1:3], "cart")
	if calls != len(words) {
		t.Errorf("%d distances were measured", calls)
	}
	check(words, "dig")
	check([]string{"dog", "dig"}, "cat")
}
