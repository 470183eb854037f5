// Package advice finds the best move in a position, and what each move is worth.
//
// The dice games are solved, so their figures are fractions or carry a proved
// error bound. Poison is searched, so its figures are estimates unless the result
// says that it is solved. The results carry the JSON keys of "hemlock best".
package advice
