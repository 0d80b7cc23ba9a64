package parallel

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestMapKeepsTheOrderOfItsItems(t *testing.T) {
	// The first item cannot finish before the second has.
	secondIsDone := make(chan struct{})
	work := func(item int) int {
		switch item {
		case 0:
			<-secondIsDone
		case 1:
			close(secondIsDone)
		}
		return item * 10
	}
	got := slices.Collect(Map(t.Context(), []int{0, 1, 2, 3, 4, 5, 6, 7}, work))
	if want := []int{0, 10, 20, 30, 40, 50, 60, 70}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMapGivesUpOnWorkThatIsStuck(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	work := func(item int) int {
		if item == 1 {
			<-t.Context().Done()
		}
		return item
	}
	var got []int
	for result := range Map(ctx, []int{0, 1, 2}, work) {
		got = append(got, result)
		go cancel()
	}
	if !slices.Equal(got, []int{0}) {
		t.Errorf("got %v", got)
	}
}

func TestAwaitGivesUpOnWorkThatIsStuck(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := Await(ctx, func() (int, error) {
		cancel()
		<-t.Context().Done()
		return 1, nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestForEachVisitsEachIndexOnce(t *testing.T) {
	visits := make([]int, 100)
	ForEach(len(visits), func(index int) { visits[index]++ })
	if slices.Min(visits) != 1 || slices.Max(visits) != 1 {
		t.Errorf("got %v", visits)
	}
}

func TestForEachPassesOnAPanic(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "oops" {
			t.Errorf("recovered %v", cause)
		}
	}()
	ForEach(100, func(index int) {
		if index == 57 {
			panic("oops")
		}
	})
}
