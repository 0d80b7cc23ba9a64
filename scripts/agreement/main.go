// Agreement gives manifestlint and kubectl-validate the same CRDs and the same seeded mutations of
// real objects, and lists where their verdicts differ. It needs kubectl-validate on PATH:
//
//	go run ./scripts/agreement -crds DIR GENERATION...
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/schema"
)

var (
	crdsFlag  = flag.String("crds", "", "a `directory` with one CRD for each kind")
	countFlag = flag.Int("n", 600, "the `number` of mutations")
	seedFlag  = flag.Uint64("seed", 1, "the `seed`")
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	flag.Parse()
	schemas := must(checker.ReadSchemas([]string{*crdsFlag}))
	scratch := must(os.MkdirTemp("", "agreement"))
	defer func() { must(0, os.RemoveAll(scratch)) }()

	originals := acceptedByPeer(filepath.Join(scratch, "originals"), readObjects(flag.Args()))
	if len(originals) == 0 {
		log.Print("kubectl-validate accepts none of the objects as they are")
		return
	}
	random := rand.New(rand.NewPCG(*seedFlag, 0))
	var mutants [][]byte
	var changes []string
	for range *countFlag {
		mutant, change := mutate(originals[random.IntN(len(originals))], random)
		mutants = append(mutants, mutant)
		changes = append(changes, change)
	}

	counts := map[string]int{}
	for i, theirs := range askPeer(filepath.Join(scratch, "mutants"), mutants) {
		ours := ourComplaint(mutants[i], schemas)
		outcome := fmt.Sprintf("manifestlint rejects: %t, kubectl-validate rejects: %t", ours != "", theirs != "")
		counts[outcome]++
		if (ours == "") != (theirs == "") {
			fmt.Printf("%s\n  manifestlint: %.200s\n  kubectl-validate: %.300s\n", changes[i], ours, theirs)
		}
	}
	fmt.Printf("%d mutations of %d objects\n", len(mutants), len(originals))
	for _, outcome := range slices.Sorted(maps.Keys(counts)) {
		fmt.Println(counts[outcome], outcome)
	}
}

// readObjects leaves out Kubernetes' own kinds, which have no CRD.
func readObjects(generations []string) (objects [][]byte) {
	var loader input.Loader
	for _, source := range input.Find(generations, input.FindOptions{}) {
		for _, object := range loader.Load(source, "", input.KeepAll).Objects {
			if object.Group != "" && !strings.HasSuffix(object.Group, ".k8s.io") {
				objects = append(objects, withoutStatus(object))
			}
		}
	}
	return objects
}

// acceptedByPeer keeps the objects on which kubectl-validate has no false alarm to start with.
func acceptedByPeer(dir string, objects [][]byte) (accepted [][]byte) {
	for i, complaint := range askPeer(dir, objects) {
		if complaint == "" {
			accepted = append(accepted, objects[i])
		}
	}
	return accepted
}

// askPeer returns kubectl-validate's complaint about each object, or "".
func askPeer(dir string, objects [][]byte) []string {
	must(0, os.Mkdir(dir, 0o755))
	files := make([]string, len(objects))
	for i, object := range objects {
		files[i] = filepath.Join(dir, fmt.Sprintf("%d.json", i))
		must(0, os.WriteFile(files[i], object, 0o644))
	}
	// It exits 1 if it rejects any. If it fails outright, there is no JSON.
	output, _ := exec.Command("kubectl-validate", "--version", "1.30", "--local-crds", *crdsFlag, "--output", "json", dir).Output()
	var verdicts map[string][]struct{ Status, Message string }
	must(0, json.Unmarshal(output, &verdicts))
	complaints := make([]string, len(objects))
	for i := range objects {
		if verdict := verdicts[files[i]][0]; verdict.Status != "Success" {
			complaints[i] = verdict.Status + ": " + verdict.Message
		}
	}
	return complaints
}

// ourComplaint returns manifestlint's first complaint, or "".
func ourComplaint(object []byte, schemas *schema.Library) string {
	g := cluster.New(&input.Input{Objects: must(manifest.Parse("mutant.json", object))}, cluster.Options{Schemas: schemas})
	for _, validated := range g.Validate() {
		if len(validated.Violations) > 0 {
			return validated.Violations[0].Message
		}
	}
	if len(g.Problems) > 0 {
		return g.Problems[0].Message
	}
	return ""
}
