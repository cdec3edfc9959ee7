package dataset

import (
	"bytes"
	"slices"

	"github.com/metricmargin/metricmargin/core/message"
)

// signatureBytes reaches the names of the first few entries of a ZIP archive.
const signatureBytes = 16 << 10

// checkSignature refuses a workbook or an archive, given the first bytes of a file.
func checkSignature(start []byte) error {
	begins := func(signature string) bool { return bytes.HasPrefix(start, []byte(signature)) }
	holds := func(entry string) bool { return bytes.Contains(start, []byte(entry)) }
	const zip, compoundFile, tarOffset = "PK\x03\x04", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", 257
	// A workbook of Excel, OpenDocument or Numbers is a ZIP archive with such an entry. Excel's older ones are compound files.
	entries := []string{"xl/workbook", "xl/worksheets/", "xl/_rels/", "xl/theme/", "xl/drawings/", "opendocument.spreadsheet", "Index/Document.iwa", "Index/Tables/"}
	// ZIP, gzip, xz, Zstandard, 7-Zip and RAR. The signatures of bzip2 and tar could be text, and need more.
	archives := []string{zip, "\x1f\x8b", "\xfd7zXZ\x00", "\x28\xb5\x2f\xfd", "7z\xbc\xaf\x27\x1c", "Rar!\x1a\x07"}
	switch {
	case begins(compoundFile) || begins(zip) && slices.ContainsFunc(entries, holds):
		return message.New("dataset.spreadsheet", "This is a spreadsheet file: save the sheet as CSV, or copy its cells and paste them.")
	case slices.ContainsFunc(archives, begins) || begins("BZh") && holds("1AY&SY") || holds("\x00") && bytes.Index(start, []byte("ustar")) == tarOffset:
		return message.New("dataset.archive", "This is an archive or a compressed file: unpack it, and use the file of data inside.")
	}
	return nil
}
