package modelfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/metricmargin/metricmargin/core/dataset"
	"github.com/metricmargin/metricmargin/core/message"
)

// saved lists models of format 1. Every release must read these files as they are.
var saved = map[string]struct{ points, labels string }{
	"line":    {"0,0\n9,9\n", "a b"},
	"hilbert": {"y,x\n0,0\n4,400\n8,0\n", "a b c"},
	"banach":  {"0,2\n4,3.5\n", "a b"},
	"nearest": {"1:0.1\n1:3 2:3 7:0.5\n", "-1 +1"},
	"strings": {"cot\ndug\n", "c d"},
	"matrix":  {"1,1,4,4\n4,4,1,1\n", "A B"},
}

func savedText(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", "format1", name+".json"))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func predictText(t *testing.T, m *Model, points string) ([]string, error) {
	t.Helper()
	d, err := dataset.Read(strings.NewReader(points), dataset.Options{Like: &m.Layout, Unlabelled: true})
	if err != nil {
		return nil, err
	}
	return m.Predict(t.Context(), d, nil)
}

func TestModelsOfFormat1PredictAndSurviveSaving(t *testing.T) {
	for name, c := range saved {
		m, err := Decode(strings.NewReader(savedText(t, name)))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		path := filepath.Join(t.TempDir(), "model.json")
		if err := m.Save(path); err != nil {
			t.Fatal(err)
		}
		again, err := Load(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, model := range []*Model{m, again} {
			if got, err := predictText(t, model, c.points); !slices.Equal(got, strings.Fields(c.labels)) {
				t.Errorf("%s: got %v, %v; want %s", name, got, err, c.labels)
			}
		}
	}
}

func TestFaultyModelsAreRefused(t *testing.T) {
	for _, c := range []struct{ model, old, new, code string }{
		{"line", `"version":1`, `"version":2`, "version"},
		{"line", Format, "other", "format"},
		{"line", "}\n", "", "cut"},
		{"line", "}\n", "}{}", "damaged"},
		{"line", `"w":[`, `"w":[1,`, "damaged"},
		{"line", `"machine":"line"`, `"machine":"tree"`, "damaged"},
		{"line", `"positions":[0,1]`, `"positions":[0,9]`, "damaged"},
		{"line", `"w":[0.5`, `"w":[null`, "missing"},
		{"banach", `"coef":[`, `"coef":[1,`, "damaged"},
		{"banach", `"points":[[`, `"points":[[1,`, "damaged"},
		{"banach", `"kind":"vectors"`, `"kind":"strings"`, "damaged"},
		{"hilbert", `"scale":[`, `"scale":[-`, "damaged"},
		{"matrix", `"index":`, `"index":9`, "damaged"},
		{"strings", `"models":[`, `"models":[null,`, "missing"},
	} {
		_, err := Decode(strings.NewReader(strings.Replace(savedText(t, c.model), c.old, c.new, 1)))
		if m, ok := errors.AsType[*message.Message](err); !ok || m.Code != "modelfile."+c.code {
			t.Errorf("%s with %s: got %v, want modelfile.%s", c.model, c.new, err, c.code)
		}
	}
}

// withoutEach calls visit with the model's text less each of its members in turn, and with that member null.
func withoutEach(t *testing.T, text []byte, visit func(name, text string)) {
	var model any
	if err := json.Unmarshal(text, &model); err != nil {
		t.Fatal(err)
	}
	show := func(name string) {
		text, _ := json.Marshal(model)
		visit(name, string(text))
	}
	var walk func(node any)
	walk = func(node any) {
		list, _ := node.([]any)
		for _, item := range list {
			walk(item)
		}
		object, _ := node.(map[string]any)
		for name, value := range maps.Clone(object) {
			delete(object, name)
			show(name)
			object[name] = nil
			show(name)
			object[name] = value
			walk(value)
		}
	}
	walk(model)
}

func TestAModelWithAnyPartMissingIsRefused(t *testing.T) {
	for name := range saved {
		old := savedText(t, name)
		m, err := Decode(strings.NewReader(old))
		if err != nil {
			t.Fatal(err)
		}
		text, _ := m.Encode()
		withoutEach(t, text, func(part, text string) {
			if _, err := Decode(strings.NewReader(text)); (err == nil) != !strings.Contains(text, `"parts":`) {
				t.Errorf("%s without %s: %v", name, part, err)
			}
		})
		// A file that does not list its parts is held to those that every model has.
		optional := strings.Fields("metric params a gamma power scaling sparse columns label label_name classes")
		withoutEach(t, []byte(old), func(part, text string) {
			if _, err := Decode(strings.NewReader(text)); err == nil && (!slices.Contains(optional, part) || !strings.Contains(text, `"metric":{`)) {
				t.Errorf("%s opened without %s", name, part)
			}
		})
	}
}

func TestAPointWithoutADistanceGetsNoLabel(t *testing.T) {
	for _, c := range []struct{ model, old, new, points string }{
		{"strings", `"edit"`, `"hamming"`, "cot\nlonger\n"},
		{"hilbert", `"gaussian"`, `"l1"`, "0,0\n1e200,1e200\n"},
	} {
		m, err := Decode(strings.NewReader(strings.Replace(savedText(t, c.model), c.old, c.new, 1)))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := predictText(t, m, c.points); err == nil || !strings.Contains(err.Error(), "line 2") {
			t.Errorf("%s: got %v, %v", c.model, got, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for name, c := range saved {
		f.Add(savedText(f, name), c.points)
	}
	f.Fuzz(func(t *testing.T, text, points string) {
		m, err := Decode(strings.NewReader(text))
		if err != nil {
			return
		}
		first, _ := predictText(t, m, points)
		encoded, err := m.Encode()
		if err != nil {
			t.Fatal(err)
		}
		if m, err = Decode(bytes.NewReader(encoded)); err != nil {
			t.Fatal(err)
		}
		if second, _ := predictText(t, m, points); !slices.Equal(first, second) {
			t.Errorf("%v became %v", first, second)
		}
	})
}
