package aws

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/standin"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

func accountOf(t *testing.T, config string) *account {
	t.Helper()
	root, err := manifest.ParseSettings("config.yaml", []byte(config))
	if err != nil {
		t.Fatal(err)
	}
	a, err := newAccount(standin.Config{InstallConfig: &cluster.InstallConfig{Root: root}})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestSubnetsSuitTheConfig(t *testing.T) {
	for config, want := range map[string]string{
		"platform: {aws: {region: us-west-1, subnets: [a, b, c, d]}}":                                          "a a+ b b+",
		"platform: {aws: {region: us-west-1, subnets: [a, b, c, d, e]}}":                                       "a a+ b b+ c+",
		"platform: {aws: {region: us-west-1, subnets: [a, b, c]}}, publish: Internal":                          "a b c",
		"platform: {aws: {region: us-west-1, subnets: [a, b], defaultMachinePlatform: {zones: [us-west-1c]}}}": "c c+",
		"platform: {aws: {region: us-west-1, vpc: {subnets: [{id: a, roles: [{type: BootstrapNode}]}, {id: b, roles: [{type: ClusterNode}]}, {id: c, roles: [{type: ClusterNode}]}, {id: d, roles: [{type: EdgeNode}]}]}}}": "a+ a b -lz1-1a+",
		"platform: {aws: {region: us-west-1, subnets: [a, b, c]}}, compute: [{name: edge}]": "a a+ -lz1-1a+",
		"platform: {aws: {region: us-west-1, vpc: {subnets: [{id: a, roles: [{type: ControlPlaneExternalLB}, {type: IngressControllerLB}]}, {id: b, roles: [{type: ControlPlaneExternalLB}]}, {id: c, roles: [{type: IngressControllerLB}]}]}}}": "a+ b+ b+",
	} {
		var got []string
		var blocks []netip.Prefix
		for _, s := range accountOf(t, "{networking: {machineNetwork: [{cidr: 'fd00::/48'}, {cidr: 192.168.4.0/22}]}, "+config+"}").subnets {
			got = append(got, strings.TrimPrefix(s.zone, "us-west-1")+map[bool]string{true: "+"}[s.public])
			block := netip.MustParsePrefix(s.cidr)
			if !netip.MustParsePrefix("192.168.4.0/22").Contains(block.Addr()) || slices.ContainsFunc(blocks, block.Overlaps) {
				t.Errorf("%s: %s is outside the machine network, or overlaps another", config, block)
			}
			blocks = append(blocks, block)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", config, got, want)
		}
	}
}

func TestInstanceTypesAreReadFromTheirNames(t *testing.T) {
	for name, want := range map[string]string{
		"m6i.xlarge": "x86_64 4 16", "m6g.2xlarge": "arm64 8 32", "c7gn.4xlarge": "arm64 16 32", "g4dn.xlarge": "x86_64 4 16",
		"g5g.xlarge": "arm64 4 16", "a1.large": "arm64 2 8", "r5.metal": "x86_64 96 768", "t3.small": "x86_64 2 2", "m7i-flex.2xlarge": "x86_64 8 32",
	} {
		if got := strings.TrimSpace(fmt.Sprintln(specOf(name))); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
