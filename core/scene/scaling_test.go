package scene

import (
	"bytes"
	"math"
	"os"
	"reflect"
	"testing"

	"github.com/metricmargin/metricmargin/core/dataset"
)

func standardise(s *Scene) {
	scaling := dataset.Standardisation(s.Data.Points)
	scaling.Apply(s.Data.Points)
	s.Data.Scaling = (*Scaling)(scaling)
}

func TestStandardisedPointsTakeNoMoreRoomInALink(t *testing.T) {
	s := clicked(800, 40)
	raw := roundTrip(t, s)
	standardise(s)
	s.Data.Points[7] = []float64{0.25, math.Pi} // moved on the stage, so no raw decimal
	if scaled := roundTrip(t, s); len(scaled) > len(raw)+200 {
		t.Errorf("the link grew from %d to %d characters", len(raw), len(scaled))
	}
}

func TestRawPointsWithoutTheirScalingAreRefused(t *testing.T) {
	for _, scaling := range []string{"", `,"scaling":{"mean":[1],"scale":[2]}`, `,"scaling":{"mean":[1,1],"scale":[0,0]}`} {
		link := forged(t, `{"version":1,"data":{"labels":[0,1]`+scaling+`}}`, 0, 2, 0, 2, 4, 0, 4, 6)
		if s, err := DecodeLink(link); code(err) == "" {
			t.Errorf("%s: got %+v, %v", scaling, s, err)
		}
	}
}

func TestSavedPenguinsGetTheirScalingBack(t *testing.T) {
	link, err := os.ReadFile("testdata/format1/penguins.link")
	if err != nil {
		t.Fatal(err)
	}
	saved, err := DecodeLink(string(link))
	if err != nil {
		t.Fatal(err)
	}
	file, err := os.ReadFile("../../assets/data/penguins.csv")
	if err != nil {
		t.Fatal(err)
	}
	table, err := dataset.Read(bytes.NewReader(file), dataset.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if len(saved.Data.Points) != 342 || saved.Data.Scaling == nil {
		t.Fatalf("got %d points and the scaling %v", len(saved.Data.Points), saved.Data.Scaling)
	}
	(*dataset.Scaling)(saved.Data.Scaling).Apply(table.Vectors)
	for i, row := range table.Vectors {
		for k, z := range row {
			if got := saved.Data.Points[i][k]; got != math.Round(1000*z)/1000 {
				t.Fatalf("penguin %d has %v in column %d, but its measurement scales to %v", i, got, k, z)
			}
		}
	}
	bare := *saved
	bare.Data.Scaling = nil
	text, _ := bare.Marshal()
	if parsed, err := Parse(text); err != nil || !reflect.DeepEqual(parsed, saved) {
		t.Errorf("the scene file differs from the link: %v", err)
	}
}
