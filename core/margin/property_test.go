package margin_test

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/metricmargin/metricmargin/core/margin"
	"github.com/metricmargin/metricmargin/core/metric"
)

var (
	seeds     = flag.Uint64("seeds", 1000, "random problems in the stress test; each property takes a quarter as many")
	firstSeed = flag.Uint64("first", 0, "the first seed")
)

// TestStress wants every problem to end with a true status, and certified
// wherever float64 can do that.
func TestStress(t *testing.T) {
	statuses := map[margin.Status]int{}
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		s := newScenario(seed, true)
		r, err := margin.Fit(t.Context(), s.problem, s.Settings)
		if err == nil {
			statuses[r.Status]++
			err = verify(s.problem, s.Settings, r)
		}
		if err == nil && (r.Status == margin.Stopped || r.Status == margin.Bracketed && !beyondFloat(s, r)) {
			err = fmt.Errorf("%s after %d iterations: %+v", r.Status, r.Iterations, r.Certificate)
		}
		if err != nil {
			t.Errorf("%s: %v", s.name, err)
		}
	}
	for _, status := range slices.Sorted(maps.Keys(statuses)) {
		t.Log(status, statuses[status])
	}
}

// beyondFloat reports a fit that float64 cannot certify: under C, the multipliers
// are so large that rounding swamps their sums; or the landmarks that the whole
// space needs lie between the numbers that exist so far from the origin.
func beyondFloat(s scenario, r *result) bool {
	var reach float64
	for _, x := range slices.Concat(s.Points, s.Landmarks) {
		reach = max(reach, s.Metric.Distance(x, s.Points[0]))
	}
	switch {
	case s.Space && 1e-16*floats.Norm(s.Points[0], 1) > 1e-8*r.Certificate.Upper:
		return true
	case s.Machine == margin.Hilbert:
		return s.Margin.Kind == margin.KindC && r.Objective*reach*reach > 1e11
	}
	return s.Margin.Kind == margin.KindC && r.Objective*reach > 1e8
}

// sameAnswer compares b, in which a's row i became rows[i], with a. Lengths are
// scaled by scale and values multiplied by flip.
func sameAnswer(a, b *result, rows []int, scale, flip float64, weights bool) error {
	if a.Status != b.Status || a.Margin.Kind != b.Margin.Kind || !near(a.Margin.Value, b.Margin.Value, 1e-12) {
		return fmt.Errorf("%s %v became %s %v", a.Status, a.Margin, b.Status, b.Margin)
	}
	tolerance := 1e-6
	if a.Certificate != nil {
		tolerance = max(tolerance, 100*a.Certificate.Tolerance-9e-6)
	}
	if !near(a.HullDistance*scale, b.HullDistance, tolerance) {
		return fmt.Errorf("ρ = %v became %v", a.HullDistance*scale, b.HullDistance)
	}
	for i, row := range rows {
		if a.Model != nil && math.Abs(flip*a.Values[i]-b.Values[row]) > tolerance*floats.Norm(a.Values, math.Inf(1)) {
			return fmt.Errorf("f at row %d went from %v to %v", i, flip*a.Values[i], b.Values[row])
		}
		if weights && a.Alpha != nil && math.Abs(a.Alpha[i]-b.Alpha[row]) > 10*tolerance {
			return fmt.Errorf("%s: α at row %d went from %v to %v", a.Status, i, a.Alpha[i], b.Alpha[row])
		}
	}
	return nil
}

func forScenarios(t *testing.T, check func(s scenario, r *result, rows []int, refit func(scenario) *result) error) {
	t.Helper()
	for seed := *firstSeed; seed < *firstSeed+(*seeds+3)/4; seed++ {
		s := newScenario(seed, false)
		refit := func(s scenario) *result { return must(margin.Fit(t.Context(), s.problem, s.Settings)) }
		rows := make([]int, len(s.Points))
		for i := range rows {
			rows[i] = i
		}
		if err := check(s, refit(s), rows, refit); err != nil {
			t.Errorf("%s: %v", s.name, err)
		}
	}
}

// This problem made the simplex method flip between two bases for ever.
func TestRoundingErrorsCannotCycle(t *testing.T) {
	s := newScenario(85034, true)
	if r := fit(t, s.problem, s.Settings); r.Iterations > 1000 || r.Certificate.Gap > 1e-6 {
		t.Errorf("%d iterations: %+v", r.Iterations, r.Certificate)
	}
}

func TestRowOrderChangesNothing(t *testing.T) {
	forScenarios(t, func(s scenario, r *result, _ []int, refit func(scenario) *result) error {
		rows, shuffled := s.random.Perm(len(s.Points)), s
		shuffled.Points, shuffled.Labels = slices.Clone(s.Points), slices.Clone(s.Labels)
		for i, row := range rows {
			shuffled.Points[row], shuffled.Labels[row] = s.Points[i], s.Labels[i]
		}
		return sameAnswer(r, refit(shuffled), rows, 1, 1, true)
	})
}

