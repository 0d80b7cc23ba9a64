package aws

import (
	"net/netip"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

func parseAccount(t *testing.T, config string) *account {
	t.Helper()
	root, err := manifest.ParseSettings("config.yaml", []byte(config))
	if err != nil {
		t.Fatal(err)
	}
	a, err := newAccount(mock.Config{InstallConfig: &cluster.InstallConfig{Root: root}})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestPlaceSubnets(t *testing.T) {
	const networking = "networking: {machineNetwork: [{cidr: 'fd00::/48'}, {cidr: 192.168.4.0/22}]}"
	tests := []struct {
		name   string
		config string
		want   string // the suffix of each subnet's zone, with + if the subnet is public
	}{
		{
			name:   "private and public in turn",
			config: "platform: {aws: {region: us-west-1, subnets: [a, b, c, d]}}",
			want:   "a a+ b b+",
		},
		{
			name:   "an odd subnet is public",
			config: "platform: {aws: {region: us-west-1, subnets: [a, b, c, d, e]}}",
			want:   "a a+ b b+ c+",
		},
		{
			name:   "internal cluster",
			config: "platform: {aws: {region: us-west-1, subnets: [a, b, c]}}, publish: Internal",
			want:   "a b c",
		},
		{
			name:   "named zones come first",
			config: "platform: {aws: {region: us-west-1, subnets: [a, b], defaultMachinePlatform: {zones: [us-west-1c]}}}",
			want:   "c c+",
		},
		{
			name:   "edge pool",
			config: "platform: {aws: {region: us-west-1, subnets: [a, b, c]}}, compute: [{name: edge}]",
			want:   "a a+ -lz1-1a+",
		},
		{
			name: "node roles",
			config: `platform: {aws: {region: us-west-1, vpc: {subnets: [
  {id: a, roles: [{type: BootstrapNode}]},
  {id: b, roles: [{type: ClusterNode}]},
  {id: c, roles: [{type: ClusterNode}]},
  {id: d, roles: [{type: EdgeNode}]}]}}}`,
			want: "a+ a b -lz1-1a+",
		},
		{
			name: "load balancer roles",
			config: `platform: {aws: {region: us-west-1, vpc: {subnets: [
  {id: a, roles: [{type: ControlPlaneExternalLB}, {type: IngressControllerLB}]},
  {id: b, roles: [{type: ControlPlaneExternalLB}]},
  {id: c, roles: [{type: IngressControllerLB}]}]}}}`,
			want: "a+ b+ b+",
		},
	}
	for _, test := range tests {
		subnets := parseAccount(t, "{"+networking+", "+test.config+"}").subnets
		if got := summarizeZones(subnets); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
		machineNetwork := netip.MustParsePrefix("192.168.4.0/22")
		for i, s := range subnets {
			if !machineNetwork.Contains(s.ipv4.Addr()) {
				t.Errorf("%s: %s is outside the machine network", test.name, s.ipv4)
			}
			for _, earlier := range subnets[:i] {
				if s.ipv4.Overlaps(earlier.ipv4) {
					t.Errorf("%s: %s overlaps %s", test.name, s.ipv4, earlier.ipv4)
				}
			}
		}
	}
}

func summarizeZones(subnets []subnet) string {
	var zones []string
	for _, s := range subnets {
		zone := strings.TrimPrefix(s.zone, "us-west-1")
		if s.public {
			zone += "+"
		}
		zones = append(zones, zone)
	}
	return strings.Join(zones, " ")
}
