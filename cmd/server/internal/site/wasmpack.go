package site

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
)

// smallCode returns compiler flags that keep the first download under 1.5 MB. Code
// outside the inner loops is not inlined (-l). Bounds checks go (-B) from the libraries,
// which do not rely on them, from drawing, and from the solvers, whose every answer is
// certified by code that keeps them. The decoders of links keep them too, since links
// come from strangers. Of several patterns that match, the last one counts.
func smallCode() []string {
	var flags []string
	set := func(value string, patterns ...string) {
		for _, pattern := range patterns {
			flags = append(flags, "-gcflags="+pattern+"="+value)
		}
	}
	set("-l -B", "std")
	set("-B", "math/...", "slices", "cmp", "encoding/binary", "gonum.org/...", "./core/margin/internal/...", "./core/internal/...", "./core/geom")
	set("-l -B", "./core/margin/internal/lp", "./core/margin/internal/plane", "./core/margin/internal/leastnorm", "./core/plot", "./core/picture")
	set("-l", "encoding/json", "encoding/base64", "compress/flate")
	set("-l", "./core/advice", "./core/dataset/...", "./core/formula", "./core/margin", "./core/message",
		"./core/scene", "./core/spectrum", "./wasm/bridge", "./wasm/facade")
	return flags
}

// mergeDataSegments joins the neighbouring data segments of a WebAssembly module.
// Go's linker splits the data at every run of eight zeros, into tens of thousands of
// segments. Their offsets compress so much worse than the zeros that joining them
// saves 110 kB after gzip. Memory starts as zeros, so the program is the same.
//
// A module in any other form than Go's is returned as it is.
func mergeDataSegments(module []byte) []byte {
	const headerSize, dataSection, dataCountSection = 8, 11, 12
	if !bytes.HasPrefix(module, []byte("\x00asm")) {
		return module
	}
	for at := headerSize; at < len(module); {
		size, used := binary.Uvarint(module[at+1:])
		if used <= 0 || size > uint64(len(module)-at-1-used) || module[at] == dataCountSection { //nolint:gosec // not negative
			break
		}
		start, end := at+1+used, at+1+used+int(size) //nolint:gosec // checked above
		if module[at] == dataSection {
			if segments := joined(readSegments(module[start:end])); segments != nil {
				section := writeSegments(segments)
				return slices.Concat(module[:at+1], binary.AppendUvarint(nil, uint64(len(section))), section, module[end:])
			}
		}
		at = end
	}
	return module
}

type segment struct {
	offset uint64
	data   []byte
}

// A segment starts with "active in memory 0" and "i32.const", and its offset is
// followed by "end".
const segmentStart, offsetEnd = "\x00\x41", "\x0b"

// readSegments returns nil for a section that it does not understand.
func readSegments(section []byte) []segment {
	ok := true
	number := func() uint64 {
		n, used := binary.Uvarint(section)
		section, ok = section[max(used, 0):], ok && used > 0
		return n
	}
	skip := func(want string) {
		var found bool
		section, found = bytes.CutPrefix(section, []byte(want))
		ok = ok && found
	}
	var segments []segment
	for range number() {
		skip(segmentStart)
		offset := number() // signed, but Go's are positive, and then the bytes read alike
		skip(offsetEnd)
		size := number()
		if !ok || size > uint64(len(section)) {
			return nil
		}
		segments, section = append(segments, segment{offset, section[:size:size]}), section[size:]
	}
	return segments
}

// joined fills short gaps with zeros. It returns nil if segments overlap, because then
// their order matters.
func joined(segments []segment) (result []segment) {
	const widestGap = 1 << 12
	slices.SortFunc(segments, func(a, b segment) int { return cmp.Compare(a.offset, b.offset) })
	end := uint64(0)
	for _, s := range segments {
		switch last := len(result) - 1; {
		case s.offset < end:
			return nil
		case last >= 0 && s.offset-end <= widestGap:
			result[last].data = append(append(result[last].data, make([]byte, s.offset-end)...), s.data...)
		default:
			result = append(result, s)
		}
		end = s.offset + uint64(len(s.data))
	}
	return result
}

func writeSegments(segments []segment) []byte {
	section := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		section = binary.AppendUvarint(append(section, segmentStart...), s.offset)
		if last := len(section) - 1; section[last]&0x40 != 0 { // that bit would be read as a sign
			section[last] |= 0x80
			section = append(section, 0)
		}
		section = append(binary.AppendUvarint(append(section, offsetEnd...), uint64(len(s.data))), s.data...)
	}
	return section
}
