package cluster

import (
	"strings"
	"sync"
)

type shapeKind uint8

const (
	textShape shapeKind = iota
	integerShape
	booleanShape
	mapShape
	listShape
	anyShape
)

// A shape is what an API expects at one place. It need not be complete: a key that it lacks is
// only remarked on if it is a near miss of one that it has.
type shape struct {
	kind    shapeKind
	choices []string
	item    *shape
	keys    []string // in the order written, so that "nearest" is stable
	fields  map[string]*shape
}

// shapeOf parses a shape on first use. Keys are separated by spaces, and each may end in:
//
//	#      an integer          =a|b    one of these values
//	?      a boolean           {...}   a map with these keys; {} has keys of the user's choosing
//	*      anything            []      a list, of whatever follows
func shapeOf(notation string) func() *shape {
	return sync.OnceValue(func() *shape {
		words := strings.Fields(strings.NewReplacer("{", " { ", "}", " } ").Replace(notation))
		parsed, _ := parseMap(words)
		return parsed
	})
}

func parseMap(words []string) (*shape, []string) {
	parsed := &shape{kind: mapShape, fields: map[string]*shape{}}
	for len(words) > 0 && words[0] != "}" {
		word, choices, enumerated := strings.Cut(words[0], "=")
		key := strings.TrimRight(word, "[]#?*")
		field := &shape{kind: map[byte]shapeKind{'#': integerShape, '?': booleanShape, '*': anyShape}[word[len(word)-1]]}
		if words = words[1:]; enumerated {
			field.choices = strings.Split(choices, "|")
		}
		if len(words) > 0 && words[0] == "{" {
			field, words = parseMap(words[1:])
			words = words[1:]
		}
		if strings.Contains(word, "[]") {
			field = &shape{kind: listShape, item: field}
		}
		parsed.keys, parsed.fields[key] = append(parsed.keys, key), field
	}
	return parsed, words
}

const (
	objectKeys = `apiVersion kind status* metadata{name generateName namespace labels{} annotations{} uid resourceVersion
		generation creationTimestamp deletionTimestamp finalizers* ownerReferences* managedFields*} `
	selectorKeys    = `selector{matchLabels{} matchExpressions[]{key operator=In|NotIn|Exists|DoesNotExist values[]}} `
	templateKeys    = `metadata{labels{} annotations{}} `
	mapiMachineKeys = `spec{metadata* lifecycleHooks* providerID authoritativeAPI providerSpec{value{}}
		taints[]{key value effect=NoSchedule|PreferNoSchedule|NoExecute timeAdded}} `
	capiMachineKeys = `spec{clusterName failureDomain providerID version bootstrap{dataSecretName configRef*}
		infrastructureRef{apiVersion apiGroup kind name namespace}} `
	// providerKeys start every provider spec.
	providerKeys = `apiVersion kind metadata* userDataSecret{name namespace} credentialsSecret{name namespace} `
)

// envelopes are the shapes around the platform's own part.
var envelopes = map[[2]string]func() *shape{
	{groupMAPI, kindMachine}: shapeOf(objectKeys + mapiMachineKeys),
	{groupCAPI, kindMachine}: shapeOf(objectKeys + capiMachineKeys),
	{groupMAPI, kindMachineSet}: shapeOf(objectKeys + `spec{replicas# minReadySeconds# deletePolicy=Random|Newest|Oldest authoritativeAPI ` +
		selectorKeys + `template{` + templateKeys + mapiMachineKeys + `}}`),
	{groupCAPI, kindMachineSet}: shapeOf(objectKeys + `spec{replicas# clusterName ` + selectorKeys + `template{` + templateKeys + capiMachineKeys + `}}`),
	{groupMAPI, kindCPMS}: shapeOf(objectKeys + `spec{replicas#=3|5 state=Active|Inactive strategy{type=RollingUpdate|OnDelete} machineNamePrefix ` +
		selectorKeys + `templates* template{machineType machines_v1beta1_machine_openshift_io{` + templateKeys + mapiMachineKeys + `
		failureDomains{platform
			aws[]{placement{availabilityZone} subnet{type=ID|ARN|Filters id arn filters[]{name values[]}}}
			azure[]{zone subnet} gcp[]{zone} vsphere[]{name} nutanix[]{name}
			openstack[]{availabilityZone rootVolume{availabilityZone volumeType}}}}}}`),
}

var infraEnvelope = shapeOf(objectKeys + `spec{}`)
