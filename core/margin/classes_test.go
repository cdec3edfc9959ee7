package margin_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/metricmargin/metricmargin/core/margin"
	"github.com/metricmargin/metricmargin/core/metric"
)

func threeClasses() problem {
	return problem{Points: points{{9}, {0}, {4}, {1}, {5}, {11}}, Labels: []string{"10", "2", "3", "2", "3", "10"}, Metric: metric.L2}
}

func TestClassesSortAsNumbersOnlyIfAllAre(t *testing.T) {
	for _, want := range [][]string{{"-1", "+1"}, {"9", "10"}, {"10", "9", "x"}, {"1", "1.0"}, {"1", "nan"}} {
		labels := slices.Concat(want, want)
		slices.Reverse(labels)
		if got := margin.Classes(labels); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestOneAgainstOne(t *testing.T) {
	p, heard := threeClasses(), 0
	all := must(margin.FitClasses(t.Context(), p, margin.Settings{Margin: hard, Progress: func(int, int) { heard++ }}))
	for k, want := range []float64{3, 8, 4} {
		if pair := all.Pairs[k]; !near(pair.HullDistance, want, 1e-12) || len(pair.Rows) != 4 {
			t.Errorf("%v: ρ = %v on rows %v, want %v", pair.Classes, pair.HullDistance, pair.Rows, want)
		}
	}
	got := all.Classifier.Predict(points{{2.4}, {2.6}, {6.9}, {7.1}})
	if !slices.Equal(got, []string{"2", "3", "3", "10"}) || all.TrainingErrors != 0 || heard != 3 {
		t.Errorf("predicted %v, with %d training errors and %d reports", got, all.TrainingErrors, heard)
	}
	p.Points[0] = p.Points[2]
	if all := must(margin.FitClasses(t.Context(), p, margin.Settings{Margin: hard, Warm: all.Warm})); all.Status != margin.Overlap || all.Classifier != nil {
		t.Errorf("with a clash: %s", all.Status)
	}
}

func TestAPairsErrorNamesRowsOfTheWholeProblem(t *testing.T) {
	p := threeClasses()
	p.Metric = metric.Func[[]float64](func(a, b []float64) float64 {
		if a[0]*b[0] == 55 {
			return math.NaN()
		}
		return math.Abs(a[0] - b[0])
	})
	_, err := margin.FitClasses(t.Context(), p, margin.Settings{})
	if blamed, ok := errors.AsType[*margin.InputError](err); !ok || !slices.Equal(blamed.Points, []int{4, 5}) {
		t.Errorf("got %#v", err)
	}
}

func TestLeavingOneOutMatchesDoingItByHand(t *testing.T) {
	p, s, want := blobs(30, 1.5, metric.L2), margin.Settings{Margin: margin.C(1)}, 0
	for i := range p.Points {
		rest := problem{Points: slices.Delete(slices.Clone(p.Points), i, i+1), Labels: slices.Delete(slices.Clone(p.Labels), i, i+1), Metric: p.Metric}
		if fit(t, rest, s).Model.Predict(p.Points[i]) != p.Labels[i] {
			want++
		}
	}
	if got := must(margin.CrossValidate(t.Context(), p, s, 30)); got.Errors != want || want == 0 || got.Failed != 0 {
		t.Errorf("got %+v, want %d errors", got, want)
	}
}

func TestFoldsIgnoreRowOrder(t *testing.T) {
	p, s := blobs(61, 1, metric.L1), margin.Settings{Margin: margin.Nu(0.98)}
	first := must(margin.CrossValidate(t.Context(), p, s, 7))
	slices.Reverse(p.Points)
	slices.Reverse(p.Labels)
	if second := must(margin.CrossValidate(t.Context(), p, s, 7)); first != second || first.Status != margin.Separated {
		t.Errorf("%+v became %+v", first, second)
	}
}
