// Conformance compares manifestlint's verdicts with those of the code that it predicts: Machine API's webhooks, the
// ControlPlaneMachineSet operator and its webhook, and the tests of openshift/api. It lists every disagreement, and exits 1
// if one has no reason in reasons.go. Run it in its own directory:
//
//	go run . -n 3000
//
// It is a module of its own, since upstream needs other versions of Kubernetes' libraries than the product.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"slices"
	"strings"
)

// repository is the path of the product's module.
const repository = "../.."

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	count := flag.Int("n", 3000, "the `number` of mutations")
	seed := flag.Uint64("seed", 1, "the `seed` of the mutations")
	binary := flag.String("binary", "", "the `path` of manifestlint; by default, it is built")
	flag.Parse()

	product := newProduct(*binary)
	results := slices.Concat(compareMachines(product, *count, *seed), compareAPITests(product))
	product.close()
	if unexplained := report(os.Stdout, results); unexplained > 0 {
		log.Fatalf("%d disagreements have no stated reason", unexplained)
	}
}

// A result is the two verdicts on one input.
type result struct {
	// group is the kind of input, and input describes this one.
	group, input string
	// upstream and ours say what is wrong with it, or are empty.
	upstream, ours string
}

func (r result) agrees() bool {
	return (r.upstream == "") == (r.ours == "") && !strings.HasPrefix(r.upstream, operatorPanics)
}

// report lists the disagreements, and then counts the results of each group. It returns the number that have no reason.
func report(out io.Writer, results []result) (unexplained int) {
	type counts struct{ rejected, missed, accepted, alarms int }
	byGroup := map[string]counts{}
	for _, r := range results {
		c := byGroup[r.group]
		switch {
		case r.upstream != "" && r.ours == "":
			c.missed++
		case r.upstream == "" && r.ours != "":
			c.alarms++
		}
		if r.upstream == "" {
			c.accepted++
		} else {
			c.rejected++
		}
		byGroup[r.group] = c
		if r.agrees() {
			continue
		}
		reason := reasonFor(r)
		if reason == "" {
			reason = "UNEXPLAINED"
			unexplained++
		}
		fmt.Fprintf(out, "%s: %s\n  upstream: %.300s\n  manifestlint: %.300s\n  reason: %s\n", r.group, r.input, r.upstream, r.ours, reason)
	}
	for _, group := range slices.Sorted(maps.Keys(byGroup)) {
		c := byGroup[group]
		fmt.Fprintf(out, "%s: %d missed of %d that upstream rejects; %d errors on %d that it accepts\n", group, c.missed, c.rejected, c.alarms, c.accepted)
	}
	return unexplained
}
