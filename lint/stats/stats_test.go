package stats

import (
	"math"
	"math/big"
	"testing"
)

func choose(n, k int) *big.Int { return new(big.Int).Binomial(int64(n), int64(k)) }

// exactFisher adds up the hypergeometric tail in whole numbers.
func exactFisher(own, other Count) float64 {
	hits := own.Hits + other.Hits
	deals := new(big.Int)
	for dealt := own.Hits; dealt <= hits; dealt++ {
		deals.Add(deals, new(big.Int).Mul(choose(own.Samples, dealt), choose(other.Samples, hits-dealt)))
	}
	probability, _ := new(big.Rat).SetFrac(deals, choose(own.Samples+other.Samples, hits)).Float64()
	return probability
}

func TestFisherIsTheHypergeometricTail(t *testing.T) {
	var counts []Count
	for _, samples := range []int{1, 2, 5, 12, 30} {
		for hits := 0; hits <= samples; hits++ {
			counts = append(counts, Count{Hits: hits, Samples: samples})
		}
	}
	for _, own := range counts {
		for _, other := range counts {
			if got, want := Fisher(own, other), exactFisher(own, other); math.Abs(got-want) > 1e-11 {
				t.Fatalf("%v against %v: got %v, want %v", own, other, got, want)
			}
		}
	}
}

func TestWilson(t *testing.T) {
	for count, want := range map[Count][2]float64{
		{Hits: 5, Samples: 10}:  {0.2366, 0.7634},
		{Hits: 0, Samples: 10}:  {0, 0.2775},
		{Hits: 10, Samples: 10}: {0.7225, 1},
	} {
		if low, high := Wilson(count); low != want[0] || high != want[1] {
			t.Errorf("%v: got %v to %v, want %v", count, low, high, want)
		}
	}
}

func TestMissableRate(t *testing.T) {
	if one, ten := MissableRate(1), MissableRate(10); one != 0.95 || ten != 0.2589 {
		t.Errorf("got %v for one sample, and %v for ten", one, ten)
	}
}
