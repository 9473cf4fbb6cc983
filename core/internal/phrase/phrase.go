// Package phrase formats the sentences of errors. It stands in for fmt, which would bring os and most
// of reflect into libniso.
package phrase

import (
	"reflect"
	"strconv"
	"strings"
)

// Sprintf is fmt.Sprintf for errors, Stringers, strings, []string, []byte, booleans and numbers. Its verbs
// are %v, %d, %s, %q, %x, %#x, %f and %%. A precision cuts a text, or gives the decimals of %f.
// Any other value is shown as the name of its kind.
func Sprintf(format string, args ...any) string {
	var out []byte
	for {
		literal, rest, found := strings.Cut(format, "%")
		out = append(out, literal...)
		if !found {
			return string(out)
		}
		var next directive
		next, format = cutDirective(rest)
		switch {
		case next.verb == '%':
			out = append(out, '%')
		case len(args) == 0:
			out = append(out, "(missing)"...)
		default:
			out, args = append(out, next.show(args[0])...), args[1:]
		}
	}
}

type directive struct {
	verb      byte
	prefixed  bool
	precision int // -1 for none
}

func cutDirective(format string) (directive, string) {
	d := directive{verb: '%', precision: -1}
	format, d.prefixed = strings.CutPrefix(format, "#")
	if rest, ok := strings.CutPrefix(format, "."); ok {
		for d.precision, format = 0, rest; format != "" && '0' <= format[0] && format[0] <= '9'; format = format[1:] {
			d.precision = 10*d.precision + int(format[0]-'0')
		}
	}
	if format != "" {
		d.verb, format = format[0], format[1:]
	}
	return d, format
}

func (d directive) show(arg any) string {
	if d.verb != 'd' && d.verb != 'x' {
		switch arg := arg.(type) {
		case nil:
			return "<nil>"
		case error:
			return d.text(arg.Error())
		case interface{ String() string }:
			return d.text(arg.String())
		case []byte:
			return d.text(string(arg))
		case []string:
			return d.list(arg)
		}
	}
	switch value := reflect.ValueOf(arg); {
	case value.Kind() == reflect.String:
		return d.text(value.String())
	case value.Kind() == reflect.Bool:
		return strconv.FormatBool(value.Bool())
	case value.CanInt() && value.Int() < 0:
		return "-" + d.whole(-uint64(value.Int()))
	case value.CanInt():
		return d.whole(uint64(value.Int()))
	case value.CanUint():
		return d.whole(value.Uint())
	case value.CanFloat():
		return d.float(value.Float())
	default:
		return "(" + value.Kind().String() + ")"
	}
}

func (d directive) text(text string) string {
	runes := 0
	for end := range text {
		if runes == d.precision {
			text = text[:end]
			break
		}
		runes++
	}
	if d.verb == 'q' {
		return strconv.Quote(text)
	}
	return text
}

func (d directive) list(texts []string) string {
	shown := make([]string, len(texts))
	for i, text := range texts {
		shown[i] = d.text(text)
	}
	return "[" + strings.Join(shown, " ") + "]"
}

func (d directive) whole(number uint64) string {
	switch {
	case d.verb != 'x':
		return strconv.FormatUint(number, 10)
	case d.prefixed:
		return "0x" + strconv.FormatUint(number, 16)
	}
	return strconv.FormatUint(number, 16)
}

func (d directive) float(number float64) string {
	switch {
	case d.verb != 'f':
		return strconv.FormatFloat(number, 'g', -1, 64)
	case d.precision < 0:
		return strconv.FormatFloat(number, 'f', 6, 64)
	}
	return strconv.FormatFloat(number, 'f', d.precision, 64)
}
