package implied

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// A table is the rows of one platform. Each is made on first use.
type table struct {
	// key is the install-config's word for the platform, and name the Infrastructure's.
	key, name string
	rows      func() []row
}

func tableOf(key, name string, rows func(section) [][]row) table {
	return table{key, name, sync.OnceValue(func() []row {
		kind := so("every operator takes the cluster for another platform", expect(
			infrastructure, at("spec.platformSpec.type", "status.platformStatus.type", "status.platform"), texts(name)).fatal())
		return append(kind, slices.Concat(rows(section(key))...)...)
	})}
}

var (
	commonTable = sync.OnceValue(func() []row { return slices.Concat(commonRows()...) })
	tables      = []table{
		tableOf("aws", "AWS", awsRows), tableOf("azure", "Azure", azureRows), tableOf("gcp", "GCP", gcpRows),
		tableOf("ibmcloud", "IBMCloud", ibmCloudRows), tableOf("powervs", "PowerVS", powerVSRows),
		tableOf("vsphere", "VSphere", vSphereRows), tableOf("openstack", "OpenStack", openStackRows),
		tableOf("nutanix", "Nutanix", nutanixRows), tableOf("baremetal", "BareMetal", bareMetalRows),
		tableOf("external", "External", externalRows), tableOf("none", "None", noneRows),
	}
)

func tablesFor(key string) [][]row {
	for _, t := range tables {
		if strings.EqualFold(t.key, key) {
			return [][]row{commonTable(), t.rows()}
		}
	}
	return [][]row{commonTable()}
}

// A section is a platform's key, under which three objects keep its settings.
type section string

func (s section) path(path string) string { return "platform." + string(s) + "." + path }

func (s section) config(path string) reading { return at(s.path(path)) }
func (s section) spec(path string) reading   { return at("spec.platformSpec." + string(s) + "." + path) }
func (s section) status(path string) reading {
	return at("status.platformStatus." + string(s) + "." + path)
}

// Describe lists the rows in Markdown.
func Describe() string {
	var page strings.Builder
	describe := func(heading string, rows []row) {
		fmt.Fprintf(&page, "\n### %s\n\n| Object | Field | Must hold | Notes |\n|---|---|---|---|\n", heading)
		for _, r := range rows {
			fmt.Fprintf(&page, "| %s | %s | %s | %s |\n", r.in.name, r.field, r.want, r.notes())
		}
	}
	describe("Every platform", commonTable())
	for _, t := range tables {
		describe(t.name, t.rows())
	}
	return page.String()
}

func (r row) notes() string {
	var notes []string
	for note, holds := range map[string]bool{
		fmt.Sprintf("since 4.%d", r.minor): r.minor > 0, "addable": r.mayAdd, "editable": r.mayEdit, "error": r.isFatal, "usual": r.excuse != nil,
	} {
		if holds {
			notes = append(notes, note)
		}
	}
	slices.Sort(notes)
	return strings.Join(notes, ", ")
}
