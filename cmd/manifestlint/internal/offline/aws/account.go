// Package aws is the mock cloud for Amazon Web Services.
package aws

import (
	"slices"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/offline/mock"
)

const (
	accountID = "111122223333"
	vpcID     = "vpc-0a1b2c3d4e5f60718"

	dummyCredentials = "[default]\naws_access_key_id = OFFLINE\naws_secret_access_key = offline\n"
)

// defaultFamilies are the instance families that every account offers. The installer lists instance types without naming
// any, so this includes families that a later installer might choose by default.
var defaultFamilies = []string{"m5", "m6i", "m6a", "m7i", "m7a", "m8i", "m6g", "m7g", "m8g", "r5", "c5", "c5d"}

// partitionsByPrefix maps the prefix of a region's name to its partition. Every other region is in "aws".
var partitionsByPrefix = map[string]string{
	"us-gov-":  "aws-us-gov",
	"cn-":      "aws-cn",
	"us-iso-":  "aws-iso",
	"us-isob-": "aws-iso-b",
	"us-isof-": "aws-iso-f",
	"eu-isoe-": "aws-iso-e",
	"eusc-":    "aws-eusc",
}

// An account contains every resource that one install-config names.
type account struct {
	mock.Config
	region        string
	internal      bool // the cluster has "publish: Internal"
	deniedActions []string

	zones          []string // every zone of the region
	usedZones      []string // the zones that the config names, or has a subnet in
	subnets        []subnet
	securityGroups []string
	instanceTypes  []string
}

// New returns the mock cloud for an install-config. It rejects the denied actions as IAM would.
func New(config mock.Config, deniedActions []string) (*mock.Cloud, error) {
	a, err := newAccount(config)
	if err != nil {
		return nil, err
	}
	a.deniedActions = deniedActions
	return &mock.Cloud{
		ServesHost:    a.servesHost,
		Routes:        map[string]mock.Handler{"/": a.dispatch},
		RejectUnknown: rejectUnknown,
		Files:         map[string]string{"credentials": dummyCredentials, "config": ""},
		Env: []string{
			"AWS_CA_BUNDLE=$HOME/ca.pem",
			"AWS_SHARED_CREDENTIALS_FILE=$HOME/credentials",
			"AWS_CONFIG_FILE=$HOME/config",
		},
	}, nil
}

func newAccount(config mock.Config) (*account, error) {
	if err := config.CheckNoServiceEndpoints(); err != nil {
		return nil, err
	}
	region := config.Platform().Key("region")
	if region.Text() == "" || region.IsUnknown() {
		return nil, mock.Unsupported(region, "needs platform.aws.region")
	}
	a := &account{
		Config:         config,
		region:         region.Text(),
		internal:       config.Root.Key("publish").Text() == "Internal",
		securityGroups: sortedUnion(config.PoolValues("additionalSecurityGroupIDs[]")),
		instanceTypes:  sortedUnion(config.PoolValues("type"), defaultInstanceTypes()),
	}
	a.initZones()
	subnets := config.ExistingSubnets()
	if err := a.placeSubnets(subnets.Items()); err != nil {
		return nil, mock.Unsupported(subnets, "cannot create mock subnets for the subnet IDs in the install-config: %v", err)
	}
	return a, nil
}

func defaultInstanceTypes() []string {
	var names []string
	for _, family := range defaultFamilies {
		names = append(names, family+".xlarge", family+".2xlarge", family+".4xlarge")
	}
	return names
}

// servesHost reports whether a host is an AWS endpoint. New partitions keep bringing new domains, so it also
// recognises a host by the region in its name, or by the name of a global service.
func (a *account) servesHost(host string) bool {
	service, _, _ := strings.Cut(host, ".")
	isKnownDomain := strings.Contains(host, ".amazonaws.") || strings.HasSuffix(host, ".api.aws")
	isInRegion := strings.Contains(host, "."+a.region+".")
	isGlobalService := service == "iam" || service == "route53" || service == "sts"
	return isKnownDomain || isInRegion || isGlobalService
}

// partition returns the partition of the account's region, for use in an ARN.
func (a *account) partition() string {
	for prefix, partition := range partitionsByPrefix {
		if strings.HasPrefix(a.region, prefix) {
			return partition
		}
	}
	return "aws"
}

// sortedUnion returns the items of all the lists, sorted, without blanks or duplicates.
func sortedUnion(lists ...[]string) []string {
	union := mock.Union(lists...)
	slices.Sort(union)
	return union
}
