package metric

import (
	"fmt"
	"strings"

	"github.com/metricmargin/metricmargin/core/formula"
)

// Python returns the source of a function d(a, b) and of its helpers, which need the
// module math. Points are sequences of floats, or strings; under "precomputed", a is
// an index into the matrix and b a row of distances. Where there is no distance, d
// raises an error or returns a number that is not finite.
func (s Spec) Python() (string, error) {
	values, err := s.values()
	if err != nil {
		return "", err
	}
	python := &formula.Python{Params: values}
	steps, result, err := s.pythonBody(python)
	if s.power() != 1 {
		result = fmt.Sprintf("math.pow(%s, %v)", result, s.Power)
	}
	return strings.Join(append(python.Helpers(), "def d(a, b):\n"+steps+"    return "+result+"\n"), "\n\n\n"), err
}

func (s Spec) pythonBody(python *formula.Python) (steps, result string, err error) {
	switch values := python.Params; s.Name() {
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
		return fmt.Sprintf(pythonPolynomial, values["gamma"], values["coef"], values["degree"]), "math.sqrt(max(square, 0))", nil
	case "edit":
		return pythonEdit, "row[-1]", nil
	case "hamming":
		return pythonSameLength, "sum(u != v for u, v in zip(a, b))", nil
	case "precomputed":
		return "", "b[a]", nil
	case "walls":
		return pythonWalls(s.Walls)
	}
	e, err := s.expression()
	if err != nil {
		return "", "", err
	}
	steps = "    x1, y1, x2, y2 = *(*a, 0.0)[:2], *(*b, 0.0)[:2]\n    dx, dy = x1 - x2, y1 - y2\n"
	radicand := e.Radicand()
	if radicand == nil || radicand.Compile(python.Params).NonNegative() {
		return steps, python.Expression(e), nil
	}
	return steps + fmt.Sprintf(pythonSettle, python.Expression(radicand), termError, python.Expression(radicand.LargestTerm())), "math.sqrt(square)", nil
}

// pythonSettle follows typed.settle.
const pythonSettle = `    square = %s
    if square < 0 and -square <= %v * (%s):
        square = 0  # only rounding made it negative
`

// pythonPolynomial follows polynomialSet.SquaredDistances.
const pythonPolynomial = `    # k(a, a) + k(b, b) - 2 k(a, b) for k(a, b) = (gamma a.b + coef) ** degree,
    # expanded so that near points lose no accuracy.
    gamma, coef, degree = %v, %v, %v
    aa, bb, ab = (gamma * sum(u * v for u, v in zip(p, q)) + coef for p, q in [(a, a), (b, b), (a, b)])
    square = degree * ab ** (degree - 1) * gamma * math.dist(a, b) ** 2
    for own in aa, bb:
        square += (own - ab) ** 2 * sum(k * ab ** (k - 1) * own ** (degree - 1 - k) for k in range(1, degree))
`

const pythonSameLength = `    if len(a) != len(b):
        raise ValueError(f"Hamming distance needs a string of {len(a)} characters, not {len(b)}")
`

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
	return "    a, b = (*a, 0)[:2], (*b, 0)[:2]\n    walls = [" + strings.Join(walls, ", ") + "]\n" +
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
