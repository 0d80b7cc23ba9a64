package main

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/go-logr/logr"
	configv1 "github.com/openshift/api/config/v1"
	machinev1 "github.com/openshift/api/machine/v1"
	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	provider "github.com/openshift/cluster-control-plane-machine-set-operator/pkg/machineproviders/providers/openshift/machine/v1beta1"
	cpmswebhook "github.com/openshift/cluster-control-plane-machine-set-operator/pkg/webhooks/controlplanemachineset"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/record"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
)

// A cluster is a client with the three calls that the operator makes. Any other panics.
type cluster struct {
	client.Client
	infrastructure []byte
	masters        [][]byte
	machines       admitter
}

// Get returns the Infrastructure.
func (c *cluster) Get(_ context.Context, _ client.ObjectKey, into client.Object, _ ...client.GetOption) error {
	return json.Unmarshal(c.infrastructure, into.(*configv1.Infrastructure))
}

// List returns the masters.
func (c *cluster) List(_ context.Context, into client.ObjectList, _ ...client.ListOption) error {
	list := into.(*machinev1beta1.MachineList)
	for _, master := range c.masters {
		list.Items = append(list.Items, decode[machinev1beta1.Machine](master))
	}
	return nil
}

// Create is the dry run by which the operator has its template defaulted and validated.
func (c *cluster) Create(_ context.Context, created client.Object, _ ...client.CreateOption) error {
	machine := created.(*machinev1beta1.Machine)
	machine.APIVersion = machinev1beta1.GroupVersion.String()
	machine.Kind = "Machine"
	stored, err := c.machines.admit(must(json.Marshal(machine)))
	if err == nil {
		*machine = decode[machinev1beta1.Machine](stored)
	}
	return err
}

// A manager has what the operator's webhook needs to be set up. Its server is never started.
type manager struct {
	ctrl.Manager
	client client.Client
}

func (m manager) GetClient() client.Client       { return m.client }
func (manager) GetConfig() *rest.Config          { return &rest.Config{} }
func (manager) GetLogger() logr.Logger           { return logr.Discard() }
func (manager) GetWebhookServer() webhook.Server { return webhook.NewServer(webhook.Options{}) }

func (manager) GetScheme() *runtime.Scheme {
	scheme := runtime.NewScheme()
	must(0, machinev1.Install(scheme))
	return scheme
}

const operatorPanics = "the operator panics: "

// objection says why the operator's webhook rejects a ControlPlaneMachineSet, or why the operator would replace a master. It is "" if neither would.
func (c *cluster) objection(document []byte) (objection string) {
	// A panic could also be this harness's, so report never counts one as agreement.
	defer func() {
		if cause := recover(); cause != nil {
			objection = fmt.Sprint(operatorPanics, cause)
		}
	}()
	ctx := context.Background()
	decodeSet := func() *machinev1.ControlPlaneMachineSet {
		return new(decode[machinev1.ControlPlaneMachineSet](document))
	}

	var validator cpmswebhook.ControlPlaneMachineSetWebhook
	must(0, validator.SetupWebhookWithManager(manager{client: c}, logr.Discard()))
	if _, err := validator.ValidateCreate(ctx, decodeSet()); err != nil {
		return "rejected: " + err.Error()
	}
	operator, err := provider.NewMachineProvider(ctx, logr.Discard(), c, record.NewFakeRecorder(1), decodeSet(), provider.OpenshiftMachineProviderOptions{})
	if err != nil {
		return "the operator fails: " + err.Error()
	}
	masters, err := operator.GetMachineInfos(ctx, logr.Discard())
	if err != nil {
		return "the operator fails: " + err.Error()
	}
	for _, master := range masters {
		if master.NeedsUpdate {
			return fmt.Sprint("the operator replaces a master: ", master.Diff)
		}
	}
	return ""
}
