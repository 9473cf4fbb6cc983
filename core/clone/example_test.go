package clone_test

import (
	"fmt"
	"log"

	"niso/core/clone"
)

func Example() {
	type call struct {
		ID   int   `clone:"id"`
		Args []any `clone:"args,omitzero"`
	}
	data, err := clone.Marshal(call{ID: 1, Args: []any{"a", clone.Set{true}, int64(1) << 60}})
	if err != nil {
		log.Fatal(err)
	}

	var received call
	if err := clone.Unmarshal(data, &received); err != nil {
		log.Fatal(err)
	}
	for _, argument := range received.Args {
		fmt.Printf("%T %[1]v\n", argument)
	}
	// Output:
	// string a
	// clone.Set [true]
	// *big.Int 1152921504606846976
}

func ExampleFailure() {
	_, err := clone.Marshal(map[string]any{"items": []any{1, make(chan int)}})
	fmt.Println(err)
	// Output: value.items[1] is a chan int, which cannot be cloned
}

func ExampleDecode() {
	data, err := clone.FromJSON([]byte(`{"b": null, "a": [1]}`))
	if err != nil {
		log.Fatal(err)
	}
	value, err := clone.Decode(data)
	if err != nil {
		log.Fatal(err)
	}
	for i := 0; i < len(value.Items); i += 2 {
		fmt.Printf("%s is %v\n", value.Items[i].Bytes, value.Items[i+1].Type)
	}
	// Output:
	// b is null
	// a is an array
}
