package platform_test

import (
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/platform"
)

func TestDescribeWritesPlainPaths(t *testing.T) {
	page := platform.Describe()
	for _, line := range []string{
		"| root volume size | `rootVolume.size` | `blockDevices[].ebs.volumeSize` | `rootVolume.size` |",
		"| other volumes: size | `nonRootVolumes[].size` | `blockDevices[].ebs.volumeSize` |  |",
		"| tags | `additionalTags` | `tags[]` | `platform.aws.userTags` |",
		"| project | `project` in the GCPCluster | `projectID` |  |",
		"| security groups' filters | `securityGroups[].filter` | `securityGroups[].filter` |  |",
		"- Order matters for: data disks, networks, networks: name servers.",
	} {
		if !strings.Contains(page, "\n"+line+"\n") {
			t.Errorf("the page lacks this line: %s", line)
		}
	}
}
