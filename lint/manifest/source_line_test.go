package manifest

import (
	"fmt"
	"testing"
)

const machineWithComments = `apiVersion: machine.openshift.io/v1beta1
kind: Machine
spec:
  zone: us-east-1a # the old password was HUSH
  count: "3"
  zones:
  - a
  - b
  disks:
  - name: root
    size: 120
  login: {region: east, password: HUSH}
  joined: {password:HUSH}
  script: |
    one
    HUSH
  odd: HUSH
`

const configInConfigMap = `apiVersion: v1
kind: ConfigMap
metadata: {name: cluster-config-v1}
data:
  install-config: |
    baseDomain: example.com
    platform:
      vsphere:
        unheardOf: HUSH
`

func TestSourceLine(t *testing.T) {
	machine := must(Parse("m.yaml", []byte(machineWithComments)))[0].Root
	host := must(Parse("c.yaml", []byte(configInConfigMap)))[0].Root.Key("data").Key("install-config")
	config := must(host.Embedded(host.Text()))
	for _, c := range []struct {
		got  SourceLine
		want string
	}{
		{machine.SourceLine(), "2 kind: Machine"},
		{machine.Get("spec.zone").SourceLine(), "4 zone: us-east-1a"},
		{machine.Get("spec.count").SourceLine(), `5 count: "3"`},
		{machine.Get("spec.zones").SourceLine(), "6 zones: [a, b]"},
		{machine.Get("spec.zones[1]").SourceLine(), "8 - b"},
		{machine.Get("spec.disks[0]").SourceLine(), "10 - name: root"},
		{machine.Get("spec.disks[0].size").SourceLine(), "11 size: 120"},
		{machine.Get("spec.absent.below").SourceLine(), "3 spec:absent.below"},
		{machine.Get("spec.login.region").SourceLine(), "12 region: east"},
		{machine.Get("spec.login.password").SourceLine(), "12 password: <redacted>"},
		{machine.Get("spec.joined").Children()[0].SourceLine(), "13 password:<not shown>: null"},
		{machine.Get("spec.script").SourceLine(), "14 script: |"},
		{machine.Get("spec.odd").SourceLineOfKey(), "17 odd: <not shown>"},
		{config.Get("baseDomain").SourceLine(), "6 baseDomain: example.com"},
		{config.Get("platform.vsphere.unheardOf").SourceLine(), "9 unheardOf: <not shown>"},
	} {
		if got := fmt.Sprint(c.got.Number, " ", c.got.Text, c.got.Missing); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
