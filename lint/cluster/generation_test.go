package cluster_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/input"
)

// load reads a fixture, without the objects of the kinds that are given.
func load(t *testing.T, name string, withoutKinds ...string) *input.Input {
	t.Helper()
	source := input.Find([]string{"../../fixtures/generations/" + name}, input.FindOptions{})[0]
	in := new(input.Loader).Load(source, "", input.KeepAll)
	if in.Kind != input.InstallDir || len(in.Problems) > 0 {
		t.Fatalf("%s is not a readable install directory: %v", name, in.Problems)
	}
	all := in.Objects
	in.Objects = nil
	for _, object := range all {
		if !slices.Contains(withoutKinds, object.Kind) {
			in.Objects = append(in.Objects, object)
		}
	}
	return in
}

func TestMastersArePairedAndPlaced(t *testing.T) {
	c := cluster.New(load(t, "aws-default"), cluster.Options{}).Clusters[0]
	if c.Platform != "AWS" || c.Region != "us-east-1" || len(c.Masters) != 3 {
		t.Fatalf("got %d masters on %s, in %s", len(c.Masters), c.Platform, c.Region)
	}
	for i, master := range c.Masters {
		if !master.IsReadable() || master.Index != i || master.ZonesDiffer() {
			t.Fatalf("%s is not a pair that agrees", master.Name)
		}
		if zone := master.CAPI.Zone; !zone.IsSet() || !zone.Text.Equal(c.CPMS.DomainAt(master).Zone.Text) {
			t.Errorf("%s is in %q, which is not its failure domain", master.Name, zone)
		}
	}
	if c.Bootstrap.Role != cluster.RoleBootstrap || c.CPMS.Template.Layer != cluster.LayerCPMS {
		t.Error("the bootstrap machine or the template has the wrong role or layer")
	}
}

func TestTheExtentOfAnInput(t *testing.T) {
	standalone := load(t, "aws-default")
	standalone.Kind = input.Standalone
	withoutManifests := load(t, "aws-default")
	withoutManifests.LacksManifestsDir = true

	for want, in := range map[cluster.Extent]*input.Input{
		cluster.Complete:         load(t, "aws-default", "Secret"),
		cluster.CoreFilesOnly:    load(t, "aws-default", "DNS", "Ingress", "Proxy"),
		cluster.MissingCoreFiles: load(t, "aws-default", "Infrastructure"),
		cluster.NoManifestsDir:   withoutManifests,
		cluster.StandaloneFiles:  standalone,
	} {
		if got := cluster.New(in, cluster.Options{}).Extent; got != want {
			t.Errorf("got the extent %d, want %d", got, want)
		}
	}
}

func TestStandaloneFilesAreGroupedByCluster(t *testing.T) {
	both := &input.Input{Kind: input.Standalone, Objects: slices.Concat(load(t, "aws-default").Objects, load(t, "gcp-default").Objects)}
	masters := map[string]int{}
	for _, c := range cluster.New(both, cluster.Options{}).Clusters {
		masters[c.Platform] += len(c.Masters)
	}
	if want := (map[string]int{"AWS": 3, "GCP": 3}); !maps.Equal(masters, want) {
		t.Errorf("got the masters %v, want %v", masters, want)
	}
}
