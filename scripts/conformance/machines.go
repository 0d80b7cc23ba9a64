package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
)

// fixtureNames are the generations that are mutated.
var fixtureNames = []string{
	"aws-default", "aws-customised", "azure-default", "azure-zoneless", "gcp-default", "gcp-customised", "nutanix-default", "nutanix-zoneless",
	"openstack-default", "powervs-default", "vsphere-default", "vsphere-single-zone",
}

// A target says which files a mutation edits.
type target struct {
	name  string
	files []string
	// fixFrom is the layer from which "fix" then repairs the others, or "".
	fixFrom string
}

// targets has MachineSets twice, since users edit those most.
var targets = []target{
	{name: "a MachineSet", files: []string{setFile}},
	{name: "a MachineSet", files: []string{setFile}},
	{name: "the template", files: []string{cpmsFile}},
	{name: "the masters", files: []string{masterFiles}},
	{name: "the masters and the template", files: []string{masterFiles, cpmsFile}},
	{name: "fix that exits 0", files: []string{cpmsFile}, fixFrom: "cpms"},
	{name: "fix that exits 0", files: []string{masterFiles}, fixFrom: "mapi"},
}

// predictingRules are the starts of the ids of the rules that say what upstream will do.
var predictingRules = []string{"provider-refusal", "cpms-", "schema-violation", "invalid-value"}

// A fixture is a generation, with its cluster's webhooks and the findings that it has unedited.
type fixture struct {
	name           string
	files          generation
	machines, sets admitter
	usual          []finding
}

// compareMachines compares the verdicts on seeded mutations of the fixtures' provider specs.
func compareMachines(p *product, count int, seed uint64) []result {
	ctrl.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())
	var fixtures []fixture
	var results []result
	for _, name := range fixtureNames {
		dir := filepath.Join(repository, "fixtures", "generations", name)
		f := fixture{name: name, files: readGeneration(dir), usual: p.check(dir)}
		f.machines, f.sets = newAdmitters(f.files, p.scratch)
		fixtures = append(fixtures, f)
		objection, _ := f.objectionTo(f.files)
		results = append(results, result{group: "unedited", input: name, upstream: objection, ours: firstError(f.usual, predictingRules)})
	}
	random := rand.New(rand.NewPCG(seed, 0))
	for range count {
		if r, isCompared := pick(fixtures, random).compare(p, pick(targets, random), random); isCompared {
			results = append(results, r)
		}
	}
	return results
}

// compare tries one mutation. It reports false if "fix" does not claim to have repaired it.
func (f fixture) compare(p *product, t target, random *rand.Rand) (result, bool) {
	m := newMutation(specOf(decode[object](f.files.asJSON(t.files[0])[0])), random)
	edited := f.files.editSpecs(t.files, m.apply)
	dir := p.newDir()
	defer func() { must(0, os.RemoveAll(dir)) }()
	edited.write(dir)
	r := result{group: t.name, input: fmt.Sprintf("%s, %s", f.name, m)}
	if t.fixFrom != "" {
		if !p.fix(dir, t.fixFrom) {
			return r, false
		}
		r.input = "--from " + t.fixFrom + ", " + r.input
		r.upstream, _ = f.objectionTo(readGeneration(dir))
		return r, true
	}

	var isCertain bool
	r.upstream, isCertain = f.objectionTo(edited)
	findings := slices.DeleteFunc(p.check(dir), f.isUsual)
	if r.upstream == "" {
		r.ours = firstError(findings, predictingRules)
		return r, true
	}
	// Any error stops the user. One edit often has an earlier cause than upstream's, such as a difference between the layers.
	r.ours = firstError(findings, []string{""})
	for _, finding := range findings {
		if !isCertain && finding.Rule == "cpms-template-drift" {
			r.ours = finding.String()
		}
	}
	return r, true
}

func (f fixture) isUsual(found finding) bool {
	return slices.ContainsFunc(f.usual, func(usual finding) bool { return usual.String() == found.String() })
}

// firstError returns the first error of a rule whose id has one of the prefixes, or "".
func firstError(findings []finding, prefixes []string) string {
	for _, f := range findings {
		hasPrefix := func(prefix string) bool { return strings.HasPrefix(f.Rule, prefix) }
		if f.Severity == "error" && slices.ContainsFunc(prefixes, hasPrefix) {
			return f.String()
		}
	}
	return ""
}

// objectionTo returns what upstream finds wrong in a generation, or "". The masters are usually stored before Machine API's
// webhook runs, and so as they were written. An objection is not certain if the webhook's defaults would remove it.
func (f fixture) objectionTo(g generation) (objection string, isCertain bool) {
	if _, err := f.sets.admit(g.asJSON(setFile)[0]); err != nil {
		return "the MachineSet is rejected: " + err.Error(), true
	}
	asWritten := cluster{infrastructure: g.asJSON(infrastructureFile)[0], masters: g.asJSON(masterFiles), machines: f.machines}
	defaulted := asWritten
	defaulted.masters = nil
	for _, master := range asWritten.masters {
		stored, err := f.machines.admit(master)
		if err != nil {
			return "a master is rejected: " + err.Error(), true
		}
		defaulted.masters = append(defaulted.masters, stored)
	}
	set := g.asJSON(cpmsFile)[0]
	objection = asWritten.objection(set)
	return objection, objection != "" && defaulted.objection(set) != ""
}
