package site

import "testing"

func TestDataSegmentsAreMerged(t *testing.T) {
	const head, tail = "\x00asm\x01\x00\x00\x00\x05\x03\x01\x00\x01", "\x00\x02\x01x"
	// "ab" at 64, "d" far away at 16384, and "c" at 69: Go's segments are not in order.
	const split = head + "\x0b\x18\x03\x00\x41\xc0\x00\x0b\x02ab\x00\x41\x80\x80\x01\x0b\x01d\x00\x41\xc5\x00\x0b\x01c" + tail
	const merged = head + "\x0b\x15\x02\x00\x41\xc0\x00\x0b\x06ab\x00\x00\x00c\x00\x41\x80\x80\x01\x0b\x01d" + tail
	if got := string(mergeDataSegments([]byte(split))); got != merged {
		t.Errorf("got %q", got)
	}
	for _, other := range []string{"", "not a module at all", split[:30], head + "\x0b\x04\x01\x01\x01p"} {
		if got := string(mergeDataSegments([]byte(other))); got != other {
			t.Errorf("%q became %q", other, got)
		}
	}
}
