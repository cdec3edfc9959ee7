package mesh

import "github.com/metricmargin/metricmargin/core/picture"

// alone stands in Extra for a neighbour that a segment does not have.
const alone = 1e9

// Lines appends a rectangle for each segment, in a frame where the segment runs from the
// origin to (Size, 0). Extra holds, in that frame, the far ends of the segments before and
// after it. The shader leaves a pixel to the nearest of the three, so that a translucent
// line is no darker at its joints.
func Lines(quads []Quad, lines *picture.Lines, scale float32) []Quad {
	half := lines.Width*scale/2 + fringe
	var run []picture.Point
	for a, b := range lines.Segments() {
		a, b = scaled(a, scale), scaled(b, scale)
		if len(run) == 0 || run[len(run)-1] != a {
			quads = polyline(quads, run, half)
			run = append(run[:0], a)
		}
		if a != b {
			run = append(run, b)
		}
	}
	return polyline(quads, run, half)
}

func polyline(quads []Quad, run []picture.Point, half float32) []Quad {
	last := len(run) - 1
	closed := last > 2 && run[0] == run[last]
	for i := range last {
		a, b := run[i], run[i+1]
		size := length(b.X-a.X, b.Y-a.Y)
		cos, sin := (b.X-a.X)/size, (b.Y-a.Y)/size
		local := func(p picture.Point) picture.Point {
			dx, dy := p.X-a.X, p.Y-a.Y
			return point(dx*cos+dy*sin, dy*cos-dx*sin)
		}
		neighbour := func(j int) (x, y float32) {
			if closed {
				j = (j + last) % last
			} else if j < 0 || j > last {
				return alone, alone
			}
			far := local(run[j])
			return far.X, far.Y
		}
		var extra [4]float32
		extra[0], extra[1] = neighbour(i - 1)
		extra[2], extra[3] = neighbour(i + 2)
		var quad Quad
		for k, corner := range rectangle(-half, size+half, half) {
			at := point(round(a.X+corner.X*cos-corner.Y*sin), round(a.Y+corner.X*sin+corner.Y*cos))
			quad[k] = Vertex{At: at, Local: local(at), Size: size, Extra: extra}
		}
		quads = append(quads, quad)
	}
	return quads
}
