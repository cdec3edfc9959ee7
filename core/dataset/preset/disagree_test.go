package preset_test

import (
	"testing"

	"github.com/metricmargin/metricmargin/core/dataset/preset"
	"github.com/metricmargin/metricmargin/core/margin"
	"github.com/metricmargin/metricmargin/core/metric"
)

func problem(s preset.Sample, m metric.Lp) margin.Problem[[]float64] {
	p := margin.Problem[[]float64]{Metric: m}
	for i, point := range s.Points {
		p.Points, p.Labels = append(p.Points, []float64{point.X, point.Y}), append(p.Labels, string(rune('A'+s.Classes[i])))
	}
	return p
}

func TestABallIsTracedByItsOwnNormAndRoundedByL2(t *testing.T) {
	for name, norms := range map[string][]metric.Lp{"diamond": {metric.L1, metric.L2}, "square": {metric.LInf, metric.L2}} {
		info, _ := preset.Lookup(name)
		sample, _ := preset.Generate(info.Recipe)
		heldOut, _ := preset.HeldOut(info.Recipe, 2000)
		var errors []int
		for _, norm := range norms {
			fit, err := margin.Fit(t.Context(), problem(sample, norm), margin.Settings{Margin: margin.Hard()})
			if err != nil {
				t.Fatal(err)
			}
			test, wrong := problem(heldOut, norm), 0
			for i, x := range test.Points {
				if fit.Model == nil || fit.Model.Predict(x) != test.Labels[i] {
					wrong++
				}
			}
			errors = append(errors, wrong)
		}
		if errors[0] > 0 || errors[1] == 0 {
			t.Errorf("%s: held-out errors of %v under %v", name, errors, norms)
		}
	}
}
