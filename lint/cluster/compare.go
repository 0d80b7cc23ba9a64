package cluster

import "github.com/manifestlint/manifestlint/lint/internal/platform"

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
	for _, row := range c.table.Rows {
		if !row.AppliesTo(c.forTable) || m.ZonesDiffer() && c.table.IsZonal(row) {
			continue
		}
		built, recorded, known := result.knownParts(row.Read(m.CAPI.forTable), row.Read(m.MAPI.forTable))
		if !known || built.Omitted && recorded.Omitted {
			continue
		}
		result.Compared++
		if !built.Equals(recorded) {
			result.Differences = append(result.Differences, differenceOf(row.Name, built, recorded))
		}
	}
	return result
}

// knownParts gives what can be compared of two readings, and records why the rest cannot.
func (c *Comparison) knownParts(have, want platform.Reading) (knownHave, knownWant platform.Reading, known bool) {
	if !c.known(Value(have.Value), Value(want.Value)) {
		return have, want, false
	}
	have, want, dropped := platform.WithoutOpenItems(have, want)
	if dropped {
		c.Unknown = append(c.Unknown, platform.PlaceholderReason)
	}
	return have, want, true
}

func differenceOf(name string, have, want platform.Reading) Difference {
	return Difference{Name: name, Have: whatSetsApart(have, want), Want: whatSetsApart(want, have)}
}

// whatSetsApart cuts a reading down, so that a message need not repeat ten equal tags.
func whatSetsApart(r, other platform.Reading) Setting {
	setting := Setting{Value: Value(r.Value), Omitted: r.Omitted, Several: len(r.Items) > 1 || len(other.Items) > 1}
	own := r.Lacking(other)
	onlyOrderDiffers := len(own) == 0 && len(other.Lacking(r)) == 0
	if !onlyOrderDiffers {
		setting.Text = platform.Join(own)
	}
	if len(own) > 0 {
		setting.Node = own[0].Node
	}
	return setting
}
