package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const awsScript = `
ask() { "$AWS" --region us-west-2 --output text "$@" 2>&1 | tr -s '\t\n' '  '; echo; }
ask ec2 describe-availability-zones --query 'sort_by(AvailabilityZones, &ZoneName)[].[ZoneName, ZoneType, ParentZoneName]'
ask ec2 describe-instance-type-offerings --location-type availability-zone --query 'InstanceTypeOfferings[].Location' \
	--filters Name=instance-type,Values=c7g.xlarge Name=location,Values=us-west-2b
ask ec2 describe-instance-types --instance-types c7g.2xlarge \
	--query 'InstanceTypes[0].[ProcessorInfo.SupportedArchitectures[0], VCpuInfo.DefaultVCpus]'
ask ec2 describe-subnets --query 'sort_by(Subnets, &SubnetId)[].[SubnetId, AvailabilityZone, CidrBlock]'
ask ec2 describe-route-tables --query 'sort(RouteTables[?Routes[?starts_with(GatewayId, ` + "`\"igw\"`" + `)]].Associations[].SubnetId)'
ask ec2 describe-security-groups --query 'SecurityGroups[].GroupId'
ask iam get-instance-profile --instance-profile-name ours --query 'InstanceProfile.Roles[].RoleName'
ask route53 list-hosted-zones --query 'HostedZones[].Name'
ask ec2 describe-vpcs
ask sts get-caller-identity
ask service-quotas list-services
`

const awsConfig = `baseDomain: example.org
compute: [{name: edge, platform: {aws: {zones: [us-west-2-lax-1a], additionalSecurityGroupIDs: [sg-01]}}}]
networking: {machineNetwork: [{cidr: 172.16.0.0/20}]}
platform: {aws: {region: us-west-2, subnets: [subnet-1, subnet-2, subnet-3]}}
`

// TestTheAWSCLIReadsTheReplies runs a client that was not written here, where loopback is the only network.
func TestTheAWSCLIReadsTheReplies(t *testing.T) {
	aws := ""
	for _, candidate := range []string{"/usr/bin/aws", "aws"} {
		if path, err := exec.LookPath(candidate); err == nil {
			aws = path
			break
		}
	}
	if aws == "" {
		t.Skip("the AWS CLI is not installed")
	}
	isolated := []string{"--map-root-user", "--net", "sh", "-c", `ip link set lo up && exec "$@"`, "sh"}
	if output, err := exec.CommandContext(t.Context(), "unshare", append(isolated, "true")...).CombinedOutput(); err != nil {
		t.Skipf("cannot make a network namespace with unshare and ip: %v %s", err, output)
	}
	turns := t.TempDir()
	config := filepath.Join(t.TempDir(), "config.yaml")
	must(0, os.WriteFile(config, []byte(awsConfig), 0o600))
	command := exec.CommandContext(t.Context(), "unshare",
		append(isolated, "manifestlint", "repeat", "-c", config, "-n", "1", "--offline", "--offline-deny", "ec2:DescribeVpcs")...)
	command.Env = append(os.Environ(),
		"AWS="+aws, "FAKE_SCRIPT="+awsScript, "FAKE_PLAN=script", "FAKE_TURNS="+turns, "FAKE_FROM="+fixtures+"/series/sound")
	report, err := command.CombinedOutput()
	if err != nil || !strings.Contains(string(report), "rejected them: servicequotas:ListServices, sts:GetCallerIdentity") {
		t.Fatalf("%v:\n%s", err, report)
	}
	answers := strings.Split(string(must(os.ReadFile(filepath.Join(turns, "0/output")))), "\n")
	for i, want := range []string{
		"us-west-2-lax-1a local-zone us-west-2a us-west-2a availability-zone None us-west-2b",
		"us-west-2b",
		"arm64 8",
		"subnet-1 us-west-2a 172.16.0.0/22 subnet-2 us-west-2a 172.16.4.0/22 subnet-3 us-west-2-lax-1a 172.16.8.0/22",
		"subnet-2 subnet-3",
		"sg-01",
		"ours-role",
		"example.org.",
		"An error occurred (UnauthorizedOperation) when calling the DescribeVpcs operation: not authorized",
		// After retries, the CLI would put "(reached max retries" before the colon.
		"An error occurred (InvalidAction) when calling the GetCallerIdentity operation: manifestlint",
		"An error occurred (InvalidAction) when calling the ListServices operation: manifestlint",
	} {
		if !strings.HasPrefix(strings.TrimSpace(answers[i]), want) {
			t.Errorf("answer %d is %q, want %q", i, answers[i], want)
		}
	}
}
