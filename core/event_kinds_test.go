package core

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCustomEventCopiesItsDetailAndResetsOnlyOutsideADispatch(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		detail, target := []byte("first"), s.target()
		event := keep(s, s.NewCustomEvent("x", CustomEventInit{EventInit{Cancelable: true}, detail}))
		clear(detail)
		listen(target, "x", Listen(func(e *CustomEvent) {
			e.InitCustomEvent("ignored", true, false, nil)
			e.PreventDefault()
		}))
		assert.False(t, s.dispatch(target, event))
		assert.Equal(t, []any{"x", "first"}, []any{event.Type(), string(event.Detail())})

		detail = []byte("second")
		event.InitCustomEvent("y", true, false, detail)
		clear(detail)
		assert.Equal(t, []any{"y", "second", true, false}, []any{event.Type(), string(event.Detail()), event.Bubbles(), event.Cancelable()})
		assert.Nil(t, event.Target())
	})
}

func TestErrorEventReportsWhatItWasMadeWith(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		thrown := []byte("value")
		e := keep(s, s.NewErrorEvent("x", ErrorEventInit{EventInit{Bubbles: true}, "boom", "a.js", 3, 4, thrown}))
		clear(thrown)
		assert.Equal(t, []any{"x", "boom", "a.js", uint32(3), uint32(4), "value"},
			[]any{e.Type(), e.Message(), e.Filename(), e.Lineno(), e.Colno(), string(e.Error())})
		assert.Equal(t, []bool{true, false, false}, []bool{e.Bubbles(), e.Cancelable(), e.IsTrusted()})
	})
}
