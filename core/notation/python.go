package notation

import (
	"strconv"
	"strings"

	"github.com/metricmargin/metricmargin/core/margin"
	"github.com/metricmargin/metricmargin/core/metric"
	"github.com/metricmargin/metricmargin/core/scene"
)

// Python writes a module that needs only the standard library. It defines f(x), and
// classify(x), which returns the name of a class. With more than two classes, f
// takes the index of a pair too. Scaling, which may be nil, is applied to x in f.
func Python[T any](c *margin.Classifier[T], spec metric.Spec, scaling *scene.Scaling) (string, error) {
	var zero T
	machine := c.Models[0].Machine
	sections := []string{`"""A maximal-margin classifier from metricmargin. ` + describeArgument(zero) + `"""`}
	if machine != margin.Line {
		distance, err := spec.Python()
		if err != nil {
			return "", err
		}
		sections[0] += "\n\nimport math"
		sections = append(sections, strings.TrimSpace(distance))
	}
	tables := "CLASSES = " + pythonList(c.Classes, func(name string) string { return pythonValue(name) })
	body := pythonBody(machine)
	if scaling != nil {
		tables += "\nMEAN = " + pythonValue(scaling.Mean) + "\nSCALE = " + pythonValue(scaling.Scale)
		body = "    x = [(value - mean) / scale for value, mean, scale in zip(x, MEAN, SCALE)]\n" + body
	}
	if len(c.Models) == 1 {
		m := c.Models[0]
		sections = append(sections, tables+"\nBIAS = "+pythonValue(constant(m))+"\nTERMS = "+pythonTerms(m, ""),
			"def f(x):\n"+strings.NewReplacer("terms", "TERMS", "bias", "BIAS").Replace(body), classifyTwo)
	} else {
		tables += "\nMODELS = [  # for each pair of classes: the two classes, the norm of f, and f's constant and terms\n"
		for _, m := range c.Models {
			tables += "    (" + pythonValue(m.Classes[0]) + ", " + pythonValue(m.Classes[1]) + ", " + pythonValue(m.Norm) + ", " +
				pythonValue(constant(m)) + ", " + pythonTerms(m, "    ") + "),\n"
		}
		sections = append(sections, tables+"]", "def f(x, pair):\n    bias, terms = MODELS[pair][3:]\n"+body, classifyMany)
	}
	return strings.Join(sections, "\n\n\n") + "\n", nil
}

const classifyTwo = `def classify(x):
    return CLASSES[f(x) >= -1e-9]`

const classifyMany = `def classify(x):
    """Each pair votes. A draw goes to the class that x is furthest inside."""
    wins, depth = dict.fromkeys(CLASSES, 0), dict.fromkeys(CLASSES, 0.0)
    for pair, (negative, positive, norm, _, _) in enumerate(MODELS):
        value = f(x, pair)
        wins[positive if value >= -1e-9 else negative] += 1
        depth[positive] += value / norm
        depth[negative] -= value / norm
    return max(CLASSES, key=lambda name: (wins[name], depth[name]))`

func describeArgument(x any) string {
	switch x.(type) {
	case string:
		return "x is a string."
	case metric.Row:
		return "x lists a point's distances to the training points."
	}
	return "x is a list of coordinates."
}

func pythonBody(machine margin.Machine) string {
	switch machine {
	case margin.Line:
		return "    return bias + sum(weight * value for weight, value in zip(terms, x))"
	case margin.Hilbert:
		return "    return bias - sum(weight * d(point, x) ** 2 for weight, point in terms) / 2"
	case margin.Nearest:
		return "    negative = min(-weight * d(point, x) for weight, point in terms if weight < 0)\n" +
			"    positive = min(weight * d(point, x) for weight, point in terms if weight > 0)\n" +
			"    return bias + negative - positive"
	default:
		return "    return bias + sum(weight * d(point, x) for weight, point in terms)"
	}
}

func constant[T any](m *margin.Model[T]) float64 {
	if m.Machine == margin.Nearest {
		return 0
	}
	return m.Bias
}

func pythonTerms[T any](m *margin.Model[T], indent string) string {
	if m.Machine == margin.Line {
		return pythonValue(m.W)
	}
	var list strings.Builder
	list.WriteString("[\n")
	for k, p := range m.Points {
		weight := m.Coef[k]
		if m.Machine == margin.Nearest {
			weight *= m.Norm / 2
		}
		list.WriteString(indent + "    (" + pythonValue(weight) + ", " + pythonValue(p) + "),\n")
	}
	return list.String() + indent + "]"
}

// pythonValue is exact. Python reads all of the escapes that Go writes in a string.
func pythonValue(value any) string {
	switch v := value.(type) {
	case float64:
		return shortest(v)
	case []float64:
		return pythonList(v, shortest)
	case string:
		return strconv.Quote(v)
	case metric.Row:
		return strconv.Itoa(v.Index)
	}
	return "None"
}

func pythonList[T any](items []T, write func(T) string) string {
	written := make([]string, len(items))
	for i, item := range items {
		written[i] = write(item)
	}
	return "[" + strings.Join(written, ", ") + "]"
}
