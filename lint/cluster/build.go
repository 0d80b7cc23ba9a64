package cluster

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/manifestlint/manifestlint/lint/manifest"
)

const (
	roleLabel        = "machine.openshift.io/cluster-api-machine-role"
	poolMaster       = "master"
	providerSpecPath = "spec.providerSpec.value"
)

// build turns the cluster's objects into its model.
func (c *Cluster) build(fields []Field) {
	c.findSurroundings()
	c.declared = declaredFor(c.table, fields)
	c.findMachines()
	for _, m := range c.descriptions {
		c.validate(m)
	}
	for _, m := range c.descriptions {
		m.place()
		if c.CPMS != nil && m == c.CPMS.Template {
			c.CPMS.readDomains()
		}
	}
	c.Region = commonest(c.Regions())
	c.forTable.Region = c.Region
	if masters := c.MAPIMasters(); len(masters) > 0 {
		c.forTable.MastersSpec = masters[0].MAPI.Spec
	}
}

func (c *Cluster) findSurroundings() {
	for _, object := range c.objects {
		switch {
		case object.Group == groupConfig && c.infrastructure == nil:
			c.infrastructure = object
		case isInfraCluster(object):
			c.infraClusters = append(c.infraClusters, object)
		}
	}
	c.choosePlatform()
	c.forTable = c.describeForTable()
}

func (c *Cluster) findMachines() {
	c.mastersByName = map[string]*Master{}
	// MAPI comes first, since a CAPI machine's failure domain may need its twin's as a hint.
	for _, object := range c.objects {
		if object.Group == groupMAPI {
			c.addMAPI(object)
		}
	}
	c.addCAPI()
	slices.SortStableFunc(c.Masters, func(a, b *Master) int { return cmp.Or(a.Index-b.Index, strings.Compare(a.Name, b.Name)) })
	slices.SortStableFunc(c.Workers, func(a, b *Machine) int { return strings.Compare(a.Name, b.Name) })
}

func (c *Cluster) addMAPI(object *manifest.Object) {
	switch object.Kind {
	case kindCPMS:
		if c.CPMS == nil {
			c.CPMS = c.newCPMS(object)
		}
	case kindMachineSet:
		set := c.newMachine(object, nil, object.Root.Get("spec.template."+providerSpecPath))
		set.describeSet(object, object.Root.Get("spec.template.metadata.labels").Key(roleLabel).Text())
		c.Workers = append(c.Workers, set)
	default:
		machine := c.newMachine(object, nil, object.Root.Get(providerSpecPath))
		machine.Pool = object.Label(roleLabel).Text()
		owned := len(object.Root.Get("metadata.ownerReferences").Items()) > 0
		if machine.Pool != poolMaster && (owned || !isMasterName(object.Name)) {
			c.Workers = append(c.Workers, machine)
			return
		}
		master := c.joinMaster(machine)
		master.MAPI = cmp.Or(master.MAPI, machine) // the first of two duplicates wins
	}
}

func (c *Cluster) addCAPI() {
	owners := map[string]*manifest.Object{}
	infra := map[string]*manifest.Object{}
	templates := map[string]*manifest.Object{}
	var names []string
	for _, object := range slices.Backward(c.objects) { // so that the first of two duplicates wins
		switch {
		case object.Is(groupCAPI, kindMachine):
			owners[object.Name] = object
			names = append(names, object.Name)
		case isInfraMachine(object):
			infra[object.Name] = object
			names = append(names, object.Name)
		case object.Group == groupInfra && !isInfraCluster(object):
			templates[object.Name] = object
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		machine := c.newCAPIMachine(infra[name], owners[name], "spec")
		switch {
		case strings.HasSuffix(name, "-bootstrap"):
			c.Bootstrap = machine
		case isMasterName(name) || machine.Object.Label("cluster.x-k8s.io/control-plane").IsSet():
			c.joinMaster(machine).CAPI = machine
		default:
			c.Workers = append(c.Workers, machine)
		}
	}
	for _, object := range c.objects {
		if object.Is(groupCAPI, kindMachineSet) {
			template := templates[object.Root.Get("spec.template.spec.infrastructureRef.name").Text()]
			set := c.newCAPIMachine(template, object, "spec.template.spec")
			pool, _, _ := strings.Cut(set.Name, "-")
			set.describeSet(object, pool)
			c.Workers = append(c.Workers, set)
		}
	}
}

func (c *Cluster) newCAPIMachine(infra, owner *manifest.Object, specPath string) *Machine {
	if infra == nil {
		return c.newMachine(owner, owner, nil)
	}
	return c.newMachine(infra, owner, infra.Root.Get(specPath))
}

// joinMaster makes a machine one form of the master of its name, which it adds if need be.
func (c *Cluster) joinMaster(form *Machine) *Master {
	form.Pool = poolMaster
	master := c.mastersByName[form.Name]
	if master == nil {
		_, index := splitIndex(form.Name)
		master = &Master{Name: form.Name, Index: index}
		c.mastersByName[form.Name] = master
		c.Masters = append(c.Masters, master)
	}
	form.Master = master
	return master
}

func isMasterName(name string) bool {
	base, index := splitIndex(name)
	return index >= 0 && strings.HasSuffix("-"+base, "-master")
}

// splitIndex cuts the number off a name such as master-2. The index is -1 if there is none.
func splitIndex(name string) (base string, index int) {
	dash := strings.LastIndexByte(name, '-')
	number, err := strconv.ParseUint(name[dash+1:], 10, 20)
	if dash < 0 || err != nil {
		return name, -1
	}
	return name[:dash], int(number)
}
