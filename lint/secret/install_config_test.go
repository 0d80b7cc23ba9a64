package secret_test

import (
	"strings"
	"testing"

	"github.com/manifestlint/manifestlint/lint/secret"
)

func TestIsSafeConfigField(t *testing.T) {
	for field, want := range map[string]bool{
		"baseDomain":                               true,
		"BASEDOMAIN":                               true,
		"controlPlane.platform.aws.type":           true,
		"compute.platform.aws.type":                true,
		"platform.aws.defaultMachinePlatform.type": true,
		"pullSecret":                               false,
		"platform.vsphere.vcenters.password":       false,
		"controlPlane.platform.aws.unheardOf":      false,
	} {
		if got := secret.IsSafeConfigField(strings.Split(field, ".")); got != want {
			t.Errorf("IsSafeConfigField(%s) = %t", field, got)
		}
	}
}
