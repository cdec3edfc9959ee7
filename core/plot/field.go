package plot

import (
	"math"
	"slices"

	"github.com/metricmargin/metricmargin/core/geom"
	"github.com/metricmargin/metricmargin/core/margin"
	"github.com/metricmargin/metricmargin/core/picture"
	"github.com/metricmargin/metricmargin/core/scene"
)

const (
	tolerance = margin.ValueTolerance
	// refinementBudget is the number of distances that one picture may spend on contours.
	refinementBudget = 40_000_000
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

// territories samples the models, one for each pair of classes.
func (s *stage) territories(pairs []margin.Pair[vector]) []territory {
	s.cache.prepare(s.Sheet, s.fieldGrid(), s.scene.Metric, s.solved.Problem.Metric)
	onNodes, terms := make([][]float64, len(pairs)), 1
	var classes []string
	for i, pair := range pairs {
		cached := *pair.Model
		cached.Metric = onGrid{cached.Metric, s.cache}
		onNodes[i], terms = cached.Values(s.cache.nodes), terms+len(cached.Points)
		classes = append(classes, cached.Classes[:]...)
	}
	sample := func(class string, levels ...float64) territory {
		sampling := s.Sampling(func(xs []vector) []float64 {
			return leastValues(pairs, class, func(i int) []float64 { return pairs[i].Model.Values(xs) })
		})
		sampling.Values = leastValues(pairs, class, func(i int) []float64 { return slices.Clone(onNodes[i]) })
		sampling.Levels, sampling.Budget = levels, refinementBudget/terms
		if len(pairs) == 1 {
			for i, value := range pairs[0].Values {
				sampling.Known = append(sampling.Known, geom.Sample{At: s.Pixel(s.points[pairs[0].Rows[i]]), Value: value})
			}
		}
		return territory{class: s.scene.Data.Class(class), field: geom.NewField(sampling), values: sampling.Values}
	}
	if len(pairs) == 1 {
		positive := sample(classes[1], -1, 0, 1)
		return []territory{positive, {s.scene.Data.Class(classes[0]), positive.field, true, positive.values}}
	}
	var territories []territory
	for _, class := range margin.Classes(classes) {
		territories = append(territories, sample(class, 0, 1))
	}
	return territories
}

// leastValues returns the least, in favour of class, of the values of its pairs.
// It may overwrite what values returns.
func leastValues(pairs []margin.Pair[vector], class string, values func(pair int) []float64) []float64 {
	var least []float64
	for i, pair := range pairs {
		side := slices.Index(pair.Model.Classes[:], class)
		if side < 0 {
			continue
		}
		row, sign := values(i), float64(2*side-1)
		for k := range row {
			if row[k] *= sign; least != nil && !(row[k] < least[k]) {
				row[k] = least[k]
			}
		}
		least = row
	}
	return least
}

// decision draws the classifier: its tints under the grid, its lines above.
func (s *stage) decision(pairs []margin.Pair[vector]) (lines []picture.Layer) {
	territories := s.territories(pairs)
	tinted, margins := s.scene.Shows(scene.Field), s.scene.Shows(scene.Margins)
	if tinted {
		s.Add(s.glow(territories))
	}
	if slices.ContainsFunc(territories[0].values, math.IsNaN) {
		defined := territories[0].field.AtLeast(math.Inf(-1))
		s.Add(s.area("undefined", picture.Fade(s.Theme.Muted, 0.16), append(defined.Rings, s.bounds.Corners())))
	}
	boundary := s.boundaryStyle()
	for _, t := range territories {
		color, won := s.Theme.Class[t.class], t.from(tolerance)
		if tinted {
			s.Add(s.area("region", picture.Fade(color, 0.07), won.Rings))
		}
		if !t.negated {
			boundary.Paths = append(boundary.Paths, narrowAll(won.Contours)...)
			lines = append(lines, s.flat(t.flat(0), s.Theme.Ink, boundary.Width))
		}
		if !tinted && !margins {
			continue
		}
		sure := t.from(1 - tolerance)
		if tinted {
			s.Add(s.area("sure", picture.Fade(color, 0.07), sure.Rings))
		}
		if margins {
			edge := s.marginStyle(t.class)
			edge.Paths = narrowAll(sure.Contours)
			lines = append(lines, s.flat(t.flat(1), color, s.Size(0.75)), &edge)
		}
	}
	return append(lines, &boundary)
}

func (s *Sheet) boundaryStyle() picture.Lines {
	return picture.Lines{Name: "boundary", Color: s.Theme.Ink, Width: s.Size(2.25)}
}

func (s *Sheet) marginStyle(class int) picture.Lines {
	return picture.Lines{Name: "margin", Color: s.Theme.Class[class], Width: s.Size(1.5), Dash: s.Size(5)}
}

// flat shades a region where f is constant, and returns its outline.
func (s *Sheet) flat(region geom.Region, color picture.Color, width float32) picture.Layer {
	s.Add(s.area("flat", picture.Fade(color, 0.14), region.Rings))
	return &picture.Lines{Name: "flat-outline", Paths: narrowAll(region.Contours), Color: color, Width: width}
}

func (s *Sheet) area(name string, color picture.Color, pixels [][]geom.Point) *picture.Area {
	return &picture.Area{Name: name, Color: color, Rings: narrowAll(pixels)}
}

// glow deepens each class's colour as its value grows. It is scaled to the values
// in view, so that it never changes faster than its coarse pixels can show: the
// sharp edges belong to the areas above it.
func (s *Sheet) glow(territories []territory) *picture.Raster {
	typical, count := 1.0, 1.0
	for _, t := range territories {
		for _, v := range t.values {
			if v = t.signed(v); v > 0 {
				typical, count = typical+v, count+1
			}
		}
	}
	typical = max(1, 1.5*typical/count)
	raster := s.raster("field")
	for _, t := range territories {
		for k, v := range t.values {
			if v = t.signed(v); v > 0 {
				s.tint(raster, k, s.Theme.Class[t.class], 0.2*v/(v+typical))
			}
		}
	}
	return raster
}

func (t territory) signed(v float64) float64 {
	if t.negated {
		return -v
	}
	return v
}

// raster returns a pixel of background for each node of the field's grid.
func (s *Sheet) raster(name string) *picture.Raster {
	g, c := s.fieldGrid(), s.Theme.Background
	first := g.Origin.Sub(geom.Point{X: g.Step / 2, Y: g.Step / 2})
	corners := narrow([]geom.Point{first, first.Add(geom.Point{X: float64(g.Columns), Y: float64(g.Rows)}.Scale(g.Step))})
	return &picture.Raster{Name: name, Min: corners[0], Max: corners[1], Columns: g.Columns, Rows: g.Rows,
		Pixels: slices.Repeat([]byte{c.R, c.G, c.B, c.A}, g.Columns*g.Rows)}
}

// tint sets pixel k to the background mixed with some of color.
func (s *Sheet) tint(r *picture.Raster, k int, color picture.Color, amount float64) {
	back := s.Theme.Background
	mix := func(from, to uint8) uint8 { return uint8(float64(from) + amount*(float64(to)-float64(from)) + 0.5) }
	r.Pixels[4*k], r.Pixels[4*k+1], r.Pixels[4*k+2] = mix(back.R, color.R), mix(back.G, color.G), mix(back.B, color.B)
}
