package rehearse

import (
	"fmt"
	"strings"

	"github.com/manifestlint/manifestlint/cmd/manifestlint/internal/repeat"
	"github.com/manifestlint/manifestlint/lint/checker"
	"github.com/manifestlint/manifestlint/lint/input"
)

// addRemarks points out the signs that a rehearsal was not set up as intended.
func (o *Outcome) addRemarks(plan Plan) {
	if o.isSameInstaller() {
		o.Remarks = append(o.Remarks, "the base and the new installer are the same file, so this shows only what differs by chance")
	}
	if plan.Kept != nil && plan.Options.Stage != input.StageIgnition && !plan.Kept.HasIgnition() {
		o.Remarks = append(o.Remarks, "Ignition configs were not compared, because the kept rounds have none")
	}
	o.remarkOnTotalFailure("the base installer", o.Base)
	o.remarkOnTotalFailure("the new installer", o.Current)
}

func (o *Outcome) isSameInstaller() bool {
	if len(o.Base.Series) == 0 {
		return false
	}
	base := o.Base.Series[0]
	return base.Run.SHA256 != "" && base.Run.SHA256 == seriesWithID(o.Current, base.ID).Run.SHA256
}

// remarkOnTotalFailure says so if an installer fails on every config for one reason, which is seldom a bug in what it generates.
func (o *Outcome) remarkOnTotalFailure(installer string, result *checker.Result) {
	if len(result.Generations) > 0 {
		return
	}
	// The installer starts an error with the assets that led to it, which depend on the config.
	causes := map[string]bool{}
	cause := ""
	for _, finding := range result.Findings {
		if checker.IsAboutFailure(finding.Rule) {
			cause = lastClause(finding.Message)
			causes[repeat.WithoutNumbers(cause)] = true
		}
	}
	if len(causes) != 1 {
		return
	}
	remark := fmt.Sprintf("%s fails on every config for one reason (%s), so check how it was built and run", installer, cause)
	if strings.Contains(cause, "no such file") {
		remark += "; a development build needs its data directory, in OPENSHIFT_INSTALL_DATA"
	}
	o.Remarks = append(o.Remarks, remark)
}

func lastClause(message string) string {
	const separator = ": "
	if start := strings.LastIndex(message, separator); start >= 0 {
		return message[start+len(separator):]
	}
	return message
}
