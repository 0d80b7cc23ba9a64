package cluster

import (
	"slices"

	"github.com/manifestlint/manifestlint/lint/manifest"
	"github.com/manifestlint/manifestlint/lint/platform"
	"github.com/manifestlint/manifestlint/lint/secret"
)

// A Difference is a setting on which two descriptions of a machine disagree.
type Difference struct {
	Name string
	// Have and Want are cut down to the items that differ. Their Text is empty if there are none.
	Have, Want Setting
	// InTemplate is the CPMS's side of a difference between the layers. Its node is nil if there is none.
	InTemplate manifest.Value
	// ByDomain is set if a failure domain of the Infrastructure decides the Machine's value.
	ByDomain bool
	// Excuse says why the difference may be no slip, such as that the installer itself writes it. It is empty
	// otherwise. IsHarmless is set too if such clusters are known to work.
	Excuse     string
	IsHarmless bool
}

// A Setting is one side of a [Difference].
type Setting struct {
	manifest.Value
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
	Unknown []manifest.Reason
}

func (c *Comparison) known(values ...manifest.Value) bool {
	for _, value := range values {
		if value.Unknown != "" {
			c.Unknown = append(c.Unknown, value.Unknown)
			return false
		}
	}
	return true
}

// add records some matches, and gives the differences among them, for the caller to complete.
func (c *Comparison) add(matches ...platform.Match) []Difference {
	earlier := len(c.Differences)
	for i := range matches {
		match := &matches[i]
		if match.Unknown != "" {
			c.Unknown = append(c.Unknown, match.Unknown)
		}
		if match.IsCompared {
			c.Compared++
		}
		if match.Differs {
			c.Differences = append(c.Differences, differenceOf(match))
		}
	}
	return c.Differences[earlier:]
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
	if !result.known(manifest.Value{Unknown: m.CAPI.Unreadable}, manifest.Value{Unknown: m.MAPI.Unreadable}) {
		return result
	}
	c := m.CAPI.cluster
	for _, rows := range [][]platform.Row{c.table.Rows, c.declared.rows} {
		for i := range rows {
			row := &rows[i]
			if m.ZonesDiffer() && c.table.IsZonal(row) {
				continue
			}
			found := result.add(row.Layers(m.CAPI.forTable, m.MAPI.forTable)...)
			for j := range found {
				m.findInTemplate(row, &found[j])
			}
		}
	}
	alike, _ := m.unmapped()
	result.add(alike...)
	return result
}

// findInTemplate says where else a master's MAPI value is kept.
func (m *Master) findInTemplate(row *platform.Row, d *Difference) {
	c := m.CAPI.cluster
	if c.CPMS == nil || c.CPMS.Template.Unreadable != "" {
		return
	}
	if c.table.IsZonal(row) && len(c.CPMS.Domains) > 0 {
		d.ByDomain = c.table.NamesItsDomains
		return
	}
	matches := row.Layers(m.CAPI.forTable, c.CPMS.Template.forTable)
	if i := slices.IndexFunc(matches, func(match platform.Match) bool { return match.Name == d.Name && match.Differs }); i >= 0 {
		d.InTemplate = differenceOf(&matches[i]).Want.Value
	}
}

func differenceOf(match *platform.Match) Difference {
	d := Difference{Name: match.Name, Have: whatSetsApart(match.Have, match.Want), Want: whatSetsApart(match.Want, match.Have)}
	if match.Usual != nil {
		d.Excuse, d.IsHarmless = "the installer "+match.Usual.Cause, match.Usual.IsHarmless
	}
	return d
}

// whatSetsApart cuts a reading down, so that a message need not repeat ten equal tags.
func whatSetsApart(r, other platform.Reading) Setting {
	setting := Setting{Value: r.Value, Omitted: r.Omitted, Several: len(r.Items) > 1 || len(other.Items) > 1}
	own := r.Lacking(other)
	onlyOrderDiffers := len(own) == 0 && len(other.Lacking(r)) == 0
	if !onlyOrderDiffers {
		setting.Text = secret.Plain(platform.Join(own))
	}
	if len(own) > 0 {
		setting.Node = own[0].Node
	}
	// What a provider adds by itself is no default.
	setting.Omitted = r.Omitted && (len(r.Items) == 0 || !setting.Several)
	return setting
}
