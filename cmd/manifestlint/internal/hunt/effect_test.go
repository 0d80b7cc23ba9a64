package hunt

import (
	"testing"

	"github.com/manifestlint/manifestlint/lint/diff"
	"github.com/manifestlint/manifestlint/lint/manifest"
)

func TestAnObjectThatCameOrWentTouchesItsOwnFields(t *testing.T) {
	change := func(name, field string) fieldChange {
		return fieldChange{layer: otherLayer, object: diff.ChangedObject{Identity: manifest.Identity{Kind: "MachineConfig", Name: name}}, field: field}
	}
	ofSetting := effect{change("99-worker-smt", ".spec.config.systemd.units[].contents")}
	if !ofSetting.touches(change("99-worker-smt", "")) {
		t.Error("the missing object does not count as a change to the setting's field")
	}
	if ofSetting.touches(change("99-master-smt", "")) || ofSetting.touches(change("99-worker-smt", ".spec.fips")) {
		t.Error("another object or field counts as the setting's")
	}
}
