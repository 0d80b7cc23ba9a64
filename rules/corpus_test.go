package rules_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/checker"
)

// lesserFindings are all that the unedited corpus gets below an error, with the generations that may have each.
var lesserFindings = map[string][]string{
	"warning dangling-reference": {"nutanix"},
	"warning field-mismatch":     {"vsphere-2026-08/customised"},
	"info credential-missing":    {"ibmcloud", "nutanix"},
	"info field-mismatch":        {"azure"},
}

func TestCorpusGetsExactlyItsExpectedErrors(t *testing.T) {
	corpus := shared(t, "corpus")
	rows := strings.Split(strings.TrimSpace(string(must(os.ReadFile(filepath.Join(corpus, "expected.tsv"))))), "\n")
	for _, row := range rows[1:] {
		columns := strings.Split(row, "\t")
		t.Run(columns[0], func(t *testing.T) {
			result := check(t, filepath.Join(corpus, columns[0]))
			var failed, masters []string
			for _, f := range result.Findings {
				if f.Severity == lint.Error {
					failed = append(failed, f.Rule)
				} else if !isExpectedIn(columns[0], f) {
					t.Errorf("unexpected %s: %s: %s", f.Severity, f.Rule, f.Message)
				}
				if f.Rule == "zone-mismatch" {
					masters = append(masters, f.Subject)
				}
			}
			if listed(failed) != columns[1] || listed(masters) != columns[2] {
				t.Errorf("got errors %s for %s, want %s for %s", listed(failed), listed(masters), columns[1], columns[2])
			}
			for _, tally := range result.Rules {
				if len(tally.Skips) > 0 {
					t.Errorf("%s was skipped: %+v", tally.ID, tally.Skips)
				}
			}
		})
	}
}

func TestOlderReleasesGetExactlyTheirExpectedFindings(t *testing.T) {
	releases := shared(t, "releases")
	rows := strings.Split(strings.TrimSpace(string(must(os.ReadFile(filepath.Join(releases, "expected.tsv"))))), "\n")
	for _, row := range rows[1:] {
		generation, want, _ := strings.Cut(row, "\t")
		result := check(t, filepath.Join(releases, generation))
		var failed []string
		for _, f := range result.Findings {
			if f.Severity == lint.Info {
				continue
			}
			failed = append(failed, f.Rule)
			if f.KnownBug == "" && f.Rule != "config-key-ignored" {
				t.Errorf("%s: no known bug explains %s: %s", generation, f.Rule, f.Message)
			}
		}
		if listed(failed) != want || result.Generations[0].Release != filepath.Dir(generation) {
			t.Errorf("%s: got %s in release %s, want %s", generation, listed(failed), result.Generations[0].Release, want)
		}
	}
}

// These have what the corpus lacks: PowerVS, private clusters, NAT gateways and an external platform.
func TestOfflineGenerationsGetNothingBeyondTheirMachines(t *testing.T) {
	knownBugs := []string{"error zone-mismatch", "error field-mismatch", "warning layer-missing"}
	for _, f := range check(t, shared(t, "offline/generations")).Findings {
		verdict := f.Severity.String() + " " + f.Rule
		if len(f.Variants) == 0 && lesserFindings[verdict] == nil && !slices.Contains(knownBugs, verdict) {
			t.Errorf("%s: %s %s: %s", f.Generation, f.Severity, f.Rule, f.Message)
		}
	}
}

// isExpectedIn reports whether lesserFindings allows a finding in a generation.
func isExpectedIn(generation string, f lint.Finding) bool {
	for _, prefix := range lesserFindings[f.Severity.String()+" "+f.Rule] {
		if strings.HasPrefix(generation, prefix) {
			return true
		}
	}
	return false
}

// listed writes names as expected.tsv does.
func listed(names []string) string {
	if len(names) == 0 {
		return "-"
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ",")
}

func TestWhatVariesInTheCorpus(t *testing.T) {
	const workers = "warning unstable-workers worker placement"
	const bootstrap = "info unstable-manifest bootstrap placement"
	for series, want := range map[string][]string{
		"aws-2026-08/zones-set":     nil,
		"gcp-2026-08/default":       nil,
		"azure-2026-08/default":     nil,
		"vsphere-2026-08/default":   nil,
		"openstack-2026-08/default": nil,
		"nutanix-2026-08/default":   nil,
		"baremetal-2026-08/default": nil,
		"ibmcloud-2026-08/default":  {"info unstable-manifest IBMVPCCluster (order)"},
		"aws-2025-12-bug/default":   {"error unstable-control-plane control-plane placement", bootstrap, workers},
		"aws-2025-12-fix/default":   {workers},
		"aws-2026-08/byo-subnets":   {"info unstable-manifest AWSCluster (order)", bootstrap, workers},
	} {
		t.Run(series, func(t *testing.T) {
			result := check(t, shared(t, "corpus/"+series))
			var varying checker.Result
			for _, f := range result.Findings {
				if f.OrderOnly {
					f.Subject += " (order)"
				}
				if len(f.Variants) > 0 {
					varying.Findings = append(varying.Findings, f)
				}
			}
			if got := slices.Compact(verdicts(&varying)); !slices.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
			if len(result.Series) != 1 || tallyOf(result, "unstable-control-plane").Skipped > 0 {
				t.Errorf("the generations were not compared as one series: %+v", result.Series)
			}
		})
	}
}

func TestPublishedMachines(t *testing.T) {
	for set, want := range map[string]struct{ finding, skip, problem string }{
		"aws-live-cpms":                      {skip: "no master Machines were supplied", problem: "nothing-checked"},
		"aws-live-machines":                  {skip: "masked", problem: "nothing-checked"},
		"live-cpms-no-template":              {skip: "has no template", problem: "nothing-checked"},
		"gcp-live-machinesets":               {skip: "masked"},
		"azure-two-clusters":                 {finding: "warning infra-id-mismatch infraID; warning provider-refusal worker-windows-westus21"},
		"azure-two-clusters/machineset.yaml": {},
		"vsphere-live-cpms":                  {skip: "no Infrastructure"},
		"openstack-cpms":                     {finding: "warning machine-missing CPMS" + strings.Repeat("; warning schema-violation CPMS", 3)},
	} {
		t.Run(set, func(t *testing.T) {
			result := checkBadInput(t, shared(t, "public/machines/"+set))
			var skips, problems string
			for _, tally := range result.Rules {
				for _, skip := range tally.Skips {
					skips += string(skip.Reason)
				}
			}
			for _, problem := range result.Errors {
				problems += string(problem.Kind)
			}
			findings := strings.Join(verdicts(result), "; ")
			if findings != want.finding || !strings.Contains(skips, want.skip) || problems != want.problem {
				t.Errorf("got findings %q, skips %q and errors %q; want %+v", findings, skips, problems, want)
			}
		})
	}
}
