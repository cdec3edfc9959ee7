package advice

import (
	"context"
	"slices"

	"github.com/metricmargin/metricmargin/core/dataset/preset"
	"github.com/metricmargin/metricmargin/core/geom"
	"github.com/metricmargin/metricmargin/core/margin"
	"github.com/metricmargin/metricmargin/core/message"
	"github.com/metricmargin/metricmargin/core/metric"
	"github.com/metricmargin/metricmargin/core/scene"
	"github.com/metricmargin/metricmargin/core/spectrum"
)

// Change is an edit to a scene that may call for other edits.
type Change struct {
	// Data or Preset replaces the points.
	Data   *scene.Data `json:"data,omitempty"`
	Preset *Recipe     `json:"preset,omitempty"`
	Remove []int       `json:"remove,omitempty"`
	// AddOpposite adds a point of a class that has none.
	AddOpposite bool `json:"addOpposite,omitempty"`

	// Metric also moves to a machine that suits it, unless Machine is given.
	Metric *metric.Spec `json:"metric,omitempty"`
	// HilbertPower takes the largest power of the metric that is Hilbertian.
	HilbertPower bool            `json:"hilbertPower,omitempty"`
	Machine      margin.Machine  `json:"machine,omitempty"`
	Landmarks    scene.Landmarks `json:"landmarks,omitempty"`

	// Margin, without a value, takes the ν or C that the current fit amounts to.
	Margin *margin.Margin `json:"margin,omitempty"`
	// AllowOverlap sets the ν that an automatic margin picks.
	AllowOverlap bool `json:"allowOverlap,omitempty"`
	// LargerC raises C until there is a classifier.
	LargerC bool `json:"largerC,omitempty"`

	FitView bool `json:"fitView,omitempty"`
}

// Recipe is a preset.Recipe that takes the usual values for what it leaves out.
type Recipe struct {
	Name  string   `json:"name"`
	Size  *int     `json:"size,omitempty"`
	Noise *float64 `json:"noise,omitempty"`
	Seed  *uint32  `json:"seed,omitempty"`
}

func (r *Recipe) complete() preset.Recipe {
	usual, _ := preset.Lookup(r.Name)
	return preset.Recipe{Name: r.Name, Size: or(r.Size, usual.Size), Noise: or(r.Noise, usual.Noise), Seed: or(r.Seed, usual.Seed)}
}

func or[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}

// DataAfter returns data of the kind that s has after c. It picks the Adviser.
func (c *Change) DataAfter(s *scene.Scene) *scene.Data {
	switch {
	case c.Data != nil:
		return c.Data
	case c.Preset != nil:
		return new(scene.Data)
	}
	return &s.Data
}

// KeepsData says whether c leaves the points as they are.
func (c *Change) KeepsData() bool {
	return c.Data == nil && c.Preset == nil && len(c.Remove) == 0 && !c.AddOpposite
}

// edit is a change in progress.
type edit[T any] struct {
	Adviser[T]
	*scene.Scene
	change Change
	notes  []*message.Message
	// fitted is the method to read ν or C from: the one before, unless the points are new.
	fitted scene.Method
}

// Apply returns s after a change, and a note for each further edit that it made.
// T is the type of the points in change.DataAfter(s).
func (a Adviser[T]) Apply(ctx context.Context, s *scene.Scene, change Change) (*scene.Scene, []*message.Message, error) {
	e := &edit[T]{Adviser: a, Scene: s.With(s.Method), change: change, notes: []*message.Message{}, fitted: s.Method}
	for _, step := range []func(context.Context) error{e.editPoints, e.editMetric, e.editMachine, e.editMargin, e.avoidOverlap} {
		if err := step(ctx); err != nil {
			return nil, nil, err
		}
	}
	if change.FitView {
		e.View = e.FittedView()
	}
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	return e.Scene, e.notes, e.Validate()
}

func (e *edit[T]) note(m *message.Message) { e.notes = append(e.notes, m) }

func (e *edit[T]) newPoints() bool { return e.change.Data != nil || e.change.Preset != nil }

func (e *edit[T]) editPoints(context.Context) error {
	switch c := e.change; {
	case c.Data != nil:
		if err := c.Data.Validate(); err != nil {
			return err
		}
		e.replace(*c.Data, nil)
		e.Snap, e.View = 0, e.FittedView()
	case c.Preset != nil:
		fresh, err := scene.FromPreset(c.Preset.complete())
		if err != nil {
			return err
		}
		if e.Preset == nil || e.Preset.Name != c.Preset.Name {
			e.View = fresh.View
			e.replace(fresh.Data, fresh.Preset)
		}
		e.Data, e.Preset = fresh.Data, fresh.Preset
	case len(c.Remove) > 0:
		e.Data = e.Data.Without(c.Remove)
	case c.AddOpposite && e.Data.Planar() && len(e.Data.Points) > 0:
		e.addOpposite()
	}
	if e.Data.Points == nil {
		e.Data.Points = [][]float64{}
	}
	return nil
}

