package weburl

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func assertOrigins(t *testing.T, origins map[string]string) {
	t.Helper()
	for url, want := range origins {
		origin, ok := Origin(url)
		assert.True(t, ok, "%q is valid", url)
		assert.Equal(t, want, origin, "the origin of %q", url)
	}
}

func assertInvalid(t *testing.T, urls ...string) {
	t.Helper()
	for _, url := range urls {
		origin, ok := Origin(url)
		assert.False(t, ok, "%q is not valid", url)
		assert.Empty(t, origin, "the origin of %q", url)
	}
}

func TestOriginIsSchemeHostAndPortAlone(t *testing.T) {
	assertOrigins(t, map[string]string{
		"https://a.test":                    "https://a.test",
		"HTTPS://A.Test/Path?query#part":    "https://a.test",
		"https://a.test?b.test":             "https://a.test",
		"https://a.test#@b.test":            "https://a.test",
		`https://a.test\@b.test`:            "https://a.test",
		"https://b.test:1@x@a.test:8/":      "https://a.test:8",
		"https://a.test.":                   "https://a.test.",
		"https://%61.te%53t":                "https://a.test",
		"https:a.test":                      "https://a.test",
		`https:\\/a.test`:                   "https://a.test",
		" \x01ht\ttps://a.\nte\rst \x00":    "https://a.test",
		"https://under_score.-dash-.a.test": "https://under_score.-dash-.a.test",
	})
}

func TestDefaultPortIsLeftOut(t *testing.T) {
	assertOrigins(t, map[string]string{
		"http://a:80":    "http://a",
		"https://a:443":  "https://a",
		"ws://a:80":      "ws://a",
		"wss://a:443":    "wss://a",
		"ftp://a:21":     "ftp://a",
		"http://a:":      "http://a",
		"http://a:00080": "http://a",
		"http://a:443":   "http://a:443",
		"http://a:0":     "http://a:0",
		"http://a:65535": "http://a:65535",
	})
	assertInvalid(t, "http://a:65536", "http://a:-1", "http://a:+1", "http://a:x", "http://a:1:2", "http://a: 1")
}

func TestURLNeedsAScheme(t *testing.T) {
	assertInvalid(t, "", "*", "/", "a.test", "//a.test", ":", "://a.test", "1http://a.test", "ht tp://a.test", "\u212a://a")
}

func TestHostMayNotBeEmptyOrHoldAForbiddenCharacter(t *testing.T) {
	assertInvalid(t, "http:", "http://", "http://:80", "http://user@", "http://\u00ad", "http://a b", "http://a<b",
		"http://a|b", "http://a\x7fb", "http://a%", "http://a%6", "http://a%zz", "http://a%2fb", "http://a%00b",
		"http://a%2561", "http://a%ff", "http://a\u00a0b", "http://a\ufdd0", "http://a\uff0fb")
}

func TestIPv4AddressIsWrittenInDottedDecimal(t *testing.T) {
	assertOrigins(t, map[string]string{
		"http://192.0.2.1.":     "http://192.0.2.1",
		"http://0XC0.0.02.0x1":  "http://192.0.2.1",
		"http://0300.513":       "http://192.0.2.1",
		"http://3221225985":     "http://192.0.2.1",
		"http://192.0.2.0x":     "http://192.0.2.0",
		"http://192.0.2.1.test": "http://192.0.2.1.test",
		"http://192.0.2.0xg":    "http://192.0.2.0xg",
	})
	assertInvalid(t, "http://192.0.2.256", "http://256.0.2.1", "http://192.0.2.1.1", "http://192..2.1", "http://192.0.2.09",
		"http://4294967296", "http://0x10000000000000001", "http://test.1")
}

func TestIPv6AddressIsCompressed(t *testing.T) {
	assertOrigins(t, map[string]string{
		"http://[2001:0DB8:0:0:0:0:0:1]:81": "http://[2001:db8::1]:81",
		"http://[2001:db8:0:0:1:0:0:1]":     "http://[2001:db8::1:0:0:1]",
		"http://[2001:db8:0:1:1:1:1:1]":     "http://[2001:db8:0:1:1:1:1:1]",
		"http://[::ffff:192.0.2.1]":         "http://[::ffff:c000:201]",
		"http://[::192.0.2.1]":              "http://[::c000:201]",
	})
	assertInvalid(t, "http://[]", "http://[2001:db8::1", "http://[2001:db8::1]x", "http://[2001::db8::1]",
		"http://[192.0.2.1]", "http://[2001:db8::1%25zone]", "http://2001:db8::1")
}

func TestInternationalNameIsWrittenInPunycode(t *testing.T) {
	assertOrigins(t, map[string]string{
		"https://bücher.test":        "https://xn--bcher-kva.test",
		"https://BÜCHER.test":        "https://xn--bcher-kva.test",
		"https://b%C3%BCcher.test":   "https://xn--bcher-kva.test",
		"https://XN--bcher-kva.test": "https://xn--bcher-kva.test",
		"https://例え。テスト":             "https://xn--r8jz45g.xn--zckzah",
		"https://straße.test":        "https://xn--strae-oqa.test",
		"https://Ａ\u00ad\u200b.test": "https://a.test",
	})
	assertInvalid(t, "https://"+strings.Repeat("ü", maxLabel))
}

func TestNameThatNeedsAllOfUTS46MatchesOnlyItself(t *testing.T) {
	for url, other := range map[string]string{
		"https://bu\u0308cher.test": "https://xn--bcher-kva.test",
		"https://\ufb01n.test":      "https://fin.test",
		"https://\u0130.test":       "https://i.test",
		"https://xn--a-.test":       "https://a.test",
	} {
		origin, ok := Origin(url)
		assert.True(t, ok, url)
		assert.NotEqual(t, other, origin)
	}
}

func TestBlobURLHasTheOriginOfItsHTTPPath(t *testing.T) {
	assertOrigins(t, map[string]string{
		"blob:https://A.test:443/id": "https://a.test",
		"blob:http://a.test:81/id":   "http://a.test:81",
		"blob:ws://a.test/id":        "",
		"blob:blob:https://a.test":   "",
		"blob:https://a b/id":        "",
		"blob:null/id":               "",
	})
}

func TestOtherSchemesHaveAnOpaqueOrigin(t *testing.T) {
	for _, url := range []string{
		"about:blank", "data:,a b", "a+b-c.1:", "app://", "app://user@host:1/", "app://%zz", "app://[2001:db8::1]",
		"file:", "file:///a", "file://host/a", "file://C:/a", `file:\\c|\a`,
	} {
		assertOrigins(t, map[string]string{url: ""})
	}
	assertInvalid(t, "app://a b", "app://a:x", "app://:1", "app://user@", "app://[x]", "file://a b/", "file://host:1/", "file://1:/")
}
