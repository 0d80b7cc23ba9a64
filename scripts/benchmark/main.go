// Benchmark times manifestlint, with every rule on, against the methods that it replaces, and exits 1 if it
// falls below a floor of docs/performance.md. It needs mikefarah's yq on PATH, and uses conftest, kubeconform
// and kubectl-validate if they are there too. Run it from the repository's root:
//
//	go run ./scripts/benchmark
package main

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

var (
	seriesFlag  = flag.String("series", "fixtures/series/fixed", "a `directory` of correct AWS generations to multiply")
	failingFlag = flag.String("failing", "fixtures/series/faulty/01", "the `directory` of an AWS generation that has the zone bug")
	scriptFlag  = flag.String("script", "scripts/benchmark/shell-method.sh", "the shell method's `file`")
	policyFlag  = flag.String("policy", "scripts/benchmark/policy.rego", "the conftest policy's `file`")
	quickFlag   = flag.Bool("quick", false, "stop after one generation and a hundred")
)

// The floors say how many times as fast as a peer manifestlint must be, and how much memory it may use.
var (
	floorsForOne     = map[string]float64{shellMethod: 1, "kubeconform": 1}
	floorsForHundred = map[string]float64{shellMethod: 8, "kubeconform": 1.5}
)

const maxMegabytesForThousand = 150

// A benchmark prints one row of a Markdown table for each measurement.
type benchmark struct {
	scratch, binary string
	samples         []string
	peers           []peer
	missedFloors    []string
}

func main() {
	flag.Parse()
	version, _ := exec.Command("yq", "--version").Output()
	if !bytes.Contains(version, []byte("mikefarah")) {
		fmt.Fprintln(os.Stderr, "the shell method needs mikefarah's yq on PATH")
		os.Exit(2)
	}
	b := &benchmark{scratch: must(os.MkdirTemp("", "benchmark")), samples: must(filepath.Glob(*seriesFlag + "/*"))}
	b.run()
	check(os.RemoveAll(b.scratch))
	if len(b.missedFloors) > 0 {
		fmt.Fprintf(os.Stderr, "below the floor: %s\n", strings.Join(b.missedFloors, "; "))
		os.Exit(1)
	}
}

func (b *benchmark) path(name string) string { return filepath.Join(b.scratch, name) }

func (b *benchmark) run() {
	b.binary = b.path("manifestlint")
	// It is static, as a release is.
	command{args: []string{"go", "build", "-o", b.binary, "./cmd/manifestlint"}, env: []string{"CGO_ENABLED=0"}}.run()
	sample := b.samples[0]
	b.peers = findPeers(b.path("schemas"), sample)
	fmt.Print("| Work | manifestlint | Against | Result |\n|---|---|---|---|\n")

	hundred := writeSeries(b.path("100"), b.samples, 100)
	b.againstPeers(workload{name: "one generation", path: hundred[0], generations: hundred[:1]}, 41, floorsForOne)
	b.againstPeers(workload{name: "one failing generation", path: *failingFlag, generations: []string{*failingFlag}, exitCode: 1}, 41, floorsForOne)
	b.againstPeers(workload{name: "100 generations", path: b.path("100"), generations: hundred}, 5, floorsForHundred)
	if *quickFlag {
		return
	}

	writeSeries(b.path("1000"), b.samples, 1000)
	if megabytes := b.scaling("1,000 generations", b.path("1000"), "100", b.path("100"), 5); megabytes > maxMegabytesForThousand {
		b.missedFloors = append(b.missedFloors, "the memory for 1,000 generations")
	}
	writeList(b.path("large.yaml"), sample, 10_000)
	writeList(b.path("small.yaml"), sample, 1000)
	b.scaling("a List of 10,000 Machines", b.path("large.yaml"), "1,000", b.path("small.yaml"), 5)
	writeMustGather(b.path("large"), sample, 480)
	writeMustGather(b.path("small"), sample, 48)
	b.scaling("a must-gather of 480 MB", b.path("large"), "48 MB", b.path("small"), 1)
	b.repeatOverhead(b.path("100"))
}

// A workload is a path that holds one or more generations.
type workload struct {
	name, path  string
	generations []string
	// exitCode is what a program that compares zones must exit with.
	exitCode int
}

func (b *benchmark) againstPeers(work workload, repeats int, floors map[string]float64) {
	jobs := []job{commands{{args: []string{b.binary, "check", work.path}, exitCode: work.exitCode}}}
	for _, p := range b.peers {
		jobs = append(jobs, p.commandsFor(work))
	}
	results := measure(repeats, jobs...)
	ours := results[0].median
	for i, p := range b.peers {
		theirs := results[i+1].median
		speed := ratio(theirs, ours)
		printRow(work.name, ours, p.name, theirs, fmt.Sprintf("%.1f times as fast", speed))
		if speed < floors[p.name] {
			b.missedFloors = append(b.missedFloors, work.name+" against "+p.name)
		}
	}
}

// scaling compares a large input with one a tenth of its size, and returns the peak memory for the large one.
func (b *benchmark) scaling(largeName, large, smallName, small string, repeats int) (megabytes int64) {
	results := measure(repeats, command{args: []string{b.binary, "check", large}}, command{args: []string{b.binary, "check", small}})
	summary := fmt.Sprintf("%.1f times the time, in %d MB", ratio(results[0].median, results[1].median), results[0].peakMegabytes)
	printRow(largeName, results[0].median, smallName, results[1].median, summary)
	return results[0].peakMegabytes
}

// repeatOverhead measures what repeat adds to the time of the installer itself.
func (b *benchmark) repeatOverhead(series string) {
	writeInstaller(b.path("installer"), series)
	alone := installerRounds{scratch: b.scratch, installer: b.path("installer")}
	repeated := alone
	repeated.manifestlint = b.binary
	results := measure(3, repeated, alone)
	overhead := ratio(results[0].median, results[1].median) - 1
	printRow("`repeat -n 10 -j 2`", results[0].median, "the installer alone", results[1].median, fmt.Sprintf("%+.1f%%", 100*overhead))
}

func printRow(work string, ours time.Duration, against string, theirs time.Duration, result string) {
	fmt.Printf("| %s | %.1f ms | %s: %.1f ms | %s |\n", work, ours.Seconds()*1000, against, theirs.Seconds()*1000, result)
}

func ratio(a, b time.Duration) float64 { return a.Seconds() / b.Seconds() }

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
