package clone

// MaxSize is the most bytes in a serialized value.
const MaxSize = maxMessageSize
