package metric

import (
	"errors"
	"strings"
	"unicode"

	"github.com/metricmargin/metricmargin/core/formula"
	"github.com/metricmargin/metricmargin/core/message"
)

// Vectors builds the metric for points with dim coordinates. A mistake in a
// formula is a *formula.Error.
func (s Spec) Vectors(dim int) (Metric[[]float64], error) {
	values, err := s.values()
	if err != nil {
		return nil, err
	}
	m, err := s.vectors(values)
	switch {
	case err != nil:
		return nil, err
	case dim > 2 && s.Domain() == OnPlane:
		return nil, notPlanar(dim)
	case s.power() == 1:
		return m, nil
	}
	return power[[]float64]{base: m, s: s.Power, planar: dim == 2}, nil
}

func (s Spec) vectors(values map[string]float64) (Metric[[]float64], error) {
	name := s.Name()
	switch name {
	case "l1":
		return L1, nil
	case "l2":
		return L2, nil
	case "linf":
		return LInf, nil
	case "lp":
		return Lp(values["p"]), nil
	case "gaussian":
		return Gaussian(values["gamma"]), nil
	case "polynomial":
		return Polynomial(values["gamma"], values["coef"], int(values["degree"])), nil
	case "walls":
		return Walls(s.Walls)
	case "edit", "hamming":
		return nil, message.New("metric.needs_strings", "The metric {name} is for strings, but these points are numbers.", "name", name)
	case "precomputed":
		return nil, message.New("metric.needs_matrix", "The metric precomputed is for a distance matrix, but these points are coordinates.")
	}
	e, err := s.expression()
	switch {
	case err != nil:
		return nil, err
	case name == "":
		return Formula(e, values), nil
	case name == "poincare":
		return proved{newTyped(e, values), entryNamed(name), values["r"]}, nil
	}
	return proved{newTyped(e, values), entryNamed(name), 0}, nil
}

// Strings builds the metric for strings.
func (s Spec) Strings() (Metric[string], error) {
	if _, err := s.values(); err != nil {
		return nil, err
	}
	switch s.Name() {
	case "edit":
		return Power(Edit, s.power()), nil
	case "hamming":
		return Power(Hamming, s.power()), nil
	}
	return nil, message.New("metric.not_for_strings", "Strings need the metric edit or hamming.")
}

// Matrix builds the metric for the Rows of a matrix whose entries may be off by rounding.
func (s Spec) Matrix(rounding float64) (Metric[Row], error) {
	return s.matrix(Rounded(rounding))
}

// KernelMatrix is Matrix for distances that were induced by kernel values with this rounding.
func (s Spec) KernelMatrix(rounding float64) (Metric[Row], error) {
	return s.matrix(RoundedKernel{Rounded(rounding)})
}

func (s Spec) matrix(entries Metric[Row]) (Metric[Row], error) {
	if _, err := s.values(); err != nil {
		return nil, err
	}
	if s.Domain() != OnMatrix {
		return nil, message.New("metric.not_for_matrix", "A distance matrix needs the metric precomputed.")
	}
	return Power(entries, s.power()), nil
}

// misspeltName reports whether text, which failed to parse with err, is one word that resembles no formula.
func misspeltName(text string, err error) bool {
	fault, ok := errors.AsType[*formula.Error](err)
	isWord := !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return ok && isWord && fault.Code == "formula.unknown_name"
}
