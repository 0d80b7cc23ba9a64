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

const (
	plainAWSConfig = "{baseDomain: example.com, platform: {aws: {region: us-east-1}}}"
	ec2URL         = "https://ec2.us-east-1.amazonaws.com/"
)

// An awsExchange is one call that the real installer made to AWS, with the reply.
type awsExchange struct {
	Host     string
	Method   string
	Path     string
	Form     map[string]string
	Status   int
	Response string
}

// awsScenario returns the name of the config that a recorded exchange belongs to.
// The recording does not say, but what an exchange mentions identifies its config.
func awsScenario(line string) string {
	scenarios := []struct{ name, pattern string }{
		{name: "local-zone", pattern: `AllAvailabilityZones.*lax|Offerings.*lax`},
		{name: "byo-subnets", pattern: `"host": "ec2.us-east-1.*(subnet-0|DescribeRouteTables)`},
		{name: "edge", pattern: "nyc|wlz"},
		{name: "no-m6i", pattern: "ap-southeast-4"},
		{name: "govcloud-managed", pattern: "us-gov"},
		{name: "customised", pattern: "us-west-2|iam.amazonaws"},
	}
	for _, scenario := range scenarios {
		if regexp.MustCompile(scenario.pattern).MatchString(line) {
			return scenario.name
		}
	}
	return "default"
}

func TestAWSAnswersEveryRecordedCall(t *testing.T) {
	const shared = "../../../../../shared/"
	recorded, err := os.ReadFile(shared + "facts/aws-exchanges.jsonl")
	if err != nil {
		t.Skip("../shared is absent")
	}
	for line := range strings.Lines(string(recorded)) {
		var exchange awsExchange
		checkErr(t, json.Unmarshal([]byte(line), &exchange))
		form := url.Values{}
		for key, value := range exchange.Form {
			form.Set(key, value)
		}
		var denied []string
		if exchange.Status == http.StatusForbidden {
			denied = []string{"ec2:" + form.Get("Action")}
		}
		scenario := awsScenario(line)
		config := must(os.ReadFile(shared + "corpus/install-configs/aws-" + scenario + ".yaml"))

		proxy := startProxy(t, string(config), denied...)
		status, body := proxy.send(t, exchange.Method, "https://"+exchange.Host+exchange.Path, form.Encode())
		missing := missingPaths(xmlPaths(t, body), xmlPaths(t, exchange.Response))
		if status != exchange.Status || len(missing) > 0 {
			t.Errorf("%s %s in %s: status %d, missing elements %q", exchange.Host, form.Get("Action"), scenario, status, missing)
		}
	}
}

func TestAWSAnswersCallsForOptionalSettings(t *testing.T) {
	proxy := startProxy(t, `{baseDomain: example.com, networking: {machineNetwork: [{cidr: 10.0.0.0/16}, {cidr: "fd00:1::/56"}]},
  compute: [{name: worker, platform: {aws: {zones: [us-east-1b], hostPlacement: {dedicatedHost: [{id: h-1}]}}}}],
  platform: {aws: {region: us-east-1, subnets: [a, b]}}}`)
	tests := map[string]string{
		"DescribeRegions":                    "<regionName>us-east-1<",
		"DescribeImages&ImageId.1=ami-1":     "<bootMode>uefi-preferred<",
		"DescribeHosts&HostId.1=h-1":         "<hostId>h-1</hostId><availabilityZone>us-east-1b<",
		"DescribePublicIpv4Pools&PoolId.1=p": "<totalAvailableAddressCount>256<",
		"DescribeSubnets&SubnetId.1=b":       "<ipv6CidrBlock>fd00:1:0:1::/64<",
	}
	for action, want := range tests {
		_, body := proxy.send(t, http.MethodPost, ec2URL, "Action="+action)
		if !strings.Contains(body, want) {
			t.Errorf("%s: got %s, want it to contain %s", action, body, want)
		}
	}
}

func TestAWSOffersNothingInUSEast1eUnlessTheConfigNamesIt(t *testing.T) {
	const configWithZone = "{baseDomain: example.com, platform: {aws: {region: us-east-1, defaultMachinePlatform: {zones: [us-east-1e]}}}}"
	for config, want := range map[string]bool{plainAWSConfig: false, configWithZone: true} {
		proxy := startProxy(t, config)
		_, body := proxy.send(t, http.MethodPost, ec2URL, "Action=DescribeInstanceTypeOfferings&LocationType=availability-zone")
		if !strings.Contains(body, "us-east-1f") {
			t.Errorf("%s: us-east-1f has no offerings", config)
		}
		if got := strings.Contains(body, "us-east-1e"); got != want {
			t.Errorf("%s: us-east-1e has offerings: got %v, want %v", config, got, want)
		}
	}
}

func TestAWSServesTheDomainOfAnyPartition(t *testing.T) {
	proxy := startProxy(t, "{baseDomain: example.com, platform: {aws: {region: eu-isoe-west-1}}}")
	status, body := proxy.send(t, http.MethodPost, "https://ec2.eu-isoe-west-1.partition.invalid/", "Action=DescribeAvailabilityZones")
	if status != http.StatusOK {
		t.Errorf("got %d %s", status, body)
	}
}

func TestAWSErrorsHaveEachServicesFormat(t *testing.T) {
	const accessDenied = "<ErrorResponse><Error><Type>Sender</Type><Code>AccessDenied<"
	proxy := startProxy(t, plainAWSConfig, "iam:GetInstanceProfile", "route53:ListHostedZones")
	tests := []struct {
		method string
		url    string
		form   string
		status int
		want   string
	}{
		{method: "POST", url: "https://iam.amazonaws.com/", form: "Action=GetInstanceProfile", status: 403, want: accessDenied},
		{method: "GET", url: "https://route53.amazonaws.com/2013-04-01/hostedzone", status: 403, want: accessDenied},
		{method: "POST", url: ec2URL, form: "Action=RunInstances", status: 400, want: "<Response><Errors><Error><Code>InvalidAction<"},
		{method: "POST", url: ec2URL, form: "Action=DescribeVpcs&Filter.1.Name=tag:<a>", status: 400, want: "tag:&lt;a&gt;"},
		{method: "GET", url: "https://data.s3.us-east-1.amazonaws.com/key", status: 400, want: "<Error><Code>InvalidAction<"},
		{method: "GET", url: "https://eks.us-east-1.amazonaws.com/clusters", status: 400, want: `{"__type":"InvalidAction"`},
	}
	for _, test := range tests {
		status, body := proxy.send(t, test.method, test.url, test.form)
		if status != test.status || !strings.Contains(body, test.want) {
			t.Errorf("%+v: got %d %s", test, status, body)
		}
	}
	want := []string{"ec2:DescribeVpcs with the filter tag:<a>", "ec2:RunInstances", "eks:GET /clusters", "s3:GET /key"}
	if got := proxy.UnknownCalls(); !slices.Equal(got, want) {
		t.Errorf("unknown calls: got %q, want %q", got, want)
	}
}
