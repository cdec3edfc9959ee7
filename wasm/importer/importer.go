// Package importer holds the page's operations on files of points. It stands apart
// from package facade so that the first download does not link the readers.
package importer

import (
	"bytes"
	"errors"
	"strings"
	"unicode"

	"github.com/metricmargin/metricmargin/core/dataset"
	"github.com/metricmargin/metricmargin/core/message"
	"github.com/metricmargin/metricmargin/core/scene"
	"github.com/metricmargin/metricmargin/core/scene/scenedata"
	"github.com/metricmargin/metricmargin/wasm/facade"
)

// AddTo adds the operations to t, and returns it.
func AddTo(t facade.Table) facade.Table {
	t["previewFile"] = facade.Op(previewFile)
	t["importFile"] = facade.Op(importFile)
	t["exportPoints"] = facade.Op(exportPoints)
	return t
}

const (
	previewRows = 6
	maxBytes    = 64 << 20
)

// fileArgs say how to read the call's bytes.
type fileArgs struct {
	Options     dataset.Options `json:"options"`
	Labels      *string         `json:"labels"` // the text of a file of labels
	Standardise bool            `json:"standardise"`
}

func (a fileArgs) options() dataset.Options {
	limits := dataset.DefaultLimits()
	limits.Rows, limits.Matrix, limits.Cells = scene.MaxPoints, scene.MaxMatrix, scene.MaxNumbers
	limits.Classes, limits.String, limits.Bytes = scene.MaxClasses, scene.MaxText, maxBytes
	a.Options.Limits = &limits
	if a.Labels != nil {
		a.Options.Labels = strings.NewReader(*a.Labels)
	}
	return a.Options
}

func read(c *facade.Call, args fileArgs) (*dataset.Dataset, scene.Data, error) {
	d, err := dataset.Read(bytes.NewReader(c.Bytes), args.options())
	if err != nil {
		return nil, scene.Data{}, err
	}
	var scaling *dataset.Scaling
	if args.Standardise && d.Vectors != nil {
		scaling = dataset.Standardisation(d.Vectors)
		scaling.Apply(d.Vectors)
	}
	data := scenedata.From(d, scaling)
	return d, data, data.Validate()
}

func importFile(c *facade.Call, args fileArgs) (scene.Data, error) {
	_, data, err := read(c, args)
	return data, err
}

// preview is the top of a file, with what was read from it or why nothing was.
type preview struct {
	dataset.Preview
	Layout  *dataset.Layout    `json:"layout,omitempty"`
	Report  []*message.Message `json:"report,omitempty"`
	Problem *message.Message   `json:"problem,omitempty"`
	// Classes are those to choose from, if the problem asks for that.
	Classes []string `json:"classes,omitempty"`
}

func previewFile(c *facade.Call, args fileArgs) (preview, error) {
	var p preview
	// A file that is no text just has no rows to show, and reading it says why.
	p.Preview, _ = dataset.Peek(bytes.NewReader(c.Bytes), args.options(), previewRows)
	d, _, err := read(c, args)
	if err == nil {
		p.Layout, p.Report = &d.Layout, d.Report.Messages()
		if advice := d.ScaleAdvice(); advice != nil {
			p.Report = append(p.Report, advice)
		}
	} else if problem, ok := errors.AsType[*message.Message](err); ok {
		p.Problem, err = problem, nil
		if strings.Contains(problem.Text, "--classes") {
			p.Classes = allClasses(c, args)
		}
	}
	return p, err
}

// allClasses reads the labels without the checks that a fit needs. It is nil if they are too many to choose from.
func allClasses(c *facade.Call, args fileArgs) []string {
	const most = 200
	o := args.options()
	o.Unlabelled, o.Classes = true, nil
	if d, err := dataset.Read(bytes.NewReader(c.Bytes), o); err == nil && len(d.Layout.Classes) <= most {
		return d.Layout.Classes
	}
	return nil
}

type file struct {
	Bytes     facade.Attachment `json:"bytes"`
	Type      string            `json:"type"`
	Extension string            `json:"extension"`
}

func exportPoints(c *facade.Call, _ struct{}) (file, error) {
	var text bytes.Buffer
	err := dataset.WriteCSV(&text, scenedata.Unscaled(&c.Scene.Data))
	content := text.Bytes()
	// Without a byte-order mark, Excel garbles whatever is not ASCII.
	if bytes.ContainsFunc(content, func(r rune) bool { return r > unicode.MaxASCII }) {
		content = append([]byte("\ufeff"), content...)
	}
	return file{c.AttachBytes(content), "text/csv", "csv"}, err
}
