package treebattle

import "cmp"

// Compare judges the first round of an attack from the two dice as rolled. The
// result is positive for a hit, 0 for a tie and negative for a miss.
func (r Rules) Compare(attack, boost, defend int) int {
	return cmp.Compare(attack+boost, r.Defence*defend)
}

// TieBreakOdds returns, in lowest terms, the attacker's chance of winning the
// tie-break round.
func (r Rules) TieBreakOdds() (wins, outOf int) {
	// Of n² rolls, n(n-1)/2 are higher and n are level.
	wins = r.Sides
	switch r.SecondTie {
	case Defender:
		wins--
	case Attacker:
		wins++
	}
	return lowestTerms(wins, 2*r.Sides)
}

// HitOdds returns, in lowest terms, the chance that an attack with that boost
// takes a branch, tie-break included.
func (r Rules) HitOdds(boost int) (hits, outOf int) {
	outright, ties := 0, 0
	for defend := 1; defend <= r.Sides; defend++ {
		level := r.Defence*defend - boost // The attack roll that ties.
		outright += r.Sides - min(max(level, 0), r.Sides)
		if level >= 1 && level <= r.Sides {
			ties++
		}
	}
	wins, tieBreaks := r.TieBreakOdds()
	return lowestTerms(outright*tieBreaks+ties*wins, r.Sides*r.Sides*tieBreaks)
}

// tieBreak judges one tie-break round like Compare; 0 means roll again.
func (r Rules) tieBreak(attack, defend int) int {
	switch {
	case attack != defend || r.SecondTie == Reroll:
		return cmp.Compare(attack, defend)
	case r.SecondTie == Attacker:
		return 1
	}
	return -1
}

func lowestTerms(numerator, denominator int) (int, int) {
	a, b := numerator, denominator
	for b != 0 {
		a, b = b, a%b
	}
	return numerator / a, denominator / a
}
