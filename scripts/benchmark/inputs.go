package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	infraIDLine = regexp.MustCompile(`infrastructureName: (\S+)`)
	// What a real run makes anew: certificate lines, Secret values and the cluster's UUID.
	randomPart = regexp.MustCompile(`(?m)^ +[A-Za-z0-9+/]{64}$|^  [\w.-]+: [A-Za-z0-9+/]{40,}=*$|clusterID: .*`)
)

func readGeneration(dir string) (files map[string][]byte, infraID string) {
	files = map[string][]byte{}
	check(fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = must(os.ReadFile(filepath.Join(dir, path)))
			if match := infraIDLine.FindSubmatch(files[path]); match != nil {
				infraID = string(match[1])
			}
		}
		return err
	}))
	return files, infraID
}

// writeSeries makes count generations from the samples, in turn. Each gets its own infraID and its
// own random values, so that a cache gains no more than it would on real runs.
func writeSeries(dir string, samples []string, count int) []string {
	random := rand.New(rand.NewPCG(1, uint64(count)))
	var generations []string
	for i := range count {
		files, old := readGeneration(samples[i%len(samples)])
		fresh := fmt.Sprintf("%sb%04d", old[:len(old)-5], i)
		generation := filepath.Join(dir, fmt.Sprintf("%04d", i))
		for path, text := range files {
			text = randomPart.ReplaceAllFunc(bytes.ReplaceAll(text, []byte(old), []byte(fresh)), func(part []byte) []byte {
				return fmt.Appendf(nil, "%s%08x%s", part[:len(part)-12], random.Uint32(), part[len(part)-4:])
			})
			path = filepath.Join(generation, strings.ReplaceAll(path, old, fresh))
			check(os.MkdirAll(filepath.Dir(path), 0o700))
			check(os.WriteFile(path, text, 0o600))
		}
		generations = append(generations, generation)
	}
	return generations
}

// writeList makes what "oc get machines -o yaml" prints for a cluster of count workers.
func writeList(path, sample string, count int) {
	machine := string(must(os.ReadFile(must(filepath.Glob(sample + "/openshift/*master-machines-0*"))[0])))
	asWorker := strings.NewReplacer(": master\n", ": worker\n", "master-user-data", "worker-user-data", "master-profile", "worker-profile",
		"-controlplane\n", "-node\n", "-int\n", "-own\n", "-ext\n", "-other\n")
	machine = "- " + strings.ReplaceAll(strings.TrimSpace(asWorker.Replace(machine)), "\n", "\n  ") + "\n"
	var list bytes.Buffer
	list.WriteString("apiVersion: v1\nitems:\n")
	for i := range count {
		list.WriteString(strings.Replace(machine, "-master-0\n", fmt.Sprintf("-worker-x%d\n    uid: u%[1]d\n", i), 1))
	}
	list.WriteString("kind: List\n")
	check(os.WriteFile(path, list.Bytes(), 0o600))
}

const event = `- apiVersion: v1
  count: 1
  involvedObject: {kind: Pod, name: pod-%[1]d, namespace: ns-%[2]d}
  kind: Event
  message: 'Started container [%[1]d], and pulled "registry.example.com/image:%[2]d"'
  metadata:
    name: pod-%[1]d.%[2]d
    namespace: ns-%[2]d
    uid: u-%[2]d-%[1]d
  type: Normal
`

// writeMustGather makes some machines among Lists of Events, one in forty of which is 8 MB, and the rest 100 KB.
func writeMustGather(dir, sample string, megabytes int) {
	check(os.MkdirAll(dir, 0o700))
	writeList(filepath.Join(dir, "machines.yaml"), sample, 20)
	total := 0
	for namespace := 0; total < megabytes*1e6; namespace++ {
		size := 100_000
		if namespace%40 == 0 {
			size = 8_000_000
		}
		list := bytes.NewBufferString("---\napiVersion: v1\nitems:\n")
		for i := 0; list.Len() < size; i++ {
			fmt.Fprintf(list, event, i, namespace)
		}
		list.WriteString("kind: EventList\n")
		total += list.Len()
		path := filepath.Join(dir, "namespaces", fmt.Sprint("ns-", namespace), "events.yaml")
		check(os.MkdirAll(filepath.Dir(path), 0o700))
		check(os.WriteFile(path, list.Bytes(), 0o600))
	}
}

// writeInstaller makes a fake installer that takes a second, and gives each round its own generation.
func writeInstaller(path, series string) {
	script := fmt.Sprintf(`#!/bin/bash
[[ $1 == version ]] && exit
sleep 1
rm -f "$4/install-config.yaml"
for turn in %q/*; do mkdir "$TURNS/${turn##*/}" 2>/dev/null && exec cp -R "$turn/." "$4"; done
`, series)
	check(os.WriteFile(path, []byte(script), 0o700))
}
