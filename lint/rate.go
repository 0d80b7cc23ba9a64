package lint

import "math"

// A Rate is how many generations of a series show a rule's fault, with the 95% Wilson interval.
type Rate struct {
	Rule    string  `json:"rule"`
	Failed  int     `json:"failed"`
	Samples int     `json:"samples"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
}

// rates has an entry for each rule that failed in a generation that is no copy.
func (s *Series) rates(rules []Rule) []Rate {
	rates := []Rate{}
	for i, rule := range rules {
		failures := 0
		for _, in := range s.inspections {
			if in.original == nil && in.outcomes[i].status == failed {
				failures++
			}
		}
		if failures > 0 {
			rates = append(rates, newRate(rule.ID, failures, len(s.Generations)))
		}
	}
	return rates
}

func newRate(rule string, failed, samples int) Rate {
	const z = 1.959964
	n, share := float64(samples), float64(failed)/float64(samples)
	centre := (share + z*z/(2*n)) / (1 + z*z/n)
	margin := z * math.Sqrt(share*(1-share)/n+z*z/(4*n*n)) / (1 + z*z/n)
	return Rate{rule, failed, samples, round(max(centre-margin, 0)), round(min(centre+margin, 1))}
}

// missableRate is the highest rate at which a fault still leaves n runs clean one time in twenty.
func missableRate(n int) float64 { return round(1 - math.Pow(0.05, 1/float64(n))) }

func round(share float64) float64 { return math.Round(share*1e4) / 1e4 }
