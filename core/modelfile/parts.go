package modelfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/metricmargin/metricmargin/core/message"
)

// skipped stands for a member whose value does not matter.
type skipped struct{}

func (*skipped) UnmarshalJSON([]byte) error { return nil }

type members map[string]skipped

func (m members) lacks(path string, required ...string) error {
	for _, name := range required {
		if _, given := m[name]; !given {
			return missing(path + name)
		}
	}
	return nil
}

// checkNulls refuses a null, which decoding would take for 0, and names the member that it follows.
func checkNulls(text []byte) error {
	if !bytes.Contains(text, []byte("null")) {
		return nil
	}
	name := ""
	for tokens := json.NewDecoder(bytes.NewReader(text)); ; {
		token, err := tokens.Token()
		if err != nil {
			return nil //nolint:nilerr // the text is valid JSON, so this is its end
		}
		if token == nil {
			return missing(name)
		}
		if word, ok := token.(string); ok {
			name = word
		}
	}
}

// checkParts refuses a file that lacks a member which every model has, or one that it lists itself.
func (f *file) checkParts(text []byte) error {
	type classifier struct{ Models []members }
	var outline struct {
		Metric, Layout           members
		Vectors, Strings, Matrix classifier
	}
	var rows struct {
		Matrix struct{ Models []struct{ Points []members } }
	}
	err := json.Unmarshal(text, &outline)
	if err == nil && f.Matrix != nil {
		err = json.Unmarshal(text, &rows)
	}
	has, partsErr := f.optionalParts()
	if err = cmp.Or(err, partsErr); err != nil {
		return damaged(err.Error())
	}
	if outline.Metric == nil {
		return missing("metric")
	}
	err = cmp.Or(checkNulls(text), outline.Layout.lacks("layout.", "kind", "width", "positions"))
	for _, pair := range slices.Concat(outline.Vectors.Models, outline.Strings.Models, outline.Matrix.Models) {
		err = cmp.Or(err, pair.lacks("models.", "machine", "classes", "bias", "norm"))
	}
	for _, pair := range rows.Matrix.Models {
		for _, point := range pair.Points {
			err = cmp.Or(err, point.lacks("models.points.", "index"))
		}
	}
	for _, part := range f.Parts {
		if err == nil && !slices.Contains(has, part) {
			err = missing(part)
		}
	}
	return err
}

// optionalParts returns the paths of the members outside the classifier, such as metric.params.gamma.
func (m *Model) optionalParts() (parts []string, err error) {
	var walk func(path string, text []byte)
	walk = func(path string, text []byte) {
		var object map[string]json.RawMessage
		if json.Unmarshal(text, &object) != nil {
			parts = append(parts, path[1:])
		}
		for _, name := range slices.Sorted(maps.Keys(object)) {
			walk(path+"."+name, object[name])
		}
	}
	text, err := json.Marshal(Model{Metric: m.Metric, Layout: m.Layout, Scaling: m.Scaling})
	if err == nil {
		walk("", text)
	}
	return parts, err
}

func missing(part string) error {
	return message.New("modelfile.missing", "The model file is damaged: {part} is missing, in whole or in part. Fit the model again.", "part", part)
}
