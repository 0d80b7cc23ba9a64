package offline

import (
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestEveryRecordedRequestToAWSIsAnswered(t *testing.T) {
	const shared = "../../../../../shared/"
	recorded, err := os.ReadFile(shared + "facts/aws-exchanges.jsonl")
	if err != nil {
		t.Skip("../shared is absent")
	}
	for line := range strings.Lines(string(recorded)) {
		var exchange struct {
			Host, Method, Path, Response string
			Form                         map[string]string
			Status                       int
		}
		must(0, json.Unmarshal([]byte(line), &exchange))
		// The recording does not name its scenarios, but each can be told by what it mentions.
		scenario := "default"
		for _, sign := range [][2]string{
			{"us-west-2", "customised"}, {"iam.amazonaws", "customised"}, {"us-gov", "govcloud-managed"}, {"ap-southeast-4", "no-m6i"},
			{"nyc|wlz", "edge"}, {`"host": "ec2.us-east-1.*(subnet-0|DescribeRouteTables)`, "byo-subnets"}, {`AllAvailabilityZones.*lax|Offerings.*lax`, "local-zone"},
		} {
			if regexp.MustCompile(sign[0]).MatchString(line) {
				scenario = sign[1]
			}
		}
		var denied []string
		if exchange.Status == http.StatusForbidden {
			denied = []string{"ec2:" + exchange.Form["Action"]}
		}
		form := url.Values{}
		for key, value := range exchange.Form {
			form.Set(key, value)
		}
		s := start(t, string(must(os.ReadFile(shared+"corpus/install-configs/aws-"+scenario+".yaml"))), denied...)
		status, body := s.send(t, exchange.Method, "https://"+exchange.Host+exchange.Path, form.Encode())
		have := elementsOf(body)
		missing := slices.DeleteFunc(elementsOf(exchange.Response), func(path string) bool { return slices.Contains(have, path) })
		if status != exchange.Status || len(missing) > 0 {
			t.Errorf("%s %s in %s: status %d, and no %q", exchange.Host, form.Get("Action"), scenario, status, missing)
		}
	}
}

const plainConfig = "{baseDomain: example.com, platform: {aws: {region: us-east-1}}}"

func TestAWSAnswersWhatSomeConfigsAskFor(t *testing.T) {
	s := start(t, `{baseDomain: example.com, networking: {machineNetwork: [{cidr: 10.0.0.0/16}, {cidr: "fd00:1::/56"}]},
  compute: [{name: worker, platform: {aws: {zones: [us-east-1b], hostPlacement: {dedicatedHost: [{id: h-1}]}}}}],
  platform: {aws: {region: us-east-1, subnets: [a, b]}}}`)
	for form, want := range map[string]string{
		"DescribeRegions":                    "<regionName>us-east-1<",
		"DescribeImages&ImageId.1=ami-1":     "<bootMode>uefi-preferred<",
		"DescribeHosts&HostId.1=h-1":         "<hostId>h-1</hostId><availabilityZone>us-east-1b<",
		"DescribePublicIpv4Pools&PoolId.1=p": "<totalAvailableAddressCount>256<",
		"DescribeSubnets&SubnetId.1=b":       "<ipv6CidrBlock>fd00:1:0:1::/64<",
	} {
		if _, body := s.send(t, http.MethodPost, "https://ec2.us-east-1.amazonaws.com/", "Action="+form); !strings.Contains(body, want) {
			t.Errorf("%s: got %s", form, body)
		}
	}
}

func TestOneZoneOffersNoTypeUnlessTheConfigNamesIt(t *testing.T) {
	const named = "{baseDomain: example.com, platform: {aws: {region: us-east-1, defaultMachinePlatform: {zones: [us-east-1e]}}}}"
	for config, want := range map[string]bool{plainConfig: false, named: true} {
		_, body := start(t, config).send(t, http.MethodPost, "https://ec2.us-east-1.amazonaws.com/", "Action=DescribeInstanceTypeOfferings&LocationType=availability-zone")
		if strings.Contains(body, "us-east-1e") != want || !strings.Contains(body, "us-east-1f") {
			t.Errorf("%s: is us-east-1e offered? want %v", config, want)
		}
	}
}

func TestAPartitionsOwnDomainIsServed(t *testing.T) {
	s := start(t, "{baseDomain: example.com, platform: {aws: {region: eu-isoe-west-1}}}")
	if status, body := s.send(t, http.MethodPost, "https://ec2.eu-isoe-west-1.partition.invalid/", "Action=DescribeAvailabilityZones"); status != http.StatusOK {
		t.Errorf("got %d %s", status, body)
	}
}

func TestRefusalsHaveEachServicesOwnShape(t *testing.T) {
	s := start(t, plainConfig, "iam:GetInstanceProfile", "route53:ListHostedZones")
	for _, c := range []struct {
		method, target, form string
		status               int
		want                 string
	}{
		{"POST", "iam.amazonaws.com/", "Action=GetInstanceProfile", 403, "<ErrorResponse><Error><Type>Sender</Type><Code>AccessDenied<"},
		{"GET", "route53.amazonaws.com/2013-04-01/hostedzone", "", 403, "<ErrorResponse><Error><Type>Sender</Type><Code>AccessDenied<"},
		{"POST", "ec2.us-east-1.amazonaws.com/", "Action=RunInstances", 400, "<Response><Errors><Error><Code>InvalidAction<"},
		{"POST", "ec2.us-east-1.amazonaws.com/", "Action=DescribeVpcs&Filter.1.Name=tag:<a>", 400, "tag:&lt;a&gt;"},
		{"GET", "data.s3.us-east-1.amazonaws.com/key", "", 400, "<Error><Code>InvalidAction<"},
		{"GET", "eks.us-east-1.amazonaws.com/clusters", "", 400, `{"__type":"InvalidAction"`},
	} {
		if status, body := s.send(t, c.method, "https://"+c.target, c.form); status != c.status || !strings.Contains(body, c.want) {
			t.Errorf("%+v: got %d %s", c, status, body)
		}
	}
	want := []string{"ec2:DescribeVpcs with the filter tag:<a>", "ec2:RunInstances", "eks:GET /clusters", "s3:GET /key"}
	if got := s.UnknownCalls(); !slices.Equal(got, want) {
		t.Errorf("unknown calls: got %q, want %q", got, want)
	}
}
