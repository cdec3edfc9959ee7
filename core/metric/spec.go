package metric

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/metricmargin/metricmargin/core/formula"
	"github.com/metricmargin/metricmargin/core/message"
)

// Spec describes a metric as plain data, for flags, links and model files. The
// zero Spec is L2.
type Spec struct {
	// Metric is a name from the Gallery, in any letter case, or a formula for d.
	Metric string `json:"metric,omitempty"`
	// Kernel is a formula for k. If set, the metric is the one it induces, and Metric is ignored.
	Kernel string `json:"kernel,omitempty"`
	// Params overrides the defaults of Parameters. Other names are ignored.
	Params map[string]float64 `json:"params,omitempty"`
	// Power is s in d^s; 0 means 1.
	Power float64 `json:"power,omitempty"`
	// Polygon, with its mirror image through the origin, spans the unit ball of "polygon".
	Polygon [][2]float64 `json:"polygon,omitempty"`
	// Walls are the segments x1, y1, x2, y2 that paths go around under "walls".
	Walls [][4]float64 `json:"walls,omitempty"`
}

// Domain is a kind of point.
type Domain string

// The kinds of point.
const (
	OnVectors Domain = "vectors" // any number of coordinates
	OnPlane   Domain = "plane"
	OnStrings Domain = "strings"
	OnMatrix  Domain = "matrix"
)

// Name returns the gallery name that s stands for, or "" for a formula or kernel.
func (s Spec) Name() string {
	if s.Kernel != "" {
		return ""
	}
	switch name := strings.ToLower(strings.TrimSpace(s.Metric)); name {
	case "manhattan", "cityblock", "taxicab":
		return "l1"
	case "", "euclidean":
		return "l2"
	case "l∞", "chebyshev":
		return "linf"
	case "minkowski":
		return "lp"
	case "rbf":
		return "gaussian"
	case "poincaré":
		return "poincare"
	case "levenshtein":
		return "edit"
	default:
		if entryNamed(name) != nil {
			return name
		}
		return ""
	}
}

// Domain returns the kind of point that s measures.
func (s Spec) Domain() Domain {
	if entry := entryNamed(s.Name()); entry != nil {
		return entry.Domain
	}
	return OnPlane
}

// parse reads the formula or kernel as it was typed.
func (s Spec) parse() (*formula.Expr, error) {
	if s.Kernel != "" {
		return formula.Parse(s.Kernel)
	}
	e, err := formula.Parse(s.Metric)
	if word := strings.TrimSpace(s.Metric); err != nil && misspeltName(word, err) {
		return nil, formula.NewError(message.New("metric.unknown",
			"“{name}” is neither a formula nor a metric. The metrics are {names}.", "name", word, "names", strings.Join(Names(), ", ")), 0, len([]rune(s.Metric)))
	}
	return e, err
}

// Parameters lists the parameters of s, each with the value in force. It is nil for a faulty formula.
func (s Spec) Parameters() []Parameter {
	var parameters []Parameter
	if entry := entryNamed(s.Name()); entry != nil {
		parameters = slices.Clone(entry.Parameters)
	} else if e, err := s.parse(); err == nil {
		for _, name := range e.Params() {
			parameters = append(parameters, typedParameter(name))
		}
	}
	for i, p := range parameters {
		if value, ok := s.given(p.Name); ok {
			parameters[i].Value = value
		}
	}
	return parameters
}

// given looks a parameter up in Params, where gamma may also be γ or Gamma.
func (s Spec) given(name string) (float64, bool) {
	if value, ok := s.Params[name]; ok {
		return value, true
	}
	for _, written := range slices.Sorted(maps.Keys(s.Params)) {
		if formula.ParamName(written) == name {
			return s.Params[written], true
		}
	}
	return 0, false
}

// CheckParams is for input where a slip should not pass: it reports a name in
// Params that s does not have, and a parameter of a typed formula that Params lacks.
func (s Spec) CheckParams() error {
	if s.Name() == "" {
		if _, err := s.parse(); err != nil {
			return err
		}
	}
	var names []string
	for _, p := range s.Parameters() {
		if _, ok := s.given(p.Name); !ok && s.Name() == "" && p.Name != "e" {
			return message.New("metric.param_missing", "The formula's parameter {name} needs a value, such as {name}=1.", "name", p.Name)
		}
		names = append(names, p.Name)
	}
	for _, written := range slices.Sorted(maps.Keys(s.Params)) {
		if names == nil {
			return message.New("metric.no_params", "This metric has no parameters, so {name} would do nothing.", "name", written)
		}
		if !slices.Contains(names, formula.ParamName(written)) {
			return message.New("metric.param_unknown", "This metric has no parameter {name}. It has {names}.", "name", written, "names", strings.Join(names, ", "))
		}
	}
	return nil
}

// values returns the parameters by name, once they and the power are found valid.
func (s Spec) values() (map[string]float64, error) {
	if !finite(s.Power) || s.Power < 0 {
		return nil, message.New("metric.bad_power", "The power must be above 0, not {value}.", "value", s.Power)
	}
	values := map[string]float64{}
	for _, p := range s.Parameters() {
		if err := p.check(s.Name()); err != nil {
			return nil, err
		}
		values[p.Name] = p.Value
	}
	return values, nil
}

func (s Spec) power() float64 {
	if s.Power == 0 {
		return 1
	}
	return s.Power
}

// Typed returns s as a formula or kernel that can be edited, with the same
// distances in the plane. It is false for a metric that no formula gives.
func (s Spec) Typed() (Spec, bool) {
	values, err := s.values()
	entry := entryNamed(s.Name())
	if entry == nil || err != nil {
		return s, entry == nil
	}
	typed := Spec{Metric: entry.Formula, Params: values, Power: s.Power}
	switch entry.Name {
	case "polygon":
		typed.Metric, _ = s.polygonFormula()
	case "polynomial":
		typed.Kernel = "(γ(x1 x2 + y1 y2) + c)^" + strconv.Itoa(int(values["degree"]))
		typed.Params = map[string]float64{"gamma": values["gamma"], "c": values["coef"]}
	}
	return typed, typed.Metric != "" || typed.Kernel != ""
}

// expression returns the formula for d, before the power, of a metric of the plane other than walls.
func (s Spec) expression() (*formula.Expr, error) {
	if s.Name() == "polygon" {
		text, err := s.polygonFormula()
		if err != nil {
			return nil, err
		}
		return formula.Parse(text)
	}
	if entry := entryNamed(s.Name()); entry != nil {
		return formula.Parse(entry.Formula)
	}
	e, err := s.parse()
	if err == nil && s.Kernel != "" {
		e = e.Induced()
	}
	return e, err
}
