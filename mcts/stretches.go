package mcts

// stretches gives the error of a mean whose samples may follow on from one
// another, as those of a [Weighted] game may. It sums them over stretches of
// consecutive heats, and takes the stretches to be independent.
type stretches struct {
	sum, size float64 // of the open stretch
	// Over the closed ones: their number, and the sums of sum², sum·size and size².
	count, sumSquares, products, sizeSquares float64
}

func (s *stretches) record(x float64) { s.sum, s.size = s.sum+x, s.size+1 }

func (s *stretches) close() {
	if s.size > 0 {
		*s = stretches{0, 0, s.count + 1, s.sumSquares + s.sum*s.sum, s.products + s.sum*s.size, s.sizeSquares + s.size*s.size}
	}
}

func (s *stretches) merge(other stretches) {
	other.close()
	s.count += other.count
	s.sumSquares += other.sumSquares
	s.products += other.products
	s.sizeSquares += other.sizeSquares
}

// varianceOfMean is Σ(sum - size·mean)² / n², over the closed stretches of the
// samples that t tallies, corrected for the mean being their own.
func (s *stretches) varianceOfMean(t *tally) float64 {
	if s.count < 2 {
		return 0
	}
	mean, n := t.mean(), float64(t.visits)
	return (s.sumSquares - 2*mean*s.products + mean*mean*s.sizeSquares) / (n * n) * s.count / (s.count - 1)
}
