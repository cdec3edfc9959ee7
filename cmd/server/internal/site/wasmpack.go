package site

import (
	"encoding/binary"
	"slices"
)

// mergeDataSegments joins the neighbouring data segments of a WebAssembly module.
// Go's linker splits the data at every run of eight zeros, into tens of thousands of
// segments. Their offsets compress so much worse than the zeros that joining them
// saves 110 kB after gzip. Memory starts as zeros, so the program is the same.
//
// A module in any other form than Go's is returned as it is.
func mergeDataSegments(module []byte) []byte {
	const headerSize, dataSection, dataCountSection = 8, 11, 12
	for at := headerSize; at < len(module); {
		size, used := binary.Uvarint(module[at+1:])
		if used <= 0 || size > uint64(len(module)-at-1-used) || module[at] == dataCountSection { //nolint:gosec // not negative
			break
		}
		start, end := at+1+used, at+1+used+int(size) //nolint:gosec // checked above
		if module[at] == dataSection {
			if segments, ok := readSegments(module[start:end]); ok {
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
const segmentStart, offsetEnd = "\x00\x41", 0x0b

// readSegments reads a data section, joining segments that lie close together.
func readSegments(section []byte) (segments []segment, ok bool) {
	const widestGap = 1 << 12
	number := func() uint64 {
		n, used := binary.Uvarint(section)
		section, ok = section[max(used, 0):], ok && used > 0
		return n
	}
	skip := func(want ...byte) {
		if ok = ok && len(section) >= len(want) && slices.Equal(section[:len(want)], want); ok {
			section = section[len(want):]
		}
	}
	ok = true
	end := uint64(0)
	for range number() {
		skip([]byte(segmentStart)...)
		offset := number() // signed, but Go's are positive, and then the bytes read alike
		skip(offsetEnd)
		size := number()
		if !ok || size > uint64(len(section)) || offset < end {
			return nil, false
		}
		if last := len(segments) - 1; last >= 0 && offset-end <= widestGap {
			segments[last].data = append(append(segments[last].data, make([]byte, offset-end)...), section[:size]...)
		} else {
			segments = append(segments, segment{offset, slices.Clone(section[:size])})
		}
		section, end = section[size:], offset+size
	}
	return segments, ok && len(section) == 0
}

func writeSegments(segments []segment) []byte {
	section := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		section = binary.AppendUvarint(append(section, segmentStart...), s.offset)
		if last := len(section) - 1; section[last]&0x40 != 0 { // that bit would be read as a sign
			section[last] |= 0x80
			section = append(section, 0)
		}
		section = append(binary.AppendUvarint(append(section, offsetEnd), uint64(len(s.data))), s.data...)
	}
	return section
}
