package rules_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/linttest"
)

// summary counts a result's findings by severity and rule.
func summary(result *checker.Result) string {
	counts := map[string]int{}
	for _, f := range result.Findings {
		counts[fmt.Sprint(f.Severity, " ", f.Rule)]++
	}
	var parts []string
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprint(counts[key], " ", key))
	}
	for _, problem := range result.Errors {
		parts = append(parts, string(problem.Kind))
	}
	return strings.Join(parts, ", ")
}

func TestPublishedPoliciesPoolsAndResources(t *testing.T) {
	published := linttest.ReadTree(shared(t, "public/iam-hive-ack"))
	settings := "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ack-ec2-user-config, namespace: ack-system}\ndata:\n"
	for line := range strings.FieldsSeq(published["ack-openshift-config.txt"]) {
		key, value, _ := strings.Cut(line, "=")
		settings += fmt.Sprintf("  %s: %q\n", key, value)
	}
	published["settings.yaml"] = settings
	const annotate = `.metadata.annotations["hive.openshift.io/extra-worker-security-group"] = "web"`

	for _, c := range []struct{ files, edit, want, says string }{
		{files: "viya", want: "1 error iam-dead-grant",
			says: "eksWorkerAutoscalingOwn: can never allow ec2:DescribeImages, ec2:GetInstanceTypesFromInstanceRequirements, eks:DescribeNodegroup ("},
		{files: "viya", edit: ".Statement[0].Action += .Statement[1].Action[3:] | .Statement[1].Action |= .[:3]"},
		{files: "minimal", want: "1 error iam-dead-grant", says: "autoscaling:DescribeScalingActivities (resource-level permissions"},
		{files: "minimal", want: "1 error iam-dead-grant", says: " or eks:DescribeNodegroup ("},
		{files: "minimal", edit: `.Statement[0].Resource = ["*"] | to_json`},
		{files: "full-current"}, {files: "tag-scoped"}, {files: "load-balancer"}, {files: "rosa.*4.7"}, {files: "rosa.*4.21"},
		{files: "authorization-details"}, {files: "terraform"}, {files: "credentialsrequest"},
		{files: "machinepool-sample|clusterdeployment"}, {files: "machinepool-template"},
		{files: "machinepool-sample", edit: annotate + ` | .spec.platform.aws.additionalSecurityGroupIDs = ["sg-1"]`,
			want: "1 error hive-security-group-conflict"},
		{files: "machinepool-sample", edit: annotate, want: "1 error hive-invalid-pool", says: "no subnets"},
		{files: "ack-deployment"},
		{files: "untagged", want: "7 info ack-empty-tags"}, {files: "tutorial", want: "7 info ack-empty-tags"},
		{files: "untagged|ack-deployment"}, {files: "tutorial|ack-deployment"},
		{files: "untagged|csv", want: "7 warning ack-empty-tags", says: "ack-ec2-user-config"},
		{files: "untagged|csv|settings", want: "7 error ack-empty-tags"}, {files: "tutorial|csv|settings", want: "7 error ack-empty-tags"},
		{files: "untagged|csv|settings", edit: `select(.kind == "ConfigMap").data.ACK_RESOURCE_TAGS = "from=ocp"`},
	} {
		files := linttest.Case{Files: published, Only: c.files}.Build(fixtures)
		if c.edit != "" {
			files.Edit(".", c.edit)
		}
		result := check(t, files.WriteInto(t.TempDir()))
		got := summary(result)
		if got != c.want || !strings.Contains(fmt.Sprint(result.Findings), c.says) {
			t.Errorf("%+v: got %q: %+v", c, got, result.Findings)
		}
	}
}

func TestPublishedInstallerPolicies(t *testing.T) {
	for _, c := range []struct{ version, config, want, says string }{
		{"4.7", "aws-local-zone", "1 error iam-missing-permission, 1 warning iam-missing-permission", "the edge pool has no instance type"},
		{"4.7", "aws-default", "1 error iam-missing-permission, 1 warning iam-missing-permission", "lacks 38 of"},
		{"4.21", "aws-local-zone", "1 warning iam-missing-permission", "lacks 8 of"},
	} {
		policy := must(os.ReadFile(shared(t, "public/iam-hive-ack/iam-rosa-installer-"+c.version+".json")))
		config := filepath.Join(shared(t, "corpus/install-configs"), c.config+".yaml")
		result := linttest.Result(t, runRules(t, string(policy), []string{config}))
		result.Findings = slices.DeleteFunc(result.Findings, isUsual)
		if got := summary(result); got != c.want || !strings.Contains(fmt.Sprint(result.Findings), c.says) {
			t.Errorf("%+v: got %q: %+v", c, got, result.Findings)
		}
	}
}
