package niso

import (
	"context"
	"reflect"
)

// canStub needs a place for the error of a call that has a result.
func canStub(t reflect.Type) bool {
	return t.NumOut() == 0 || t.NumOut() <= 2 && t.Out(t.NumOut()-1) == errorType
}

var contextType = reflect.TypeFor[context.Context]()

func takesContext(t reflect.Type) bool { return t.NumIn() > 0 && t.In(0) == contextType }

// stub returns a function that calls the remote.
func stub(remote *Remote, t reflect.Type) reflect.Value {
	return reflect.MakeFunc(t, func(in []reflect.Value) (out []reflect.Value) {
		ctx := context.Background()
		if takesContext(t) {
			ctx, in = in[0].Interface().(context.Context), in[1:]
		}
		if t.IsVariadic() {
			rest := in[len(in)-1]
			in = in[:len(in)-1]
			for _, each := range rest.Seq2() {
				in = append(in, each)
			}
		}
		arguments := make([]any, len(in))
		for i, each := range in {
			arguments[i] = each.Interface()
		}
		var result any
		if t.NumOut() == 2 {
			pointer := reflect.New(t.Out(0))
			result, out = pointer.Interface(), append(out, pointer.Elem())
		}
		err := remote.Call(ctx, "", result, arguments...)
		if t.NumOut() > 0 {
			out = append(out, reflect.ValueOf(&err).Elem())
		}
		return out
	})
}
