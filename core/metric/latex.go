package metric

import (
	"fmt"
	"strings"

	"github.com/metricmargin/metricmargin/core/formula"
)

// LaTeX returns the equation of d(u, v), and then those of the symbols in it. Each is
// for inline math with amsmath, and can break over lines.
func (s Spec) LaTeX() ([]string, error) {
	if _, err := s.values(); err != nil {
		return nil, err
	}
	distance, where, err := s.latexBeforePower()
	if s.power() != 1 {
		distance = `\bigl(` + distance + `\bigr)^{` + formula.NumberLaTeX(s.Power) + "}"
	}
	for _, p := range s.Parameters() {
		// The exponent of Lp stands in the norm itself, since f's argument is p too.
		if s.Name() != "lp" {
			where = append(where, formula.ParamLaTeX(p.Name)+" = "+formula.NumberLaTeX(p.Value))
		}
	}
	return append([]string{"d(u, v) = " + distance}, where...), err
}

func (s Spec) latexBeforePower() (distance string, where []string, err error) {
	const induced = `\sqrt{k(u, u) + k(v, v) - 2\,k(u, v)}`
	switch s.Name() {
	case "l1", "l2":
		return `\lVert u - v\rVert_` + s.Name()[1:], nil, nil
	case "linf":
		return `\lVert u - v\rVert_\infty`, nil, nil
	case "lp":
		return `\lVert u - v\rVert_{` + formula.NumberLaTeX(s.Parameters()[0].Value) + "}", nil, nil
	case "gaussian":
		return `\sqrt{2 - 2\exp\left(-\gamma\lVert u - v\rVert_2^2\right)}`, nil, nil
	case "polynomial":
		return induced, []string{`k(u, v) = (\gamma\,u \cdot v + \mathrm{coef})^{\mathrm{degree}}`}, nil
	case "edit":
		return `\operatorname{edit}(u, v)`, nil, nil
	case "hamming":
		return `\#\{i : u_i \ne v_i\}`, nil, nil
	case "precomputed":
		return `D_{uv}`, nil, nil
	case "walls":
		return `\inf\{\operatorname{length}(P) : \text{$P$ joins $u$ to $v$}\ \allowbreak\text{and crosses no wall}\}`, latexWalls(s.Walls), nil
	}
	where = []string{`u = (x_1, y_1),\ v = (x_2, y_2),\ (\Delta x, \Delta y) = u - v`}
	if s.Kernel != "" {
		k, err := s.parse()
		if err != nil {
			return "", nil, err
		}
		return induced, append([]string{"k(u, v) = " + k.LaTeX()}, where...), nil
	}
	e, err := s.expression()
	if err != nil {
		return "", nil, err
	}
	return e.LaTeX(), where, nil
}

func latexWalls(walls [][4]float64) (equations []string) {
	for i, wall := range walls {
		var ends [4]string
		for k, x := range wall {
			ends[k] = formula.NumberLaTeX(x)
		}
		from, to := strings.Join(ends[:2], formula.CommaLaTeX), strings.Join(ends[2:], formula.CommaLaTeX)
		equations = append(equations, fmt.Sprintf(`\text{wall}_{%d} = [(%s)%s(%s)]`, i+1, from, formula.CommaLaTeX, to))
	}
	return equations
}
