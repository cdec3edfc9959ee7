package main

import (
	"context"
	"math"
	"slices"

	"github.com/metricmargin/metricmargin/core/dataset"
	"github.com/metricmargin/metricmargin/core/margin"
	"github.com/metricmargin/metricmargin/core/message"
	"github.com/metricmargin/metricmargin/core/metric"
	"github.com/metricmargin/metricmargin/core/modelfile"
)

const oneClassNote = "All the points are of one class. If the labels are in another column, choose it with --label."

// pairResult is the fit of one class against another. A nil number does not apply.
type pairResult struct {
	Status         margin.Status  `json:"status"`
	N              int            `json:"n"`
	Classes        []string       `json:"classes"`
	Margin         *margin.Margin `json:"margin,omitempty"`
	HullDistance   *float64       `json:"hull_distance,omitempty"`
	Lower          *float64       `json:"lower,omitempty"`
	Upper          *float64       `json:"upper,omitempty"`
	Width          *float64       `json:"width,omitempty"`
	Objective      *float64       `json:"objective,omitempty"`
	Nu             *float64       `json:"nu,omitempty"`
	Bias           *float64       `json:"bias,omitempty"`
	W              []float64      `json:"w,omitempty"`
	Support        int            `json:"support,omitempty"`
	Landmarks      int            `json:"landmarks,omitempty"`
	TrainingErrors *int           `json:"training_errors,omitempty"`
	Box            *margin.Box    `json:"box,omitempty"`
	Eigenvalue     *float64       `json:"eigenvalue,omitempty"`
	Witness        []float64      `json:"witness,omitempty"`
	Blame          []int          `json:"blamed_lines,omitempty"`
	Notes          []string       `json:"notes,omitempty"`
	digits         int            // that text needs for W and Bias
}

// fitResult is what fit prints. With several pairs, its hull distance and bounds are the least of theirs.
type fitResult struct {
	pairResult
	Machine    margin.Machine   `json:"machine"`
	Metric     metric.Spec      `json:"metric"`
	TestErrors *int             `json:"test_errors,omitempty"`
	TestN      int              `json:"test_n,omitempty"`
	CVErrors   *int             `json:"cv_errors,omitempty"`
	CVFolds    int              `json:"cv_folds,omitempty"`
	CVFailed   int              `json:"cv_failed_folds,omitempty"`
	Pairs      []pairResult     `json:"pairs,omitempty"`
	Scaling    *dataset.Scaling `json:"scaling,omitempty"`
	Read       dataset.Report   `json:"read"`
}

// given returns nil for a number that does not apply, or that JSON cannot hold.
func given(applies bool, x float64) *float64 {
	if !applies || math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	if x == 0 {
		x = 0 // not −0
	}
	return &x
}

func newPairResult[T any](j *job, pair margin.Pair[T]) pairResult {
	fitted, hasMargin := pair.Model != nil, j.scene.Machine != margin.Nearest
	r := pairResult{
		Status: pair.Status, N: len(pair.Rows), Classes: pair.Classes[:], Box: pair.Box, Witness: pair.Witness,
		HullDistance: given(fitted || pair.Status == margin.Overlap, pair.HullDistance),
		Width:        given(fitted && hasMargin, pair.Width),
		Objective:    given(j.scene.Margin.Kind == margin.KindC && hasMargin && (fitted || pair.Status == margin.NoMargin), pair.Objective),
		Nu:           given(pair.Nu > 0, pair.Nu),
		Eigenvalue:   given(pair.Status == margin.NotHilbertian, pair.Eigenvalue),
	}
	if hasMargin && pair.Margin.Kind != "" {
		r.Margin = &pair.Margin
	}
	if bounds := pair.Certificate; bounds != nil && pair.Status != margin.NoMargin {
		r.Lower, r.Upper = given(true, bounds.Lower), given(true, bounds.Upper)
	}
	if fitted {
		r.Bias, r.W, r.TrainingErrors = given(hasMargin, pair.Model.Bias), pair.Model.W, &pair.TrainingErrors
		r.digits = digitsOf(pair.Model, j.data.Vectors)
		r.Support = len(slices.DeleteFunc(slices.Clone(pair.Alpha), func(alpha float64) bool { return alpha <= 0 }))
		if j.scene.Machine == margin.Banach {
			r.Landmarks = len(pair.Model.Points)
		}
	}
	for _, i := range pair.Blame {
		r.Blame = append(r.Blame, j.data.Lines[pair.Rows[i]])
	}
	r.Notes = texts(pair.Notes)
	return r
}

func texts(notes []*message.Message) []string {
	var all []string
	for _, note := range notes {
		all = append(all, note.Text)
	}
	return all
}

func newFitResult[T any](j *job, t *margin.Tournament[T]) *fitResult {
	r := &fitResult{Machine: j.scene.Machine, Metric: j.scene.Metric, Scaling: j.scaling, Read: j.data.Report}
	for _, pair := range t.Pairs {
		r.Pairs = append(r.Pairs, newPairResult(j, pair))
	}
	if len(r.Pairs) == 1 {
		r.pairResult, r.Pairs = r.Pairs[0], nil
	} else {
		r.HullDistance = least(r.Pairs, func(p pairResult) *float64 { return p.HullDistance })
		r.Lower = least(r.Pairs, func(p pairResult) *float64 { return p.Lower })
		r.Upper = least(r.Pairs, func(p pairResult) *float64 { return p.Upper })
	}
	r.Status, r.N, r.Classes = t.Status, j.data.Len(), j.scene.Data.Classes
	if t.Classifier != nil {
		r.TrainingErrors = &t.TrainingErrors
	}
	if t.Status == margin.OneClass {
		r.Notes = []string{oneClassNote}
	}
	return r
}

// least is nil unless every pair has the number.
func least(pairs []pairResult, number func(pairResult) *float64) *float64 {
	smallest := math.Inf(1)
	for _, p := range pairs {
		if number(p) == nil {
			return nil
		}
		smallest = min(smallest, *number(p))
	}
	return given(true, smallest)
}

func (r *fitResult) addTest(ctx context.Context, c *console, model *modelfile.Model, test *dataset.Dataset) error {
	if test == nil {
		return nil
	}
	return c.timed("Testing", func(report progress) error {
		predicted, err := model.Predict(ctx, test, report)
		wrong := 0
		for i, label := range predicted {
			if label != test.Labels[i] {
				wrong++
			}
		}
		r.TestErrors, r.TestN = &wrong, test.Len()
		return err
	})
}
