package bridge

import (
	"encoding/hex"
	"fmt"
	"strings"

	"niso/cmd/niso/internal/wire"
	"niso/core/relay"
)

// DefaultPrefix starts every subject, unless another is given.
const DefaultPrefix = "niso"

// subjects names NATS's subjects under a prefix. No name from a program or the network appears in one as it is.
type subjects string

func (s subjects) ofBridge(id wire.ID) string { return fmt.Sprintf("%s.bridge.%v", s, id) }

func (s subjects) ofTopic(id relay.TopicID) string { return fmt.Sprintf("%s.broadcast.%016x", s, id) }

// ofService keeps a plain name readable, so that NATS's permissions can name it.
func (s subjects) ofService(name string) string {
	if !isPlain(name) {
		name = "~" + hex.EncodeToString([]byte(name))
	}
	return fmt.Sprintf("%s.service.%s", s, name)
}

func (s subjects) ofAnswers() string { return string(s) + ".answer" }

func isPlain(token string) bool {
	return token != "" && strings.Trim(token, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_") == ""
}

func checkPrefix(prefix string) error {
	for token := range strings.SplitSeq(prefix, ".") {
		if !isPlain(token) {
			return fmt.Errorf("the prefix %q must be words of letters, digits, - and _, with dots between them", prefix)
		}
	}
	return nil
}
