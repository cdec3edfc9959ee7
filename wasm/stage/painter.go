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
)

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
		var shader string
		var options ebiten.DrawTrianglesShaderOptions
		switch l := layer.(type) {
		case *picture.Raster:
			shader, p.quads = "raster", mesh.Raster(p.quads[:0], l, scale)
			options.Images[0] = p.upload(rasters, l)
			rasters++
		case *picture.Area:
			shader, p.quads = "area", mesh.Area(p.quads[:0], l, scale)
			options.Uniforms = map[string]any{"Color": premultiplied(l.Color)}
		case *picture.Lines:
			shader, p.quads = "lines", mesh.Lines(p.quads[:0], l, scale)
			options.Uniforms = map[string]any{"Color": premultiplied(l.Color), "HalfWidth": l.Width * scale / 2}
		case *picture.Marks:
			shader, p.quads = "marks", mesh.Marks(p.quads[:0], l, scale)
			options.Uniforms = markUniforms(l, scale)
		}
		p.drawQuads(screen, p.shaders[shader], &options)
	}
}

func (p *painter) drawQuads(screen ebiten.FinalScreen, shader *ebiten.Shader, options *ebiten.DrawTrianglesShaderOptions) {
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
		screen.DrawTrianglesShader(p.vertices, p.indices[:6*len(batch)], shader, options)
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

func markUniforms(marks *picture.Marks, scale float32) map[string]any {
	outline := marks.Shape.Outline()
	corners := make([]float32, 2*maxCorners)
	if len(outline) > 0 {
		for i, corner := range slices.Concat(outline, outline[:1]) {
			corners[2*i], corners[2*i+1] = corner.X, corner.Y
		}
	}
	return map[string]any{
		"Fill": premultiplied(marks.Fill), "Stroke": premultiplied(marks.Stroke),
		"HalfWidth": marks.Width * scale / 2, "Sides": len(outline), "Corners": corners,
	}
}

func premultiplied(c picture.Color) []float32 {
	r, g, b, a := c.RGBA()
	return []float32{float32(r) / 0xffff, float32(g) / 0xffff, float32(b) / 0xffff, float32(a) / 0xffff}
}
