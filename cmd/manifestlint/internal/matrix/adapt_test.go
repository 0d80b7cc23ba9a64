package matrix

import (
	"bytes"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/release"
)

func textFor(t *testing.T, config Config, installer Installer) []byte {
	t.Helper()
	text, err := config.TextFor(installer)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestOlderForms(t *testing.T) {
	for _, c := range []struct{ config, release, path, want string }{
		{"aws-internal", "4.18", "platform.aws.subnets[0]", "subnet-0a000000000000001"},
		{"aws-internal", "4.18", "platform.aws.vpc.subnets[0].id", ""},
		{"aws-internal", "4.19", "platform.aws.vpc.subnets[0].id", "subnet-0a000000000000001"},
		{"aws-workers", "4.20", "compute[0].platform.aws.rootVolume.throughput", ""},
		{"aws-workers", "4.20", "compute[0].platform.aws.rootVolume.size", "200"},
		{"aws-workers", "4.21", "compute[0].platform.aws.rootVolume.throughput", "500"},
		{"gcp-masters", "4.18", "controlPlane.platform.gcp.confidentialCompute", "Enabled"},
		{"gcp-default-and-pools", "4.18", "controlPlane.platform.gcp.confidentialCompute", ""},
		{"azure-internal", "4.16", "platform.azure.computeSubnet", "demo-workers"},
	} {
		configs, err := Select([]string{c.config})
		if err != nil {
			t.Fatal(err)
		}
		objects, err := manifest.Parse(c.config, textFor(t, configs[0], Installer{Release: release.MustParse(c.release)}))
		if err != nil {
			t.Fatal(err)
		}
		if got := objects[0].Root.Get(c.path).Text(); got != c.want {
			t.Errorf("%s for %s has %s %q, want %q", c.config, c.release, c.path, got, c.want)
		}
	}
}

// The newest installer comes last, to show that adapting a config for the others has not changed it.
func TestEveryFormIsWholeInTheEvidence(t *testing.T) {
	configs, err := Select([]string{"all"})
	if err != nil {
		t.Fatal(err)
	}
	for _, config := range configs {
		oldest := textFor(t, config, Installer{Release: release.Oldest(), DefaultArchitecture: "arm64"})
		objects, err := manifest.Parse(config.Name, oldest)
		if err != nil {
			t.Fatal(err)
		}
		root := objects[0].Root
		if root.YAML() != manifest.PublishableConfig(root) {
			t.Errorf("the oldest form of %s is redacted", config.Name)
		}
		if root.Get("controlPlane.architecture").IsEmpty() || len(root.All("compute[].architecture")) != len(root.All("compute[].name")) {
			t.Errorf("a pool of %s is left to an arm64 installer's default", config.Name)
		}
		if !bytes.Equal(textFor(t, config, Installer{Release: release.Newest()}), config.Text) {
			t.Errorf("%s is changed for the newest installer", config.Name)
		}
	}
}

func TestEveryNameInAFileIsThatOfAConfig(t *testing.T) {
	for _, platform := range Platforms() {
		file, err := readPlatformFile(platform)
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		for name := range file.Since {
			names = append(names, platform+"-"+name)
		}
		for _, c := range file.Before {
			for name := range c.Overlays {
				names = append(names, platform+"-"+name)
			}
		}
		if _, err := Select(names); err != nil {
			t.Errorf("%s: %v", strings.Join(names, ", "), err)
		}
	}
}
