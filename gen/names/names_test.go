package names

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSpellings(t *testing.T) {
	for name, want := range map[string][3]string{
		"MessagePort":  {"message_port", "MESSAGE_PORT", "MessagePort"},
		"port1":        {"port1", "PORT1", "Port1"},
		"innerHTML":    {"inner_html", "INNER_HTML", "InnerHTML"},
		"DOMException": {"dom_exception", "DOM_EXCEPTION", "DOMException"},
		"AT_TARGET":    {"at_target", "AT_TARGET", "ATTARGET"},
		"same-origin":  {"same_origin", "SAME_ORIGIN", "SameOrigin"},
	} {
		assert.Equal(t, want, [3]string{Snake(name), Shout(name), Pascal(name)}, name)
	}
}
