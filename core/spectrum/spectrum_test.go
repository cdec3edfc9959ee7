package spectrum

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/metricmargin/metricmargin/core/metric"
	"github.com/metricmargin/metricmargin/internal/canceltest"
)

type vectorMetric = metric.Metric[[]float64]

var square = [][]float64{{0, 0}, {1, 1}, {1, 0}, {0, 1}}

func cloud(seed uint64, n, dim int) [][]float64 {
	random := rand.New(rand.NewPCG(seed, 0))
	points := make([][]float64, n)
	for i := range points {
		for range dim {
			points[i] = append(points[i], random.NormFloat64())
		}
	}
	return points
}

// opaque hides m's traits, so that the test has to compute.
func opaque(m vectorMetric) vectorMetric { return metric.Func[[]float64](m.Distance) }

func mustTest[T any](t *testing.T, m metric.Metric[T], points []T) Verdict {
	t.Helper()
	verdict, err := Test(t.Context(), m, points, nil)
	if err != nil {
		t.Fatal(err)
	}
	if verdict.Hilbertian {
		return verdict
	}
	length := 0.0
	for i, a := range verdict.Witness {
		for j, b := range verdict.Witness {
			if a*b != 0 {
				d := m.Distance(points[i], points[j])
				length -= a * b * d * d / 2
			}
		}
	}
	if math.Abs(floats.Sum(verdict.Witness)) > 1e-12 || length >= 0 || math.Abs(length/verdict.Eigenvalue-1) > 1e-5 {
		t.Errorf("the witness sums to %g and has squared length %g, not %g", floats.Sum(verdict.Witness), length, verdict.Eigenvalue)
	}
	return verdict
}

func denseEigenvalues(m vectorMetric, points [][]float64) []float64 {
	n := len(points)
	centring, squares := mat.NewDense(n, n, nil), mat.NewDense(n, n, nil)
	for i := range n {
		for j := range n {
			centring.Set(i, j, -1/float64(n))
			squares.Set(i, j, -math.Pow(m.Distance(points[i], points[j]), 2)/2)
		}
		centring.Set(i, i, 1-1/float64(n))
	}
	var g mat.Dense
	g.Product(centring, squares, centring)
	var eigen mat.EigenSym
	eigen.Factorize(mat.NewSymDense(n, g.RawMatrix().Data), false)
	return eigen.Values(nil)
}

func TestSquareUnderL1(t *testing.T) {
	v := mustTest(t, metric.L1, square)
	if v.Hilbertian || math.Abs(v.Eigenvalue+1) > 1e-12 || !floats.EqualApprox(v.Witness, []float64{.5, .5, -.5, -.5}, 1e-12) {
		t.Errorf("got %+v", v)
	}
	if v := mustTest(t, metric.LInf, square); !v.Hilbertian || v.Proof != Sample {
		t.Errorf("under L∞ the square is a regular simplex, got %+v", v)
	}
	if s, err := LargestPower(t.Context(), metric.L1, square, nil); s != 0.5 || err != nil {
		t.Errorf("largest power %v, %v", s, err)
	}
}

func TestAgreesWithDenseEigenvalues(t *testing.T) {
	discrete := metric.Func[[]float64](func(a, b []float64) float64 { return math.Ceil(math.Tanh(metric.L1.Distance(a, b))) })
	metrics := []vectorMetric{metric.L1, metric.LInf, opaque(metric.L2), opaque(metric.Gaussian(0.5)), discrete,
		metric.Lp(2.00001), metric.Power(metric.L1, 0.55), metric.Power(metric.LInf, 0.6), metric.Power(metric.L2, 1.000001)}
	for seed := range uint64(12) {
		points := cloud(seed, 1+int(seed*seed), 2+int(seed%3))
		points = append(points, points[0])
		for k, m := range metrics {
			want := denseEigenvalues(m, points)
			largest := want[len(want)-1]
			v := mustTest(t, m, points)
			if v.Hilbertian != (want[0] >= -Tolerance*largest) || !v.Hilbertian && math.Abs(v.Eigenvalue-want[0]) > 1e-7*largest {
				t.Errorf("seed %d, metric %d: passed %v with %g, but eigenvalues run from %g to %g", seed, k, v.Hilbertian, v.Eigenvalue, want[0], largest)
			}
			got, err := Eigenvalues(t.Context(), m, points, nil)
			slices.Reverse(got)
			if err != nil || floats.Distance(got, want, math.Inf(1)) > 1e-10*largest {
				t.Errorf("seed %d, metric %d: spectrum %v, want %v (%v)", seed, k, got, want, err)
			}
		}
	}
}

