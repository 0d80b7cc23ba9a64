package aws

import "testing"

func TestParseInstanceType(t *testing.T) {
	tests := map[string]instanceSpec{
		"m6i.xlarge":       {architecture: "x86_64", cpus: 4, memoryGiB: 16},
		"m6g.2xlarge":      {architecture: "arm64", cpus: 8, memoryGiB: 32},
		"c7gn.4xlarge":     {architecture: "arm64", cpus: 16, memoryGiB: 32},
		"g4dn.xlarge":      {architecture: "x86_64", cpus: 4, memoryGiB: 16},
		"g5g.xlarge":       {architecture: "arm64", cpus: 4, memoryGiB: 16},
		"a1.large":         {architecture: "arm64", cpus: 2, memoryGiB: 8},
		"r5.metal":         {architecture: "x86_64", cpus: 96, memoryGiB: 768},
		"t3.small":         {architecture: "x86_64", cpus: 2, memoryGiB: 2},
		"m7i-flex.2xlarge": {architecture: "x86_64", cpus: 8, memoryGiB: 32},
	}
	for name, want := range tests {
		if got := parseInstanceType(name); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}
