package webidl

import "fmt"

// Pos is a place in a source file. Line and Column start at 1, and Column
// counts characters rather than bytes.
type Pos struct {
	File         string
	Line, Column int
}

// String returns "file:line:column".
func (p Pos) String() string {
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Error is a problem at a known place in a source file.
type Error struct {
	Pos     Pos
	Message string
}

// Errorf returns an error at pos, with a message formatted as by [fmt.Sprintf].
func Errorf(pos Pos, format string, args ...any) *Error {
	return &Error{Pos: pos, Message: fmt.Sprintf(format, args...)}
}

// Error returns "file:line:column: message".
func (e *Error) Error() string {
	return e.Pos.String() + ": " + e.Message
}
