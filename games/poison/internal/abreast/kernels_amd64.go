//go:build !purego

package abreast

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2

func (r *Rounds) roll(first, count int) {
	if hasAVX2 {
		rollAVX2(r, first, count)
	} else {
		r.rollPortable(first, count)
	}
}

func (r *Rounds) draw(bag *Bag) {
	if hasAVX2 {
		drawAVX2(r, bag)
	} else {
		r.drawPortable(bag)
	}
}

func (r *Rounds) subtract(bag, part *Bag) {
	if hasAVX2 {
		subtractAVX2(bag, part)
	} else {
		r.subtractPortable(bag, part)
	}
}

func (r *Rounds) pour(taken *Pile) {
	if hasAVX2 {
		pourAVX2(r, taken)
	} else {
		r.pourPortable(taken)
	}
}

func (r *Rounds) survey(hand *Bag) {
	if hasAVX2 {
		surveyAVX2(r, hand)
	} else {
		r.surveyPortable(hand)
	}
}

//go:noescape
func rollAVX2(r *Rounds, first, count int)

//go:noescape
func drawAVX2(r *Rounds, bag *Bag)

//go:noescape
func subtractAVX2(bag, part *Bag)

//go:noescape
func pourAVX2(r *Rounds, taken *Pile)

//go:noescape
func surveyAVX2(r *Rounds, hand *Bag)
