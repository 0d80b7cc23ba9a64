package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	apifeatures "github.com/openshift/api/features"
	"github.com/openshift/machine-api-operator/pkg/webhooks"
	admissionv1 "k8s.io/api/admission/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/component-base/featuregate"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

// An admitter is Machine API's two webhooks for one kind.
type admitter struct{ defaulter, validator *admission.Webhook }

// publicDNS stands for each fixture's DNS config, which some of them lack.
const publicDNS = `{"apiVersion": "config.openshift.io/v1", "kind": "DNS", "spec": {"publicZone": {"id": "zone"}}}`

const kubeconfig = `{"apiVersion": "v1", "kind": "Config", "current-context": "c",
"clusters": [{"name": "c", "cluster": {"server": %q}}], "contexts": [{"name": "c", "context": {"cluster": "c"}}]}`

// newAdmitters returns the webhooks of a generation's cluster. Their constructors fetch its Infrastructure and DNS through
// a kubeconfig, so those are served on loopback for a moment.
func newAdmitters(g generation, scratch string) (machines, sets admitter) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reply := []byte(publicDNS)
		if strings.Contains(r.URL.Path, "/infrastructures/") {
			reply = g.asJSON(infrastructureFile)[0]
		}
		w.Header().Set("Content-Type", "application/json")
		must(w.Write(reply))
	}))
	defer server.Close()
	path := filepath.Join(scratch, "kubeconfig")
	must(0, os.WriteFile(path, fmt.Appendf(nil, kubeconfig, server.URL), 0o600))
	must(0, os.Setenv("KUBECONFIG", path))

	gates := featuregate.NewFeatureGate()
	must(0, gates.Add(map[featuregate.Feature]featuregate.FeatureSpec{
		featuregate.Feature(apifeatures.FeatureGateVSphereMultiDisk):        {Default: true},
		featuregate.Feature(apifeatures.FeatureGateVSphereHostVMGroupZonal): {Default: true},
	}))
	secrets := fake.NewClientBuilder().Build() // a missing Secret is only a warning
	machines = admitter{defaulter: must(webhooks.NewMachineDefaulter()), validator: must(webhooks.NewMachineValidator(secrets, gates))}
	sets = admitter{defaulter: must(webhooks.NewMachineSetDefaulter()), validator: must(webhooks.NewMachineSetValidator(secrets, gates))}
	return machines, sets
}

// admit runs the webhooks on an object that is being created, and returns it as it would be stored.
func (a admitter) admit(document []byte) ([]byte, error) {
	response := a.defaulter.Handle(context.Background(), creationOf(document))
	if !response.Allowed {
		return nil, errors.New(response.Result.Message)
	}
	if len(response.Patches) > 0 {
		patch := must(jsonpatch.DecodePatch(must(json.Marshal(response.Patches))))
		document = must(patch.Apply(document))
	}
	if response := a.validator.Handle(context.Background(), creationOf(document)); !response.Allowed {
		return nil, errors.New(response.Result.Message)
	}
	return must(json.Marshal(decode[object](document))), nil // the API server sorts the keys
}

func creationOf(document []byte) admission.Request {
	return admission.Request{AdmissionRequest: admissionv1.AdmissionRequest{Operation: admissionv1.Create, Object: runtime.RawExtension{Raw: document}}}
}