// replace also drops whatever was placed among the old points.
func (e *edit[T]) replace(data scene.Data, recipe *preset.Recipe) {
	if data.Dimension() != e.Data.Dimension() || data.Kind() != e.Data.Kind() {
		e.Compare = nil
	}
	e.Data, e.Preset = data, recipe
	e.Placed, e.Origin, e.Guess, e.OriginRow, e.Pair, e.Step = nil, nil, nil, 0, 0, 0
	if e.Landmarks != scene.Everywhere || !data.Planar() {
		e.Landmarks = scene.AtPoints
	}
}

// addOpposite puts the new point beside the others, on the side with more room.
func (e *edit[T]) addOpposite() {
	d := &e.Data
	for name := 'A'; len(d.Classes) < 2; name++ {
		if d.Class(string(name)) < 0 {
			d.Classes = append(slices.Clip(d.Classes), string(name))
		}
	}
	box := geom.Bounds(scene.Plane(d.Points))
	x := box.Max.X + e.View.Width/5
	if box.Min.X+box.Max.X > 2*e.View.X {
		x = box.Min.X - e.View.Width/5
	}
	class := 0
	if d.Labels[0] == 0 {
		class = 1
	}
	d.Points, d.Labels = append(slices.Clip(d.Points), e.View.Round(x, (box.Min.Y+box.Max.Y)/2)), append(slices.Clip(d.Labels), class)
	if len(d.Names) > 0 {
		d.Names = append(slices.Clip(d.Names), "")
	}
	e.change.FitView = e.change.FitView || x > e.View.X+e.View.Width/2 || x < e.View.X-e.View.Width/2
}

func (e *edit[T]) editMetric(ctx context.Context) error {
	if e.change.Metric != nil {
		e.Metric = *e.change.Metric
	} else if e.newPoints() && !e.measurable() {
		e.Metric = scene.DefaultMetric(&e.Data)
		e.note(message.New("advice.metric_reset", "The metric did not apply to these points, so it is now the usual one for them."))
	}
	if !e.change.HilbertPower {
		return nil
	}
	e.Metric.Power = 0
	problem, err := scene.Problem[T](e.Scene)
	if err != nil {
		return err
	}
	power, err := spectrum.LargestPower(ctx, problem.Metric, problem.Points, e.Pause)
	if err != nil {
		return err
	}
	if power <= 0 {
		return message.New("advice.no_power", "No power of this distance is Hilbertian on these points.")
	}
	if power < 1 {
		e.Metric.Power = power
	}
	e.note(message.New("advice.power", "The distance is now raised to the power {power}, the largest that is Hilbertian on these points.", "power", scene.Brief(power)))
	return nil
}

func (e *edit[T]) measurable() bool {
	if domain := e.Metric.Domain(); domain != e.Data.Kind() && (domain != metric.OnPlane || e.Data.Dimension() != 2) {
		return false
	}
	problem, err := scene.Problem[T](e.Scene)
	return err == nil && metric.Validate(problem.Metric, problem.Points) == nil
}

func (e *edit[T]) editMachine(ctx context.Context) error {
	c := e.change
	if c.Landmarks != "" {
		e.Landmarks = c.Landmarks
	}
	if c.Machine != "" {
		e.Machine = c.Machine
	}
	if c.Metric == nil && !e.newPoints() {
		return nil
	}
	problem, err := scene.Problem[T](e.Scene)
	if err != nil || c.Machine != "" {
		return err
	}
	if reason := e.against(ctx, e.Machine, problem); reason != nil {
		e.note(reason)
		if metric.TraitsOf(problem.Metric).Hilbertian {
			e.moveTo(margin.Hilbert)
		} else {
			e.moveTo(margin.Banach)
		}
	}
	straight := e.Machine == margin.Line || e.Machine == margin.Hilbert && metric.TraitsOf(problem.Metric).Norm
	if c.Preset != nil && straight && curved(c.Preset.Name) {
		e.note(message.New("advice.curved", "No straight line suits these points."))
		e.moveTo(margin.Banach)
	}
	return nil
}

// curved says whether a preset needs a bent boundary, rather than a softer margin.
func curved(name string) bool {
	info, _ := preset.Lookup(name)
	return !info.Linear && name != "overlap"
}

func (e *edit[T]) moveTo(machine margin.Machine) {
	e.Machine = machine
	switch machine {
	case margin.Hilbert:
		e.note(message.New("advice.to_hilbert", "Switched to the Hilbert machine, which suits this metric."))
	case margin.Banach:
		e.note(message.New("advice.to_banach", "Switched to the Banach machine, which works with any metric."))
	default:
		e.note(message.New("advice.to_nearest", "Switched to the nearest neighbour, which needs no gap between the hulls."))
	}
}
