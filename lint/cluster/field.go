package cluster

import (
	"slices"
	"strings"
)

// instanceType is the name of a table's first field, where the platform has such a thing.
const instanceType = "instance type"

// A field is one setting that the layers share.
type field struct {
	name string
	pair
	config source
	// unless switches the comparison of the layers off for some clusters.
	unless func(*Cluster) bool
}

func row(name string, capi, mapi source, config ...source) field {
	f := field{name: name, pair: pair{capi, mapi}}
	if len(config) > 0 {
		f.config = config[0]
	}
	return f
}

// alike is a row whose path is the same in both layers.
func alike(name string, both source, config ...source) field { return row(name, both, both, config...) }

func (f field) except(unless func(*Cluster) bool) field {
	f.unless = unless
	return f
}

// A Difference is a setting on which two descriptions of a machine disagree.
type Difference struct {
	Name string
	// Have and Want are cut down to the items that differ. Their Text is empty if there are none.
	Have, Want Setting
}

// A Setting is one side of a [Difference].
type Setting struct {
	Value
	// Omitted is set if the manifest leaves it out. Any Text is then the provider's default.
	Omitted bool
	// Several is set if the value is a list or a map.
	Several bool
}

// A Comparison is the outcome of holding one description of a machine against another.
type Comparison struct {
	Differences []Difference
	// Compared counts the settings whose values were known on both sides.
	Compared int
	// Unknown gives the reasons why others were not.
	Unknown []string
}

func (c *Comparison) known(values ...Value) bool {
	for _, value := range values {
		if value.Unknown != "" {
			c.Unknown = append(c.Unknown, value.Unknown)
			return false
		}
	}
	return true
}

// CompareLayers holds a master's CAPI form, as Have, against its MAPI form. It needs both.
func (m *Master) CompareLayers() Comparison {
	if m.layers == nil {
		m.layers = new(m.compareLayers())
	}
	return *m.layers
}

func (m *Master) compareLayers() Comparison {
	var result Comparison
	if !result.known(Value{Unknown: m.CAPI.Unreadable}, Value{Unknown: m.MAPI.Unreadable}) {
		return result
	}
	c := m.CAPI.cluster
	for _, f := range c.platform.fields {
		if f.unless != nil && f.unless(c) || m.ZonesDiffer() && c.platform.isZonal(f) {
			continue
		}
		built, recorded := f.capi.read(m.CAPI), f.mapi.read(m.MAPI)
		if !result.known(built.Value, recorded.Value) || built.omitted && recorded.omitted {
			continue
		}
		if result.Compared++; built.Text != recorded.Text {
			result.Differences = append(result.Differences, Difference{f.name, built.against(recorded), recorded.against(built)})
		}
	}
	return result
}

func (p *platform) isZonal(f field) bool {
	return slices.ContainsFunc(p.zonal.mapi, func(path string) bool { return strings.HasPrefix(f.mapi.paths[0], path) })
}

// lacking lists the items that the other reading does not have.
func (r reading) lacking(other reading) []Value {
	texts := make(map[string]bool, len(other.items))
	for _, item := range other.items {
		texts[item.Text] = true
	}
	return slices.DeleteFunc(slices.Clone(r.items), func(item Value) bool { return texts[item.Text] })
}

// against keeps what sets this reading apart, so that a message need not repeat ten equal tags.
func (r reading) against(other reading) Setting {
	setting := Setting{Value: r.Value, Omitted: r.omitted, Several: len(r.items) > 1 || len(other.items) > 1}
	own, others := r.lacking(other), other.lacking(r)
	if len(own)+len(others) > 0 { // or else only the order differs
		if setting.Text = joinTexts(own); len(own) > 0 {
			setting.Node = own[0].Node
		}
	}
	return setting
}

// CompareWithConfig holds a machine, as Have, against what the install-config sets for its pool.
// Where a master's two forms disagree with each other, that is the fault, and it is left out here.
func (m *Machine) CompareWithConfig() Comparison {
	var result Comparison
	c := m.cluster
	if c.Config == nil || m.Replicas != nil && !c.isInstallersSet(m) {
		return result
	}
	if _, found := c.Config.Pool(m.Pool); !found || !result.known(Value{Unknown: m.Unreadable}) {
		return result
	}
	var disputed []Difference
	if m.Master != nil && m.Master.CAPI != nil && m.Master.MAPI != nil {
		if disputed = slices.Clip(m.Master.CompareLayers().Differences); m.Master.ZonesDiffer() {
			disputed = append(disputed, Difference{Name: "zone"})
		}
	}
	compare := func(name string, config source, read func() reading) {
		want := config.read(m)
		if want.omitted && want.Unknown == "" || slices.ContainsFunc(disputed, func(d Difference) bool { return d.Name == name }) {
			return
		}
		have := read()
		if !result.known(have.Value, want.Value) {
			return
		}
		result.Compared++
		switch {
		case config.isChoice && (len(have.items) == 0 || len(have.lacking(want)) > 0):
			result.Differences = append(result.Differences, Difference{name, Setting{Value: have.Value, Omitted: have.omitted}, Setting{Value: want.Value}})
		case !config.isChoice && len(want.lacking(have)) > 0:
			result.Differences = append(result.Differences, Difference{name, have.against(want), want.against(have)})
		}
	}
	if c.platform.configZones != "" {
		compare("zone", inPool(c.platform.configZones+"[]").choices(), func() reading {
			return reading{Value: m.Zone, items: []Value{m.Zone}, omitted: m.Zone.Text == ""}
		})
	}
	for _, f := range c.platform.fields {
		if f.config.isDefined() {
			compare(f.name, f.config, func() reading { return f.of(m).read(m) })
		}
	}
	return result
}

// PoolSize adds up the machines of an install-config's pool. It reports false if there are no
// MachineSets to add up, or a count is unknown.
func (c *Cluster) PoolSize(pool string) (size int, known bool) {
	for _, m := range c.Workers {
		if m.Pool != pool || m.Replicas != nil && !c.isInstallersSet(m) {
			continue
		}
		count, counted := m.Count()
		if !counted || m.Object.IsLive() {
			return 0, false
		}
		size, known = size+count, known || m.Replicas != nil
	}
	return size, known
}

// isInstallersSet tells a pool's own MachineSets, which follow the install-config, from those that a user added.
func (c *Cluster) isInstallersSet(set *Machine) bool {
	suffix, found := strings.CutPrefix(set.Name, set.Pool)
	if !found || set.Pool == "" {
		return false
	}
	base, index := splitIndex(suffix)
	zone := set.StatedZone.Text
	return suffix == "" || index >= 0 && base == "" || suffix == "-"+c.Region+zone ||
		zone != "" && strings.HasSuffix("-"+zone, suffix) ||
		// Its zone was edited, but its name still ends in one of the region's.
		c.Region != "" && len(suffix) == len(c.Region)+2 && strings.HasPrefix(suffix, "-"+c.Region)
}
