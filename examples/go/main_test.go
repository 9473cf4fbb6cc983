package main

func Example() {
	main()
	// Output: map[sum:6]
}
