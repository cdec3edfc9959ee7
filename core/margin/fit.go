// Package margin finds the classifier of widest margin in any metric space.
package margin

import (
	"context"
	"errors"

	"github.com/metricmargin/metricmargin/core/message"
)

// Warm is what a fit leaves for the next one to start from.
type Warm struct{}

// InputError is bad input that particular points are to blame for, such as a
// distance that is NaN, infinite, negative or asymmetric.
type InputError struct {
	*message.Message
	Points []int
}

func (e *InputError) Unwrap() error { return e.Message }

// Fit finds the widest separator of two classes. Bad input is an error; a valid
// input without a classifier is a Status, and so is cancellation.
func Fit[T any](context.Context, Problem[T], Settings) (*Result[T], error) {
	return nil, errors.ErrUnsupported
}

// Replay fits from a cold start and also returns the solver's iterations,
// thinned evenly to at most limit.
func Replay[T any](_ context.Context, _ Problem[T], _ Settings, limit int) (*Result[T], []Step[T], error) {
	return nil, nil, errors.ErrUnsupported
}

// Classes returns the distinct labels in order.
func Classes(labels []string) []string { return nil }

// MaxNu returns the largest ν that every pair of classes allows.
func MaxNu(labels []string) float64 { return 0 }

// Pair is the fit of one class against another.
type Pair[T any] struct {
	Rows []int // the points of the two classes; Result's slices follow this order
	*Result[T]
}

// Tournament is a fit of each class against each other class.
type Tournament[T any] struct {
	Status         Status // Separated if every pair is, else the worst pair's
	Pairs          []Pair[T]
	Classifier     *Classifier[T] // nil unless every pair has a model
	TrainingErrors int
}

// Classifier lets one model for each pair of classes vote.
type Classifier[T any] struct {
	Classes []string    `json:"classes"`
	Models  []*Model[T] `json:"models"` // (0,1), (0,2), …, (1,2), …
}

// Predict returns the label of each of xs.
func (c *Classifier[T]) Predict(xs []T) []string { return nil }

// Vote returns the winning index in Classes, given each model's value.
func (c *Classifier[T]) Vote(values []float64) int { return 0 }

// FitClasses fits any number of classes, one against one, on all cores.
func FitClasses[T any](context.Context, Problem[T], Settings) (*Tournament[T], error) {
	return nil, errors.ErrUnsupported
}

// Validation is the outcome of cross-validation.
type Validation struct {
	Status Status // Separated, or the status of a fold without a classifier
	Folds  int
	Errors int // held-out points that were misclassified
	Failed int // folds without a classifier; their points count as errors
}

// CrossValidate holds out each of folds stratified parts in turn, on all cores.
func CrossValidate[T any](_ context.Context, _ Problem[T], _ Settings, folds int) (Validation, error) {
	return Validation{}, errors.ErrUnsupported
}
