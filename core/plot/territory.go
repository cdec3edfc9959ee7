package plot

import (
	"math"
	"slices"

	"github.com/metricmargin/metricmargin/core/geom"
	"github.com/metricmargin/metricmargin/core/margin"
)

// territory is where one class wins: the least of its values against the other
// classes is positive. With two classes, that value is f or −f.
type territory struct {
	class   int
	field   *geom.Field
	negated bool
	values  []float64 // on the grid, before negation
}

func (t territory) from(level float64) geom.Region {
	if t.negated {
		return t.field.AtMost(-level)
	}
	return t.field.AtLeast(level)
}

func (t territory) flat(level float64) geom.Region {
	if t.negated {
		level = -level
	}
	return t.field.Flat(level, tolerance)
}

func (t territory) signed(v float64) float64 {
	if t.negated {
		return -v
	}
	return v
}

// territories samples the classifier over the stage.
func (s *stage) territories() []territory {
	classifier := s.solved.Classifier
	s.cache.prepare(s.Sheet, s.fieldGrid(), s.scene.Metric, s.solved.Problem.Metric)
	onNodes, terms := make([][]float64, len(classifier.Models)), 0
	for i, model := range classifier.Models {
		if prunable(model) {
			onNodes[i] = prunedValues(model, s.cache.nodes)
			continue
		}
		cached := *model
		cached.Metric = onGrid{model.Metric, s.cache}
		onNodes[i], terms = cached.Values(s.cache.nodes), terms+len(model.Points)
	}
	sample := func(class int, known []geom.Sample, levels ...float64) territory {
		sampling := s.Sampling(func(xs []vector) []float64 {
			values := make([][]float64, len(classifier.Models))
			for i, model := range classifier.Models {
				if prunable(model) {
					values[i] = prunedValues(model, xs)
				} else {
					values[i] = model.Values(xs)
				}
			}
			return standing(classifier, class, values)
		})
		sampling.Values, sampling.Known = standing(classifier, class, onNodes), known
		sampling.Levels, sampling.Budget = levels, refinementBudget(terms)
		return territory{class: s.scene.Data.Class(classifier.Classes[class]), field: geom.NewField(sampling), values: sampling.Values}
	}
	if pair := s.solved.Pairs[0]; len(classifier.Models) == 1 {
		known := make([]geom.Sample, len(pair.Values))
		for i, value := range pair.Values {
			known[i] = geom.Sample{At: s.Pixel(s.points[pair.Rows[i]]), Value: value}
		}
		positive := sample(1, known, -1, 0, 1)
		return []territory{positive, {s.scene.Data.Class(classifier.Classes[0]), positive.field, true, positive.values}}
	}
	territories := make([]territory, len(classifier.Classes))
	for class := range territories {
		territories[class] = sample(class, nil, 0, 1)
	}
	return territories
}

// standing returns how clearly a class wins at each place, given each model's values
// there: the least of its values against the others. Where no class beats all the
// others it is ±½, as the vote goes. With two classes, class must be 1.
func standing(c *margin.Classifier[vector], class int, values [][]float64) []float64 {
	if len(values) == 1 {
		return values[0]
	}
	result, here, least := make([]float64, len(values[0])), make([]float64, len(values)), make([]float64, len(c.Classes))
	for k := range result {
		model := 0
		for i := range least {
			least[i] = math.Inf(1)
		}
		for negative := range least {
			for positive := negative + 1; positive < len(least); positive++ {
				here[model] = values[model][k]
				least[negative], least[positive] = min(least[negative], -here[model]), min(least[positive], here[model])
				model++
			}
		}
		switch {
		case !(slices.Max(least) < -tolerance):
			result[k] = least[class]
		case c.Vote(here) == class:
			result[k] = 0.5
		default:
			result[k] = -0.5
		}
	}
	return result
}
