package scene

import (
	"reflect"
	"strings"
	"testing"
)

func TestParseFillsInWhatIsLeftOut(t *testing.T) {
	s, err := Parse([]byte("\ufeff{\"version\": 1,\r\n\"data\": {\"points\": [[100, 0], [104, 2]], \"labels\": [0, 1]}}"))
	if err != nil {
		t.Fatal(err)
	}
	want := New()
	want.Data.Points, want.Data.Labels, want.View = [][]float64{{100, 0}, {104, 2}}, []int{0, 1}, View{102, 1, 4.88, 2.68}
	if !reflect.DeepEqual(s, want) {
		t.Errorf("got %+v", s)
	}
	if s, err = Parse([]byte(`{"version":1,"preset":{"name":"xor","size":12}}`)); err != nil || len(s.Data.Points) != 12 {
		t.Errorf("a preset gave %+v, %v", s, err)
	}
}

func TestParseNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		`{"version": 1, "note": "\",null", "data": {"points": [[1,` + "\n" + ` null]], "labels": [0]}}`: "null, on line 2",
		`{"version": 1.0}`:                                             "“version” has the wrong kind of value (number 1.0)",
		"x,y\n1,2":                                                     "line 1",
		"{\n\"version\": 1,\n\"da":                                     "line 3",
		`{"points": []}`:                                               "no “version”",
		`{"version": 2, "data": 5}`:                                    "format 2",
		`{"version": 1, "machine": "svm"}`:                             "“machine”",
		`{"version": 1, "snap": "yes"}`:                                "“snap”",
		`{"version": 1, "view": {"width": 1}}`:                         "“view”",
		`{"version": 1, "placed": [[1]]}`:                              "“placed”",
		`{"version": 1, "data": {"points": [[1, 2]]}}`:                 "1 points but 0 labels",
		`{"version": 1, "data": {"matrix": [[0, 1]], "labels": [0]}}`:  "“matrix”",
		`{"version": 1, "data": {"classes": ["a", "a"]}}`:              "“classes”",
		`{"version": 1, "note": "` + strings.Repeat("é", 10001) + `"}`: "the limit is 10000",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %s", text, err, want)
		}
	}
}

func TestWithoutRemovesRowsAndColumnsOfAMatrix(t *testing.T) {
	d := Data{Matrix: [][]float64{{0, 1, 2}, {1, 0, 3}, {2, 3, 0}}, Labels: []int{0, 1, 1}, Names: []string{"a", "b", "c"}}
	want := Data{Matrix: [][]float64{{0, 2}, {2, 0}}, Labels: []int{0, 1}, Names: []string{"a", "c"}}
	if got := d.Without([]int{1}); !reflect.DeepEqual(got, want) || len(d.Matrix[0]) != 3 {
		t.Errorf("got %+v from %+v", got, d)
	}
}
