package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

// A product runs manifestlint on files in a scratch directory.
type product struct{ binary, scratch string }

// newProduct builds the binary if none is given.
func newProduct(binary string) *product {
	p := &product{binary: binary, scratch: must(os.MkdirTemp("", "conformance"))}
	if binary != "" {
		return p
	}
	p.binary = filepath.Join(p.scratch, "manifestlint")
	build := exec.Command("go", "build", "-o", p.binary, "./cmd/manifestlint")
	build.Dir = repository
	if output, err := build.CombinedOutput(); err != nil {
		log.Fatalf("%v: %s", err, output)
	}
	return p
}

func (p *product) close() { must(0, os.RemoveAll(p.scratch)) }

// newDir returns an empty directory.
func (p *product) newDir() string { return must(os.MkdirTemp(p.scratch, "input")) }

// A finding is one of the JSON report's findings, or one of its errors.
type finding struct {
	Rule, Severity, Subject, Field, Message, File string
}

func (f finding) String() string { return fmt.Sprintf("%s %s: %s", f.Severity, f.Rule, f.Message) }

// check returns the findings on a path. Input that is too malformed to check counts as a violation of its schema.
func (p *product) check(path string) []finding {
	var report struct {
		Findings []finding
		Errors   []struct{ Kind, Message, File string }
	}
	output, _ := exec.Command(p.binary, "check", "--config", os.DevNull, "--artifact-dir", "", "--format", "json", path).Output() // it exits 1 for a finding
	must(0, json.Unmarshal(output, &report))
	for _, problem := range report.Errors {
		if problem.Kind == "crash" {
			log.Fatalf("%s: %s", path, problem.Message)
		}
		if problem.Kind != "nothing-checked" {
			report.Findings = append(report.Findings, finding{Rule: "schema-violation", Severity: "error", Message: problem.Message, File: problem.File})
		}
	}
	return report.Findings
}

// fix repairs a directory from one layer, and reports whether that exited 0.
func (p *product) fix(dir, from string) bool {
	return exec.Command(p.binary, "fix", "--config", os.DevNull, "--from", from, dir).Run() == nil
}
