// Package canceltest checks that work heeds its context, by counting distances and not seconds.
package canceltest

import (
	"context"
	"errors"
	"testing"

	"github.com/metricmargin/metricmargin/core/metric"
)

// StopsWithinARow cancels work at several of the distances that it measures, and
// checks each time that it says so and measures no more than row others. Work must
// measure on one goroutine, with the metric that it is given: m without its traits.
func StopsWithinARow[T any](t *testing.T, m metric.Metric[T], row int, work func(context.Context, metric.Metric[T]) error) {
	t.Helper()
	cancelAt := func(at int) (measured int, err error) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		err = work(ctx, metric.Func[T](func(a, b T) float64 {
			if measured++; measured == at {
				cancel()
			}
			return m.Distance(a, b)
		}))
		return measured, err
	}
	total, err := cancelAt(0)
	const trials = 8
	if err != nil || total < trials*row {
		t.Fatalf("the whole work measures %d distances, with error %v: too few to tell", total, err)
	}
	for trial := range trials {
		at := 1 + trial*total/trials
		if measured, err := cancelAt(at); measured > at+row || !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled at distance %d of %d, it went on to %d and returned %v", at, total, measured, err)
		}
	}
}
