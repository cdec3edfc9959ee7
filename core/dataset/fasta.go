package dataset

import (
	"slices"
	"strings"

	"github.com/metricmargin/metricmargin/core/message"
)

// isFASTA is true if the first line names a sequence, and the next has none of a table's separators.
func isFASTA(head string) bool {
	top := slices.DeleteFunc(column(sampleOf(head, wholeLines), 0), isFASTAComment)
	return len(top) > 1 && strings.HasPrefix(top[0], ">") && (strings.HasPrefix(top[1], ">") || !strings.ContainsAny(top[1], ",;|\t")) &&
		count(top, func(line string) bool { return !strings.HasPrefix(line, ">") && !strings.ContainsAny(line, ",;|\t") }) > 0
}

func isFASTAComment(line string) bool {
	return strings.HasPrefix(line, ";") || strings.HasPrefix(line, "#") || strings.HasPrefix(line, "```")
}

// readFASTA names each sequence by the first word after its >, or by the whole
// line where first words recur or the file of labels has the whole line.
func readFASTA(src *source, o Options) (*Dataset, error) {
	if !isFASTA(src.head) {
		return nil, nil
	}
	if o.Kind != "" && o.Kind != Strings {
		return nil, errNoNumbers()
	}
	d, limits := &Dataset{Layout: Layout{Kind: Strings, Width: 1, Positions: []int{0}}}, o.limits()
	src.allowLines(int(min(limits.Bytes, 1<<30)))
	for number, text := range src.lines {
		line, err := cleanText(strings.TrimSpace(text), number)
		switch last := d.Len() - 1; {
		case err != nil || isFASTAComment(line):
		case strings.HasPrefix(line, ">"):
			d.Names, d.Strings, d.Lines = append(d.Names, strings.TrimSpace(line[1:])), append(d.Strings, ""), append(d.Lines, number)
			err = limits.checkSize(d.Len(), 1)
		case last >= 0:
			d.Strings[last] += strings.Join(strings.Fields(line), "")
			err = limits.checkString(d.Strings[last], d.Lines[last])
		}
		if err != nil {
			return nil, err
		}
	}
	words := mapped(d.Names, func(name string) string { return record{cells: strings.Fields(name)}.cell(0) })
	if allDistinct(words) && placesIn(column(o.labels, 0), d.Names) == nil {
		d.Names = words
	}
	if o.Labels == nil && !o.Unlabelled {
		return nil, message.New("dataset.fasta_labels", "This is a FASTA file of {count} sequences. Give a file with their labels (--labels).", "count", d.Len())
	}
	return d, nil
}
