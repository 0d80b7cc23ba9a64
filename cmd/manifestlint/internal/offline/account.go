// Package offline is a stand-in for the AWS calls that "create manifests" makes. It never opens
// an outgoing connection: the package has no client in it.
package offline

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

const (
	accountID = "111122223333"
	vpcID     = "vpc-0a1b2c3d4e5f60718"
)

// An Account is an AWS account in which everything that one install-config names exists.
type Account struct {
	region, baseDomain string
	internal           bool
	zones              []string
	networks           []string // the machine networks
	subnets            []subnet
	securityGroups     []string
	instanceTypes      []string
}

// zoneLetters lists the regions that do not have just a, b and c. Which letters exist differs
// between real accounts.
var zoneLetters = map[string]string{
	"us-east-1": "abcdef", "us-west-1": "ab", "us-west-2": "abcd", "ca-central-1": "abd",
	"ap-northeast-1": "acd", "ap-northeast-2": "abcd", "us-iso-west-1": "ab",
}

// NewAccount derives an account from an install-config, or says why it cannot be run offline.
func NewAccount(objects []*manifest.Object) (*Account, error) {
	if len(objects) != 1 {
		return nil, errors.New("--offline needs a file with one install-config in it")
	}
	config := &cluster.InstallConfig{Root: objects[0].Root}
	platform := config.Platform()
	refuse := func(at *manifest.Node, format string, args ...any) (*Account, error) {
		return nil, &manifest.Problem{Kind: "invalid", Position: at.Position(), Message: fmt.Sprintf(format, args...)}
	}
	switch region := platform.Key("region"); {
	case platform.Name() != "aws":
		return refuse(platform, "--offline stands in for AWS only, and this config's platform is %s", platform.Name())
	case !platform.Key("serviceEndpoints").IsEmpty():
		return refuse(platform.Key("serviceEndpoints"), "--offline cannot answer for a config with its own serviceEndpoints; remove them")
	case region.Text() == "" || region.IsUnknown():
		return refuse(region, "--offline needs platform.aws.region")
	}
	a := &Account{
		region: platform.Key("region").Text(), baseDomain: config.Root.Key("baseDomain").Text(),
		internal: config.Root.Key("publish").Text() == "Internal",
		networks: texts(config.Root.All("networking.machineNetwork[].cidr")),
	}
	if len(a.networks) == 0 {
		a.networks = []string{cmp.Or(config.Root.Get("networking.machineCIDR").Text(), "10.0.0.0/16")}
	}
	// The zones that the config names come first, so that existing subnets cover them.
	for _, pool := range config.Pools() {
		a.addZones(texts(pool.Setting("zones").Items())...)
		a.securityGroups = append(a.securityGroups, texts(pool.Setting("additionalSecurityGroupIDs").Items())...)
		a.instanceTypes = append(a.instanceTypes, pool.Setting("type").Text())
	}
	for _, letter := range cmp.Or(zoneLetters[a.region], "abc") {
		a.addZones(a.region + string(letter))
	}
	for _, family := range []string{"m5", "m6i", "m6a", "m7i", "m6g", "m7g", "r5", "c5", "c5d"} {
		a.instanceTypes = append(a.instanceTypes, family+".xlarge", family+".2xlarge", family+".4xlarge")
	}
	a.securityGroups, a.instanceTypes = distinct(a.securityGroups), distinct(append(a.instanceTypes, platform.Get("defaultMachinePlatform.type").Text()))
	if err := a.placeSubnets(config.ExistingSubnets().Items()); err != nil {
		return refuse(config.ExistingSubnets(), "--offline cannot place the subnets: %v", err)
	}
	return a, nil
}

func texts(nodes []*manifest.Node) []string {
	all := make([]string, len(nodes))
	for i, node := range nodes {
		all[i] = node.Text()
	}
	return all
}

func distinct(items []string) []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(items))), func(item string) bool { return item == "" })
}

// addZones leaves out another region's zones, so that the installer refuses them as it really would.
func (a *Account) addZones(names ...string) {
	for _, name := range names {
		if a.canHaveZone(name) && !slices.Contains(a.zones, name) {
			a.zones = append(a.zones, name)
		}
	}
}

func (a *Account) canHaveZone(name string) bool {
	return len(name) > len(a.region) && strings.HasPrefix(name, a.region)
}

func (a *Account) isEdge(zone string) bool { return strings.HasPrefix(zone, a.region+"-") }

func (a *Account) partition() string {
	for prefix, partition := range map[string]string{"us-gov-": "aws-us-gov", "cn-": "aws-cn", "us-iso-": "aws-iso", "us-isob-": "aws-iso-b", "eusc-": "aws-eusc"} {
		if strings.HasPrefix(a.region, prefix) {
			return partition
		}
	}
	return "aws"
}
