// Package cpms holds the rules on the ControlPlaneMachineSet.
package cpms
