package metric

import (
	"math"
	"slices"

	"github.com/metricmargin/metricmargin/core/message"
)

// Entry is a metric with a name.
type Entry struct {
	Name   string           `json:"name"`
	Title  *message.Message `json:"title"`
	Domain Domain           `json:"domain"`
	// Formula gives the metric in the plane. It is empty where no fixed formula does.
	Formula    string      `json:"formula,omitempty"`
	Parameters []Parameter `json:"parameters,omitempty"`

	traits          Traits
	hilbertianPower float64 // d to this power is known to be Hilbertian
}

// Parameter is a number that a metric depends on.
type Parameter struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
	// Min and Max span the interesting values, for a slider. Others may be allowed.
	Min   float64 `json:"min"`
	Max   float64 `json:"max"`
	Log   bool    `json:"log,omitempty"`   // must be positive, and suits a logarithmic scale
	Whole bool    `json:"whole,omitempty"` // must be a whole number from 1 to MaxDegree
}

// MaxDegree is the highest degree of a polynomial kernel.
const MaxDegree = 64

func positive(name string, value, low, high float64) Parameter {
	return Parameter{Name: name, Value: value, Min: low, Max: high, Log: true}
}

// Gallery lists the metrics that a Spec can name, with their default parameters.
func Gallery() []Entry {
	norm, plain := Traits{Metric: true, Norm: true, ConvexBalls: true}, Traits{Metric: true}
	round := Traits{Metric: true, ConvexBalls: true}
	return []Entry{
		{Name: "l1", Title: message.New("metric.l1", "L1"), Domain: OnVectors, Formula: "|dx| + |dy|"},
		{Name: "l2", Title: message.New("metric.l2", "L2"), Domain: OnVectors, Formula: "sqrt(dx^2 + dy^2)"},
		{Name: "linf", Title: message.New("metric.linf", "L∞"), Domain: OnVectors, Formula: "max(|dx|, |dy|)"},
		{Name: "lp", Title: message.New("metric.lp", "Lp"), Domain: OnVectors, Formula: "(|dx|^p + |dy|^p)^(1/p)",
			Parameters: []Parameter{positive("p", 3, 0.25, 16)}},
		{Name: "weighted", Title: message.New("metric.weighted", "Weighted L1"), Domain: OnPlane, traits: norm, Formula: "a|dx| + b|dy|",
			Parameters: []Parameter{positive("a", 1, 0.1, 10), positive("b", 2, 0.1, 10)}},
		{Name: "rotated", Title: message.New("metric.rotated", "Rotated L1"), Domain: OnPlane, traits: norm,
			Formula:    "|dx cos(θ) + dy sin(θ)| + |dy cos(θ) - dx sin(θ)|",
			Parameters: []Parameter{{Name: "theta", Value: 0.4, Max: 1.57}}},
		{Name: "mahalanobis", Title: message.New("metric.mahalanobis", "Mahalanobis"), Domain: OnPlane,
			traits:     Traits{Metric: true, Norm: true, Hilbertian: true, ConvexBalls: true},
			Formula:    "sqrt((dx/a)^2 + (dy/b - r dx/a)^2/(1 - r^2))",
			Parameters: []Parameter{positive("a", 1.5, 0.2, 5), positive("b", 1, 0.2, 5), {Name: "r", Value: 0.7, Min: -0.95, Max: 0.95}}},
		{Name: "polygon", Title: message.New("metric.polygon", "Polygon norm"), Domain: OnPlane, traits: norm},
		{Name: "gaussian", Title: message.New("metric.gaussian", "Gaussian kernel"), Domain: OnVectors, Formula: "sqrt(2 - 2exp(-γ(dx^2 + dy^2)))",
			Parameters: []Parameter{positive("gamma", 0.5, 0.01, 20)}},
		{Name: "polynomial", Title: message.New("metric.polynomial", "Polynomial kernel"), Domain: OnVectors,
			Parameters: []Parameter{positive("gamma", 1, 0.01, 10), positive("coef", 1, 0.01, 10), {Name: "degree", Value: 2, Min: 1, Max: 8, Whole: true}}},
		// Trees and the hyperbolic plane are of negative type, so their square roots are Hilbertian.
		{Name: "railway", Title: message.New("metric.railway", "French railway"), Domain: OnPlane, traits: plain, hilbertianPower: 0.5,
			Formula: "if(|x1 y2 - x2 y1| <= 1e-12|x1 x2 + y1 y2|, hypot(dx, dy), hypot(x1, y1) + hypot(x2, y2))"},
		{Name: "river", Title: message.New("metric.river", "River"), Domain: OnPlane, traits: plain, hilbertianPower: 0.5,
			Formula: "if(x1 == x2, |dy|, |y1| + |y2| + |dx|)"},
		{Name: "capped", Title: message.New("metric.capped", "Capped distance"), Domain: OnPlane, traits: round, Formula: "min(hypot(dx, dy), c)",
			Parameters: []Parameter{positive("c", 2, 0.2, 12)}},
		{Name: "torus", Title: message.New("metric.torus", "Torus"), Domain: OnPlane, traits: plain,
			Formula:    "hypot(dx - w round(dx/w), dy - h round(dy/h))",
			Parameters: []Parameter{positive("w", 8, 1, 20), positive("h", 6, 1, 20)}},
		{Name: "poincare", Title: message.New("metric.poincare", "Poincaré disc"), Domain: OnPlane, traits: round, hilbertianPower: 0.5,
			Formula:    "2asinh(r hypot(dx, dy)/(sqrt(r^2 - x1^2 - y1^2) sqrt(r^2 - x2^2 - y2^2)))",
			Parameters: []Parameter{positive("r", 1, 0.5, 20)}},
		{Name: "walls", Title: message.New("metric.walls", "Around walls"), Domain: OnPlane},
		{Name: "edit", Title: message.New("metric.edit", "Edit distance"), Domain: OnStrings},
		{Name: "hamming", Title: message.New("metric.hamming", "Hamming distance"), Domain: OnStrings},
		{Name: "precomputed", Title: message.New("metric.precomputed", "Given distances"), Domain: OnMatrix},
	}
}

