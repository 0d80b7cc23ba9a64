// Package stats has the statistics by which a report tells a real difference from chance.
package stats

import "math"

// A Count says in how many samples something happened.
type Count struct{ Hits, Samples int }

// Fisher is Fisher's exact test, one-sided. It returns the probability that the first group would have at least
// as many hits as it has, if the hits of both groups were dealt out among all the samples at random.
func Fisher(own, other Count) float64 {
	hits := own.Hits + other.Hits
	logAllDeals := logChoose(own.Samples+other.Samples, hits)
	probability := 0.0
	for dealt := own.Hits; dealt <= min(hits, own.Samples); dealt++ {
		logDeals := logChoose(own.Samples, dealt) + logChoose(other.Samples, hits-dealt)
		probability += math.Exp(logDeals - logAllDeals)
	}
	return probability
}

// logChoose returns the logarithm of the number of ways to choose k things of n.
func logChoose(n, k int) float64 { return logFactorial(n) - logFactorial(k) - logFactorial(n-k) }

func logFactorial(n int) float64 {
	logarithm, _ := math.Lgamma(float64(n + 1))
	return logarithm
}

// Wilson returns the 95% Wilson interval of a rate, to four decimal places.
func Wilson(count Count) (low, high float64) {
	const z = 1.959964
	n := float64(count.Samples)
	rate := float64(count.Hits) / n
	centre := (rate + z*z/(2*n)) / (1 + z*z/n)
	margin := z * math.Sqrt(rate*(1-rate)/n+z*z/(4*n*n)) / (1 + z*z/n)
	return round(max(centre-margin, 0)), round(min(centre+margin, 1))
}

// MissableRate returns the highest rate at which a random bug would still be absent from this many samples one time in twenty.
func MissableRate(samples int) float64 { return round(1 - math.Pow(0.05, 1/float64(samples))) }

func round(rate float64) float64 { return math.Round(rate*1e4) / 1e4 }
