// Package figure makes a figure for a slide or a report: a scene's picture above a
// legend that names the metric. Package picture writes it as SVG, and package
// picture/raster as PNG.
package figure

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/metricmargin/metricmargin/core/margin"
	"github.com/metricmargin/metricmargin/core/message"
	"github.com/metricmargin/metricmargin/core/picture"
	"github.com/metricmargin/metricmargin/core/plot"
	"github.com/metricmargin/metricmargin/core/scene"
)

// Options tunes Draw. The zero value gives a light 16:9 figure in English.
type Options struct {
	// Canvas is for the picture; the legend adds to its height.
	Canvas plot.Canvas
	// Translate returns the text of a message in the reader's language.
	Translate func(*message.Message) string
}

// Draw draws a fitted scene with its legend, and returns it with its caption.
func Draw[T any](ctx context.Context, solved *scene.Solved[T], options Options) (*picture.Picture, string, error) {
	canvas, say := options.Canvas, options.Translate
	if canvas.Width <= 0 || canvas.Height <= 0 {
		canvas.Width, canvas.Height, canvas.Zoom = 1280, 630, 1.3
	}
	canvas.Theme = cmp.Or(canvas.Theme, picture.Light())
	if say == nil {
		say = func(m *message.Message) string { return m.Text }
	}
	sheet, err := plot.Scene(ctx, solved, canvas)
	if err != nil {
		return nil, "", err
	}
	caption := describe(solved, say)
	l := newLegend(sheet)
	l.paragraph(solved.Scene.Title, 17)
	l.paragraph(caption, 14)
	if !solved.Scene.HideAnswer && solved.Classifier == nil && len(solved.Notes) > 0 {
		l.paragraph(say(solved.Notes[0]), 13)
	}
	l.keys(classNames(solved), say)
	l.finish()
	return sheet.Picture, caption, nil
}

// SVG returns Draw as an SVG file.
func SVG[T any](ctx context.Context, solved *scene.Solved[T], options Options) ([]byte, error) {
	figure, caption, err := Draw(ctx, solved, options)
	if err != nil {
		return nil, err
	}
	return new(picture.Encoder).Document(figure, caption), nil
}

func describe[T any](solved *scene.Solved[T], say func(*message.Message) string) string {
	s := solved.Scene
	parts := []string{say(message.New("figure.metric", "Metric: {name}", "name", s.MetricName(say(s.Metric.Title())))), say(machineName(s.Machine))}
	if pair := solved.Closest(); pair != nil && pair.Model != nil && !s.HideAnswer {
		symbol := "ρ = "
		switch {
		case s.Machine == margin.Nearest:
			symbol = "δ = "
		case pair.Margin.Kind == margin.KindNu:
			parts = append(parts, "ν = "+scene.Brief(pair.Margin.Value))
		case pair.Margin.Kind == margin.KindC:
			parts = append(parts, "C = "+scene.Brief(pair.Margin.Value))
		default:
			parts = append(parts, say(message.New("figure.hard", "hard margin")))
		}
		if pair.Status == margin.Bracketed {
			symbol = "ρ ≥ "
		}
		if len(solved.Pairs) > 1 {
			symbol = "min " + symbol
		}
		parts = append(parts, symbol+plot.Number(pair.HullDistance, 4))
	}
	if s.Data.Scaling != nil {
		parts = append(parts, say(message.New("figure.standardised", "standardised columns")))
	}
	if !s.Data.Planar() {
		parts = append(parts, say(message.New("figure.projected", "projected from the embedding")))
		if pair := solved.ShownPair(); len(solved.Pairs) > 1 {
			parts = append(parts, say(message.New("figure.pair", "only {first} and {second} are drawn", "first", pair.Classes[0], "second", pair.Classes[1])))
		}
	}
	return strings.Join(parts, " · ")
}

func machineName(machine margin.Machine) *message.Message {
	switch machine {
	case margin.Line:
		return message.New("figure.line", "straight line")
	case margin.Hilbert:
		return message.New("figure.hilbert", "Hilbert machine")
	case margin.Nearest:
		return message.New("figure.nearest", "nearest neighbour")
	default:
		return message.New("figure.banach", "Banach machine")
	}
}

// classNames returns the name of the class that each shape stands for, or nil.
func classNames[T any](solved *scene.Solved[T]) (names [picture.Classes]*string) {
	data, pair := &solved.Scene.Data, solved.ShownPair()
	switch {
	case data.Planar():
		for class := range data.Classes {
			if slices.Contains(data.Labels, class) {
				names[class] = &data.Classes[class]
			}
		}
	case pair != nil:
		for side, class := range plot.Shapes(data, pair.Classes) {
			names[class] = &pair.Classes[side]
		}
	}
	return names
}
