package margin

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/metricmargin/metricmargin/core/message"
	"github.com/metricmargin/metricmargin/core/metric"
)

// InputError is bad input that particular points are to blame for, such as a
// distance that is NaN, infinite, negative or asymmetric.
type InputError struct {
	*message.Message
	Points []int
}

func (e *InputError) Unwrap() error { return e.Message }

// Classes returns the distinct labels in order: as numbers if all are numbers,
// and else as text.
func Classes(labels []string) []string {
	classes, _ := countClasses(labels)
	return classes
}

func countClasses(labels []string) (classes []string, sizes map[string]int) {
	sizes = map[string]int{}
	// Nearly always there are two labels, and comparing beats hashing.
	var first [2]int
	for _, label := range labels {
		switch {
		case len(classes) > 0 && label == classes[0]:
			first[0]++
		case len(classes) > 1 && label == classes[1]:
			first[1]++
		default:
			if sizes[label]++; sizes[label] == 1 {
				classes = append(classes, label)
			}
		}
	}
	numbers := map[string]float64{}
	for k, label := range classes {
		if k < 2 {
			sizes[label] += first[k]
		}
		if number, err := strconv.ParseFloat(strings.Replace(label, "−", "-", 1), 64); err == nil && math.Abs(number) <= math.MaxFloat64 {
			numbers[label] = number
		}
	}
	if len(numbers) < len(classes) {
		clear(numbers)
	}
	slices.SortFunc(classes, func(a, b string) int { return cmp.Or(cmp.Compare(numbers[a], numbers[b]), cmp.Compare(a, b)) })
	return classes, sizes
}

// MaxNu returns the largest ν that every pair of classes allows, or 1 if there
// is no pair.
func MaxNu(labels []string) float64 {
	classes, sizes := countClasses(labels)
	smallest, largest := len(labels), 0
	for _, size := range sizes {
		smallest, largest = min(smallest, size), max(largest, size)
	}
	if len(classes) < 2 {
		return 1
	}
	return 2 * float64(smallest) / float64(smallest+largest)
}

// check validates the job and sorts out its classes. It returns a result if
// there are too few to fit.
func (j *job[T]) check() (*Result[T], error) {
	if err := validate(j.Problem, &j.settings); err != nil {
		return nil, err
	}
	classes := j.settings.classes
	if classes == nil {
		classes = Classes(j.Labels)
	}
	copy(j.classes[:], classes)
	switch len(classes) {
	case 0:
		return &Result[T]{Status: OneClass, Notes: notes(message.New("margin.empty", "There are no points."))}, nil
	case 1:
		return &Result[T]{Status: OneClass, Classes: j.classes, Notes: notes(
			message.New("margin.one_class", "Every point is in the class {class}, so there is nothing to separate.", "class", classes[0]))}, nil
	case 2:
	default:
		return nil, message.New("margin.many_classes", "Fit takes two classes, but there are {count}. Use FitClasses.", "count", len(classes))
	}
	j.positive = make([]bool, len(j.Labels))
	for row, label := range j.Labels {
		j.positive[row] = label == classes[1]
	}
	return nil, nil
}

// validate checks everything that needs no distance, and fills in the defaults.
func validate[T any](p Problem[T], s *Settings) error {
	s.Machine, s.Margin.Kind = cmp.Or(s.Machine, Banach), cmp.Or(s.Margin.Kind, KindAuto)
	_, vectors := any(p.Points).([][]float64)
	switch {
	case p.Metric == nil:
		return message.New("margin.no_metric", "The problem has no metric.")
	case len(p.Labels) != len(p.Points):
		return message.New("margin.label_count", "There are {points} points but {labels} labels.", "points", len(p.Points), "labels", len(p.Labels))
	case len(p.Names) > 0 && len(p.Names) != len(p.Points):
		return message.New("margin.name_count", "There are {points} points but {names} names.", "points", len(p.Points), "names", len(p.Names))
	case !slices.Contains([]Machine{Banach, Hilbert, Line, Nearest}, s.Machine):
		return message.New("margin.unknown_machine", "There is no machine called {name}. Choose line, hilbert, banach or nearest.", "name", s.Machine)
	case s.Machine == Line && !vectors:
		return message.New("margin.line_needs_vectors", "A straight line needs points with coordinates. Use the banach or hilbert machine.")
	case s.Machine == Banach && s.Space && !vectors:
		return message.New("margin.space_needs_vectors", "Searching the whole space for landmarks needs points with coordinates.")
	case s.Machine == Banach && p.Landmarks != nil && len(p.Landmarks) == 0 && !s.Space:
		return message.New("margin.no_landmarks", "The set of landmarks is empty.")
	case s.Budget < 0:
		return message.New("margin.bad_budget", "The budget must not be negative.")
	}
	if s.Machine != Nearest {
		if err := validateMargin(s, p.Labels); err != nil {
			return err
		}
	}
	return validatePoints(p, s.Machine == Banach)
}

// MaxC is the largest C, and its inverse the least. It keeps sums of squared weights far from overflow.
const MaxC = 1e30

func validateMargin(s *Settings, labels []string) error {
	value := s.Margin.Value
	switch s.Margin.Kind {
	case KindAuto, KindHard:
	case KindNu:
		if largest := MaxNu(labels); !(value > 0 && value <= largest*(1+1e-12)) {
			// Rounding down gives a value that can be typed back in.
			return message.New("margin.bad_nu", "ν is {nu}, but with classes of these sizes it must be above 0 and at most {largest}.",
				"nu", value, "largest", strconv.FormatFloat(math.Floor(largest*1e10+1e-4)/1e10, 'f', -1, 64))
		}
	case KindC:
		if s.Machine == Line {
			return message.New("margin.line_takes_no_c", "The line machine takes a hard margin or ν, not C.")
		}
		if !(value >= 1/MaxC && value <= MaxC) {
			return message.New("margin.bad_c", "C is {c}, but it must be between {least} and {most}.", "c", value, "least", 1/MaxC, "most", MaxC)
		}
	default:
		return message.New("margin.unknown_kind", "There is no margin called {name}. Choose auto, hard, nu or c.", "name", s.Margin.Kind)
	}
	return nil
}

func validatePoints[T any](p Problem[T], withLandmarks bool) error {
	err := metric.Validate(p.Metric, p.Points)
	if outside, ok := errors.AsType[*metric.DomainError](err); ok {
		return &InputError{outside.Message, outside.Points}
	}
	if vectors, _ := any(p.Points).([][]float64); len(vectors) > 0 && len(vectors[0]) == 0 {
		return message.New("margin.no_coordinates", "The points have no coordinates.")
	}
	if err != nil || !withLandmarks || len(p.Points) == 0 || p.Landmarks == nil {
		return err
	}
	// A point in front lets the metric compare lengths and dimensions.
	err = metric.Validate(p.Metric, append(p.Points[:1:1], p.Landmarks...))
	if outside, ok := errors.AsType[*metric.DomainError](err); ok && len(outside.Points) > 0 {
		return message.New("margin.bad_landmark", "The metric cannot measure landmark {landmark}: it is outside the metric's domain, or of another length than the points.",
			"landmark", outside.Points[len(outside.Points)-1])
	}
	return err
}
