package notation

import (
	"strconv"
	"strings"

	"github.com/metricmargin/metricmargin/core/formula"
	"github.com/metricmargin/metricmargin/core/margin"
	"github.com/metricmargin/metricmargin/core/metric"
	"github.com/metricmargin/metricmargin/core/scene"
)

// LaTeX writes the metric and each pair's f as an align* environment of amsmath, with
// eight significant digits. Scaling, which may be nil, is applied to x before f.
func LaTeX[T any](c *margin.Classifier[T], spec metric.Spec, scaling *scene.Scaling) (string, error) {
	distance, err := spec.LaTeX()
	if err != nil {
		return "", err
	}
	s := style{minus: "-", times: `\,`, squared: "^2", digits: 8, spell: formula.NumberLaTeX, text: latexText}
	s.variable = func(k, dimension int) string {
		if dimension == 2 {
			return "xy"[k : k+1]
		}
		return "x_{" + strconv.Itoa(k+1) + "}"
	}
	var lines []string
	if scaling != nil {
		lines = append(lines, `x &\leftarrow \bigl(x - `+point(scaling.Mean, s)+`\bigr) / `+point(scaling.Scale, s))
	}
	lines = append(lines, `d(u, v) &= `+distance)
	for _, m := range c.Models {
		negative, positive := latexText(m.Classes[0]), latexText(m.Classes[1])
		head := "f(" + argument(m) + ") &= "
		switch {
		case m.Machine == margin.Nearest:
			lines = append(lines, head+s.number(m.Norm/2)+`\,\bigl(\min_{a \in `+negative+`} d(p, a) - \min_{b \in `+positive+`} d(p, b)\bigr)`)
		case len(m.W) == 2:
			lines = append(lines, head+strings.Join(terms(m, s), " "))
		default:
			lines = append(lines, head+strings.Join(terms(m, s), " \\\\\n    &\\quad "))
		}
		lines = append(lines, `f \ge 0 &: `+positive+`, \qquad f < 0 : `+negative)
	}
	return "\\begin{align*}\n  " + strings.Join(lines, " \\\\\n  ") + "\n\\end{align*}\n", nil
}

// latexText keeps a person's text from being read as commands.
func latexText(text string) string {
	plain := strings.Map(func(r rune) rune { return max(r, ' ') }, text)
	return `\text{` + strings.NewReplacer(
		`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
		"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`, "“", "``", "”", "''",
	).Replace(plain) + "}"
}
