package mesh

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/metricmargin/metricmargin/core/picture"
)

func TestAreaCoversEachInsidePixelOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		// Random rings are concave, and cross themselves and each other.
		rings := make([][]picture.Point, 2)
		for i := range rings {
			for range 3 + random.IntN(6) {
				rings[i] = append(rings[i], point(100*random.Float32(), 100*random.Float32()))
			}
		}
		quads := Area(nil, &picture.Area{Rings: rings}, 1)
		for range 300 {
			p := point(float32(random.IntN(100))+0.5, float32(random.IntN(100))+0.5)
			want, clearance := evenOdd(rings, p)
			if got := covering(quads, p); clearance > widestRamp && got != want {
				t.Fatalf("%v is covered %d times, want %d, by %v", p, got, want, rings)
			}
		}
	}
}

// evenOdd casts a ray, and also returns the horizontal distance to the nearest edge.
func evenOdd(rings [][]picture.Point, p picture.Point) (inside int, clearance float32) {
	clearance = math.MaxFloat32
	for _, ring := range rings {
		for i, a := range ring {
			if b := ring[(i+1)%len(ring)]; (a.Y <= p.Y) != (b.Y <= p.Y) {
				gap := a.X + (p.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) - p.X
				clearance = min(clearance, max(gap, -gap))
				if gap > 0 {
					inside ^= 1
				}
			}
		}
	}
	return inside, clearance
}

func covering(quads []Quad, p picture.Point) (count int) {
	for _, q := range quads {
		inside, _ := evenOdd([][]picture.Point{{q[0].At, q[1].At, q[2].At, q[3].At}}, p)
		count += inside
	}
	return count
}

func TestSegmentsKnowTheirNeighbours(t *testing.T) {
	square := []picture.Point{point(0, 0), point(0, 5), point(0, 5), point(5, 5), point(5, 0), point(0, 0)}
	stroke := []picture.Point{point(20, 0), point(23, 4)}
	quads := Lines(nil, &picture.Lines{Paths: [][]picture.Point{square, stroke}, Width: 1}, 2)
	if len(quads) != 5 {
		t.Fatalf("got %d quads, want one for each segment of some length", len(quads))
	}
	for i, quad := range quads {
		want := [4]float32{0, -10, 10, -10}
		if i == 4 {
			want = [4]float32{alone, alone, alone, alone}
		}
		if quad[0].Size != 10 || quad[0].Extra != want {
			t.Errorf("segment %d has length %v and neighbours %v, want 10 and %v", i, quad[0].Size, quad[0].Extra, want)
		}
	}
}
