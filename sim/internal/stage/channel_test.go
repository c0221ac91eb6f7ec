package stage

import (
	"slices"
	"testing"
)

const sent = 2000

func sendAll(c Connection, send func(*Channel[int], float64, int)) []int {
	channel := NewChannel[int](c, NewRand(1, "test"))
	for i := range sent {
		send(channel, float64(i)/100, i)
	}
	return channel.Receive(1e6)
}

func TestAMessageTakesHalfTheRoundTrip(t *testing.T) {
	channel := NewChannel[string](Connection{RoundTrip: 0.5}, NewRand(1, "test"))
	channel.Send(1, "hello")
	if got := channel.Receive(1.24); got != nil {
		t.Errorf("arrived early: %v", got)
	}
	if got := channel.Receive(1.25); !slices.Equal(got, []string{"hello"}) {
		t.Errorf("on time: got %v", got)
	}
	if got := channel.Receive(9); got != nil {
		t.Errorf("arrived twice: %v", got)
	}
}

func TestLossDropsItsShareAndKeepsOrder(t *testing.T) {
	got := sendAll(Connection{RoundTrip: 0.1, Loss: 0.25}, (*Channel[int]).Send)
	if len(got) < 1420 || len(got) > 1580 || !slices.IsSorted(got) {
		t.Errorf("%d of %d arrived, in order: %v", len(got), sent, slices.IsSorted(got))
	}
}

func TestJitterReordersWithoutLoss(t *testing.T) {
	got := sendAll(Connection{RoundTrip: 0.1, Jitter: 0.05}, (*Channel[int]).Send)
	if len(got) != sent || slices.IsSorted(got) {
		t.Errorf("%d of %d arrived, in order: %v", len(got), sent, slices.IsSorted(got))
	}
}

func TestReliableMessagesAllArriveInOrder(t *testing.T) {
	got := sendAll(Connection{RoundTrip: 0.1, Jitter: 0.05, Loss: 0.5}, (*Channel[int]).SendReliable)
	if len(got) != sent || !slices.IsSorted(got) {
		t.Errorf("%d of %d arrived, in order: %v", len(got), sent, slices.IsSorted(got))
	}
}
