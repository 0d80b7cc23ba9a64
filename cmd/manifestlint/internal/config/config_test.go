package config

import (
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/rules"
)

func FuzzConfig(f *testing.F) {
	f.Add([]byte(`disable: [cpms-zone-order]
severity: {unstable-workers: error}
ignore: [{rule: unstable-workers, subject: s, field: .f, reason: r}]
junit: {suite: s, prefix: p}
rules: [{id: custom/a, message: m, severity: info, select: 'select(.kind == "A") | .spec.l[0] | sort_by(.a)'}]
`))
	f.Fuzz(func(t *testing.T, data []byte) {
		config, err := parse("fuzz.yaml", data, rules.All())
		if err != nil {
			if !strings.HasPrefix(err.Error(), "fuzz.yaml") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		for _, rule := range config.Rules {
			hasCheck := rule.Check != nil || rule.CheckSeries != nil
			if !hasCheck || rule.Severity.String() == "" {
				t.Errorf("%q was accepted, and cannot run", rule.ID)
			}
		}
	})
}
