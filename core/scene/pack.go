package scene

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
)

// Points are packed as their dimension and then column by column. A column has a
// count of decimal places, and then for each value a signed varint: the step from
// the value before, in units of that place, plus one unless it is negative. A zero
// stands for a value that is no such decimal, and its eight bytes follow.

// maxPlaces keeps 10^places exact, so that one division gives the same float as
// reading the decimal.
const maxPlaces = 22

func appendPoints(packed []byte, points [][]float64) []byte {
	if len(points) == 0 {
		return packed
	}
	packed = binary.AppendUvarint(packed, uint64(len(points[0])))
	for column := range points[0] {
		var shortest []byte
		for places := range byte(maxPlaces + 1) {
			if candidate := packColumn(points, column, places); shortest == nil || len(candidate) < len(shortest) {
				shortest = candidate
			}
		}
		packed = append(packed, shortest...)
	}
	return packed
}

func packColumn(points [][]float64, column int, places byte) []byte {
	packed, scale, last := []byte{places}, math.Pow10(int(places)), int64(0)
	for _, p := range points {
		x := p[column]
		whole := math.Round(x * scale)
		if math.Abs(whole) >= 1<<53 || math.Float64bits(float64(int64(whole))/scale) != math.Float64bits(x) {
			packed = binary.LittleEndian.AppendUint64(append(packed, 0), math.Float64bits(x))
			continue
		}
		step := int64(whole) - last
		if step >= 0 {
			packed = binary.AppendVarint(packed, step+1)
		} else {
			packed = binary.AppendVarint(packed, step)
		}
		last += step
	}
	return packed
}

func readPoints(packed *bytes.Reader, count int) ([][]float64, error) {
	dimension, err := binary.ReadUvarint(packed)
	if err != nil || dimension > MaxLink || count*int(dimension) > packed.Len() {
		return nil, io.ErrUnexpectedEOF
	}
	points := make([][]float64, count)
	for i := range points {
		points[i] = make([]float64, dimension)
	}
	for column := range int(dimension) {
		if err := readColumn(packed, points, column); err != nil {
			return nil, err
		}
	}
	return points, nil
}

func readColumn(packed *bytes.Reader, points [][]float64, column int) error {
	places, err := packed.ReadByte()
	if err != nil {
		return err
	}
	scale, last := math.Pow10(int(places)), int64(0)
	for _, p := range points {
		step, err := binary.ReadVarint(packed)
		if err != nil {
			return err
		}
		if step == 0 {
			var bits [8]byte
			if _, err := io.ReadFull(packed, bits[:]); err != nil {
				return err
			}
			p[column] = math.Float64frombits(binary.LittleEndian.Uint64(bits[:]))
			continue
		}
		if step > 0 {
			step--
		}
		last += step
		p[column] = float64(last) / scale
	}
	return nil
}
