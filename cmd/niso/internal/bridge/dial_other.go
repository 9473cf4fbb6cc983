//go:build !linux

package bridge

import "github.com/nats-io/nats.go"

func dialOptions() []nats.Option { return nil }
