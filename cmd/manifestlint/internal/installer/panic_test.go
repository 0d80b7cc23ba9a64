package installer

import "testing"

func TestDescribePanic(t *testing.T) {
	const (
		start   = "level=info msg=chatter\npanic: index out of range [3]\n\ngoroutine 1 [running]:\n"
		library = "k8s.io/api/core.Get({0x1, 0x2})\n\t/src/vendor/k8s.io/api/core/get.go:7 +0x1\n"
		own     = "github.com/openshift/installer/pkg/asset/machines.(*Worker).Generate(0x16, {0x10, 0x22})\n" +
			"\t/src/pkg/asset/machines/worker.go:416 +0xa816\n"
		again = "github.com/openshift/installer/pkg/asset.tidy()\n\t/src/pkg/asset/tidy.go:3\n" +
			"panic({0x1?, 0x2?})\n\t/go/src/runtime/panic.go:860 +0x13a\n"
		bottom = "main.main()\n\t/src/cmd/openshift-install/main.go:39 +0x125\n"
		want   = "index out of range [3], in pkg/asset/machines.(*Worker).Generate (worker.go:416)"
	)
	for log, want := range map[string]string{
		start + own + bottom:                                want,
		start + library + own + bottom:                      want,
		start + again + own + bottom:                        want,
		start + library + "\ngoroutine 2 [select]:\n" + own: "index out of range [3], in k8s.io/api/core.Get (get.go:7)",
		"fatal error: concurrent map writes":                "concurrent map writes",
		"level=fatal msg=no panic: all is well":             "",
	} {
		if got := describePanic(log); got != want {
			t.Errorf("got %q, want %q, from\n%s", got, want, log)
		}
	}
}
