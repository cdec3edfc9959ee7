package dataset

import (
	"slices"

	"github.com/metricmargin/metricmargin/core/internal/vec"
	"github.com/metricmargin/metricmargin/core/message"
)

// followLayout finds the columns that an earlier file had: by name where both
// files have names, and else by place.
func (t *table) followLayout(r *roles, o Options) error {
	like := o.Like
	points, label, err := t.matchNames(like)
	if err != nil && len(r.points) == 0 {
		return err
	}
	if points == nil {
		points, label = t.matchPlaces(like, r.label)
	}
	if len(r.points) == 0 {
		r.points = points
	}
	if len(r.points) != len(like.Positions) {
		return errOtherWidth(len(like.Positions), t.usedWidth())
	}
	if r.label < 0 && o.Labels == nil && !slices.Contains(r.points, label) {
		r.label = label
	}
	if r.label < 0 && o.Labels == nil && !o.Unlabelled {
		r.label, err = t.guessLabel(t.free(*r), true, o)
		return err
	}
	return nil
}

// matchNames returns nil if the files have no name in common.
func (t *table) matchNames(like *Layout) (points []int, label int, err error) {
	if t.header == nil {
		return nil, -1, nil
	}
	places := make(map[string]int, t.width)
	for j := range t.width {
		places[fold(t.name(j))], places[t.name(j)] = j, j
	}
	for i, name := range like.Columns {
		j, found := places[name]
		if !found {
			j, found = places[fold(name)]
		}
		if p := like.Positions[i]; p < t.width && t.name(p) == name {
			j = p // tells apart columns of one name
		}
		if found {
			points = append(points, j)
		} else if err == nil {
			_, err = findNamed(t.header, t.width, name)
		}
	}
	if points == nil {
		return nil, -1, nil
	}
	if j, found := places[fold(like.LabelName)]; found {
		return points, j, err
	}
	return points, -1, err
}

func (t *table) matchPlaces(like *Layout, chosenLabel int) (points []int, label int) {
	width, want := t.usedWidth(), len(like.Positions)
	free := filter(vec.Indices(width), func(j int) bool { return !t.isIndex(j) && j != chosenLabel })
	switch {
	case width == like.Width && (chosenLabel < 0 || chosenLabel == like.Label-1) && !slices.ContainsFunc(like.Positions, t.isIndex):
		return like.Positions, like.Label - 1
	case width == like.Width-1 && len(free) == width && like.Label > 0 && (width != want+1 || t.isNumeric(width-1)):
		// The earlier file without its labels, unless it may as well be the points with theirs.
		if width == want+1 {
			return nil, -1
		}
		for _, j := range like.Positions {
			if j >= like.Label {
				j--
			}
			points = append(points, j)
		}
		return points, -1
	case len(free) == want:
		return free, -1
	case len(free) == want+1 && chosenLabel < 0 && like.Label == 1:
		return free[1:], free[0]
	case len(free) == want+1 && chosenLabel < 0 && !t.columns[free[want]].fractional:
		return free[:want], free[want]
	}
	return nil, -1
}

func errOtherWidth(want, found int) error {
	return message.New("dataset.other_width", "The points need {want} columns, but this file has {found}. Choose the columns to use (--columns).", "want", want, "found", found)
}
