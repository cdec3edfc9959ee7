package margin_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"github.com/metricmargin/metricmargin/core/margin"
	"github.com/metricmargin/metricmargin/core/metric"
)

// Any type can be classified, given a distance. Here the points are hours of the
// day, and 23:00 is two hours from 01:00.
func Example() {
	type hour float64
	clock := metric.Func[hour](func(a, b hour) float64 {
		return math.Abs(math.Remainder(float64(a-b), 24))
	})
	result, err := margin.Fit(context.Background(), margin.Problem[hour]{
		Points: []hour{22, 23, 1, 4, 10, 12, 15, 18},
		Labels: []string{"night", "night", "night", "night", "day", "day", "day", "day"},
		Metric: clock,
	}, margin.Settings{Machine: margin.Banach, Margin: margin.Hard()})
	if err != nil {
		log.Fatal(err)
	}
	if result.Model == nil {
		log.Fatal(result.Status, result.Notes)
	}
	fmt.Printf("%s: the hulls are %.4g hours apart\n", result.Status, result.HullDistance)
	fmt.Printf("proof: %.4g ≤ ρ ≤ %.4g\n", result.Certificate.Lower, result.Certificate.Upper)
	fmt.Println(result.Model.Predict(0), result.Model.Predict(16.5))
	// Output:
	// separated: the hulls are 4 hours apart
	// proof: 4 ≤ ρ ≤ 4
	// night day
}