// Names lists the names in the Gallery.
func Names() []string {
	var names []string
	for _, entry := range gallery {
		names = append(names, entry.Name)
	}
	return names
}

// gallery is a private copy, never written.
var gallery = Gallery()

func entryNamed(name string) *Entry {
	if i := slices.IndexFunc(gallery, func(e Entry) bool { return e.Name == name }); i >= 0 {
		return &gallery[i]
	}
	return nil
}

// typedParameter guesses a default and a range for a parameter of a typed formula.
func typedParameter(name string) Parameter {
	switch name {
	case "e":
		return Parameter{Name: name, Value: math.E, Min: 1, Max: 5}
	case "theta", "phi":
		return Parameter{Name: name, Value: 1, Min: -3.14, Max: 3.14}
	}
	return Parameter{Name: name, Value: 1, Max: 5}
}

// check returns an error unless the parameter's value is allowed in the named metric.
func (p Parameter) check(metric string) error {
	switch {
	case !finite(p.Value):
		return message.New("metric.param_not_finite", "The parameter {name} must be a finite number, not {value}.", "name", p.Name, "value", p.Value)
	case p.Log && p.Value <= 0:
		return message.New("metric.param_not_positive", "The parameter {name} must be above 0, not {value}.", "name", p.Name, "value", p.Value)
	case p.Whole && (p.Value < 1 || p.Value > MaxDegree || p.Value != math.Trunc(p.Value)):
		return message.New("metric.param_not_whole", "The parameter {name} must be a whole number from 1 to {max}, not {value}.", "name", p.Name, "max", MaxDegree, "value", p.Value)
	case metric == "mahalanobis" && p.Name == "r" && math.Abs(p.Value) >= 1:
		return message.New("metric.param_not_correlation", "The correlation r must lie strictly between −1 and 1, not {value}.", "value", p.Value)
	}
	return nil
}
