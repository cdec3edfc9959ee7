package advice

import (
	"context"
	"slices"

	"github.com/metricmargin/metricmargin/core/margin"
	"github.com/metricmargin/metricmargin/core/message"
	"github.com/metricmargin/metricmargin/core/scene"
)

func (e *edit[T]) editMargin(ctx context.Context) error {
	if e.change.Margin != nil {
		e.Margin = *e.change.Margin
	}
	if e.newPoints() {
		e.fitted = scene.Method{Metric: e.Metric, Machine: e.Machine, Margin: margin.Auto()}
	}
	switch kind := e.Margin.Kind; {
	case kind == margin.KindC && e.Machine == margin.Line:
		e.Margin = e.equivalent(ctx, margin.KindNu)
		e.note(message.New("advice.c_to_nu", "A straight line takes no C, so the margin is now ν = {nu}.", "nu", scene.Brief(e.Margin.Value)))
	case kind != margin.KindC && kind != margin.KindNu:
		e.Margin.Value = 0
	case e.Margin.Value <= 0:
		e.Margin = e.equivalent(ctx, kind)
	}
	if settings, note := e.Settings(margin.Settings{}); note != nil {
		e.Margin = settings.Margin
		e.note(note)
	}
	if e.change.LargerC && e.Margin.Kind == margin.KindC {
		return e.raiseC(ctx)
	}
	return nil
}

// equivalent returns the margin of a kind that comes closest to the fit before
// the change, or a usual one if there was no fit.
func (e *edit[T]) equivalent(ctx context.Context, kind margin.Kind) margin.Margin {
	var pair *margin.Pair[T]
	if solved, err := e.Solve(ctx, e.With(e.fitted)); err == nil && e.fitted.Machine != margin.Nearest {
		pair = solved.Closest()
	}
	if pair == nil || pair.Model == nil || len(pair.Alpha) == 0 {
		if kind == margin.KindC {
			return margin.C(1)
		}
		return e.allowedNu(0.3)
	}
	if kind == margin.KindNu {
		if pair.Nu > 0 {
			return e.allowedNu(rounded(pair.Nu))
		}
		// The hulls stay whole up to ν = 2/n, which would look like no change at all.
		return e.allowedNu(max(0.1, rounded(3/float64(len(pair.Rows)))))
	}
	// C caps the multipliers. They are α·Σa/2, and Σa is 2/ρ, or 4/ρ² for Hilbert.
	c := slices.Max(pair.Alpha) / pair.HullDistance
	if e.Machine == margin.Hilbert {
		c *= 2 / pair.HullDistance
	}
	if !(c > 1e-300 && c < 1e300) {
		c = 1
	}
	return margin.C(rounded(c))
}

func (e *edit[T]) allowedNu(nu float64) margin.Margin {
	if most := margin.MaxNu(e.Data.LabelNames()); most > 0 {
		nu = min(nu, most)
	}
	return margin.Nu(nu)
}

func rounded(x float64) float64 { return scene.Round(x, 3) }

func (e *edit[T]) raiseC(ctx context.Context) error {
	for range 30 {
		e.Margin.Value = rounded(e.Margin.Value * 4)
		if solved, err := e.Solve(ctx, e.With(e.Method)); err != nil || solved.Status != margin.NoMargin {
			e.note(message.New("advice.c_raised", "C is now {c}.", "c", scene.Brief(e.Margin.Value)))
			return err
		}
	}
	return nil
}

// avoidOverlap softens the margin on request, and for new points that the margin
// as it stands would leave without a classifier.
func (e *edit[T]) avoidOverlap(ctx context.Context) error {
	if e.change.AllowOverlap {
		return e.allowOverlap(ctx)
	}
	if !e.newPoints() || e.change.Margin != nil {
		return nil
	}
	solved, err := e.Solve(ctx, e.With(e.Method))
	if err == nil && (solved.Status == margin.Overlap || solved.Status == margin.NoMargin) {
		e.Margin = margin.Auto()
		e.note(message.New("advice.to_auto", "These classes overlap, so the margin is now automatic."))
	}
	return err
}

// allowOverlap takes auto's ν. If even the fully shrunken hulls touch, it moves
// on to a machine that tells them apart.
func (e *edit[T]) allowOverlap(ctx context.Context) error {
	for {
		solved, err := e.Solve(ctx, e.With(scene.Method{Metric: e.Metric, Machine: e.Machine, Margin: margin.Auto()}))
		if err != nil {
			return err
		}
		if solved.Status != margin.Overlap || e.Machine == margin.Nearest {
			e.takeMargin(solved)
			return nil
		}
		e.note(message.New("advice.means_coincide", "However far the hulls shrink, they still touch."))
		if e.Machine == margin.Banach {
			e.moveTo(margin.Nearest)
		} else {
			e.moveTo(margin.Banach)
		}
	}
}

// takeMargin fixes the softest margin that auto picked for any pair.
func (e *edit[T]) takeMargin(solved *scene.Solved[T]) {
	nu := 0.0
	for _, pair := range solved.Pairs {
		if pair.Margin.Kind == margin.KindNu {
			nu = max(nu, pair.Margin.Value)
		}
	}
	switch {
	case e.Machine == margin.Nearest:
	case nu == 0:
		e.Margin = margin.Hard()
	case nu > margin.MaxNu(solved.Problem.Labels):
		e.Margin = margin.Auto() // no one ν suits every pair
	default:
		e.Margin = margin.Nu(nu)
		e.note(message.New("advice.nu_set", "The hulls shrink until they part: ν = {nu}.", "nu", scene.Brief(nu)))
	}
}
