package sys

// A host may replace these before it makes a dom. It may leave Rouse if [RousesAnySleeper].
var (
	// Sleep blocks the thread while word holds value, for at most timeout unless that is negative. It may return early.
	Sleep = sleepInGo
	// Rouse wakes the thread that sleeps on word.
	Rouse = rouseInGo
)

// MaxWords is the most that a thread can sleep on at once.
const MaxWords = 16
