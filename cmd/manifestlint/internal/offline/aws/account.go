// Package aws stands in for Amazon Web Services.
package aws

import (
	"cmp"
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/standin"
)

const (
	accountID = "111122223333"
	vpcID     = "vpc-0a1b2c3d4e5f60718"
)

// An account holds everything that one install-config names.
type account struct {
	standin.Config
	region   string
	internal bool
	denied   []string
	// zones are the region's. inUse are those that the config names, or has a subnet in.
	zones, inUse   []string
	subnets        []subnet
	securityGroups []string
	instanceTypes  []string
}

// zoneLetters lists the regions that do not have just a, b and c. Which letters exist differs
// between real accounts.
var zoneLetters = map[string]string{
	"us-east-1": "abcdef", "us-west-1": "ab", "us-west-2": "abcd", "ca-central-1": "abd",
	"ap-northeast-1": "acd", "ap-northeast-2": "abcd", "us-iso-west-1": "ab",
}

const dummyCredentials = "[default]\naws_access_key_id = OFFLINE\naws_secret_access_key = offline\n"

// New derives an account from an install-config. The denied actions are refused, as IAM would refuse them.
func New(config standin.Config, denied []string) (*standin.Cloud, error) {
	a, err := newAccount(config)
	if err != nil {
		return nil, err
	}
	a.denied = denied
	return &standin.Cloud{
		Serves: a.serves, Routes: map[string]standin.Handler{"/": a.answer}, Refuse: refuseUnknown,
		Files: map[string]string{"credentials": dummyCredentials, "config": ""},
		Env:   []string{"AWS_CA_BUNDLE=$HOME/ca.pem", "AWS_SHARED_CREDENTIALS_FILE=$HOME/credentials", "AWS_CONFIG_FILE=$HOME/config"},
	}, nil
}

func newAccount(config standin.Config) (*account, error) {
	if err := config.RefuseEndpoints("serviceEndpoints"); err != nil {
		return nil, err
	}
	region := config.Platform().Key("region")
	if region.Text() == "" || region.IsUnknown() {
		return nil, standin.Refusal(region, "needs platform.aws.region")
	}
	a := &account{
		Config: config, region: region.Text(), internal: config.Root.Key("publish").Text() == "Internal",
		securityGroups: distinct(config.PoolTexts("additionalSecurityGroupIDs[]")), instanceTypes: config.PoolTexts("type"),
	}
	// The zones that the config names come first, so that existing subnets cover them.
	for _, pool := range config.Pools() {
		a.addZones(standin.Texts(pool.Setting("zones").Items())...)
	}
	a.inUse = slices.Clone(a.zones)
	for _, letter := range cmp.Or(zoneLetters[a.region], "abc") {
		a.addZones(a.region + string(letter))
	}
	// The request for types names none, so a new default must already be here.
	for _, family := range []string{"m5", "m6i", "m6a", "m7i", "m7a", "m8i", "m6g", "m7g", "m8g", "r5", "c5", "c5d"} {
		a.instanceTypes = append(a.instanceTypes, family+".xlarge", family+".2xlarge", family+".4xlarge")
	}
	a.instanceTypes = distinct(a.instanceTypes)
	if err := a.placeSubnets(config.ExistingSubnets().Items()); err != nil {
		return nil, standin.Refusal(config.ExistingSubnets(), "cannot place the subnets: %v", err)
	}
	return a, nil
}

// serves knows a partition by its region, or by the services that have none, since new domains keep coming.
func (a *account) serves(host string) bool {
	product, _, _ := strings.Cut(host, ".")
	return strings.Contains(host, ".amazonaws.") || strings.HasSuffix(host, ".api.aws") || strings.Contains(host, "."+a.region+".") ||
		slices.Contains([]string{"iam", "route53", "sts"}, product)
}

// offers has one zone with none of today's types, as the real one is, unless the config relies on it.
// Without such a zone, the installer's filter of zones would never run.
func (a *account) offers(zone string) bool {
	return zone != "us-east-1e" || slices.Contains(a.inUse, zone)
}

func distinct(items []string) []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(items))), func(item string) bool { return item == "" })
}

// addZones leaves out another region's zones, so that the installer refuses them as it really would.
func (a *account) addZones(names ...string) {
	for _, name := range names {
		if a.canHaveZone(name) && !slices.Contains(a.zones, name) {
			a.zones = append(a.zones, name)
		}
	}
}

func (a *account) canHaveZone(name string) bool {
	return len(name) > len(a.region) && strings.HasPrefix(name, a.region)
}

func (a *account) isEdge(zone string) bool { return strings.HasPrefix(zone, a.region+"-") }

func (a *account) partition() string {
	for prefix, partition := range map[string]string{"us-gov-": "aws-us-gov", "cn-": "aws-cn", "us-iso-": "aws-iso", "us-isob-": "aws-iso-b", "us-isof-": "aws-iso-f", "eu-isoe-": "aws-iso-e", "eusc-": "aws-eusc"} {
		if strings.HasPrefix(a.region, prefix) {
			return partition
		}
	}
	return "aws"
}
