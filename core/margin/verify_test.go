package margin_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/metricmargin/metricmargin/core/margin"
	"github.com/metricmargin/metricmargin/core/metric"
)

type (
	points  = [][]float64
	problem = margin.Problem[[]float64]
	result  = margin.Result[[]float64]
)

func near(a, b, relative float64) bool {
	return math.Abs(a-b) <= relative*max(math.Abs(a), math.Abs(b))
}

func twoClasses(positive, negative points, m metric.Metric[[]float64]) problem {
	return problem{
		Points: slices.Concat(positive, negative), Metric: m,
		Labels: slices.Concat(slices.Repeat([]string{"1"}, len(positive)), slices.Repeat([]string{"-1"}, len(negative))),
	}
}

// fit fails the test unless the result stands up to verify.
func fit(t testing.TB, p problem, s margin.Settings) *result {
	t.Helper()
	r, err := margin.Fit(t.Context(), p, s)
	if err == nil {
		err = verify(p, s, r)
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// audit checks a result by the definitions alone, through the public API.
type audit struct {
	problem
	*result
	settings margin.Settings
	sign     []float64
	d        [][]float64
	diameter float64
}

func verify(p problem, s margin.Settings, r *result) error {
	a := audit{problem: p, result: r, settings: s}
	for i, x := range p.Points {
		a.sign = append(a.sign, map[bool]float64{true: 1, false: -1}[p.Labels[i] == r.Classes[1]])
		row := make([]float64, len(p.Points))
		for k, y := range p.Points {
			row[k] = p.Metric.Distance(x, y)
		}
		a.d, a.diameter = append(a.d, row), max(a.diameter, slices.Max(row))
	}
	if sum := r.HullDistance + r.Width + r.Objective + r.Nu + r.Mu + floats.Sum(r.Alpha) + floats.Sum(r.Values); math.IsNaN(sum) || math.IsInf(sum, 0) {
		return fmt.Errorf("not finite: %+v", r)
	}
	if hasModel := r.Status == margin.Separated || r.Status == margin.Bracketed; hasModel != (r.Model != nil) {
		return fmt.Errorf("status %s with model %v", r.Status, r.Model)
	}
	switch {
	case r.Status == margin.NotHilbertian:
		if square := a.square(r.Witness); square >= 0 || math.Abs(floats.Sum(r.Witness)) > 1e-9 || !near(square, r.Eigenvalue, 1e-4) {
			return fmt.Errorf("witness has squared length %v, said %v", square, r.Eigenvalue)
		}
	case r.Status == margin.Overlap:
		if upper := a.upper(); upper > 1.01e-6*a.diameter && a.diameter > 0 {
			return fmt.Errorf("overlap, but α gives %v of diameter %v", upper, a.diameter)
		}
		return a.feasible()
	case r.Model != nil && s.Machine != margin.Nearest:
		return a.classifier()
	}
	return nil
}

func (a *audit) square(u []float64) (sum float64) {
	for i, row := range a.d {
		var inner float64
		for k, d := range row {
			inner += u[k] * d * d
		}
		sum -= u[i] * inner / 2
	}
	return sum
}

func (a *audit) feasible() error {
	totals := map[float64]float64{}
	for i, alpha := range a.Alpha {
		if totals[a.sign[i]] += alpha; alpha < 0 || alpha > a.Mu*(1+1e-12) {
			return fmt.Errorf("α[%d] = %v with μ = %v", i, alpha, a.Mu)
		}
	}
	if !near(totals[1], 1, 1e-12) || !near(totals[-1], 1, 1e-12) {
		return fmt.Errorf("α sums to %v", totals)
	}
	return nil
}

// upper is the distance between the hull points that α names.
func (a *audit) upper() (most float64) {
	u := floats.MulTo(make([]float64, len(a.sign)), a.sign, a.Alpha)
	switch a.settings.Machine {
	case margin.Hilbert:
		return math.Sqrt(max(0, a.square(u)))
	case margin.Line:
		between := make([]float64, len(a.Points[0]))
		for i, x := range a.Points {
			floats.AddScaled(between, u[i], floats.SubTo(make([]float64, len(x)), x, a.Points[0]))
		}
		return a.Metric.Distance(between, make([]float64, len(between)))
	default:
		landmarks := a.Landmarks
		if landmarks == nil {
			landmarks = a.Points
		}
		if a.Model != nil {
			landmarks = slices.Concat(landmarks, a.Model.Points)
		}
		for _, z := range landmarks {
			var sum float64
			for i, x := range a.Points {
				sum += u[i] * a.Metric.Distance(x, z)
			}
			most = max(most, math.Abs(sum))
		}
		return most
	}
}

// touch is the least mean of sign·f over a class's shrunken hull.
func (a *audit) touch(values []float64, sign float64) (mean float64) {
	var own []float64
	for i, value := range values {
		if a.sign[i] == sign {
			own = append(own, sign*value)
		}
	}
	slices.Sort(own)
	left := 1.0
	for _, value := range own {
		mean += min(left, a.Mu) * value
		left -= min(left, a.Mu)
	}
	return mean
}

// norm works out ‖f‖ again. For a line it can only check the given one against samples.
func (a *audit) norm() float64 {
	m := a.Model
	switch m.Machine {
	case margin.Hilbert:
		u := make([]float64, len(a.sign))
		for k, i := range m.Index {
			u[i] = m.Coef[k]
		}
		return math.Sqrt(max(0, a.square(u)))
	case margin.Line:
		norm, origin := m.Norm, make([]float64, len(m.W))
		for k := range 200 {
			v := make([]float64, len(m.W))
			for axis := range v {
				v[axis] = a.diameter * math.Round(4*math.Sin(float64(k*(axis+1)*(axis+7))))
			}
			if length := a.Metric.Distance(v, origin); length > 0 {
				norm = max(norm, floats.Dot(m.W, v)/length)
			}
		}
		return norm
	default:
		return floats.Norm(m.Coef, 1)
	}
}

func (a *audit) classifier() error {
	if err := a.feasible(); err != nil {
		return err
	}
	c, values, norm := a.Certificate, a.Model.Values(a.Points), a.norm()
	// What evaluating f in float64 can cost.
	noise := 1e-15 * (math.Abs(a.Model.Bias) + floats.Norm(a.Model.Coef, 1)*a.diameter)
	for k, z := range a.Model.Points {
		noise += 1e-15 * math.Abs(a.Model.Coef[k]) * a.Metric.Distance(z, a.Points[0])
	}
	if a.Model.Machine == margin.Hilbert {
		noise = 2e-15 * floats.Norm(a.Model.Coef, 1) * a.diameter * a.diameter
	}
	for _, x := range a.Points {
		for k, w := range a.Model.W {
			noise = max(noise, 4e-15*math.Abs(w*x[k]))
		}
	}
	if !floats.EqualApprox(values, a.Values, 1e-12+4*noise) {
		return fmt.Errorf("Values differ from the model's by %v", floats.Distance(values, a.Values, math.Inf(1)))
	}
	tolerance, upper := c.Tolerance+4*noise, a.upper()
	if a.Margin.Kind == margin.KindC {
		return a.hinge(values, norm, upper, tolerance)
	}
	if allowed := max(1e-7, 4e-15*a.diameter*a.diameter/(c.Upper*c.Upper)); c.Tolerance > allowed*1.001 || a.Model.Machine != margin.Hilbert && c.Tolerance != 1e-7 {
		return fmt.Errorf("tolerance %v", c.Tolerance)
	}
	positive, negative := a.touch(values, 1), a.touch(values, -1)
	if math.Abs(positive-1) > 1e-9+4*noise || math.Abs(negative-1) > 1e-9+4*noise {
		return fmt.Errorf("f touches the hulls at %v and %v", positive, -negative)
	}
	lower := (positive + negative) / norm
	if !near(lower, c.Lower, tolerance) || upper > c.Upper*(1+tolerance) || !near(a.Width, lower, tolerance) {
		return fmt.Errorf("bounds are %v and %v, but the certificate is %+v", lower, upper, c)
	}
	if a.Status == margin.Separated && !(near(lower, upper, tolerance) && near(a.HullDistance, upper, tolerance)) {
		return fmt.Errorf("separated at %v, but the bounds are %v and %v", a.HullDistance, lower, upper)
	}
	return nil
}

func (a *audit) hinge(values []float64, norm, upper, tolerance float64) error {
	price := a.Margin.Value
	total := a.Nu * price * float64(len(values))
	primal, dual := norm, total/max(1, upper*total/2)
	if a.Model.Machine == margin.Hilbert {
		primal, dual = norm*norm/2, total-upper*upper*total*total/8
	}
	for i, value := range values {
		primal += price * max(0, 1-a.sign[i]*value)
	}
	tolerance += 1e-15 * total * a.diameter // from working with α in place of the multipliers
	if a.Status == margin.Separated && !(near(primal, a.Objective, tolerance) && near(primal, dual, tolerance)) {
		return fmt.Errorf("objective %v, but primal %v and dual %v", a.Objective, primal, dual)
	}
	return nil
}

// turned is a norm that the solvers know nothing about.
var turned = metric.Func[[]float64](func(a, b []float64) float64 {
	dx, dy := a[0]-b[0], a[1]-b[1]
	return max(math.Abs(2*dx+dy), math.Abs(dy)/2, math.Abs(dx-dy))
})
