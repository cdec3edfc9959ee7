//go:build js && wasm

package main

import (
	"embed"
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/metricmargin/metricmargin/core/picture"
	"github.com/metricmargin/metricmargin/wasm/stage/internal/mesh"
)

//go:embed shaders
var shaderSources embed.FS

const (
	quadsPerCall = 1 << 14 // indices have 16 bits
	maxCorners   = 13      // the length of Corners in marks.kage
	deepInside   = -1e6
)

type uniforms = map[string]any

// painter draws each layer in one batch, and keeps its buffers between frames.
type painter struct {
	shaders  map[string]*ebiten.Shader
	textures []*ebiten.Image // one for each raster of a picture
	quads    []mesh.Quad
	vertices []ebiten.Vertex
	indices  []uint16
}

func newPainter() (*painter, error) {
	p := &painter{shaders: map[string]*ebiten.Shader{}}
	for _, name := range []string{"area", "lines", "marks", "raster"} {
		source, err := shaderSources.ReadFile("shaders/" + name + ".kage")
		if err != nil {
			return nil, err
		}
		if p.shaders[name], err = ebiten.NewShader(source); err != nil {
			return nil, err
		}
	}
	for quad := range uint16(quadsPerCall) {
		i := 4 * quad
		p.indices = append(p.indices, i, i+1, i+2, i, i+2, i+3)
	}
	return p, nil
}

func (p *painter) paint(screen ebiten.FinalScreen, pic *picture.Picture, scale float32) {
	screen.Fill(pic.Background)
	rasters := 0
	for _, layer := range pic.Layers {
		switch l := layer.(type) {
		case *picture.Raster:
			p.quads = mesh.Raster(p.quads[:0], l, scale)
			p.draw(screen, "raster", p.upload(rasters, l), nil)
			rasters++
		case *picture.Area:
			p.quads = mesh.Area(p.quads[:0], l, scale)
			p.draw(screen, "area", nil, uniforms{"Color": premultiplied(l.Color)})
		case *picture.Lines:
			p.quads = mesh.Lines(p.quads[:0], l, scale)
			p.draw(screen, "lines", nil, uniforms{"Color": premultiplied(l.Color), "HalfWidth": l.Width * scale / 2})
		case *picture.Marks:
			// As in SVG, every outline lies above every fill.
			p.quads = mesh.Marks(p.quads[:0], l, scale)
			half := l.Width * scale / 2
			p.drawMarks(screen, l.Shape, l.Fill, deepInside, 0)
			p.drawMarks(screen, l.Shape, l.Stroke, -half, half)
		}
	}
}

// drawMarks paints the band between two signed distances from the shape's edge.
func (p *painter) drawMarks(screen ebiten.FinalScreen, shape picture.Shape, color picture.Color, inner, outer float32) {
	if color.A == 0 || inner == outer {
		return
	}
	outline := shape.Outline()
	corners := make([]float32, 2*maxCorners)
	if len(outline) > 0 {
		for i, corner := range slices.Concat(outline, outline[:1]) {
			corners[2*i], corners[2*i+1] = corner.X, corner.Y
		}
	}
	p.draw(screen, "marks", nil, uniforms{
		"Color": premultiplied(color), "Band": []float32{inner, outer}, "Sides": len(outline), "Corners": corners,
	})
}

// draw shades the current quads.
func (p *painter) draw(screen ebiten.FinalScreen, shader string, texture *ebiten.Image, values uniforms) {
	options := &ebiten.DrawTrianglesShaderOptions{Uniforms: values, Images: [4]*ebiten.Image{texture}}
	for batch := range slices.Chunk(p.quads, quadsPerCall) {
		p.vertices = p.vertices[:0]
		for i := range batch {
			for _, v := range &batch[i] {
				p.vertices = append(p.vertices, ebiten.Vertex{
					DstX: v.At.X, DstY: v.At.Y, SrcX: v.Local.X, SrcY: v.Local.Y, ColorR: v.Size,
					Custom0: v.Extra[0], Custom1: v.Extra[1], Custom2: v.Extra[2], Custom3: v.Extra[3],
				})
			}
		}
		screen.DrawTrianglesShader(p.vertices, p.indices[:6*len(batch)], p.shaders[shader], options)
	}
}

// upload copies the raster as it is; its shader multiplies by alpha.
func (p *painter) upload(slot int, raster *picture.Raster) *ebiten.Image {
	bounds := image.Rect(0, 0, raster.Columns, raster.Rows)
	if slot == len(p.textures) {
		p.textures = append(p.textures, nil)
	}
	if old := p.textures[slot]; old == nil || old.Bounds() != bounds {
		if old != nil {
			old.Deallocate()
		}
		p.textures[slot] = ebiten.NewImageWithOptions(bounds, &ebiten.NewImageOptions{Unmanaged: true})
	}
	p.textures[slot].WritePixels(raster.Pixels)
	return p.textures[slot]
}

func premultiplied(c picture.Color) []float32 {
	r, g, b, a := c.RGBA()
	return []float32{float32(r) / 0xffff, float32(g) / 0xffff, float32(b) / 0xffff, float32(a) / 0xffff}
}
