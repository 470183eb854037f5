//go:build !amd64 || purego

package abreast

func (r *Rounds) roll(first, count int)   { r.rollPortable(first, count) }
func (r *Rounds) draw(bag *Bag)           { r.drawPortable(bag) }
func (r *Rounds) subtract(bag, part *Bag) { r.subtractPortable(bag, part) }
func (r *Rounds) pour(taken *Pile)        { r.pourPortable(taken) }
func (r *Rounds) survey(hand *Bag)        { r.surveyPortable(hand) }
