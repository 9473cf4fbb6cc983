package frame

import "errors"

// MaxReminder is the most bytes in the body of a [Reminder].
const MaxReminder = 1 << 15

// ReminderSize returns that of the body for so many shared buffers and a message of that size.
func ReminderSize(buffers, messageSize int) int { return 8 + 8*buffers + messageSize }

// AppendReminder adds a [Reminder] of the shared buffers with those identities.
func AppendReminder(to []byte, identities []uint64, message []byte) []byte {
	to = order.AppendUint64(to, Header{Kind: Reminder, Size: ReminderSize(len(identities), len(message))}.word())
	to = order.AppendUint64(to, uint64(len(identities)))
	for _, identity := range identities {
		to = order.AppendUint64(to, identity)
	}
	return appendPadded(to, message)
}

// ReadReminder reads the body of a [Reminder]. The message points into it.
func ReadReminder(body []byte) (identities []uint64, message []byte, _ error) {
	count, rest := order.Uint64(body), body[8:]
	if count == 0 || count > uint64(len(rest)/8) {
		return nil, nil, errors.New("a message whose shared buffers do not add up to its frame")
	}
	identities = make([]uint64, count)
	for i := range identities {
		identities[i] = order.Uint64(rest[8*i:])
	}
	return identities, rest[8*count:], nil
}
