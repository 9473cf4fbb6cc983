// Package layout has only tests. They check the rules of docs/architecture.md on how the Go source is laid out.
package layout