func TestVerdictIgnoresScale(t *testing.T) {
	for _, scale := range []float64{1e-100, 1e-6, 1e8, 1e100} {
		points := cloud(1, 30, 2)
		for _, p := range points {
			floats.Scale(scale, p)
		}
		if mustTest(t, metric.L1, points).Hilbertian || !mustTest(t, opaque(metric.L2), points).Hilbertian {
			t.Errorf("wrong at scale %g", scale)
		}
	}
}

func TestLargeSetsAreSearched(t *testing.T) {
	points := cloud(2, ProofLimit+1, 2)
	if v := mustTest(t, opaque(metric.L2), points); !v.Hilbertian || v.Proof != Search {
		t.Errorf("L2 got %+v", v)
	}
	if mustTest(t, metric.L1, cloud(2, SearchLimit+100, 2)).Hilbertian {
		t.Error("L1 passed")
	}
}

func TestRoundingIsNoRefutation(t *testing.T) {
	rounded := func(m vectorMetric, points [][]float64) []metric.Row {
		matrix := make([][]float64, len(points))
		for i, a := range points {
			for _, b := range points {
				matrix[i] = append(matrix[i], math.Round(100*m.Distance(a, b))/100)
			}
		}
		return metric.Rows(matrix)
	}
	points := cloud(3, 80, 3)
	euclidean := rounded(metric.L2, points)
	if v := mustTest(t, metric.Rounded(0.005), euclidean); !v.Hilbertian || v.Pardoned <= 0 || v.Proof != Sample {
		t.Errorf("rounded L2 got %+v", v)
	}
	if mustTest(t, metric.Precomputed, euclidean).Hilbertian {
		t.Error("the same numbers pass when declared exact")
	}
	if mustTest(t, metric.Rounded(0.005), rounded(metric.L1, points)).Hilbertian {
		t.Error("rounded L1 passed")
	}
}

func TestPrincipalCoordinatesAreAnIsometry(t *testing.T) {
	for _, c := range []struct {
		m        vectorMetric
		n, count int
	}{{metric.L2, 40, 3}, {metric.L2, 2000, 3}, {metric.Gaussian(1), 25, 24}, {metric.Power(metric.L1, 0.5), 12, 12}} {
		points := cloud(4, c.n, 3)
		axes, err := Principal(t.Context(), c.m, points, c.count, nil, nil)
		if err != nil {
			t.Fatal(err)
		}
		rest, err := Principal(t.Context(), c.m, points, c.count-1, axes[1], nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, axes := range [][][]float64{axes, append(rest, axes[1])} {
			for i := 1; i < c.n; i++ {
				d := 0.0
				for _, axis := range axes {
					d = math.Hypot(d, axis[i]-axis[i/2])
				}
				if want := c.m.Distance(points[i], points[i/2]); math.Abs(d-want) > 1e-7 {
					t.Fatalf("%d points: embedded distance %g, want %g", c.n, d, want)
				}
			}
		}
	}
}

func TestBadDistancesAndCancellation(t *testing.T) {
	var domain *metric.DomainError
	if _, err := Test(t.Context(), metric.L1, [][]float64{{0}, {1e200}}, nil); !errors.As(err, &domain) || !slices.Equal(domain.Points, []int{0, 1}) {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := Test(ctx, metric.L1, cloud(5, 500, 2), cancel); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkTest(b *testing.B) {
	for _, n := range []int{200, 1000, 5000} {
		points := cloud(6, n, 2)
		for name, m := range map[string]vectorMetric{"fails": metric.L1, "passes": metric.Power(metric.LInf, 0.5)} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					if _, err := Test(b.Context(), m, points, nil); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func BenchmarkPrincipal(b *testing.B) {
	points := cloud(7, 5000, 20)
	for b.Loop() {
		if _, err := Principal(b.Context(), metric.Gaussian(0.05), points, 2, nil, nil); err != nil {
			b.Fatal(err)
		}
	}
}

func TestCancellingStopsTheMeasuring(t *testing.T) {
	points := cloud(5, 100, 2)
	canceltest.StopsWithinARow(t, metric.L1, len(points), func(ctx context.Context, m vectorMetric) error {
		_, err := LargestPower(ctx, m, points, nil)
		return err
	})
	canceltest.StopsWithinARow(t, metric.L2, len(points), func(ctx context.Context, m vectorMetric) error {
		_, err := Principal(ctx, m, points, 2, nil, nil)
		return err
	})
}
