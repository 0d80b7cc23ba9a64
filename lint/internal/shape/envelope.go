package shape

const (
	objectKeys = `apiVersion kind status* metadata{name generateName namespace labels{} annotations{} uid resourceVersion
		generation creationTimestamp deletionTimestamp finalizers* ownerReferences* managedFields*} `
	selectorKeys    = `selector{matchLabels{} matchExpressions[]{key operator=In|NotIn|Exists|DoesNotExist values[]}} `
	templateKeys    = `metadata{labels{} annotations{}} `
	mapiMachineKeys = `spec{metadata* lifecycleHooks* providerID authoritativeAPI providerSpec{value{}}
		taints[]{key value effect=NoSchedule|PreferNoSchedule|NoExecute timeAdded}} `
	capiMachineKeys = `spec{clusterName failureDomain providerID version bootstrap{dataSecretName configRef*}
		infrastructureRef{apiVersion apiGroup kind name namespace}} `
	// ProviderKeys start every provider spec.
	ProviderKeys = `apiVersion kind metadata* userDataSecret{name namespace} credentialsSecret{name namespace} `
)

type groupKind struct{ group, kind string }

const (
	mapi = "machine.openshift.io"
	capi = "cluster.x-k8s.io"
)

var envelopes = map[groupKind]func() *Shape{
	{mapi, "Machine"}: Of(objectKeys + mapiMachineKeys),
	{capi, "Machine"}: Of(objectKeys + capiMachineKeys),
	{mapi, "MachineSet"}: Of(objectKeys + `spec{replicas# minReadySeconds# deletePolicy=Random|Newest|Oldest authoritativeAPI ` +
		selectorKeys + `template{` + templateKeys + mapiMachineKeys + `}}`),
	{capi, "MachineSet"}: Of(objectKeys + `spec{replicas# clusterName ` + selectorKeys + `template{` + templateKeys + capiMachineKeys + `}}`),
	{mapi, "ControlPlaneMachineSet"}: Of(objectKeys + `spec{replicas#=3|5 state=Active|Inactive strategy{type=RollingUpdate|OnDelete} machineNamePrefix ` +
		selectorKeys + `templates* template{machineType machines_v1beta1_machine_openshift_io{` + templateKeys + mapiMachineKeys + `
		failureDomains{platform
			aws[]{placement{availabilityZone} subnet{type=ID|ARN|Filters id arn filters[]{name values[]}}}
			azure[]{zone subnet} gcp[]{zone} vsphere[]{name} nutanix[]{name}
			openstack[]{availabilityZone rootVolume{availabilityZone volumeType}}}}}}`),
}

var infraEnvelope = Of(objectKeys + `spec{}`)

// Envelope is the shape of a machine's object, around the platform's own part.
func Envelope(group, kind string) *Shape {
	if envelope := envelopes[groupKind{group, kind}]; envelope != nil {
		return envelope()
	}
	return infraEnvelope()
}
