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

// findContext finds everything that is needed in order to read the machines: the install-config,
// the Infrastructure, the infrastructure clusters and the platform.
func (c *Cluster) findContext() {
	options := c.generation.options
	c.Config = c.generation.configFor(c)
	if c.Config != nil && options.GivenConfig != nil {
		c.GivenConfig = c.Config.madeFrom(options.GivenConfig)
	}
	for _, object := range c.objects {
		switch {
		case object.Group == groupConfig && c.Infrastructure == nil:
			c.Infrastructure = object
		case isInfraCluster(object):
			c.infraClusters = append(c.infraClusters, object)
		}
	}
	c.choosePlatform()
	c.Environment = c.newEnvironment()
	c.UserFields = userFieldsFor(c.Table, options.Fields)
}

// buildMachines finds the machines, validates their specs and places them.
func (c *Cluster) buildMachines() {
	c.mastersByName = map[string]*Master{}
	// Machine API comes first, since placing a CAPI machine may need the zone of its Machine as a hint.
	for _, object := range c.objects {
		if object.Group == groupMAPI {
			c.addMAPI(object)
		}
	}
	c.addCAPIMachines()
	c.addCAPISets()
	slices.SortStableFunc(c.Masters, compareMasters)
	slices.SortStableFunc(c.Workers, compareNames)

	c.generation.validator.checkMachines(c)
	for _, m := range c.descriptions {
		c.validate(m)
	}
	for _, m := range c.descriptions {
		m.place()
		if m.Role == RoleTemplate {
			c.CPMS.readDomains()
		}
	}

	c.Region = mostCommon(c.Regions())
	c.Environment.Region = c.Region
	c.Environment.Target = c.generation.Target
	if masters := c.MAPIMasters(); len(masters) > 0 {
		c.Environment.MastersSpec = masters[0].MAPI.Spec
	}
}

func compareMasters(a, b *Master) int {
	return cmp.Or(a.Index-b.Index, strings.Compare(a.Name, b.Name))
}

func compareNames(a, b *Machine) int { return strings.Compare(a.Name, b.Name) }

// addMAPI adds a ControlPlaneMachineSet, a MachineSet or a Machine. Of two duplicates, the first wins.
func (c *Cluster) addMAPI(object *manifest.Object) {
	switch object.Kind {
	case kindCPMS:
		if c.CPMS == nil {
			c.CPMS = c.newCPMS(object)
		}
	case kindMachineSet:
		template := object.Root.Get("spec.template")
		set := c.newMachine(object, nil, template.Get(providerSpecPath))
		set.Pool = template.Get("metadata.labels").Key(roleLabel).Text()
		set.Replicas = object.Root.Get("spec.replicas")
		c.Workers = append(c.Workers, set)
	default:
		machine := c.newMachine(object, nil, object.Root.Get(providerSpecPath))
		machine.Pool = object.Label(roleLabel).Text()
		if !isMAPIMaster(machine) {
			c.Workers = append(c.Workers, machine)
			return
		}
		master := c.joinMaster(machine)
		if master.MAPI == nil {
			master.MAPI = machine
		}
	}
}

// isMAPIMaster also accepts a master whose role label is wrong, unless a MachineSet owns it.
func isMAPIMaster(m *Machine) bool {
	if m.Pool == poolMaster {
		return true
	}
	isOwned := len(m.Object.Root.Get("metadata.ownerReferences").Items()) > 0
	return !isOwned && isMasterName(m.Object.Name)
}

// addCAPIMachines pairs each Cluster API Machine with the infrastructure machine of the same name.
func (c *Cluster) addCAPIMachines() {
	owners := map[string]*manifest.Object{}
	infraMachines := map[string]*manifest.Object{}
	var names []string
	for _, object := range slices.Backward(c.objects) { // so that the first of two duplicates wins
		switch {
		case object.Is(groupCAPI, kindMachine):
			owners[object.Name] = object
			names = append(names, object.Name)
		case isInfraMachine(object):
			infraMachines[object.Name] = object
			names = append(names, object.Name)
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		machine := c.newCAPIMachine(infraMachines[name], owners[name], "spec")
		switch {
		case strings.HasSuffix(name, "-bootstrap"):
			machine.Role = RoleBootstrap
			c.Bootstrap = machine
		case isMasterName(name) || machine.Object.Label("cluster.x-k8s.io/control-plane").IsSet():
			master := c.joinMaster(machine)
			master.CAPI = machine
		default:
			c.Workers = append(c.Workers, machine)
		}
	}
}

// addCAPISets pairs each Cluster API MachineSet with the infrastructure template that it names.
func (c *Cluster) addCAPISets() {
	templates := map[string]*manifest.Object{}
	for _, object := range slices.Backward(c.objects) { // so that the first of two duplicates wins
		if isInfraTemplate(object) {
			templates[object.Name] = object
		}
	}
	for _, object := range c.objects {
		if !object.Is(groupCAPI, kindMachineSet) {
			continue
		}
		templateName := object.Root.Get("spec.template.spec.infrastructureRef.name").Text()
		set := c.newCAPIMachine(templates[templateName], object, "spec.template.spec")
		set.Pool, _, _ = strings.Cut(set.Name, "-")
		set.Replicas = object.Root.Get("spec.replicas")
		c.Workers = append(c.Workers, set)
	}
}

// newCAPIMachine adds a Cluster API machine. Either its infrastructure object or its owner may be nil.
func (c *Cluster) newCAPIMachine(infra, owner *manifest.Object, specPath string) *Machine {
	if infra == nil {
		return c.newMachine(owner, owner, nil)
	}
	return c.newMachine(infra, owner, infra.Root.Get(specPath))
}

// joinMaster marks a machine as a description of the master that has its name, and returns that master.
func (c *Cluster) joinMaster(machine *Machine) *Master {
	master := c.mastersByName[machine.Name]
	if master == nil {
		_, index := splitIndex(machine.Name)
		master = &Master{Name: machine.Name, Index: index}
		c.mastersByName[machine.Name] = master
		c.Masters = append(c.Masters, master)
	}
	machine.Role = RoleMaster
	machine.Pool = poolMaster
	machine.Master = master
	return master
}

func isMasterName(name string) bool {
	base, index := splitIndex(name)
	return index >= 0 && (base == "master" || strings.HasSuffix(base, "-master"))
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
