package implied

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/manifestlint/manifestlint/lint/release"
)

// A table is the rows of one platform.
type table struct {
	// key is the platform's key in the install-config, and name its type in the Infrastructure.
	key, name string
	// rows builds them on first use, to keep them out of start-up.
	rows func() []row
}

var commonTable = sync.OnceValue(func() []row { return slices.Concat(commonRows()...) })

var tables = []table{
	newTable("aws", "AWS", awsRows),
	newTable("azure", "Azure", azureRows),
	newTable("gcp", "GCP", gcpRows),
	newTable("ibmcloud", "IBMCloud", ibmCloudRows),
	newTable("powervs", "PowerVS", powerVSRows),
	newTable("vsphere", "VSphere", vSphereRows),
	newTable("openstack", "OpenStack", openStackRows),
	newTable("nutanix", "Nutanix", nutanixRows),
	newTable("baremetal", "BareMetal", bareMetalRows),
	newTable("external", "External", externalRows),
	newTable("none", "None", noneRows),
}

// newTable returns a platform's table. Its first row checks the platform's type.
func newTable(key, name string, build func(section) [][]row) table {
	rows := sync.OnceValue(func() []row {
		platformType := at("spec.platformSpec.type", "status.platformStatus.type", "status.platform")
		first := withEffect("every operator will treat the cluster as a different platform",
			expect(infrastructure, platformType, texts(name)).alwaysError())
		own := slices.Concat(build(section(key))...)
		// What the installer writes for a platform has changed often, and is known only for the supported releases.
		for i := range own {
			own[i].releases = cmp.Or(own[i].releases, release.Since(release.Oldest().String()))
		}
		return append(first, own...)
	})
	return table{key: key, name: name, rows: rows}
}

// tablesFor returns the rows of every platform, and then those of the one with this key.
func tablesFor(key string) [][]row {
	for _, t := range tables {
		if strings.EqualFold(t.key, key) {
			return [][]row{commonTable(), t.rows()}
		}
	}
	return [][]row{commonTable()}
}

// Describe lists in Markdown, for each platform, the install-config's settings and the objects in which they are checked.
func Describe() string {
	var page strings.Builder
	describeTable(&page, "All platforms", commonTable())
	for _, t := range tables {
		describeTable(&page, t.name, t.rows())
	}
	return page.String()
}

func describeTable(page *strings.Builder, heading string, rows []row) {
	objectsBySetting := map[string][]string{}
	for i := range rows {
		object := rows[i].target.name
		if rows[i].target.filter.Kind == "MachineConfig" {
			object = "MachineConfig"
		}
		for _, path := range rows[i].expected.Paths() {
			setting := settingOf(path)
			if !slices.Contains(objectsBySetting[setting], object) {
				objectsBySetting[setting] = append(objectsBySetting[setting], object)
			}
		}
	}
	fmt.Fprintf(page, "\n### %s\n\n| Setting | Checked in |\n|---|---|\n", heading)
	for _, setting := range slices.Sorted(maps.Keys(objectsBySetting)) {
		fmt.Fprintf(page, "| `%s` | %s |\n", setting, strings.Join(objectsBySetting[setting], ", "))
	}
}

// settingOf shortens a path to the setting that a user would look for. A list counts as one setting, except for the compute pools.
func settingOf(path string) string {
	if inPool, found := strings.CutPrefix(path, "compute[]."); found {
		return "compute[]." + settingOf(inPool)
	}
	setting, _, _ := strings.Cut(path, "[")
	return setting
}
