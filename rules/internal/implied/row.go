package implied

import "github.com/manifestlint/manifestlint/lint/release"

// A row says what some fields of one kind of object must hold.
type row struct {
	target   target
	fields   fields
	expected expectation
	// effect says what the cluster does with the fields. It ends the message.
	effect string

	releases        release.Range // set by since
	mayHaveExtra    bool          // set by allowsExtraValues
	isOnlyForRounds bool          // set by onlyInRounds
	isAlwaysError   bool          // set by alwaysError
	installerBug    condition     // set by installerBugIf: when the installer itself writes the wrong value
}

// expect returns a row. Its findings are warnings, except in what repeat has just generated.
func expect(t target, f fields, expected expectation) row {
	return row{target: t, fields: f, expected: expected}
}

// withEffect gives some rows their effect.
func withEffect(effect string, rows ...row) []row {
	for i := range rows {
		rows[i].effect = effect
	}
	return rows
}

// since limits the row to a release and later ones. It is then checked only where the release is known to be one of those.
func (r row) since(version string) row {
	r.releases = release.Since(version)
	return r
}

// allowsExtraValues accepts more values than are expected, where users are told to add them. In a round, extra values are still reported.
func (r row) allowsExtraValues() row {
	r.mayHaveExtra = true
	return r
}

// onlyInRounds limits the row to what repeat has just generated, where users are told to change the value.
func (r row) onlyInRounds() row {
	r.isOnlyForRounds = true
	return r
}

// alwaysError makes every finding an error, where no edit could be deliberate.
func (r row) alwaysError() row {
	r.isAlwaysError = true
	return r
}

// installerBugIf makes a finding a warning under a condition in which the installer itself writes the wrong value today.
func (r row) installerBugIf(c condition) row {
	r.installerBug = c
	return r
}
