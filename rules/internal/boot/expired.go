package boot

import (
	"fmt"
	"path"
	"time"

	"github.com/manifestlint/manifestlint/lint"
	"github.com/manifestlint/manifestlint/lint/cluster"
	"github.com/manifestlint/manifestlint/lint/ignition"
	"github.com/manifestlint/manifestlint/lint/input"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

// Expired is the rule certificate-expired.
var Expired = lint.Rule{
	ID:       "certificate-expired",
	Severity: lint.Warning,
	Summary:  "the bootstrap's short-lived certificates have expired",
	Why:      "Some certificates in bootstrap.ign last only 24 hours. After that the installer still uses them, and the bootstrap fails with x509 errors.",
	Fix: "Create the Ignition configs again in an empty directory, and use them within 24 hours. " +
		"Deleting only the .ign files is not enough, since the hidden state file keeps the certificates.",
	FixInRound: "The installer made a certificate that has already expired. Check this machine's clock, and the validity in pkg/asset/tls.",
	Notes: "The rule reads the certificates under /opt/openshift/tls in bootstrap.ign, and the installer's own warning in its log. " +
		"It is the only rule that reads the clock. It is silent if the log shows that the bootstrap has finished.",
	Auxiliary: true,
	On:        input.Generations,
	Check:     checkExpiry,
}

const certificatesSubject = "bootstrap certificates"

func checkExpiry(p *lint.Pass, g *cluster.Generation) {
	if g.Log != nil && g.Log.ShowsFinishedBootstrap() {
		return
	}
	now := time.Now()
	// isValid has the names of the certificates that have not expired.
	isValid := map[string]bool{}
	for _, config := range g.Input.Ignition {
		var expired []ignition.Expiry
		for _, expiry := range config.Expiries() {
			p.Checked()
			if now.After(expiry.At) {
				expired = append(expired, expiry)
			} else {
				isValid[path.Base(expiry.File.Path)] = true
			}
		}
		if len(expired) > 0 {
			p.Report(expiryFinding(config, expired))
			return
		}
	}

	if g.Log == nil {
		return
	}
	// The configs may have been made again since the log's warning.
	if logged, found := g.Log.ExpiredCertificate(); found && !isValid[logged.Name] {
		p.Report(lint.Finding{
			Subject:  certificatesSubject,
			Message:  fmt.Sprintf("the installer reused a bootstrap.ign whose certificate %s expired at %s", logged.Name, logged.ExpiredAt),
			Location: manifest.Location{Position: manifest.Position{File: g.Log.File, Line: logged.Line, Column: 1}},
		})
	}
}

func expiryFinding(config *ignition.Config, expired []ignition.Expiry) lint.Finding {
	first := expired[0]
	message := fmt.Sprintf("the certificate %s in %s expired at %s", path.Base(first.File.Path), config.Name(), first.At.UTC().Format(time.RFC3339))
	if len(expired) > 1 {
		message += fmt.Sprintf(", and %d more have expired too", len(expired)-1)
	}
	return lint.Finding{
		Subject:  certificatesSubject,
		Message:  message,
		Location: manifest.Location{Position: startOf(config.PathOf(first.File))},
	}
}
