// Package notation writes a classifier out: as plain text, as LaTeX, and as a
// Python function.
package notation

import (
	"math"
	"strconv"
	"strings"

	"github.com/metricmargin/metricmargin/core/margin"
	"github.com/metricmargin/metricmargin/core/metric"
	"github.com/metricmargin/metricmargin/core/scene"
)

// style is how one notation spells the parts of f.
type style struct {
	minus    string
	digits   int // of a coefficient
	spell    func(float64) string
	text     func(string) string
	variable func(k, dimension int) string
	times    string
	squared  string
}

// terms returns the signed terms of f, the constant last. Under Nearest there are none.
func terms[T any](m *margin.Model[T], s style) []string {
	var parts []string
	add := func(coefficient float64, factor string) {
		if coefficient == 0 {
			return
		}
		sign := "+ "
		if coefficient < 0 {
			sign = s.minus + " "
		}
		if len(parts) == 0 {
			sign = strings.Trim(sign, "+ ")
		}
		parts = append(parts, sign+s.number(math.Abs(coefficient))+factor)
	}
	for k, w := range m.W {
		add(w, s.times+s.variable(k, len(m.W)))
	}
	for k, p := range m.Points {
		if m.Machine == margin.Hilbert {
			add(-m.Coef[k]/2, s.times+"d"+s.squared+"(p, "+point(p, s)+")")
		} else {
			add(m.Coef[k], s.times+"d(p, "+point(p, s)+")")
		}
	}
	if math.Abs(m.Bias) > margin.ValueTolerance {
		add(m.Bias, "")
	}
	return parts
}

func point(p any, s style) string {
	switch p := p.(type) {
	case []float64:
		coordinates := make([]string, len(p))
		for k, x := range p {
			coordinates[k] = s.spell(x)
		}
		return "(" + strings.Join(coordinates, ", ") + ")"
	case string:
		return s.text("“" + p + "”")
	case metric.Row:
		return s.text("#" + strconv.Itoa(p.Index+1))
	}
	return "?"
}

// argument is what f is a function of.
func argument[T any](m *margin.Model[T]) string {
	switch {
	case len(m.W) == 2:
		return "x, y"
	case len(m.W) > 0:
		return "x"
	}
	return "p"
}

// shortest writes x exactly, without an exponent where that is reasonable.
func shortest(x float64) string {
	if size := math.Abs(x); size == 0 || size > 1e-5 && size < 1e15 {
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}

func (s style) number(x float64) string { return s.spell(scene.Round(x, s.digits)) }

// Text writes f with five significant digits and a term on each line, or all on one
// for a straight line in the plane. Past 40 terms it gives their count in place of the rest.
func Text[T any](m *margin.Model[T]) string {
	s := style{minus: "−", times: " ", squared: "²", digits: 5, text: func(t string) string { return t }}
	s.spell = func(x float64) string { return strings.ReplaceAll(shortest(x), "-", s.minus) }
	s.variable = func(k, dimension int) string {
		if dimension == 2 {
			return "xy"[k : k+1]
		}
		return "x" + strings.Map(func(digit rune) rune { return digit - '0' + '₀' }, strconv.Itoa(k+1))
	}
	head := "f(" + argument(m) + ") = "
	if m.Machine == margin.Nearest {
		return head + s.number(m.Norm/2) + " (d(p, " + m.Classes[0] + ") − d(p, " + m.Classes[1] + "))"
	}
	const most = 40
	parts := terms(m, s)
	if len(parts) > most {
		parts = append(parts[:most-2], "+ … ("+strconv.Itoa(len(parts)-most+1)+")", parts[len(parts)-1])
	}
	if len(m.W) == 2 {
		return head + strings.Join(parts, " ")
	}
	return head + strings.Join(parts, "\n  ")
}
