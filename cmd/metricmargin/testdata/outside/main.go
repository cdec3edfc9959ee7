// Command shifts classifies times of day under the distance around the clock.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/metricmargin/metricmargin/core/margin"
	"github.com/metricmargin/metricmargin/core/metric"
)

type clock struct{ hour, minute int }

func minutesApart(a, b clock) float64 {
	const day = 24 * 60
	forward := ((a.hour-b.hour)*60 + a.minute - b.minute + day) % day
	return float64(min(forward, day-forward))
}

func main() {
	result, err := margin.Fit(context.Background(), margin.Problem[clock]{
		Points: []clock{{23, 0}, {1, 0}, {11, 0}, {13, 0}, {0, 0}},
		Labels: []string{"night", "night", "day", "day", "night"},
		Metric: metric.Func[clock](minutesApart),
	}, margin.Settings{Margin: margin.Hard()})
	if err != nil || result.Model == nil {
		log.Fatal("no classifier: ", err)
	}
	fmt.Printf("%s, hull distance %.6g\n", result.Status, result.HullDistance)
	for _, at := range []clock{{23, 30}, {0, 30}, {11, 0}} {
		fmt.Printf("%02d:%02d %s\n", at.hour, at.minute, result.Model.Predict(at))
	}
}
