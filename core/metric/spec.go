package metric

import (
	"strings"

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
	name := strings.ToLower(strings.TrimSpace(s.Metric))
	switch {
	case s.Kernel != "":
		return ""
	case name == "":
		return "l2"
	case strings.Contains(" l1 l2 linf lp gaussian polynomial edit hamming precomputed ", " "+name+" "):
		return name
	}
	return ""
}

// Domain returns the kind of point that s measures.
func (s Spec) Domain() Domain {
	switch s.Name() {
	case "edit", "hamming":
		return OnStrings
	case "precomputed":
		return OnMatrix
	case "":
		return OnPlane
	}
	return OnVectors
}

func (s Spec) param(name string, fallback float64) float64 {
	if v, ok := s.Params[name]; ok {
		return v
	}
	return fallback
}

func (s Spec) power() float64 {
	if s.Power == 0 {
		return 1
	}
	return s.Power
}

// Vectors builds the metric for points with dim coordinates.
func (s Spec) Vectors(dim int) (Metric[[]float64], error) {
	m, ok := map[string]Metric[[]float64]{"l1": L1, "l2": L2, "linf": LInf, "lp": Lp(s.param("p", 3)), "gaussian": Gaussian(s.param("gamma", 1)),
		"polynomial": Polynomial(s.param("gamma", 1), s.param("coef", 1), int(s.param("degree", 2)))}[s.Name()]
	if !ok {
		return nil, message.New("metric.unknown", "Unknown metric.")
	}
	return Power(m, s.power()), nil
}

// Strings builds the metric for strings.
func (s Spec) Strings() (Metric[string], error) {
	if s.Name() == "hamming" {
		return Power[string](Hamming, s.power()), nil
	}
	return Power[string](Edit, s.power()), nil
}

// Matrix builds the metric for the Rows of a matrix whose entries may be off by rounding.
func (s Spec) Matrix(rounding float64) (Metric[Row], error) {
	return Power[Row](Rounded(rounding), s.power()), nil
}
