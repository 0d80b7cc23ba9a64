package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

// TestJSONKeepsItsKeys pins what programs read from schemaVersion 1. Keys may be added, and never removed.
func TestJSONKeepsItsKeys(t *testing.T) {
	dir := t.TempDir()
	must(0, os.WriteFile(filepath.Join(dir, "c.yaml"), []byte("ignore: [{rule: unstable-manifest, reason: r}, {rule: subnet-zone, reason: r}]"), 0o600))
	t.Setenv("FAKE_TURNS", t.TempDir())
	t.Setenv("FAKE_FROM", fixtures+"/series/faulty")
	t.Setenv("FAKE_PLAN", "ok ok fail")
	manifestlint(t, exitInstaller, "repeat", "-c", fixtures+"/install-configs/default-zones.yaml", "-n", "3", "-j", "1",
		"--config", filepath.Join(dir, "c.yaml"), "--artifact-dir", dir)

	for report, keys := range map[string]string{
		string(must(os.ReadFile(filepath.Join(dir, "manifestlint.json")))): `schemaVersion toolVersion exitCode looseObjects ignoredFiles
			series[]:id,generations,copies,rates series[].rates[]:rule,failed,samples,low,high
			series[].run:installer,version,sha256,config,requested,offline,denied,unknownCalls
			generations[]:path,series,platform,region,infraID,zonesGiven,failureDomains
			generations[].controlPlane[]:name,capiZone,mapiZone,instanceType
			findings[]:rule,severity,series,generation,subject,message,field,value,file,line,column
			findings[].object:group,kind,name findings[].related[]:file,line,column,value,message findings[].variants[]:value,generations
			ignored[]:rule,reason unusedIgnores[]:rule,reason,file,line rules[]:id,passed,failed,skipped,skips errors[]:kind,series,generation,message`,
		manifestlint(t, exitFindings, "diff", fixtures+"/series/faulty", fixtures+"/series/fixed", "--format", "json"): `schemaVersion toolVersion
			exitCode before after changed startedVarying varying ignored unusedIgnores errors stoppedVarying[]:field,orderOnly,before
			stoppedVarying[].objects[]:group,kind,name,label stoppedVarying[].after[]:value,generations`,
	} {
		root := must(manifest.ParseSettings("report.json", []byte(report)))
		for group := range strings.FieldsSeq(keys) {
			parent, children, _ := strings.Cut(group, ":")
			for child := range strings.SplitSeq(children, ",") {
				if len(root.All(parent+"."+child)) == 0 {
					t.Errorf("the report has no %s %s", parent, child)
				}
			}
		}
	}
}
