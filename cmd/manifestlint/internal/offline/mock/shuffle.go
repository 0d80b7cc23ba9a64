package mock

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"reflect"
)

// An Order determines how the lists in replies are shuffled.
type Order struct {
	Seed uint64
	// Fixed keeps each list in one order. Otherwise the order differs for each installer run, and for each reply.
	Fixed bool
}

// Shuffled returns a shuffled copy of items, which is never nil. No cloud promises an order, and shuffling exposes an
// installer that relies on one. Each list name has its own sequence of orders, so that unrelated calls do not affect it.
func Shuffled[T any](c *Call, listName string, items []T) []T {
	shuffled := append([]T{}, items...)
	random := c.service.nextRandom(listName)
	random.Shuffle(len(shuffled), reflect.Swapper(shuffled))
	return shuffled
}

// DescribeShuffled returns a description of each item, in shuffled order. The call's route is the name of the list.
func DescribeShuffled[T any](c *Call, items []T, describe func(T) Object) []Object {
	objects := make([]Object, len(items))
	for i, item := range items {
		objects[i] = describe(item)
	}
	return Shuffled(c, c.Pattern, objects)
}

// nextRandom returns the random source for the next shuffle of a list.
func (s *Service) nextRandom(listName string) *rand.Rand {
	s.mu.Lock()
	s.shuffleCounts[listName]++
	count := s.shuffleCounts[listName]
	s.mu.Unlock()

	hash := fnv.New64a()
	if s.order.Fixed {
		fmt.Fprintln(hash, listName)
	} else {
		fmt.Fprintln(hash, s.round, count, listName)
	}
	return rand.New(rand.NewPCG(s.order.Seed, hash.Sum64()))
}
