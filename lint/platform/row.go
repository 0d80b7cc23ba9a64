package platform

// A Pair is one setting in the two layers.
type Pair struct{ CAPI, MAPI Source }

// Read returns the setting from the machine's own layer.
func (p *Pair) Read(m *View) Reading { return p.side(m.IsCAPI).Read(m) }

func (p *Pair) side(isCAPI bool) *Source {
	if isCAPI {
		return &p.CAPI
	}
	return &p.MAPI
}

// InstanceType is the name of a table's first row, where the platform has such a thing.
const InstanceType = "instance type"

// A Row is one setting that the layers share.
type Row struct {
	// Name is what a finding calls the setting.
	Name string
	Pair
	// Config is the same setting in the install-config, if that has it.
	Config Source
	// Details are compared in each item that both sides have.
	Details []Row

	itemName       string          // set by withDetails: what a finding calls one item
	skip           *skipWhen       // set by skipIf: when the row is not compared
	quirk          *InstallerQuirk // set by withQuirk: a difference that the installer itself writes
	allowsMoreMAPI bool            // set by allowMoreInMAPI: Machine API may have further items
}

// skipWhen turns off the comparison of the layers for the masters to which it applies.
type skipWhen struct {
	note    string
	applies func(capi, mapi *View) bool
}

// A InstallerQuirk is a difference between the layers that the installer itself writes.
type InstallerQuirk struct {
	// Cause completes "the installer ...".
	Cause string
	// IsHarmless is set if every cluster has the difference, and works.
	IsHarmless bool
	// matches reports whether two readings that differ are this difference.
	matches func(m *View, capi, mapi Reading) bool
}

// row returns a row from its two sides, and optionally the install-config's.
func row(name string, capi, mapi Source, config ...Source) Row {
	r := Row{Name: name, Pair: Pair{CAPI: capi, MAPI: mapi}}
	if len(config) > 0 {
		r.Config = config[0]
	}
	return r
}

// samePath returns a row that is read in the same way in both layers.
func samePath(name string, both Source, config ...Source) Row {
	return row(name, both, both, config...)
}

// withDetails compares some rows in each item that both lists have. The paths of those rows start at the item.
// The item's name is for findings. In it, "#" stands for the item's position and "*" for its value.
func (r Row) withDetails(itemName string, details ...Row) Row {
	r.itemName = itemName
	r.Details = details
	return r
}

// skipIf does not compare the layers of some masters. The note follows "is not compared" in the manual.
func (r Row) skipIf(note string, applies func(capi, mapi *View) bool) Row {
	r.skip = &skipWhen{note: note, applies: applies}
	return r
}

// withQuirk names a difference that the installer itself writes.
func (r Row) withQuirk(quirk InstallerQuirk) Row {
	r.quirk = &quirk
	return r
}

// allowMoreInMAPI accepts items that only Machine API has.
func (r Row) allowMoreInMAPI() Row {
	r.allowsMoreMAPI = true
	return r
}

// IsDecidedBy reports whether the row's Machine API side is among some fields, or below one.
func (r *Row) IsDecidedBy(fields []string) bool {
	return CoverageOf(fields).Covers(r.MAPI.firstPath())
}
