package metric

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/metricmargin/metricmargin/core/formula"
	"github.com/metricmargin/metricmargin/core/message"
)

// Title names s for a legend: its name in the Gallery, or its formula.
func (s Spec) Title() *message.Message {
	if entry := entryNamed(s.Name()); entry != nil {
		return entry.Title
	}
	text := s.Metric
	if s.Kernel != "" {
		text = s.Kernel
	}
	if heading, rest, _ := strings.Cut(text, "="); strings.Contains("d k D K", strings.TrimSpace(heading)) && rest != "" {
		text = rest
	}
	if s.Kernel != "" {
		return message.New("metric.typed_kernel", "k = {formula}", "formula", strings.TrimSpace(text))
	}
	return message.New("metric.typed", "d = {formula}", "formula", strings.TrimSpace(text))
}

// Settings lists the parameters and the power in symbols, such as "γ = 0.5, d^0.8".
func (s Spec) Settings() string {
	var parts []string
	for _, p := range s.Parameters() {
		parts = append(parts, formula.Symbol(p.Name)+" = "+strconv.FormatFloat(p.Value, 'g', 4, 64))
	}
	if s.power() != 1 {
		parts = append(parts, "d^"+brief(s.Power))
	}
	return strings.Join(parts, ", ")
}

// LaTeX returns what d(u, v) equals, followed by the values of its parameters,
// for math mode with amsmath.
func (s Spec) LaTeX() (string, error) {
	if _, err := s.values(); err != nil {
		return "", err
	}
	const kernel = `\sqrt{k(u,u) + k(v,v) - 2\,k(u,v)}`
	var where []string
	text, known := map[string]string{
		"l1": `\lVert u - v\rVert_1`, "l2": `\lVert u - v\rVert_2`, "linf": `\lVert u - v\rVert_\infty`, "lp": `\lVert u - v\rVert_p`,
		"gaussian": `\sqrt{2 - 2\exp\left(-\gamma\lVert u - v\rVert_2^2\right)}`, "polynomial": kernel,
		"edit": `\operatorname{edit}(u, v)`, "hamming": `\#\{i : u_i \ne v_i\}`, "precomputed": `D_{uv}`,
		"walls": `\inf\{\operatorname{length}(P) : P \text{ joins } u \text{ to } v \text{ and crosses no wall}\}`,
	}[s.Name()]
	if s.Name() == "polynomial" {
		where = append(where, `k(u,v) = (\gamma\,u \cdot v + \mathrm{coef})^{\mathrm{degree}}`)
	}
	if !known {
		e, err := s.expression()
		if err != nil {
			return "", err
		}
		if text = e.LaTeX(); s.Kernel != "" {
			k, _ := s.parse()
			text, where = kernel, append(where, "k(u,v) = "+k.LaTeX())
		}
		where = append(where, `u = (x_1, y_1),\ v = (x_2, y_2),\ (\Delta x, \Delta y) = u - v`)
	}
	if s.power() != 1 {
		text = `\left(` + text + `\right)^{` + formula.NumberLaTeX(s.Power) + "}"
	}
	for _, p := range s.Parameters() {
		where = append(where, formula.ParamLaTeX(p.Name)+" = "+formula.NumberLaTeX(p.Value))
	}
	return strings.Join(append([]string{text}, where...), `,\quad `), nil
}

// Python returns the source of a function d(a, b), which needs the module math.
// Points are sequences of numbers or strings; under "precomputed", a is an index
// into the matrix and b a row of distances.
func (s Spec) Python() (string, error) {
	values, err := s.values()
	if err != nil {
		return "", err
	}
	steps, result, err := s.pythonBody(values)
	if s.power() != 1 {
		result = fmt.Sprintf("(%s) ** %v", result, s.Power)
	}
	return "def d(a, b):\n" + steps + "    return " + result + "\n", err
}

func (s Spec) pythonBody(values map[string]float64) (steps, result string, err error) {
	switch s.Name() {
	case "l1":
		return "", "sum(abs(u - v) for u, v in zip(a, b))", nil
	case "l2":
		return "", "math.dist(a, b)", nil
	case "linf":
		return "", "max(abs(u - v) for u, v in zip(a, b))", nil
	case "lp":
		return "    top = max(abs(u - v) for u, v in zip(a, b)) or 1\n",
			fmt.Sprintf("top * sum((abs(u - v) / top) ** %v for u, v in zip(a, b)) ** (1 / %[1]v)", values["p"]), nil
	case "gaussian":
		return "", fmt.Sprintf("math.sqrt(-2 * math.expm1(-%v * math.dist(a, b) ** 2))", values["gamma"]), nil
	case "polynomial":
		return fmt.Sprintf("    def k(a, b):\n        return (%v * sum(u * v for u, v in zip(a, b)) + %v) ** %v\n\n", values["gamma"], values["coef"], values["degree"]),
			"math.sqrt(max(0, k(a, a) + k(b, b) - 2 * k(a, b)))", nil
	case "edit":
		return pythonEdit, "row[-1]", nil
	case "hamming":
		return "", "sum(u != v for u, v in zip(a, b))", nil
	case "precomputed":
		return "", "b[a]", nil
	case "walls":
		return pythonWalls(s.Walls)
	}
	e, err := s.expression()
	if err != nil {
		return "", "", err
	}
	result = e.Python(values)
	if radicand := e.Radicand(); radicand != nil {
		result = "math.sqrt(max(0, " + radicand.Python(values) + "))"
	}
	return "    x1, y1, x2, y2 = *(*a, 0)[:2], *(*b, 0)[:2]\n    dx, dy = x1 - x2, y1 - y2\n", result, nil
}

const pythonEdit = `    row = list(range(len(b) + 1))
    for i, u in enumerate(a, 1):
        above, row = row, [i]
        for j, v in enumerate(b):
            row.append(min(above[j] + (u != v), above[j + 1] + 1, row[j] + 1))
`

func pythonWalls(segments [][4]float64) (steps, result string, err error) {
	m, err := Walls(segments)
	z, ok := m.(*maze)
	if !ok {
		return "", "math.dist(a, b)", err
	}
	var walls, corners []string
	for _, w := range z.walls {
		walls = append(walls, fmt.Sprintf("((%v, %v), (%v, %v))", w.from.X, w.from.Y, w.to.X, w.to.Y))
	}
	for _, c := range z.corners {
		corners = append(corners, fmt.Sprintf("((%v, %v), (%v, %v))", c.at.X, c.at.Y, c.eye.at.X, c.eye.at.Y))
	}
	return "    walls = [" + strings.Join(walls, ", ") + "]\n" +
		"    # Each end of a wall, with a place just beside it to look from.\n" +
		"    corners = [" + strings.Join(corners, ", ") + "]\n" + pythonDijkstra, "best[1]", nil
}

const pythonDijkstra = `
    def turn(o, p, q):
        return (p[0] - o[0]) * (q[1] - o[1]) - (p[1] - o[1]) * (q[0] - o[0])

    def sees(p, q):
        return not any((turn(s, t, p) < 0) != (turn(s, t, q) < 0) and turn(s, p, q) * turn(t, p, q) <= 0 for s, t in walls)

    stops = [(a, a), (b, b)] + corners
    best, todo = [0] + [math.inf] * (len(stops) - 1), set(range(len(stops)))
    while 1 in todo:
        i = min(todo, key=best.__getitem__)
        todo.remove(i)
        for j in todo:
            length = best[i] + math.dist(stops[i][0], stops[j][0])
            if length < best[j] and sees(stops[i][1], stops[j][1]):
                best[j] = length
`
