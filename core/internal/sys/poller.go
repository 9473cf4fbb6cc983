package sys

// An Interest is what a descriptor is watched for, or what it is ready for.
type Interest uint32

// The interests. A descriptor that is watched at all is watched for [HungUp]. The numbers are those of both poll and epoll.
const (
	Readable Interest = 0x1
	Writable Interest = 0x4
	HungUp   Interest = 0x10
)

// A Key is the caller's name for a watched descriptor. Unlike the descriptor's number, it need not be reused at once.
type Key uint32

// TimerKey is the key of the poller's timer.
const TimerKey Key = 0

// A Readiness says what a watched descriptor is ready for.
type Readiness struct {
	Key  Key
	What Interest
}
