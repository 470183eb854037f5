package nn

import (
	"math"
	"math/bits"
)

// frozenKernels work out one layer each, for all the parts.
type frozenKernels struct {
	name   string
	first  func(dst *activities, plane int, weights *firstPlane, p *Pass)
	second func(dst *activities, weights *secondLayer, in *activities)
	last   func(dst *[Parts]Vector, weights *lastLayer, in *activities)
}

var portableFrozen = frozenKernels{"portable", firstPortable, secondPortable, lastPortable}

var fastestFrozen = frozenForProcessor()

// Kernel names the instructions that a [Frozen] uses: "AVX2", "NEON" or "portable".
func Kernel() string { return fastestFrozen.name }

func addRow(sums, row *[Width]int16) {
	for j := 0; j < Width; j += 4 {
		sums[j], sums[j+1], sums[j+2], sums[j+3] = sums[j]+row[j], sums[j+1]+row[j+1], sums[j+2]+row[j+2], sums[j+3]+row[j+3]
	}
}

func (a *activity) findPairs(plane int) {
	var pairs uint32
	for i, units := 0, &a.units[plane]; i < Width; i += 2 {
		pairs |= uint32(-int32(units[i]|units[i+1])) >> 31 << (i / 2)
	}
	a.pairs[plane] = pairs
}

func firstPortable(dst *activities, plane int, weights *firstPlane, p *Pass) {
	var shared, total [Width]int16
	var own [Parts][Width]int16
	for _, row := range p.Common.Rows() {
		addRow(&shared, &weights.common[row])
	}
	for part := range own {
		for _, row := range p.Parts[part].Rows() {
			addRow(&own[part], &weights.inputs[row].own)
			addRow(&shared, &weights.inputs[row].pooled)
		}
	}
	for part := range own {
		units := &dst[part].units[plane]
		for j := range units {
			units[j] = min(max(own[part][j]+shared[j], 0), mostFirst)
		}
		addRow(&total, units)
		dst[part].findPairs(plane)
	}
	dst[Parts].units[plane] = total
	dst[Parts].findPairs(plane)
}

// project adds each active pair of units, times its weights, to the sums.
func (a *activity) project(sums []int32, weights func(pair int) [][2]int16) {
	for rest := uint64(a.pairs[0]) | uint64(a.pairs[1])<<32; rest != 0; rest &= rest - 1 {
		pair := bits.TrailingZeros64(rest)
		units := a.units[2*pair/Width][2*pair%Width:]
		x, y, row := int32(units[0]), int32(units[1]), weights(pair)[:len(sums)]
		for j := range sums {
			sums[j] += x*int32(row[j][0]) + y*int32(row[j][1])
		}
	}
}

func secondPortable(dst *activities, weights *secondLayer, in *activities) {
	shared := *weights.bias
	in[Parts].project(shared[:], func(pair int) [][2]int16 { return weights.pooled[pair][:] })
	for part := range Parts {
		sums := shared
		in[part].project(sums[:], func(pair int) [][2]int16 { return weights.own[pair][:] })
		for j, sum := range &sums {
			dst[part].units[0][j] = int16(min(max(sum>>fixedShift, 0), math.MaxInt16))
		}
		dst[part].findPairs(0)
	}
}

func lastPortable(dst *[Parts]Vector, weights *lastLayer, in *activities) {
	for part := range dst {
		sums := *weights.bias
		in[part].project(sums[:], func(pair int) [][2]int16 { return weights.own[pair][:] })
		for j, sum := range &sums {
			dst[part][j] = float32(sum) * (1.0 / (1 << productShift))
		}
	}
}
