package cluster

import (
	"errors"
	"fmt"

	"github.com/manifestlint/manifestlint/lint/platform"
)

// A Field is a setting that a user adds to a platform's table. With both paths it is compared,
// and with only one it is declared to have no counterpart.
type Field struct {
	Platform string
	// CAPI starts at the infrastructure machine's spec, and MAPI at the provider spec.
	CAPI, MAPI string
	// Spellings maps a value of Cluster API to Machine API's word for it.
	Spellings map[string]string
	// Default is what both layers take if they omit the field, as Machine API writes it.
	Default string
}

// Validate says what is wrong with a field, if anything.
func (f *Field) Validate() error {
	if table := platform.Named(f.Platform); table == nil || table.ProviderSpec == "" {
		return fmt.Errorf("platform %q is unknown or has no machines", f.Platform)
	}
	if f.CAPI == "" && f.MAPI == "" {
		return errors.New(`a field must set "capi", "mapi" or both`)
	}
	for _, path := range []string{f.CAPI, f.MAPI} {
		if path != "" && !platform.IsPlainPath(path) {
			return fmt.Errorf("%q is not a valid field path; use the form disks[].size, with no leading dot", path)
		}
	}
	return nil
}

// UserFields is what a user's fields add to one platform's table.
type UserFields struct {
	// Rows has the fields that are in both layers.
	Rows []platform.Row
	// CAPI and MAPI have every path that was declared for that layer.
	CAPI, MAPI *platform.Coverage
}

func userFieldsFor(table *platform.Table, fields []Field) UserFields {
	var rows []platform.Row
	var capi, mapi []string
	for _, field := range fields {
		if platform.Named(field.Platform) != table {
			continue
		}
		if field.CAPI != "" {
			capi = append(capi, field.CAPI)
		}
		if field.MAPI != "" {
			mapi = append(mapi, field.MAPI)
		}
		if field.CAPI != "" && field.MAPI != "" {
			rows = append(rows, platform.UserRow(field.CAPI, field.MAPI, field.Spellings, field.Default))
		}
	}
	return UserFields{Rows: rows, CAPI: platform.CoverageOf(capi), MAPI: platform.CoverageOf(mapi)}
}
