package weburl

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"niso/core/internal/phrase"
)

const (
	digits          = "0123456789"
	letters         = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	forbiddenInHost = "\x00\t\n\r #/:<>?@[\\]^|"
	maxLabel        = 1000 // far above what DNS allows; it bounds Punycode's quadratic time
)

// parseHost returns a special URL's host, serialized.
//
// https://url.spec.whatwg.org/#concept-host-parser
func parseHost(host string) (string, bool) {
	if inner, ok := strings.CutPrefix(host, "["); ok {
		inner, closed := strings.CutSuffix(inner, "]")
		address, ok := parseIPv6(inner)
		return address.serialize(), closed && ok
	}
	domain, ok := toASCII(percentDecode(host))
	if !ok || domain == "" || strings.ContainsAny(domain, forbiddenInHost+"%") || strings.ContainsFunc(domain, unicode.IsControl) {
		return "", false
	}
	labels := strings.Split(strings.TrimSuffix(domain, "."), ".")
	last := labels[len(labels)-1]
	if _, numeric := parseIPv4Number(last); numeric || last != "" && strings.Trim(last, digits) == "" {
		return parseIPv4(labels)
	}
	return domain, true
}

func percentDecode(text string) string {
	decoded := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		next := text[i]
		if next == '%' && i+2 < len(text) {
			if escaped, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				next, i = byte(escaped), i+2
			}
		}
		decoded = append(decoded, next)
	}
	return string(decoded)
}

// toASCII lowers the case and encodes each label that needs it.
//
// Departure: of UTS #46 it has only the commonest mappings, and no normalization, because the tables
// would outweigh the rest of the core. A name that needs more fails to match, and is never mistaken for another.
// For the same reason it accepts names that UTS #46 refuses, such as one with a malformed "xn--" label.
func toASCII(domain string) (string, bool) {
	domain = strings.Map(mapRune, domain)
	labels := strings.Split(domain, ".")
	for i, label := range labels {
		if !strings.ContainsFunc(label, func(r rune) bool { return r >= utf8.RuneSelf }) {
			continue
		}
		if len(label) > maxLabel || strings.ContainsFunc(label, disallowed) {
			return "", false
		}
		labels[i] = "xn--" + punycode([]rune(label))
	}
	return strings.Join(labels, "."), true
}

func mapRune(r rune) rune {
	const fullwidthOffset = 0xff01 - '!'
	switch {
	case r == '\u00ad' || r == '\u200b' || r == '\u2060' || r == '\ufeff':
		return -1
	case r == '\u3002' || r == '\uff61':
		return '.'
	case r == '\u0130': // its simple lower case is an ASCII i, which is another name
		return r
	case r >= 0xff01 && r <= 0xff5e:
		r -= fullwidthOffset
	}
	return unicode.ToLower(r)
}

func disallowed(r rune) bool {
	return r == utf8.RuneError || unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Noncharacter_Code_Point, r)
}

// https://url.spec.whatwg.org/#concept-ipv4-parser
func parseIPv4(parts []string) (string, bool) {
	if len(parts) > 4 {
		return "", false
	}
	var address uint64
	for i, part := range parts {
		bits := 8
		if i == len(parts)-1 {
			bits = 8 * (4 - i)
		}
		number, ok := parseIPv4Number(part)
		if !ok || number >= 1<<bits {
			return "", false
		}
		address = address<<bits | number
	}
	return phrase.Sprintf("%d.%d.%d.%d", byte(address>>24), byte(address>>16), byte(address>>8), byte(address)), true
}

// parseIPv4Number yields the largest number there is for one that is too large.
func parseIPv4Number(text string) (uint64, bool) {
	base, alphabet := 10, digits
	if rest, ok := strings.CutPrefix(text, "0x"); ok {
		base, alphabet, text = 16, digits+"abcdef", "0"+rest
	} else if strings.HasPrefix(text, "0") {
		base, alphabet = 8, digits[:8]
	}
	number, _ := strconv.ParseUint(text, base, 64)
	return number, text != "" && strings.Trim(text, alphabet) == ""
}

// https://www.rfc-editor.org/rfc/rfc3492#section-6.3
func punycode(label []rune) string {
	const alphabet, base = "abcdefghijklmnopqrstuvwxyz" + digits, 36
	out := slices.DeleteFunc(slices.Clone(label), func(r rune) bool { return r >= utf8.RuneSelf })
	basic := len(out)
	if basic > 0 {
		out = append(out, '-')
	}
	done, current, delta, bias := basic, rune(utf8.RuneSelf), 0, 72
	for done < len(label) {
		next := rune(utf8.MaxRune)
		for _, r := range label {
			if r >= current {
				next = min(next, r)
			}
		}
		delta += int(next-current) * (done + 1)
		for _, r := range label {
			if r < next {
				delta++
			} else if r == next {
				rest := delta
				for k := base; rest >= min(max(k-bias, 1), 26); k += base {
					threshold := min(max(k-bias, 1), 26)
					out = append(out, rune(alphabet[threshold+(rest-threshold)%(base-threshold)]))
					rest = (rest - threshold) / (base - threshold)
				}
				out = append(out, rune(alphabet[rest]))
				bias, delta = adaptBias(delta, done+1, done == basic), 0
				done++
			}
		}
		delta, current = delta+1, next+1
	}
	return string(out)
}

// https://www.rfc-editor.org/rfc/rfc3492#section-6.1
func adaptBias(delta, points int, first bool) (bias int) {
	if first {
		delta /= 700
	} else {
		delta /= 2
	}
	for delta += delta / points; delta > 455; delta /= 35 {
		bias += 36
	}
	return bias + 36*delta/(delta+38)
}
