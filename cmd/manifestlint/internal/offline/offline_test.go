package offline

import (
	"maps"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

func TestNewRejectsConfigsThatWouldBypassTheProxy(t *testing.T) {
	tests := map[string]string{
		"ibmcloud: {defaultMachinePlatform: {bootVolume: {encryptionKey: crn}}}": "Key Protect",
		"ibmcloud: {serviceEndpoints: [{name: IAM}]}":                            "serviceEndpoints",
		"powervs: {serviceEndpoints: [{name: IAM}]}":                             "serviceEndpoints",
		"azure: {armEndpoint: 'https://stack.example.com'}":                      "Azure Stack Hub",
		"nutanix: {prismCentral: {endpoint: {address: localhost}}}":              "loopback",
		"baremetal: {apiVIPs: [10.0.0.5]}":                                       "ingressVIPs; without it, the installer queries DNS",
		"baremetal: {apiVIP: a, ingressVIP: b, clusterOSImage: 'http://x'}":      "clusterOSImage",
		"ovirt: {}": "one of these platforms",
	}
	for platform, want := range tests {
		_, err := newCloud("{baseDomain: example.com, platform: {"+platform+"}}", Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got error %v, want one that mentions %q", platform, err, want)
		}
	}
}

func TestNewRejectsConfigsThatNeedSystemTrustOnMacOS(t *testing.T) {
	macOS := Options{GOOS: "darwin"}
	for _, name := range []string{"aws-plain", "vsphere-plain", "openstack-plain", "nutanix-plain", "none-plain", "baremetal-plain"} {
		_, err := newCloud(matrixConfig(name), macOS)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	for _, name := range []string{"gcp-plain", "azure-plain", "ibmcloud-plain", "powervs-plain", "nutanix-masters"} {
		_, err := newCloud(matrixConfig(name), macOS)
		if err == nil || !strings.Contains(err.Error(), "on macOS") {
			t.Errorf("%s: got error %v, want one about macOS", name, err)
		}
	}
}

func TestEachVCenterGetsItsOwnAddress(t *testing.T) {
	const config = `{baseDomain: example.com, platform: {vsphere: {
  vcenters: [{server: a.example.com}, {server: 192.0.2.1}, {server: 127.0.0.1}], failureDomains: [{server: a.example.com}]}}}`
	cloud := must(newCloud(config, Options{}))
	want := map[string]string{"a.example.com": "192.0.2.2", "127.0.0.1": "192.0.2.3"}
	if !maps.Equal(cloud.Replacements, want) {
		t.Errorf("got %v, want %v", cloud.Replacements, want)
	}
}

func FuzzAccounts(f *testing.F) {
	f.Add(`{compute: [{name: edge, platform: {aws: {zones: [r-x-1a]}}}], networking: {machineNetwork: [{cidr: 10.0.0.0/30}]},
  platform: {aws: {region: r, subnets: [a, b, c]}}}`)
	for _, platform := range []string{"gcp", "azure", "vsphere", "openstack", "nutanix", "ibmcloud", "powervs", "baremetal"} {
		f.Add(matrixConfig(platform + "-existing-network"))
	}
	f.Fuzz(func(t *testing.T, config string) {
		objects, _ := manifest.Parse("config.yaml", []byte(config))
		cloud, err := New(objects, Options{})
		if err != nil {
			return
		}
		mock.NewService(cloud.Cloud, mock.Order{Seed: 1}, 1) // panics on a malformed route

		text := must(manifest.SetKey([]byte(config), "pullSecret", PullSecret))
		text = must(manifest.ReplaceValues(text, cloud.Replacements))
		if _, err := manifest.Parse("copy.yaml", text); err != nil {
			t.Errorf("the installer's copy of the config does not parse: %v", err)
		}
	})
}
