package metric_test

import (
	"testing"

	"github.com/metricmargin/metricmargin/core/metric"
)

func TestASlantingStepOfLengthZeroRefutesANorm(t *testing.T) {
	for formula, isNorm := range map[string]bool{
		"|dx - dy|": false, "|dx + 2dy|": false, "|dx - pi*dy|": false, "|dy + 777.7dx|": false, "sqrt((0.3dx - 0.7dy)^2)": false,
		"|dx - dy| + 1e-6|dy|": true, "max(|dx - dy|, |dx + dy|)": true, "1e-14|dx| + |dy|": true, "sqrt(dx^2 - 1.99dx*dy + dy^2)": true,
	} {
		m, err := metric.Spec{Metric: formula}.Vectors(2)
		if err != nil {
			t.Fatal(err)
		}
		found := metric.RefuteNorm(m, [][]float64{{0.3, -1.2}, {4.1, 2.5}, {-2, 0.7}})
		if (found == nil) != isNorm || found != nil && (found.Axiom != metric.Separation || m.Distance(found.Points[0], found.Points[1]) > 1e-9) {
			t.Errorf("%s: %+v", formula, found)
		}
	}
}
