package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/pflag"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/metricmargin/metricmargin/core/dataset"
)

// inputFlags say how to read a file of points.
type inputFlags struct {
	dataset.Options
	labelsPath, encoding string
}

func (f *inputFlags) addFormat(flags *pflag.FlagSet) {
	flags.StringSliceVar(&f.Columns, "columns", nil, "use the columns `A,B`: names, numbers from 1, or ranges such as 2-5 (default: all with numbers)")
	flags.StringVar(&f.Label, "label", "", "take the labels from `COLUMN`, a name or a number (default: the one that holds classes, or the last)")
	flags.StringVar(&f.Separator, "separator", "", "split rows at `SEP`: comma, semicolon, tab, space or one character (default: detected)")
	flags.StringVar(&f.Decimal, "decimal", "", "the decimal `MARK`: point or comma (default: detected)")
	flags.StringVar(&f.Header, "header", "", "whether a row names the columns, `yes|no` (default: detected)")
	flags.StringVar(&f.encoding, "encoding", "", "the `NAME` of an encoding other than UTF-8, such as windows-1252 or gbk")
}

func (f *inputFlags) add(flags *pflag.FlagSet) {
	flags.StringVar(&f.labelsPath, "labels", "", "take the labels from `FILE`, in order or beside the points' names")
	flags.StringSliceVar(&f.Classes, "classes", nil, "keep only the classes `A,B`")
	f.addFormat(flags)
}

// like returns the flags for a further file, whose columns follow from an earlier one's.
func (f inputFlags) like(layout *dataset.Layout) inputFlags {
	f.Like, f.Columns, f.Label, f.labelsPath = layout, nil, "", ""
	return f
}

func displayName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

// open also returns the file's size, or 0 if that is unknown.
func (c *console) open(path string) (io.ReadCloser, int, error) {
	if path == "-" {
		if c.inUsed {
			return nil, 0, errors.New("standard input can stand for only one file")
		}
		c.inUsed = true
		return io.NopCloser(c.in), 0, c.checkInput(path, c.in)
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, 0, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	if info.IsDir() {
		return nil, 0, fmt.Errorf("%s is a folder, not a file", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, 0, err
	}
	if err := c.checkInput(path, f); err != nil {
		return nil, 0, errors.Join(err, f.Close())
	}
	return f, int(info.Size()), nil
}

func (f *inputFlags) decoded(r io.Reader) (io.Reader, error) {
	if f.encoding == "" {
		return r, nil
	}
	encoding, err := htmlindex.Get(f.encoding)
	if err != nil {
		return nil, fmt.Errorf("--encoding %q is unknown; try windows-1252, gbk, shift_jis or utf-16le", f.encoding)
	}
	return encoding.NewDecoder().Reader(r), nil
}

// parse runs read on the text of a file, and names the file in its errors.
func parse[T any](ctx context.Context, c *console, path string, f inputFlags, read func(io.Reader) (T, error)) (result T, err error) {
	file, size, err := c.open(path)
	if err != nil {
		return result, err
	}
	defer file.Close()
	err = c.during("Reading", func(report progress) error {
		text, err := f.decoded(&countingReader{from: file, size: size, report: report})
		if err != nil {
			return err
		}
		if result, err = read(text); err != nil {
			return fmt.Errorf("%s: %w", displayName(path), err)
		}
		return ctx.Err()
	})
	return result, err
}

// read reads a file of points, and says what it held.
func (c *console) read(ctx context.Context, path string, f inputFlags) (*dataset.Dataset, error) {
	if f.labelsPath != "" {
		labels, _, err := c.open(f.labelsPath)
		if err != nil {
			return nil, err
		}
		defer labels.Close()
		if f.Labels, err = f.decoded(labels); err != nil {
			return nil, err
		}
	}
	d, err := parse(ctx, c, path, f, func(r io.Reader) (*dataset.Dataset, error) { return dataset.Read(r, f.Options) })
	if err != nil {
		return nil, err
	}
	c.say("%s", displayName(path))
	for _, m := range d.Report.Messages() {
		c.say("  %s", m.Text)
	}
	return d, nil
}

type countingReader struct {
	from       io.Reader
	read, size int
	report     progress
}

func (r *countingReader) Read(p []byte) (int, error) {
	n, err := r.from.Read(p)
	r.read += n
	r.report(r.read, r.size)
	return n, err
}