func TestWarmEqualsCold(t *testing.T) {
	forScenarios(t, func(s scenario, r *result, rows []int, refit func(scenario) *result) error {
		before, row := s, s.random.IntN(len(s.Points))
		before.Points = slices.Clone(s.Points)
		before.Points[row] = transformed(s.Points[row:row+1], 1, oneOf(s.random, 0.01, 0.3, -2))[0]
		if s.Margin.Kind != margin.KindNu && len(s.Points) > 3 && s.random.IntN(3) == 0 {
			before.Points, before.Labels = append(s.Points[:2:2], s.Points[3:]...), append(s.Labels[:2:2], s.Labels[3:]...)
		}
		s.Warm = refit(before).Warm
		return sameAnswer(r, refit(s), rows, 1, 1, true)
	})
}

// Under Space, or where more than 64 landmarks tie, any optimum will do.
func sameUpToFreedom(s scenario, a, b *result, rows []int, scale, flip float64) error {
	tied := 0
	for _, z := range s.Points {
		var sum float64
		for i, alpha := range b.Alpha {
			sum += alpha * s.Metric.Distance(s.Points[i], z) * map[string]float64{"a": -1, "b": 1}[s.Labels[i]]
		}
		if s.Machine == margin.Banach && near(math.Abs(sum), b.HullDistance, 1e-9) {
			tied++
		}
	}
	if s.Space || tied > 64 {
		rows = nil
	}
	return sameAnswer(a, b, rows, scale, flip, false)
}

func TestScaleAndTranslationChangeOnlyLengths(t *testing.T) {
	forScenarios(t, func(s scenario, r *result, rows []int, refit func(scenario) *result) error {
		if !s.isNorm || s.Margin.Kind == margin.KindC {
			return nil
		}
		scale := oneOf(s.random, 1e-6, 1e-3, 1, 7, 1e8)
		offset := scale * oneOf(s.random, 0, 3.0, -100)
		s.Points, s.Landmarks = transformed(s.Points, scale, offset), transformed(s.Landmarks, scale, offset)
		return sameUpToFreedom(s, r, refit(s), rows, scale, 1)
	})
}

func TestSwappingLabelsNegatesF(t *testing.T) {
	forScenarios(t, func(s scenario, r *result, rows []int, refit func(scenario) *result) error {
		s.Labels = slices.Clone(s.Labels)
		for i, label := range s.Labels {
			s.Labels[i] = map[string]string{"a": "b", "b": "a"}[label]
		}
		return sameUpToFreedom(s, r, refit(s), rows, 1, -1)
	})
}

func TestRepeatingAPointLeavesAHardMargin(t *testing.T) {
	forScenarios(t, func(s scenario, _ *result, rows []int, refit func(scenario) *result) error {
		s.Margin = margin.Hard()
		r, row := refit(s), s.random.IntN(len(s.Points))
		s.Points, s.Labels = append(s.Points, s.Points[row]), append(s.Labels, s.Labels[row])
		return sameUpToFreedom(s, r, refit(s), rows, 1, 1)
	})
}

func TestAutoTakesTheFirstFairMargin(t *testing.T) {
	forScenarios(t, func(s scenario, _ *result, _ []int, refit func(scenario) *result) error {
		if len(s.Points) > 60 {
			return nil
		}
		under := func(m margin.Margin) *result { s.Margin = m; return refit(s) }
		largest := margin.MaxNu(s.Labels)
		auto, softest := under(margin.Auto()), under(margin.Nu(largest))
		want := under(margin.Hard())
		for step := 1.0; want.HullDistance < 0.05*softest.HullDistance*(1-1e-9); step++ {
			want = under(margin.Nu(min(step/20, largest)))
		}
		if auto.Status != want.Status || want.Model != nil && (auto.Margin != want.Margin || !near(auto.HullDistance, want.HullDistance, 1e-6)) {
			return fmt.Errorf("auto is %s %v, want %s %v", auto.Status, auto.Margin, want.Status, want.Margin)
		}
		return nil
	})
}

func TestMoreLandmarksNeverNarrowTheMargin(t *testing.T) {
	forScenarios(t, func(s scenario, _ *result, _ []int, refit func(scenario) *result) error {
		if len(s.Points) > 60 || len(s.Points[0]) != 2 {
			return nil
		}
		s.Metric, s.Margin, s.Space = oneOf(s.random, metric.L1, metric.LInf), margin.Hard(), false
		under := func(machine margin.Machine, landmarks points) float64 {
			s.Machine, s.Landmarks = machine, landmarks
			return refit(s).HullDistance
		}
		chain := []float64{
			under(margin.Banach, s.Points[:2]), under(margin.Banach, nil),
			under(margin.Banach, slices.Concat(s.Points, transformed(s.Points, -1.3, 0.7))),
		}
		s.Space = true
		line, space, nearest := under(margin.Line, nil), under(margin.Banach, nil), under(margin.Nearest, nil)
		for _, ordered := range [][]float64{append(chain, space), {line, space, nearest}} {
			for k := 1; k < len(ordered); k++ {
				if ordered[k] < ordered[k-1]*(1-1e-7) {
					return fmt.Errorf("out of order: %v", ordered)
				}
			}
		}
		return nil
	})
}
