// Benchmark times manifestlint, with every rule on, against the methods that it replaces. It needs
// mikefarah's yq on PATH, and uses conftest, kubeconform and kubectl-validate if they are there too.
// Run it from the repository's root:
//
//	go run ./scripts/benchmark
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"
)

var (
	seriesFlag = flag.String("series", "fixtures/series/fixed", "a `directory` of sound AWS generations to multiply")
	scriptFlag = flag.String("script", "scripts/benchmark/shell-method.sh", "the shell method's `file`")
	quickFlag  = flag.Bool("quick", false, "stop after one generation and a hundred")
	policyFlag = flag.String("policy", "scripts/benchmark/policy.rego", "the conftest policy's `file`")
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// run demands exit 0, since the input is sound and a failure could be fast. It returns the peak memory in MB.
func run(env []string, args ...string) int64 {
	command := exec.Command(args[0], args[1:]...)
	command.Env = append(os.Environ(), env...)
	if output, err := command.CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v: %v\n%s", args, err, output))
	}
	peak := command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS == "darwin" {
		return peak / 1e6
	}
	return peak * 1024 / 1e6
}

// medians runs the jobs in turn, so that a busy moment falls on all of them alike.
func medians(repeats int, jobs ...func()) []time.Duration {
	times := make([][]time.Duration, len(jobs))
	for range repeats {
		for i, job := range jobs {
			started := time.Now()
			job()
			times[i] = append(times[i], time.Since(started))
		}
	}
	middle := make([]time.Duration, len(jobs))
	for i := range times {
		slices.Sort(times[i])
		middle[i] = times[i][repeats/2]
	}
	return middle
}

func row(work string, ours time.Duration, against string, theirs time.Duration, result string, args ...any) {
	ms := func(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }
	fmt.Printf("| %s | %s | %s: %s | %s |\n", work, ms(ours), against, ms(theirs), fmt.Sprintf(result, args...))
}

func ratio(a, b time.Duration) float64 { return a.Seconds() / b.Seconds() }

type bench struct {
	scratch, binary string
	samples         []string
	schemaPeers     []schemaPeer
}

func main() {
	flag.Parse()
	if version, _ := exec.Command("yq", "--version").Output(); !bytes.Contains(version, []byte("mikefarah")) {
		fmt.Fprintln(os.Stderr, "the shell method needs mikefarah's yq on PATH")
		os.Exit(2)
	}
	b := bench{scratch: must(os.MkdirTemp("", "benchmark")), samples: must(filepath.Glob(*seriesFlag + "/*"))}
	defer func() { check(os.RemoveAll(b.scratch)) }()
	b.binary = filepath.Join(b.scratch, "manifestlint")
	// It is static, as a release is.
	run([]string{"CGO_ENABLED=0"}, "go", "build", "-o", b.binary, "./cmd/manifestlint")
	b.schemaPeers = findSchemaPeers(filepath.Join(b.scratch, "schemas"), b.samples[0])

	fmt.Print("| Work | manifestlint | Against | Result |\n|---|---|---|---|\n")
	hundred := writeSeries(filepath.Join(b.scratch, "100"), b.samples, 100)
	b.againstBaselines("one generation", 41, hundred[0], hundred[:1])
	b.againstBaselines("100 generations", 5, filepath.Dir(hundred[0]), hundred)
	if *quickFlag {
		return
	}
	thousand := writeSeries(filepath.Join(b.scratch, "1000"), b.samples, 1000)
	b.scaling("1,000 generations", filepath.Dir(thousand[0]), "100", filepath.Dir(hundred[0]), 5)
	b.scaling("a List of 10,000 Machines", writeList(filepath.Join(b.scratch, "large.yaml"), b.samples[0], 10_000),
		"1,000", writeList(filepath.Join(b.scratch, "small.yaml"), b.samples[0], 1000), 5)
	b.scaling("a must-gather of 480 MB", writeMustGather(filepath.Join(b.scratch, "large"), b.samples[0], 480),
		"48 MB", writeMustGather(filepath.Join(b.scratch, "small"), b.samples[0], 48), 1)
	b.repeating(filepath.Dir(hundred[0]))
}

func (b bench) againstBaselines(work string, repeats int, path string, generations []string) {
	loop := func(args ...string) func() {
		return func() {
			for _, generation := range generations {
				run(nil, append(args, generation)...)
			}
		}
	}
	names, jobs := []string{"shell method"}, []func(){func() { run(nil, b.binary, "check", path) }, loop("bash", *scriptFlag)}
	if _, err := exec.LookPath("conftest"); !errors.Is(err, exec.ErrNotFound) {
		names = append(names, "conftest")
		jobs = append(jobs, loop("conftest", "test", "--combine", "--policy", *policyFlag))
	}
	for _, peer := range b.schemaPeers {
		names = append(names, peer.name)
		jobs = append(jobs, func() { peer.validate(path) })
	}
	times := medians(repeats, jobs...)
	for i, name := range names {
		row(work, times[0], name, times[i+1], "%.1f times as fast", ratio(times[i+1], times[0]))
	}
}

func (b bench) scaling(work, large, against, small string, repeats int) {
	var peak int64
	times := medians(repeats, func() { peak = max(peak, run(nil, b.binary, "check", large)) }, func() { run(nil, b.binary, "check", small) })
	row(work, times[0], against, times[1], "%.1f times the time, in %d MB", ratio(times[0], times[1]), peak)
}

func (b bench) repeating(series string) {
	const rounds, jobs = 10, 2
	installer := writeInstaller(filepath.Join(b.scratch, "installer"), series)
	fresh := func() string { return must(os.MkdirTemp(b.scratch, "")) }
	times := medians(3, func() {
		run([]string{"TURNS=" + fresh()}, b.binary, "repeat", "-c", "fixtures/install-configs/default-zones.yaml",
			"-n", strconv.Itoa(rounds), "-j", strconv.Itoa(jobs), "--installer", installer)
	}, func() {
		env := []string{"TURNS=" + fresh()}
		var lanes sync.WaitGroup
		for range jobs {
			lanes.Go(func() {
				for range rounds / jobs {
					run(env, installer, "create", "manifests", "--dir", fresh())
				}
			})
		}
		lanes.Wait()
	})
	row("`repeat -n 10 -j 2`", times[0], "the installer alone", times[1], "%+.1f%%", 100*(ratio(times[0], times[1])-1))
}
